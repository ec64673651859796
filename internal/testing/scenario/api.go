package tests

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// door writes through REST or through GraphQL. Both take REST's bodies, so one table drives both.
type door interface {
	declare(c *ambertest.Client, body string) *ambertest.Response
	// putDocument and deleteDocument are about c's own slot if the workspace is nil.
	putDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response
	deleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response
	putAgent(c *ambertest.Client, name, body string) *ambertest.Response
	deleteAgent(c *ambertest.Client, name string) *ambertest.Response
	// spell turns a JSON pointer into a REST body into this door's way to the same field.
	spell(pointer string) string
}

// throughEachDoor runs a scenario for each door on each engine.
func throughEachDoor(t *testing.T, scenario func(*testing.T, *ambertest.App, door)) {
	t.Helper()
	t.Parallel()
	for name, d := range map[string]door{"REST": restDoor{}, "GraphQL": graphQLDoor{}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) { scenario(t, app, d) })
		})
	}
}

type restDoor struct{}

func (restDoor) declare(c *ambertest.Client, body string) *ambertest.Response {
	return c.REST(http.MethodPut, "/profile/configuration", body)
}

func (restDoor) putDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response {
	return c.REST(http.MethodPut, documentsPath(in)+"/"+slot, `{"prompt_document":`+draft+`}`)
}

func (restDoor) deleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response {
	return c.REST(http.MethodDelete, documentsPath(in)+"/"+slot, nil)
}

func (restDoor) putAgent(c *ambertest.Client, name, body string) *ambertest.Response {
	return c.REST(http.MethodPut, "/profile/agents/"+name, body)
}

func (restDoor) deleteAgent(c *ambertest.Client, name string) *ambertest.Response {
	return c.REST(http.MethodDelete, "/profile/agents/"+name, nil)
}

func (restDoor) spell(pointer string) string { return pointer }

func documentsPath(in *ambertest.Workspace) string {
	if in == nil {
		return "/profile/prompt_documents"
	}
	return "/workspaces/" + in.PublicID + "/prompt_documents"
}

type graphQLDoor struct{}

func (graphQLDoor) declare(c *ambertest.Client, body string) *ambertest.Response {
	return callMutation(c, "declareConfiguration", "DeclareConfigurationInput", "", graphQLInput(body))
}

func (graphQLDoor) putDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response {
	return callMutation(c, "putPromptDocument", "PutPromptDocumentInput", "version { version }", slotInput(graphQLInput(draft), in, slot))
}

func (graphQLDoor) deleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response {
	return callMutation(c, "deletePromptDocument", "DeletePromptDocumentInput", "", slotInput(ambertest.Vars{}, in, slot))
}

func (graphQLDoor) putAgent(c *ambertest.Client, name, body string) *ambertest.Response {
	input := graphQLInput(body)
	input["name"] = name
	return callMutation(c, "putNamedAgent", "PutNamedAgentInput", "", input)
}

func (graphQLDoor) deleteAgent(c *ambertest.Client, name string) *ambertest.Response {
	return callMutation(c, "deleteNamedAgent", "NameInput", "", ambertest.Vars{"name": name})
}

func (graphQLDoor) spell(pointer string) string {
	pointer = strings.NewReplacer("/prompt_document/", "/", "/bindings/", "/").Replace(pointer)
	keys := strings.Split(pointer, "/")
	for i, key := range keys {
		if keys[i] = fault.Camel(key); slices.Contains(exactFields, key) {
			break
		}
	}
	return strings.Join(keys, "/")
}

// callMutation returns whatever comes back, with the payload under "payload".
func callMutation(c *ambertest.Client, name, inputType, selection string, input ambertest.Vars) *ambertest.Response {
	return c.GraphQL("mutation($input: "+inputType+"!) { payload: "+name+"(input: $input) { "+selection+
		" userErrors { code reason field message } } }", ambertest.Vars{"input": input})
}

func slotInput(input ambertest.Vars, in *ambertest.Workspace, slot string) ambertest.Vars {
	input["slot"] = strings.ToUpper(slot)
	if in != nil {
		input["owner"] = in.ID
	}
	return input
}

var (
	// exactFields are of the scalar JSON, within which GraphQL spells as REST does.
	exactFields = []string{"tool_definitions", "prompt_template"}
	enumFields  = []string{"approval_mode", "verdict", "origin", "prompt_mechanism", "conversation_reach", "mode", "scope", "access", "role"}
)

