//go:build linux

package soak

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// fixtureServer is a server that makes fixtures.
type fixtureServer struct {
	t   *testing.T
	app *ambertest.App
	// inputTypes names the input type of each mutation.
	inputTypes map[string]string
	fixtures   int
}

func newFixtureServer(t *testing.T, app *ambertest.App) *fixtureServer {
	t.Helper()
	s := &fixtureServer{t: t, app: app, inputTypes: map[string]string{}}
	for _, field := range app.Owner.Must(`{ __type(name: "Mutation") { fields { name args { type { ofType { name } } } } } }`).Get("__type.fields").Array() {
		s.inputTypes[field.Get("name").Str] = field.Get("args.0.type.ofType.name").Str
	}
	return s
}

func (s *fixtureServer) wantASampleOfEverything() {
	targets := slices.Collect(maps.Keys(s.inputTypes))
	spec := must(openapi3.NewLoader().LoadFromData([]byte(s.app.Owner.REST("GET", "/openapi.yaml", nil).Want(200).Body)))(s.t)
	for path, item := range spec.Paths.Map() {
		for method := range item.Operations() {
			targets = append(targets, method+" "+path)
		}
	}
	for _, target := range targets {
		if !slices.ContainsFunc(samples, func(s sample) bool { return s.target == target }) {
			s.t.Errorf("%s has no sample", target)
		}
	}
}

// fixture is a team of its own, with something for every sample to act on. What is not among its
// parts is made when a request names it, and made anew once a request has been accepted.
type fixture struct {
	*fixtureServer

	callers map[string]*ambertest.Client
	parts   map[string]string
	made    map[string]string
	// ids has every part that names something, and all that was ever made.
	ids []string
	// sent is the last request.
	sent string
}

func (s *fixtureServer) newFixture() *fixture {
	s.fixtures++
	name := fmt.Sprint("fixture", s.fixtures)
	human := s.app.Human(name)
	agent, runner, workspace := s.app.Agent(human, name+"-agent"), s.app.Executor(human, "RUNNER"), s.app.Workspace(human)
	f := &fixture{
		fixtureServer: s,
		made:          map[string]string{},
		callers:       map[string]*ambertest.Client{"owner": s.app.Owner, "human": human, "agent": agent, "runner": runner},
		parts: map[string]string{
			"name": name, "human": human.ID, "agent": agent.ID, "runner": runner.ID, "runnerPublicId": runner.PublicID,
			"workspace": workspace.ID, "workspacePublicId": workspace.PublicID,
		},
	}
	f.ids = slices.Sorted(maps.Values(f.parts))
	f.parts["tomorrow"] = s.app.Now().AddDate(0, 0, 1).Format(time.RFC3339) // no id, so it is spoilt as any text is
	f.restore()
	f.do("agent", "putPromptDocument", `{"owner":"<workspace>","slot":"CHARACTER","content":"Calm."}`, "")
	f.do("agent", "putPreset", `{"name":"<name>","declaration":{"configuration":{}}}`, "")
	f.do("agent", "putMemory", `{"root":"<agent>","path":"notes.md","content":"Notes."}`, "")
	f.do("agent", "putNamedAgent", `{"name":"helper","scope":"INSTANCE","description":"Helps.","configuration":{}}`, "")
	return f
}

// restore undoes what mutants may have done to the tools and the declaration.
func (f *fixture) restore() {
	f.do("runner", "announceTools", sampleAnnouncement, "")
	f.do("agent", "declareConfiguration", `{`+graphQLDeclaration+`}`, "")
}

