package scenario

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// WithKernel is WithBash and the kernel tools with these canonical names, less their "nexus.".
func WithKernel(names ...string) string {
	return WithBash + `,"kernel_tools":["nexus.` + strings.Join(names, `","nexus.`) + `"]`
}

// WithSessions is WithKernel of the four tools that move conversations, and of any others.
func WithSessions(others ...string) string {
	return WithKernel(append([]string{"conversation.spawn", "conversation.send", "conversation.status", "conversation.cancel"}, others...)...)
}

// PutNamedAgent has Wren declare a named agent with the fields of a configuration, and returns its id.
func (c Chat) PutNamedAgent(name, fields string) string {
	c.T.Helper()
	expect.Accepted(c.T, REST.PutAgent(c.Wren, name,
		`{"scope":"instance","description":"Looks.","system_prompt":"You are {{agent}}.","configuration":{`+fields+`}}`))
	return c.Wren.Must(`query($handle: String!) { profile(handle: $handle) { id } }`, ambertest.Vars{"handle": name}).Get("profile.id").Str
}

// Succeed records a step of one call that must not fail, and returns its result.
func (c Chat) Succeed(execution, call string) gjson.Result {
	c.T.Helper()
	made := c.RecordCall(execution, call)
	if made.Get("failure").Str != "" {
		c.T.Fatalf("the call failed: %s", made)
	}
	return made.Get("result")
}

// Spawn has an execution call session_spawn, and returns the child.
func (c Chat) Spawn(execution, arguments string) Chat {
	c.T.Helper()
	c.Succeed(execution, "session_spawn "+arguments)
	return c.Newest()
}

// Newest returns the conversation that was opened last.
func (c Chat) Newest() Chat {
	c.T.Helper()
	c.ID = c.Ada.Must(`{ conversations(first: 1) { nodes { id } } }`).Get("conversations.nodes.0.id").Str
	return c
}

// Read has the caller read fields of the conversation.
func (c Chat) Read(selection string) gjson.Result {
	c.T.Helper()
	return c.ReadNode("Conversation", c.ID, selection)
}

// Said returns each text of the request that the runtime would send now, as a JSON array.
func (c Chat) Said(execution string) gjson.Result {
	c.T.Helper()
	var texts []string
	for content := range c.NextRequest(execution).Get("messages.#.content").Values() {
		if content.IsArray() { // messages of one role in a row are sent as one
			texts = append(texts, collect.Map(content.Get("#.text").Array(), func(text gjson.Result) string { return text.Raw })...)
		} else {
			texts = append(texts, content.Raw)
		}
	}
	return gjson.Parse("[" + strings.Join(texts, ",") + "]")
}
