package tests

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// scribe writes history as one member, and reads it back.
type scribe struct {
	*ambertest.Client

	t *testing.T
}

// scribes adds the person ada and her agent wren.
func scribes(t *testing.T, app *ambertest.App) (ada, wren scribe) {
	t.Helper()
	ada = scribe{app.Human("ada"), t}
	return ada, scribe{app.Agent(ada.Client, "wren"), t}
}

// attempt runs a mutation with the union of inputs. Its payload is at "data.payload".
func (s scribe) attempt(mutation, inputType, selection string, inputs ...ambertest.Vars) *ambertest.Response {
	s.t.Helper()
	input := ambertest.Vars{}
	for _, more := range inputs {
		maps.Copy(input, more)
	}
	return callMutation(s.Client, mutation, inputType, selection, input)
}

// do is attempt for a mutation that has to succeed and whose input type is named after it.
func (s scribe) do(mutation, selection string, inputs ...ambertest.Vars) gjson.Result {
	s.t.Helper()
	response := s.attempt(mutation, strings.ToUpper(mutation[:1])+mutation[1:]+"Input", selection, inputs...)
	if len(response.Errors()) > 0 {
		s.t.Fatalf("%s was refused: %s", mutation, response)
	}
	return response.Get("data.payload")
}

// write puts a system prompt, unless more names another slot, and returns the version.
func (s scribe) write(content string, more ...ambertest.Vars) gjson.Result {
	s.t.Helper()
	inputs := append([]ambertest.Vars{{"slot": "SYSTEM_PROMPT", "content": content}}, more...)
	return s.do("putPromptDocument", "version { id version digest writtenAt }", inputs...).Get("version")
}

// erase deletes the system prompt.
func (s scribe) erase() {
	s.t.Helper()
	s.do("deletePromptDocument", "", ambertest.Vars{"slot": "SYSTEM_PROMPT"})
}

// declare replaces the declaration, given a ConfigurationInput as JSON, and returns the payload.
func (s scribe) declare(configuration string, more ...ambertest.Vars) gjson.Result {
	s.t.Helper()
	inputs := append([]ambertest.Vars{{"configuration": json.RawMessage(configuration)}}, more...)
	return s.do("declareConfiguration", "change { id sequence committedAt } warnings differences { path kind before after }", inputs...)
}

// converse opens a conversation with the scribe, an agent, and completes some turns in it.
func (s scribe) converse(workspace string, turns int) (conversation string) {
	s.t.Helper()
	conversation = s.do("createConversation", "conversation { id }", ambertest.Vars{"workspace": workspace, "answerer": s.ID}).Get("conversation.id").Str
	for range turns {
		s.do("completeExecution", "", ambertest.Vars{"execution": s.ask(conversation), "answer": "Done."})
	}
	return conversation
}

// ask posts to an idle conversation and returns the execution that starts.
func (s scribe) ask(conversation string) string {
	s.t.Helper()
	input := ambertest.Vars{"conversation": conversation, "text": "Go on.", "model": "openrouter/z-ai/glm-5.3"}
	return s.do("submitInput", "input { execution { id } }", input).Get("input.execution.id").Str
}

// sees fails the test unless a gjson path finds the wanted JSON in the data of a query.
func (s scribe) sees(query, path, want string) {
	s.t.Helper()
	if got := s.Must(query).Get(path).Raw; got != want {
		s.t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

// shows is sees for a result that is already at hand.
func (s scribe) shows(result gjson.Result, path, want string) {
	s.t.Helper()
	if got := result.Get(path).Raw; got != want {
		s.t.Errorf("%s\n got %s\nwant %s", path, got, want)
	}
}

// ofSystemPrompt is a query for fields of the viewer's system prompt, which it finds at "viewer.d".
func ofSystemPrompt(fields string) string {
	return "{ viewer { d: promptDocument(slot: SYSTEM_PROMPT) { " + fields + " } } }"
}
