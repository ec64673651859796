package scenario

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// The two models that every test's catalogue has. Neither has a window.
const (
	UsualModel = "openrouter/z-ai/glm-5.3"
	SpareModel = "openrouter/moonshotai/kimi-k3"
)

// Chat is a conversation that the person Ada holds with her agent Wren in the workspace Studio.
// Wren's token is the runtime's.
type Chat struct {
	T         *testing.T
	App       *ambertest.App
	Ada, Wren *ambertest.Client
	Workspace ambertest.Workspace

	// Application is Wren's executor. It is nil unless RunToolChat made the chat.
	Application *ambertest.Client

	// ID is the conversation's.
	ID string
	// Caller is who acts: Ada, unless As has named another.
	Caller *ambertest.Client
}

// RunChat runs a scenario on each engine, in a new chat whose agent has declared only a model.
func RunChat(t *testing.T, test func(*testing.T, Chat), options ...ambertest.Option) {
	t.Helper()
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) { test(t, NewChat(t, app)) }, options...)
}

// NewChat adds Ada, Wren and the workspace to a server, and opens a conversation. The agent and the
// workspace are account-wide, so that outsiders can be let in.
func NewChat(t *testing.T, app *ambertest.App) Chat {
	t.Helper()
	ada := app.Human("ada", ambertest.Vars{"displayName": "Ada"})
	everyone := ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}
	c := Chat{T: t, App: app, Ada: ada, Caller: ada, Workspace: app.Workspace(ada, everyone)}
	c.Wren = app.Agent(ada, "wren", everyone, ambertest.Vars{"displayName": "Wren"})
	c.Declare("")
	return c.OpenAnother()
}

// As returns the same chat with another member or executor acting in it.
func (c Chat) As(caller *ambertest.Client) Chat {
	c.Caller = caller
	return c
}

// OpenAnother has the caller open another conversation. Any fields go into the input.
func (c Chat) OpenAnother(fields ...ambertest.Vars) Chat {
	c.T.Helper()
	c.ID = c.Do("createConversation", "conversation { id }", ambertest.Vars{"workspace": c.Workspace.ID, "answerer": c.Wren.ID}, fields...).Get("conversation.id").Str
	return c
}

// Try has the caller run a mutation with the union of inputs. Its payload is at "data.payload".
func (c Chat) Try(mutation, selection string, input ambertest.Vars, more ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	return Mutate(c.Caller, mutation, selection, append([]ambertest.Vars{input}, more...)...)
}

// Do is Try for a mutation that has to succeed, and returns its payload.
func (c Chat) Do(mutation, selection string, input ambertest.Vars, more ...ambertest.Vars) gjson.Result {
	c.T.Helper()
	return expect.Accepted(c.T, c.Try(mutation, selection, input, more...)).Get("data.payload")
}

// Declare replaces Wren's declaration with Declaration(fields, texts...).
func (c Chat) Declare(fields string, texts ...string) {
	c.T.Helper()
	expect.Accepted(c.T, REST.Declare(c.Wren, Declaration(fields, texts...)))
}

// InputFields selects what TrySubmit returns of an input.
const InputFields = "input { id state blockedReason blockedMessage execution { id status } }"

// TrySubmit posts an input, and returns whatever comes back.
func (c Chat) TrySubmit(text string, fields ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	return c.Try("submitInput", InputFields, ambertest.Vars{"conversation": c.ID, "text": text}, fields...)
}

// Submit posts an input that has to be admitted, and returns it.
func (c Chat) Submit(text string, fields ...ambertest.Vars) gjson.Result {
	c.T.Helper()
	return expect.Accepted(c.T, c.TrySubmit(text, fields...)).Get("data.payload.input")
}

// StartTurn posts an input that has to be materialized at once, and returns its execution's id.
func (c Chat) StartTurn(text string, fields ...ambertest.Vars) string {
	c.T.Helper()
	input := c.Submit(text, fields...)
	if !input.Get("execution.id").Exists() {
		c.T.Fatalf("the input did not start: %s", input)
	}
	return input.Get("execution.id").Str
}

// Complete has the runtime propose an answer, and returns the execution.
func (c Chat) Complete(execution, answer string) gjson.Result {
	c.T.Helper()
	return c.As(c.Wren).Do("completeExecution", "execution { id status answer failure }", ambertest.Vars{"execution": execution, "answer": answer}).Get("execution")
}

