package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const resultBytes = 4 << 10

var (
	claimTurn = gql(`mutation($conversation: ID!, $text: String!) { submitInput(input: {conversation: $conversation, text: $text, claim: true}) {
		input { execution { id requestText } } userErrors { message } } }`)
	recordRound = gql(`mutation($input: RecordResponseInput!) { recordResponse(input: $input) {
		step { toolCalls { id status arguments } } userErrors { message } } }`)
	finishRound = gql(`mutation($input: FinishToolCallInput!) { finishToolCall(input: $input) {
		toolCall { execution { round requestText } } userErrors { message } } }`)
)

// wholeTurns is the traffic in which each connection runs one turn of so many rounds after another, each in a new
// conversation. Its results count rounds. No two results of a tool are the same.
func wholeTurns(rounds int) traffic {
	return func(ctx context.Context, s *server) (load, error) {
		turn := s.langGraphTurn
		if s.peer == nil {
			if err := s.declareRuntimes(); err != nil {
				return nil, err
			}
			turn = s.amberTurn
		}
		run := repeat(s.address, func(c *client, agent int) { turn(c, agent, &chat{seed: int(s.turns.Add(1))}, rounds) })
		return func(ctx context.Context, duration time.Duration) (result, error) {
			c := &client{}
			turns, size := s.turns.Load(), s.size(ctx, c)
			r, err := run(ctx, duration)
			made := float64(rounds) * float64(s.turns.Load()-turns)
			perRound := 1 / float64(rounds)
			return result{r.rate / perRound, r.p50 * perRound, r.p99 * perRound, float64(s.size(ctx, c)-size) / made}, cmp.Or(err, c.err)
		}, nil
	}
}

// declareRuntimes sets every agent up to run its own tools. Those that have run turns have their applications already.
func (s *server) declareRuntimes() error {
	return forEachAgent(s.address, func(c *client, agent int) {
		if c.declareRuntime(s.Agents[agent].Token, agent, s.edit(agent)); s.turns.Load() == 0 {
			c.announceTool(s.Agents[agent].Token)
		}
	})
}

func (c *client) declareRuntime(token string, agent int, prompt string) {
	c.mutate(token, "declareConfiguration", object{
		"configuration":   object{"defaultModel": model, "approvalMode": "BYPASS", "toolDefinitions": raw(smallTools(agent))},
		"promptDocuments": object{"systemPrompt": object{"content": prompt}},
	}, "")
}

func (c *client) announceTool(token string) {
	application := c.mutate(token, "registerExecutor", object{"kind": "APPLICATION", "displayName": "Runtime"}, "secret").Get("secret").Str
	c.mutate(application, "announceTools", object{"tools": []object{{"name": toolName(0)}}}, "")
}

func (s *server) amberTurn(c *client, agent int, t *chat, rounds int) {
	t = c.openChat(s.Agents[agent].Token, s.Workspace, t.seed)
	request := t.claimTurn(c)
	for round := 1; round <= rounds && c.err == nil; round++ {
		request, _ = t.runRound(c, round, len(request))
	}
	c.expect(len(request) > rounds*resultBytes*9/10, "a request with every result")
	t.complete(c)
}

// langGraphTurn hands the peer all that Amber's runtime would report. The first turns are read back from its database.
func (s *server) langGraphTurn(c *client, _ int, t *chat, rounds int) {
	script, lengths := make([]object, rounds), []int{len(t.input())}
	for i := range script {
		says, result := remark(i+1), t.result(i+1)
		script[i], lengths = object{"says": says, "result": result}, append(lengths, len(says), len(result))
	}
	want, _ := json.Marshal(append(lengths, len(t.answer()))) // numbers always marshal
	got := c.send(http.MethodPost, "/", "", object{
		"thread": strconv.Itoa(t.seed), "input": t.input(), "tool": toolName(0), "rounds": script, "answer": t.answer(), "readBack": t.seed <= connections,
	}.String())
	c.expect(bytes.Equal(got, want), "every message of the turn")
}

// claimTurn freezes the next turn under a lease, and returns its first request.
func (t *chat) claimTurn(c *client) string {
	execution := c.graphql(t.token, claimTurn, `"conversation":"`, t.id, `","text":`, quote(t.input())).Get("input.execution")
	t.execution = execution.Get("id").Str
	return execution.Get("requestText").Str
}

// remark is what the model says beside its call.
func remark(round int) string { return newWriter(round, 0).sentence() }

func (t *chat) heading(round int) string { return fmt.Sprintf("Page %d of report %d.", round, t.seed) }

func (t *chat) result(round int) string {
	return t.heading(round) + "\n" + prose((1+t.seed)*longTurnRounds+round, 0, resultBytes)
}

// runRound answers a request of the given size with one call, finishes that, and returns the next request.
func (t *chat) runRound(c *client, round, requestBytes int) (next string, took time.Duration) {
	response := callingResponse(round, requestBytes)
	call := c.graphql(t.token, recordRound, `"input":`, object{"execution": t.execution, "round": round, "body": response, "claim": true}.String()).Get("step.toolCalls.0")
	took = c.took
	c.expect(call.Get("status").Str == "CLAIMED", "a claimed call")

	execution := c.graphql(t.token, finishRound, `"input":`, object{"toolCall": call.Get("id").Str, "result": t.result(round)}.String()).Get("toolCall.execution")
	next = execution.Get("requestText").Str
	c.expect(execution.Get("round").Int() == int64(round+1) && strings.Contains(next, t.heading(round)), "the next round, with the result")
	return next, took + c.took
}

// callingResponse is a Chat completion that calls one tool. Its usage takes a token to be four bytes.
func callingResponse(round, requestBytes int) string {
	call := object{
		"id": fmt.Sprint("call_", round), "type": "function",
		"function": object{"name": toolName(0), "arguments": object{"page": round}.String()},
	}
	message := object{"role": "assistant", "content": remark(round), "tool_calls": []object{call}}
	return object{
		"choices": []object{{"index": 0, "message": message, "finish_reason": "tool_calls"}},
		"usage":   object{"prompt_tokens": requestBytes / 4, "completion_tokens": 40},
	}.String()
}
