package scenario

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// API writes through REST or through GraphQL. Both take REST's bodies, so one table drives both.
type API interface {
	Declare(c *ambertest.Client, body string) *ambertest.Response
	// PutDocument and DeleteDocument are about c's own slot if the workspace is nil.
	PutDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response
	DeleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response
	PutAgent(c *ambertest.Client, name, body string) *ambertest.Response
	DeleteAgent(c *ambertest.Client, name string) *ambertest.Response
	// fieldPath translates a JSON pointer into a REST body to this API's path to the same field.
	fieldPath(pointer string) string
}

// The two APIs.
var (
	REST    API = restAPI{}
	GraphQL API = graphQLAPI{}
)

// RunOnEachAPI runs a scenario through each API on each engine.
func RunOnEachAPI(t *testing.T, test func(*testing.T, *ambertest.App, API)) {
	t.Helper()
	t.Parallel()
	for name, api := range map[string]API{"REST": REST, "GraphQL": GraphQL} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) { test(t, app, api) })
		})
	}
}

type restAPI struct{}

func (restAPI) Declare(c *ambertest.Client, body string) *ambertest.Response {
	return c.REST(http.MethodPut, "/profile/configuration", body)
}

func (restAPI) PutDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response {
	return c.REST(http.MethodPut, DocumentsPath(in)+"/"+slot, `{"prompt_document":`+draft+`}`)
}

func (restAPI) DeleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response {
	return c.REST(http.MethodDelete, DocumentsPath(in)+"/"+slot, nil)
}

func (restAPI) PutAgent(c *ambertest.Client, name, body string) *ambertest.Response {
	return c.REST(http.MethodPut, "/profile/agents/"+name, body)
}

func (restAPI) DeleteAgent(c *ambertest.Client, name string) *ambertest.Response {
	return c.REST(http.MethodDelete, "/profile/agents/"+name, nil)
}

func (restAPI) fieldPath(pointer string) string { return pointer }

// DocumentsPath is the REST path of a workspace's prompt documents, or of the caller's own if in is nil.
func DocumentsPath(in *ambertest.Workspace) string {
	if in == nil {
		return "/profile/prompt_documents"
	}
	return "/workspaces/" + in.PublicID + "/prompt_documents"
}

type graphQLAPI struct{}

func (graphQLAPI) Declare(c *ambertest.Client, body string) *ambertest.Response {
	return Mutate(c, "declareConfiguration", "", GraphQLInput(body))
}

func (graphQLAPI) PutDocument(c *ambertest.Client, in *ambertest.Workspace, slot, draft string) *ambertest.Response {
	return Mutate(c, "putPromptDocument", "version { version }", slotInput(GraphQLInput(draft), in, slot))
}

func (graphQLAPI) DeleteDocument(c *ambertest.Client, in *ambertest.Workspace, slot string) *ambertest.Response {
	return Mutate(c, "deletePromptDocument", "", slotInput(ambertest.Vars{}, in, slot))
}

func (graphQLAPI) PutAgent(c *ambertest.Client, name, body string) *ambertest.Response {
	input := GraphQLInput(body)
	input["name"] = name
	return Mutate(c, "putNamedAgent", "", input)
}

func (graphQLAPI) DeleteAgent(c *ambertest.Client, name string) *ambertest.Response {
	return Mutate(c, "deleteNamedAgent", "", ambertest.Vars{"name": name})
}

func (graphQLAPI) fieldPath(pointer string) string {
	pointer = strings.NewReplacer("/prompt_document/", "/", "/bindings/", "/").Replace(pointer)
	keys := strings.Split(pointer, "/")
	for i, key := range keys {
		if keys[i] = fault.Camel(key); slices.Contains(exactFields, key) && i > 1 { // a preset has a declaration too, at the top
			break
		}
	}
	return strings.Join(keys, "/")
}

func slotInput(input ambertest.Vars, in *ambertest.Workspace, slot string) ambertest.Vars {
	input["slot"] = strings.ToUpper(slot)
	if in != nil {
		input["owner"] = in.ID
	}
	return input
}

var (
	// exactFields are of the scalar JSON, within which GraphQL keeps REST's names.
	exactFields = []string{"tool_definitions", "prompt_template", "declaration"}
	enumFields  = []string{"approval_mode", "verdict", "origin", "prompt_mechanism", "conversation_reach", "mode", "scope", "access", "role", "model_mode"}
)

// GraphQLInput converts a REST body to an input object.
func GraphQLInput(body string) ambertest.Vars {
	return toGraphQL("", gjson.Parse(body)).(ambertest.Vars)
}

func toGraphQL(key string, value gjson.Result) any {
	switch {
	case slices.Contains(exactFields, key):
	case key == "memory_context_limit" && value.IsObject():
		return toGraphQL("", value.Get("bindings.#.{scope,access}"))
	case slices.Contains(enumFields, key) && value.Type == gjson.String:
		return strings.ToUpper(value.Str)
	case value.IsArray():
		elements := []any{}
		for element := range value.Values() {
			elements = append(elements, toGraphQL("", element))
		}
		return elements
	case value.IsObject():
		members := ambertest.Vars{}
		for key, member := range value.Map() {
			members[fault.Camel(key)] = toGraphQL(key, member)
		}
		return members
	}
	return json.RawMessage(value.Raw)
}
