package scenario

import (
	"encoding/json"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// Author writes history as one member, and reads it back.
type Author struct {
	*ambertest.Client

	T *testing.T
}

// NewAuthor returns a member as an Author who reports to t.
func NewAuthor(t *testing.T, member *ambertest.Client) Author { return Author{member, t} }

// AdaAndWren adds the person ada and her agent wren.
func AdaAndWren(t *testing.T, app *ambertest.App) (ada, wren Author) {
	t.Helper()
	ada = Author{app.Human("ada"), t}
	return ada, Author{app.Agent(ada.Client, "wren"), t}
}

// Try runs a mutation with the union of inputs. Its payload is at "data.payload".
func (a Author) Try(mutation, selection string, inputs ...ambertest.Vars) *ambertest.Response {
	a.T.Helper()
	return Mutate(a.Client, mutation, selection, inputs...)
}

// Do is Try for a mutation that has to succeed, and returns its payload.
func (a Author) Do(mutation, selection string, inputs ...ambertest.Vars) gjson.Result {
	a.T.Helper()
	return expect.Accepted(a.T, a.Try(mutation, selection, inputs...)).Get("data.payload")
}

// PutPrompt puts a system prompt, unless more names another slot, and returns the version.
func (a Author) PutPrompt(content string, more ...ambertest.Vars) gjson.Result {
	a.T.Helper()
	inputs := append([]ambertest.Vars{{"slot": "SYSTEM_PROMPT", "content": content}}, more...)
	return a.Do("putPromptDocument", "version { id version digest writtenAt }", inputs...).Get("version")
}

// DeletePrompt deletes the system prompt.
func (a Author) DeletePrompt() {
	a.T.Helper()
	a.Do("deletePromptDocument", "", ambertest.Vars{"slot": "SYSTEM_PROMPT"})
}

// Declare replaces the declaration, given a ConfigurationInput as JSON, and returns the payload.
func (a Author) Declare(configuration string, more ...ambertest.Vars) gjson.Result {
	a.T.Helper()
	inputs := append([]ambertest.Vars{{"configuration": json.RawMessage(configuration)}}, more...)
	return a.Do("declareConfiguration", "change { id sequence committedAt } warnings differences { path kind before after }", inputs...)
}

// RunConversation opens a conversation with the author, an agent, and completes some turns in it.
func (a Author) RunConversation(workspace string, turns int) (conversation string) {
	a.T.Helper()
	conversation = a.Do("createConversation", "conversation { id }", ambertest.Vars{"workspace": workspace, "answerer": a.ID}).Get("conversation.id").Str
	for range turns {
		a.Do("completeExecution", "", ambertest.Vars{"execution": a.StartTurn(conversation), "answer": "Done."})
	}
	return conversation
}

// StartTurn posts to an idle conversation and returns the execution that starts.
func (a Author) StartTurn(conversation string) string {
	a.T.Helper()
	input := ambertest.Vars{"conversation": conversation, "text": "Go on.", "model": UsualModel}
	return a.Do("submitInput", "input { execution { id } }", input).Get("input.execution.id").Str
}

// WantQuery fails the test unless a gjson path finds the wanted JSON in the data of a query.
func (a Author) WantQuery(query, path, want string) {
	a.T.Helper()
	if got := a.Must(query).Get(path).Raw; got != want {
		a.T.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

// WantJSON is WantQuery for a result that is already at hand.
func (a Author) WantJSON(result gjson.Result, path, want string) {
	a.T.Helper()
	if got := result.Get(path).Raw; got != want {
		a.T.Errorf("%s\n got %s\nwant %s", path, got, want)
	}
}

// SystemPromptQuery is a query for fields of the viewer's system prompt, which it finds at "viewer.d".
func SystemPromptQuery(fields string) string {
	return "{ viewer { d: promptDocument(slot: SYSTEM_PROMPT) { " + fields + " } } }"
}
