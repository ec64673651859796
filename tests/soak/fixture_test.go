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

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// stage is a server on which scenes are set.
type stage struct {
	t   *testing.T
	app *ambertest.App
	// inputTypes names the input type of each mutation.
	inputTypes map[string]string
	scenes     int
}

func newStage(t *testing.T, app *ambertest.App) *stage {
	t.Helper()
	s := &stage{t: t, app: app, inputTypes: map[string]string{}}
	for _, field := range app.Owner.Must(`{ __type(name: "Mutation") { fields { name args { type { ofType { name } } } } } }`).Get("__type.fields").Array() {
		s.inputTypes[field.Get("name").Str] = field.Get("args.0.type.ofType.name").Str
	}
	return s
}

func (s *stage) wantASampleOfEverything() {
	targets := slices.Collect(maps.Keys(s.inputTypes))
	api := must(openapi3.NewLoader().LoadFromData([]byte(s.app.Owner.REST("GET", "/openapi.yaml", nil).Want(200).Body)))(s.t)
	for path, item := range api.Paths.Map() {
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

// scene is a circle of its own, with something for every sample to act on. What is not among its
// parts is made when a request names it, and made anew once a request has been accepted.
type scene struct {
	*stage

	callers map[string]*ambertest.Client
	parts   map[string]string
	made    map[string]string
	// ids has every part, and all that was ever made.
	ids []string
	// sent is the last request.
	sent string
}

func (s *stage) newScene() *scene {
	s.scenes++
	name := fmt.Sprint("scene", s.scenes)
	human := s.app.Human(name)
	agent, runner, workspace := s.app.Agent(human, name+"-agent"), s.app.Executor(human, "RUNNER"), s.app.Workspace(human)
	c := &scene{
		stage:   s,
		made:    map[string]string{},
		callers: map[string]*ambertest.Client{"owner": s.app.Owner, "human": human, "agent": agent, "runner": runner},
		parts: map[string]string{
			"name": name, "human": human.ID, "agent": agent.ID, "runner": runner.ID, "runnerPublicId": runner.PublicID,
			"workspace": workspace.ID, "workspacePublicId": workspace.PublicID,
		},
	}
	c.ids = slices.Sorted(maps.Values(c.parts))
	c.restore()
	c.do("agent", "putPromptDocument", `{"owner":"<workspace>","slot":"CHARACTER","content":"Calm."}`, "")
	c.do("agent", "putPreset", `{"name":"<name>","declaration":{"configuration":{}}}`, "")
	c.do("agent", "putMemory", `{"root":"<agent>","path":"notes.md","content":"Notes."}`, "")
	c.do("agent", "putNamedAgent", `{"name":"helper","scope":"INSTANCE","description":"Helps.","configuration":{}}`, "")
	return c
}

// restore undoes what mutants may have done to the tools and the declaration.
func (s *scene) restore() {
	s.do("runner", "announceTools", sampleAnnouncement, "")
	s.do("agent", "declareConfiguration", `{`+graphQLDeclaration+`}`, "")
}

func (s *scene) make(part string) string {
	switch part {
	case "idleConversation":
		return s.newConversation()
	case "running":
		return s.start("")
	case "settledTurn":
		return s.do("agent", "completeExecution", `{"execution":"`+s.make("running")+`","answer":"Done."}`, "execution.turn.id")
	case "askedCall":
		return s.call(`,"approvalMode":"ASK"`)
	case "claimedCall":
		s.call("")
		return s.do("runner", "claimToolCalls", `{}`, "toolCalls.id")
	case "blockedInput":
		input := `{"conversation":"` + s.newConversation() + `","text":"Hi."}`
		first, second := s.do("agent", "submitInput", input, "input.execution.id"), s.do("agent", "submitInput", input, "input.id")
		defer s.restore()
		s.do("agent", "declareConfiguration", `{"configuration":{}}`, "") // which has no model for the second
		s.do("agent", "cancelExecution", `{"id":"`+first+`"}`, "")
		return second
	case "oldVersion":
		defer s.do("human", "putPromptDocument", `{"slot":"PERSONA","content":"New."}`, "")
		return s.do("human", "putPromptDocument", `{"slot":"PERSONA","content":"Old."}`, "version.id")
	case "token":
		return s.do("human", "issueToken", `{"holder":"<agent>"}`, "token.id")
	}
	panic("a scene has no " + part)
}

func (s *scene) newConversation() string {
	return s.do("agent", "createConversation", `{"workspace":"<workspace>","answerer":"<agent>"}`, "conversation.id")
}

func (s *scene) start(fields string) string {
	return s.do("agent", "submitInput", `{"conversation":"`+s.newConversation()+`","text":"Hi."`+fields+`}`, "input.execution.id")
}

func (s *scene) call(inputFields string) string {
	execution := s.start(`,"runner":"<runner>"` + inputFields)
	return s.do("agent", "recordStep", `{"execution":"`+execution+`","number":1,"toolCalls":[{"callId":"a","name":"build","arguments":{}}]}`, "step.toolCalls.id")
}

var placeholder = regexp.MustCompile(`<\w+>`)

func (s *scene) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		part := strings.Trim(name, "<>")
		if s.parts[part] == "" && s.made[part] == "" {
			s.made[part] = s.make(part)
			s.ids = append(s.ids, s.made[part])
		}
		return cmp.Or(s.parts[part], s.made[part])
	})
}

// do runs a mutation that has to succeed, and returns the first value at a dotted path of its payload.
func (s *scene) do(caller, mutation, input, path string) string {
	selection := strings.ReplaceAll(path, ".", " { ") + strings.Repeat(" }", strings.Count(path, "."))
	response := s.mutate(caller, mutation, selection, []byte(s.fill(input)))
	if !accepted(response) {
		s.t.Fatalf("%s %s: %s", mutation, input, response)
	}
	return gjson.Get(response.Body, "data."+mutation+".@dig:"+path[strings.LastIndex(path, ".")+1:]+"|0").Str
}

func (s *scene) mutate(caller, mutation, selection string, input []byte) *ambertest.Response {
	s.sent = fmt.Sprintf(`{"query":"mutation($input: %s!) { %s(input: $input) { %s userErrors { code message } } }","variables":{"input":%s}}`,
		s.inputTypes[mutation], mutation, selection, input)
	return s.callers[caller].HTTP("POST", "/graphql", s.sent)
}

// send sends a sample, spoilt by m unless that is nil.
func (s *scene) send(sample sample, m *mutator) (response *ambertest.Response) {
	defer func() {
		if response != nil && accepted(response) {
			clear(s.made)
		}
	}()
	body := []byte(s.fill(sample.body))
	if m != nil && len(body) > 0 {
		m.ids = s.ids
		body = m.text(s.t, string(body))
	}
	method, path, isRoute := strings.Cut(sample.target, " ")
	if !isRoute {
		return s.mutate(sample.caller, sample.target, "", body)
	}
	path = s.fill(strings.NewReplacer(
		"{public_id}/prompt_documents/{slot}", "<workspacePublicId>/prompt_documents/character",
		"{public_id}", "<workspacePublicId>", "{slot}", "system_prompt", "{name}", "helper").Replace(path))
	var headers []string
	if m != nil {
		path, headers = m.path(path), m.condition()
	}
	s.sent = fmt.Sprintf("%.200s %q %s", path, headers, body)
	return s.callers[sample.caller].REST(method, path, body, headers...)
}
