package resilience

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

type vars = ambertest.Vars

// mutation returns the text of a mutation that takes $input, and whose payload is named "payload".
func mutation(name, selection string) string {
	inputType := strings.ToUpper(name[:1]) + name[1:] + "Input"
	switch name {
	case "redactDocumentVersion":
		inputType = "DocumentVersionRefInput"
	case "removeProfile":
		inputType = "IdInput"
	}
	return fmt.Sprintf(`mutation($input: %s!) { payload: %s(input: $input) { %s userErrors { code message } } }`, inputType, name, selection)
}

// mutate runs a mutation that has to succeed, and returns its payload.
func mutate(c *ambertest.Client, name, selection string, input vars) gjson.Result {
	return c.Must(mutation(name, selection), vars{"input": input}).Get("payload")
}

// read returns fields of the object with an id.
func read(c *ambertest.Client, typeName, id, selection string) gjson.Result {
	return c.Must(fmt.Sprintf(`{ node(id: %q) { ... on %s { %s } } }`, id, typeName, selection)).Get("node")
}

// A team is a person, their private agent and their private workspace.
type team struct {
	human, agent *ambertest.Client
	workspace    ambertest.Workspace
}

func newTeam(app *ambertest.App, name string) team {
	human := app.Human(name)
	m := team{human, app.Agent(human, name+"-agent"), app.Workspace(human)}
	m.declare()
	return m
}

// on returns the same team, calling another replica.
func (m team) on(replica *ambertest.App) team {
	return team{m.human.On(replica), m.agent.On(replica), m.workspace}
}

// in returns the same team, reporting to a subtest.
func (m team) in(t *testing.T) team { return team{m.human.In(t), m.agent.In(t), m.workspace} }

// configuration lets an agent write and search memory, and search conversations.
func configuration() vars {
	return vars{
		"defaultModel": "openrouter/z-ai/glm-5.3", "approvalMode": "BYPASS",
		"kernelTools": []string{"nexus.memory.write", "nexus.memory.grep", "nexus.conversation.search"},
	}
}

func (m team) declare() {
	mutate(m.agent, "declareConfiguration", "", vars{"configuration": configuration()})
}

// writePrompt writes the agent's system prompt, and returns the version's id.
func (m team) writePrompt(content string) string {
	return mutate(m.agent, "putPromptDocument", "version { id }", systemPrompt(content)).Get("version.id").Str
}

func systemPrompt(content string) vars { return vars{"slot": "SYSTEM_PROMPT", "content": content} }

// prompt returns the content and the version of the agent's system prompt.
func (m team) prompt() gjson.Result {
	return m.agent.Must(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { current { content version } } } }`).Get("viewer.promptDocument.current")
}

// writeMemory writes a memory document, and returns the version's id.
func (m team) writeMemory(root, path, content string) string {
	return mutate(m.human, "putMemory", "version { id }", vars{"root": root, "path": path, "content": content}).Get("version.id").Str
}

func (m team) redact(version string) {
	mutate(m.human, "redactDocumentVersion", "", vars{"version": version})
}

func (m team) putNamedAgent(description string) {
	mutate(m.agent, "putNamedAgent", "", vars{"name": "critic", "scope": "INSTANCE", "description": description, "configuration": vars{}})
}

// openConversation returns the id of a new conversation between the person and the agent.
func (m team) openConversation() string {
	return mutate(m.human, "createConversation", "conversation { id }", vars{"workspace": m.workspace.ID, "answerer": m.agent.ID}).Get("conversation.id").Str
}

// startTurn posts to a conversation, and returns the execution's id if it was idle.
func (m team) startTurn(conversation, text string) string {
	return mutate(m.human, "submitInput", "input { execution { id } }", vars{"conversation": conversation, "text": text}).Get("input.execution.id").Str
}

// takeTurn posts to an idle conversation, and has the agent answer.
func (m team) takeTurn(conversation, text string) {
	mutate(m.agent, "completeExecution", "", vars{"execution": m.startTurn(conversation, text), "answer": "About " + text})
}

// A call is one call of a tool by a model.
type call struct {
	name      string
	arguments vars
}

func memoryWrite(path, content string) call {
	return call{"memory_write", vars{"path": path, "content": content}}
}

// recordStep returns the step's calls as they stand when it is answered.
func (m team) recordStep(execution string, number int, calls ...call) []gjson.Result {
	var made []vars
	for i, c := range calls {
		made = append(made, vars{"callId": fmt.Sprintf("call_%d_%d", number, i), "name": c.name, "arguments": c.arguments})
	}
	input := vars{"execution": execution, "number": number, "toolCalls": made}
	return mutate(m.agent, "recordStep", "step { toolCalls { status result failure } }", input).Get("step.toolCalls").Array()
}

func wantSucceeded(t *testing.T, calls ...gjson.Result) {
	t.Helper()
	for _, c := range calls {
		if c.Get("status").Str != "SUCCEEDED" {
			t.Errorf("want a call that succeeded, got %s", c)
		}
	}
}

// A request has been sent, and may not have its answer yet.
type request struct {
	task

	hangUp   context.CancelFunc
	response ambertest.Response
	err      error
}

// send returns once an operation is on its way to a replica.
func send(t *testing.T, app *ambertest.App, c *ambertest.Client, query string, input vars) *request {
	t.Helper()
	body, err := json.Marshal(vars{"query": query, "variables": vars{"input": input}})
	must(t, err)
	written := make(chan struct{})
	wrote := sync.OnceFunc(func() { close(written) })
	ctx, hangUp := context.WithCancel(httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{
		WroteRequest: func(httptrace.WroteRequestInfo) { wrote() },
	}))
	r := &request{hangUp: hangUp}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, app.URL+"/graphql", bytes.NewReader(body))
	must(t, err)
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("Authorization", "Bearer "+c.Token)
	post.Close = true
	r.task = background(t, func() {
		defer wrote()
		r.response, r.err = roundTrip(post)
	})
	<-written
	return r
}

func roundTrip(post *http.Request) (ambertest.Response, error) {
	answer, err := http.DefaultClient.Do(post)
	if err != nil {
		return ambertest.Response{}, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	return ambertest.Response{Status: answer.StatusCode, Body: string(body)}, err
}

// want waits for the answer, and checks its status and the code of its first error, "" being none.
func (r *request) want(t *testing.T, status int, code string) {
	t.Helper()
	if got := r.answer(t); got.Status != status || got.Code() != code {
		t.Errorf("want %d %s, got %s", status, code, got)
	}
}

func (r *request) answer(t *testing.T) *ambertest.Response {
	t.Helper()
	eventually(t, "an answer", r.ended)
	must(t, r.err)
	return &r.response
}
