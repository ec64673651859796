package main

import (
	"bytes"
	"context"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	inputBytes  = 2 * lineBytes
	answerBytes = 6 * lineBytes
)

var (
	amberSubmit = gql(`mutation($conversation: ID!, $text: String!) { submitInput(input: {conversation: $conversation, text: $text}) {
		input { execution { id request } } userErrors { message } } }`)
	amberComplete = gql(`mutation($execution: ID!, $answer: String!) { completeExecution(input: {execution: $execution, answer: $answer}) {
		execution { status } userErrors { message } } }`)
)

// A chat is a conversation that an agent both posts to and answers.
type chat struct {
	token, id string
	seed      int
	turns     int
	// execution is that of the last turn.
	execution string
}

func (c *client) openChat(token, workspace string, seed int) *chat {
	opened := c.mutate(token, "createConversation", object{"workspace": workspace}, "conversation { id }")
	return &chat{token: token, id: opened.Get("conversation.id").Str, seed: seed}
}

func (t *chat) input() string  { return prose(-1-t.seed, 8*t.turns, inputBytes) }
func (t *chat) answer() string { return prose(-1-t.seed, 8*t.turns+2, answerBytes) }

// submit freezes the next turn, and returns the whole answer, which has the request body.
func (t *chat) submit(c *client) []byte {
	t.turns++
	input := quote(t.input())
	body := c.post(t.token, amberSubmit, `"conversation":"`, t.id, `","text":`, input)
	// The ends are enough to show success, and the body between them may be long.
	t.execution = root(body[:min(len(body), 256)]).Get("input.execution.id").Str
	c.expect(t.execution != "" && bytes.HasSuffix(bytes.TrimSpace(body), []byte(`"userErrors":[]}}}`)) &&
		bytes.Contains(body, []byte(input[1:len(input)-1])), "a request body that has the input")
	return body
}

func (t *chat) complete(c *client) {
	completed := c.graphql(t.token, amberComplete, `"execution":"`, t.execution, `","answer":`, quote(t.answer()))
	c.expect(completed.Get("execution.status").Str == "COMPLETED", "a completed execution")
}

// isRequest reports whether a request body has the system prompt first, the input last, and every tool.
func isRequest(request gjson.Result, prompt, input, tools string) bool {
	messages := request.Get("messages").Array()
	has := func(message gjson.Result, text string) bool {
		content := message.Get("content")
		return strings.Contains(content.Str, text) || content.Get("0.text").Str == text
	}
	return len(messages) >= 2 && has(messages[0], prompt) && has(messages[len(messages)-1], input) &&
		request.Get("tools.#.function.name").Raw == gjson.Get(tools, "#.function.name").Raw
}

// openChats declares every agent, opens a conversation for it, and checks its first turn in full.
func (s *server) openChats(tools func(int) string) ([]*chat, error) {
	chats := make([]*chat, agents)
	declare := overGraphQL(s, toolSource{sets: tools})
	return chats, forEachAgent(s.address, func(c *client, agent int) {
		declare(c, agent)
		t := c.openChat(s.Agents[agent].Token, s.Workspace, agent)
		request := root(t.submit(c)).Get("input.execution.request")
		c.expect(isRequest(request, content(agent, 0, s.latest(agent)), t.input(), tools(agent)), "the prompt, the input and the tools")
		t.complete(c)
		chats[agent] = t
	})
}

// freezing is the traffic of whole turns, each of two requests.
func freezing(tools func(int) string) traffic {
	return func(_ context.Context, s *server) (load, error) {
		chats, err := s.openChats(tools)
		return repeat(s.address, func(c *client, agent int) {
			c.expect(len(chats[agent].submit(c)) > len(tools(agent))+documentBytes/2, "the prompt and the tools")
			chats[agent].complete(c)
		}), err
	}
}
