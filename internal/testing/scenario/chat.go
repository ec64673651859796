package tests

import (
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// The two models that every test's catalogue has. Neither has a window.
const (
	usualModel = "openrouter/z-ai/glm-5.3"
	spareModel = "openrouter/moonshotai/kimi-k3"
)

// talk is a conversation that the person Ada holds with her agent Wren in the workspace Studio.
// Wren's token is the runtime's.
type talk struct {
	t         *testing.T
	app       *ambertest.App
	ada, wren *ambertest.Client
	workspace ambertest.Workspace

	// id is the conversation's, and poster is who acts in it: Ada, unless by has named another.
	id     string
	poster *ambertest.Client
}

// runTalk runs a scenario on each engine, in a new talk whose agent has declared only a model.
func runTalk(t *testing.T, scenario func(*testing.T, talk), options ...ambertest.Option) {
	t.Helper()
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) { scenario(t, newTalk(t, app)) }, options...)
}

// newTalk makes the agent and the workspace account-wide, so that outsiders can be let in.
func newTalk(t *testing.T, app *ambertest.App) talk {
	t.Helper()
	ada := app.Human("ada", ambertest.Vars{"displayName": "Ada"})
	everyone := ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}
	k := talk{t: t, app: app, ada: ada, poster: ada, workspace: app.Workspace(ada, everyone)}
	k.wren = app.Agent(ada, "wren", everyone, ambertest.Vars{"displayName": "Wren"})
	k.declare("")
	return k.open()
}

// by returns the same talk with another member acting in it.
func (k talk) by(poster *ambertest.Client) talk {
	k.poster = poster
	return k
}

// open has the poster open another conversation. Any fields go into the input.
func (k talk) open(fields ...ambertest.Vars) talk {
	k.t.Helper()
	k.id = k.do("createConversation", "conversation { id }", ambertest.Vars{"workspace": k.workspace.ID, "answerer": k.wren.ID}, fields...).Get("conversation.id").Str
	return k
}

// try has the poster run a mutation with the union of inputs. Its payload is at "data.payload".
func (k talk) try(mutation, selection string, input ambertest.Vars, more ...ambertest.Vars) *ambertest.Response {
	k.t.Helper()
	union := maps.Clone(input)
	for _, fields := range more {
		maps.Copy(union, fields)
	}
	inputType := strings.ToUpper(mutation[:1]) + mutation[1:] + "Input"
	switch {
	case union["id"] != nil:
		inputType = "IdInput"
	case union["version"] != nil:
		inputType = "DocumentVersionRefInput"
	}
	return callMutation(k.poster, mutation, inputType, selection, union)
}

// do is try for a mutation that has to succeed, and returns its payload.
func (k talk) do(mutation, selection string, input ambertest.Vars, more ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	return wantAccepted(k.t, k.try(mutation, selection, input, more...)).Get("data.payload")
}

// talkDeclaration is a REST body. fields are members of the configuration, beside a default model
// unless they have one. The texts are the system prompt and then the summarizer.
func talkDeclaration(fields string, texts ...string) string {
	if !strings.Contains(fields, `"default_model"`) {
		fields = strings.TrimSuffix(`"default_model":"`+usualModel+`",`+fields, ",")
	}
	documents := make([]string, len(texts))
	for i, text := range texts {
		documents[i] = []string{`"system_prompt":`, `"summarizer":`}[i] + draftOf(text)
	}
	return `{"configuration":{` + fields + `},"prompt_documents":{` + strings.Join(documents, ",") + `}}`
}

// declare replaces Wren's declaration with a talkDeclaration.
func (k talk) declare(fields string, texts ...string) {
	k.t.Helper()
	wantAccepted(k.t, restDoor{}.declare(k.wren, talkDeclaration(fields, texts...)))
}

const submitted = "input { id state blockedReason blockedMessage execution { id status } }"

// trySubmit posts an input, and returns whatever comes back.
func (k talk) trySubmit(text string, fields ...ambertest.Vars) *ambertest.Response {
	k.t.Helper()
	return k.try("submitInput", submitted, ambertest.Vars{"conversation": k.id, "text": text}, fields...)
}

// submit posts an input that has to be admitted, and returns it.
func (k talk) submit(text string, fields ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	return wantAccepted(k.t, k.trySubmit(text, fields...)).Get("data.payload.input")
}

// start posts an input that has to be materialized at once, and returns its execution's id.
func (k talk) start(text string, fields ...ambertest.Vars) string {
	k.t.Helper()
	input := k.submit(text, fields...)
	if !input.Get("execution.id").Exists() {
		k.t.Fatalf("the input did not start: %s", input)
	}
	return input.Get("execution.id").Str
}

// complete has the runtime propose an answer, and returns the execution.
func (k talk) complete(execution, answer string) gjson.Result {
	k.t.Helper()
	return k.by(k.wren).do("completeExecution", "execution { id status answer failure }", ambertest.Vars{"execution": execution, "answer": answer}).Get("execution")
}

// exchange runs a whole turn, and returns its execution's id.
func (k talk) exchange(text, answer string, fields ...ambertest.Vars) string {
	k.t.Helper()
	execution := k.start(text, fields...)
	k.complete(execution, answer)
	return execution
}

// read has the poster read fields of the node with a type and an id.
func (k talk) read(typeName, id, selection string) gjson.Result {
	k.t.Helper()
	return k.poster.Must("query($id: ID!) { node(id: $id) { ... on "+typeName+" { "+selection+" } } }", ambertest.Vars{"id": id}).Get("node")
}

// execution has the poster read fields of an execution.
func (k talk) execution(id, selection string) gjson.Result {
	k.t.Helper()
	return k.read("Execution", id, selection)
}

// active returns the id of the execution under way; "" if the conversation is idle.
func (k talk) active() string {
	k.t.Helper()
	return k.read("Conversation", k.id, "activeExecution { id }").Get("activeExecution.id").Str
}