// RunTurn runs a whole turn, and returns its execution's id.
func (c Chat) RunTurn(text, answer string, fields ...ambertest.Vars) string {
	c.T.Helper()
	execution := c.StartTurn(text, fields...)
	c.Complete(execution, answer)
	return execution
}

// ReadNode has the caller read fields of the node with a type and an id.
func (c Chat) ReadNode(typeName, id, selection string) gjson.Result {
	c.T.Helper()
	return c.Caller.Must("query($id: ID!) { node(id: $id) { ... on "+typeName+" { "+selection+" } } }", ambertest.Vars{"id": id}).Get("node")
}

// ReadExecution has the caller read fields of an execution.
func (c Chat) ReadExecution(id, selection string) gjson.Result {
	c.T.Helper()
	return c.ReadNode("Execution", id, selection)
}

// ActiveExecution returns the id of the execution under way; "" if the conversation is idle.
func (c Chat) ActiveExecution() string {
	c.T.Helper()
	return c.ReadNode("Conversation", c.ID, "activeExecution { id }").Get("activeExecution.id").Str
}

// Cancel has the caller cancel an execution.
func (c Chat) Cancel(execution string) {
	c.T.Helper()
	c.Do("cancelExecution", "", ambertest.Vars{"id": execution})
}

// WantStatus checks an execution's status and then, if it has one, its failure.
func (c Chat) WantStatus(execution, want string) {
	c.T.Helper()
	expect.Status(c.T, c.ReadExecution(execution, "status failure"), want)
}

// PutPreset has the caller save Declaration(fields, texts...) as a preset, and returns it.
func (c Chat) PutPreset(name, fields string, texts ...string) gjson.Result {
	c.T.Helper()
	input := ambertest.Vars{"name": name, "declaration": GraphQLInput(Declaration(fields, texts...))}
	return c.Do("putPreset", "preset { id revision author { handle } }", input).Get("preset")
}

// PutDocument has the caller write a slot of an owner, and returns the version.
func (c Chat) PutDocument(owner, slot, content string, fields ...ambertest.Vars) gjson.Result {
	c.T.Helper()
	return c.Do("putPromptDocument", "version { id digest }", ambertest.Vars{"owner": owner, "slot": slot, "content": content}, fields...).Get("version")
}

// PutMemory has the caller write a memory document, and returns the version.
func (c Chat) PutMemory(root, path, content string, fields ...ambertest.Vars) gjson.Result {
	c.T.Helper()
	return c.Do("putMemory", "version { id version }", ambertest.Vars{"root": root, "path": path, "content": content}, fields...).Get("version")
}

// WithGuest opens a conversation that Bob, who has no tie to Ada or Wren, takes part in, and returns it
// with him as the caller.
func (c Chat) WithGuest() Chat {
	c.T.Helper()
	bob := c.App.Human("bob", ambertest.Vars{"displayName": "Bob"})
	return c.OpenAnother(ambertest.Vars{"participants": []string{bob.ID}}).As(bob)
}

// WantInput checks an input's state and the reason why it was blocked, such as "BLOCKED unknown_model".
func (c Chat) WantInput(input gjson.Result, want string) {
	c.T.Helper()
	now := c.ReadNode("Input", input.Get("id").Str, "state blockedReason")
	if got := strings.TrimSpace(now.Get("state").Str + " " + now.Get("blockedReason").Str); got != want {
		c.T.Errorf("the input is %s, want %s", got, want)
	}
}

// TryRegenerate asks for another answer to the turn of an execution.
func (c Chat) TryRegenerate(execution string, fields ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	turn := c.ReadExecution(execution, "turn { id }").Get("turn.id").Str
	return c.Try("regenerateTurn", "execution { id }", ambertest.Vars{"turn": turn}, fields...)
}

// Regenerate is TryRegenerate that has to succeed, and returns the new execution's id.
func (c Chat) Regenerate(execution string, fields ...ambertest.Vars) string {
	c.T.Helper()
	return expect.Accepted(c.T, c.TryRegenerate(execution, fields...)).Get("data.payload.execution.id").Str
}