func (f *fixture) make(part string) string {
	switch part {
	case "colleague":
		f.fixtures++
		return f.app.Human(fmt.Sprint("colleague", f.fixtures)).ID
	case "label":
		f.do("human", "setLabel", `{"profile":"<agent>","name":"passing","targets":[{"sequence":1}]}`, "")
		return "passing"
	case "idleConversation":
		return f.newConversation()
	case "busyConversation":
		return f.do("agent", "submitInput", `{"conversation":"`+f.newConversation()+`","text":"Hi."}`, "input.execution.turn.conversation.id")
	case "schedule":
		return f.do("agent", "createSchedule", `{"conversation":"`+f.newConversation()+`","prompt":"Report.","rule":{"everySeconds":86400}}`, "schedule.id")
	case "pausedSchedule":
		return f.do("agent", "pauseSchedule", `{"id":"`+f.make("schedule")+`"}`, "schedule.id")
	case "running":
		return f.start("")
	case "leased", "lease": // one answer gives both
		input := `{"conversation":"` + f.newConversation() + `","text":"Hi.","claim":true}`
		started := f.mutate("agent", "submitInput", "input { execution { leased: id lease } }", []byte(input)).Get("data.submitInput.input.execution")
		f.made["leased"], f.made["lease"] = started.Get("leased").Str, started.Get("lease").Str
		return f.made[part]
	case "settledTurn":
		return f.do("agent", "completeExecution", `{"execution":"`+f.make("running")+`","answer":"Done."}`, "execution.turn.id")
	case "askedCall":
		return f.call(`,"approvalMode":"ASK"`)
	case "claimedCall":
		f.call("")
		return f.do("runner", "claimToolCalls", `{}`, "toolCalls.id")
	case "blockedInput":
		input := `{"conversation":"` + f.newConversation() + `","text":"Hi."}`
		first, second := f.do("agent", "submitInput", input, "input.execution.id"), f.do("agent", "submitInput", input, "input.id")
		defer f.restore()
		f.do("agent", "declareConfiguration", `{"configuration":{}}`, "") // which has no model for the second
		f.do("agent", "cancelExecution", `{"id":"`+first+`"}`, "")
		return second
	case "oldVersion":
		defer f.do("human", "putPromptDocument", `{"slot":"PERSONA","content":"New."}`, "")
		return f.do("human", "putPromptDocument", `{"slot":"PERSONA","content":"Old."}`, "version.id")
	case "token":
		return f.do("human", "issueToken", `{"holder":"<agent>"}`, "token.id")
	}
	panic("a fixture has no " + part)
}

func (f *fixture) newConversation() string {
	return f.do("agent", "createConversation", `{"workspace":"<workspace>","answerer":"<agent>"}`, "conversation.id")
}

func (f *fixture) start(fields string) string {
	return f.do("agent", "submitInput", `{"conversation":"`+f.newConversation()+`","text":"Hi."`+fields+`}`, "input.execution.id")
}

func (f *fixture) call(inputFields string) string {
	execution := f.start(`,"runner":"<runner>"` + inputFields)
	return f.do("agent", "recordStep", `{"execution":"`+execution+`","number":1,"toolCalls":[{"callId":"a","name":"build","arguments":{}}]}`, "step.toolCalls.id")
}

var placeholder = regexp.MustCompile(`<\w+>`)

func (f *fixture) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		part := strings.Trim(name, "<>")
		if f.parts[part] == "" && f.made[part] == "" {
			f.made[part] = f.make(part)
			f.ids = append(f.ids, f.made[part])
		}
		return cmp.Or(f.parts[part], f.made[part])
	})
}

// do runs a mutation that has to succeed, and returns the first value at a dotted path of its payload.
func (f *fixture) do(caller, mutation, input, path string) string {
	selection := strings.ReplaceAll(path, ".", " { ") + strings.Repeat(" }", strings.Count(path, "."))
	response := f.mutate(caller, mutation, selection, []byte(f.fill(input)))
	if !accepted(response) {
		f.t.Fatalf("%s %s: %s", mutation, input, response)
	}
	return gjson.Get(response.Body, "data."+mutation+".@dig:"+path[strings.LastIndex(path, ".")+1:]+"|0").Str
}

func (f *fixture) mutate(caller, mutation, selection string, input []byte) *ambertest.Response {
	f.sent = fmt.Sprintf(`{"query":"mutation($input: %s!) { %s(input: $input) { %s userErrors { code message } } }","variables":{"input":%s}}`,
		f.inputTypes[mutation], mutation, selection, input)
	return f.callers[caller].HTTP("POST", "/graphql", f.sent)
}

// send sends a sample, spoilt by m unless that is nil.
func (f *fixture) send(sample sample, m *mutator) (response *ambertest.Response) {
	defer func() {
		if response != nil && accepted(response) {
			clear(f.made)
		}
	}()
	body := []byte(f.fill(sample.body))
	if m != nil && len(body) > 0 {
		m.ids = f.ids
		body = m.text(f.t, string(body))
	}
	method, path, isRoute := strings.Cut(sample.target, " ")
	if !isRoute {
		return f.mutate(sample.caller, sample.target, "", body)
	}
	path = f.fill(strings.NewReplacer(
		"executors/{public_id}", "executors/<runnerPublicId>",
		"{public_id}/prompt_documents/{slot}", "<workspacePublicId>/prompt_documents/character",
		"{public_id}", "<workspacePublicId>", "{slot}", "system_prompt", "{name}", "helper").Replace(path))
	var headers []string
	if m != nil {
		path, headers = m.path(path), m.condition()
	}
	f.sent = fmt.Sprintf("%.200s %q %s", path, headers, body)
	return f.callers[sample.caller].REST(method, path, body, headers...)
}
