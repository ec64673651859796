package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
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
	return func(_ context.Context, s *server) (load, error) {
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
	call := c.graphql(t.token, recordRound, `"input":{"execution":"`, t.execution, `","claim":true,"round":`, strconv.Itoa(round),
		`,"body":`, quote(callingResponse(round, requestBytes)), `}`).Get("step.toolCalls.0")
	took = c.took
	c.expect(call.Get("status").Str == "CLAIMED", "a claimed call")

	var finished struct {
		Data struct {
			FinishToolCall struct {
				ToolCall struct {
					Execution struct {
						Round       int
						RequestText string
					}
				}
			}
		}
	}
	body := c.post(t.token, finishRound, `"input":{"toolCall":"`, call.Get("id").Str, `","result":`, quote(t.result(round)), `}`)
	c.fail(json.Unmarshal(body, &finished, json.MatchCaseInsensitiveNames(true)))
	execution := finished.Data.FinishToolCall.ToolCall.Execution
	next = execution.RequestText
	c.expect(execution.Round == round+1 && strings.Contains(next[max(0, len(next)-2*resultBytes):], t.heading(round)), "the next round, with the result")
	return next, took + c.took
}

// callingResponse is a Chat completion that calls one tool. Its usage takes a token to be four bytes.
func callingResponse(round, requestBytes int) string {
	return fmt.Sprintf(`{"choices":[{"index":0,"finish_reason":"tool_calls","message":{"role":"assistant","content":%s,"tool_calls":[`+
		`{"id":"call_%[2]d","type":"function","function":{"name":%[3]q,"arguments":"{\"page\":%[2]d}"}}]}}],`+
		`"usage":{"prompt_tokens":%[4]d,"completion_tokens":40}}`, quote(remark(round)), round, toolName(0), requestBytes/4)
}