// graphQLInput respells a REST body as an input object.
func graphQLInput(body string) ambertest.Vars {
	return respelled("", gjson.Parse(body)).(ambertest.Vars)
}

func respelled(key string, value gjson.Result) any {
	switch {
	case slices.Contains(exactFields, key):
	case key == "memory_context_limit" && value.IsObject():
		return respelled("", value.Get("bindings.#.{scope,access}"))
	case slices.Contains(enumFields, key) && value.Type == gjson.String:
		return strings.ToUpper(value.Str)
	case value.IsArray():
		elements := []any{}
		for element := range value.Values() {
			elements = append(elements, respelled("", element))
		}
		return elements
	case value.IsObject():
		members := ambertest.Vars{}
		for key, member := range value.Map() {
			members[fault.Camel(key)] = respelled(key, member)
		}
		return members
	}
	return json.RawMessage(value.Raw)
}

// wantAccepted fails the test if either door refused.
func wantAccepted(t *testing.T, r *ambertest.Response) *ambertest.Response {
	t.Helper()
	if r.Status >= http.StatusMultipleChoices || len(r.Errors()) > 0 {
		t.Fatalf("want success, got %s", r)
	}
	return r
}

// wantFaults checks every fault of a refusal, in order. Each is written as "code pointer", and then
// its reason if it has one, which must be in its message too.
func wantFaults(t *testing.T, d door, r *ambertest.Response, want ...string) {
	t.Helper()
	r.Refused(strings.Fields(want[0])[0])
	faults := r.Errors()
	if d == (restDoor{}) {
		faults = r.Get("error.details").Array()
	}
	var got, spelt []string
	for _, f := range faults {
		field, reason := f.Get("field").Str, f.Get("reason").Str
		if f.Get("field").IsArray() {
			for key := range f.Get("field").Values() {
				field += "/" + key.Str
			}
		}
		got = append(got, strings.TrimSpace(f.Get("code").Str+" "+field+" "+reason))
		wantMention(t, f.Get("message").Str, reason)
	}
	for _, each := range want {
		words := strings.Fields(each)
		words[1] = d.spell(words[1])
		spelt = append(spelt, strings.Join(words, " "))
	}
	if diff := cmp.Diff(spelt, got); diff != "" {
		t.Errorf("faults (-want +got):\n%s\nin %s", diff, r)
	}
}

// wantTypeFault is wantFaults for a single fault that GraphQL's types catch before any resolver runs.
func wantTypeFault(t *testing.T, d door, r *ambertest.Response, want string) {
	t.Helper()
	if d == (restDoor{}) {
		wantFaults(t, d, r, want)
		return
	}
	pointer := d.spell(strings.Fields(want)[1])
	wantMention(t, r.Get("errors.0.message").Str, pointer[strings.LastIndex(pointer, "/")+1:])
	if r.Get("data").Exists() {
		t.Errorf("a resolver ran: %s", r)
	}
}

func wantMention(t *testing.T, message string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(message, word) {
			t.Errorf("want %q in %.2000q", word, message)
		}
	}
}

// wantText compares a value's text, which for an array or an object is its JSON as it was sent.
func wantText(t *testing.T, got gjson.Result, want string) {
	t.Helper()
	text := got.Raw
	if got.Type == gjson.String {
		text = got.Str
	}
	if text != want {
		t.Errorf("got  %.2000s\nwant %.2000s", text, want)
	}
}

// restGet reads a route that has to answer 200.
func restGet(c *ambertest.Client, path string) gjson.Result {
	return c.REST(http.MethodGet, path, nil).Want(http.StatusOK).Get("@this")
}

// watchStanding returns a check that nothing of c's has moved since: no sequence, revision, version or named agent.
func watchStanding(c *ambertest.Client) (wantUnmoved func(*testing.T)) {
	read := func() string {
		return c.Must(`fragment standing on Profile { handle sequence configuration { revision } promptDocuments { slot current { version } } }
			{ viewer { ...standing namedAgents { ...standing displayName definition { scope description } } } }`).Raw
	}
	before := read()
	return func(t *testing.T) {
		t.Helper()
		if after := read(); after != before {
			t.Errorf("a refusal changed something:\nbefore %s\nafter  %s", before, after)
		}
	}
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}
