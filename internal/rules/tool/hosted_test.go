package tool_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const (
	claudeSearch = `{"type":"web_search_20250305","provider":"anthropic","name":"web_search","max_uses":3.0}`
	openAISearch = `{"provider":"openai","type":"web_search"}`
	openAIShell  = `{"provider":"openai","type":"shell","environment":{"type":"container_auto"}}`
)

func TestAHostedToolIsNoFunction(t *testing.T) {
	set := declare(t, openAISearch, routed, claudeSearch, openAIShell)
	expect(t, set.JSON(), "["+routed+","+openAIShell+","+claudeSearch+","+openAISearch+"]")
	expect(t, fmt.Sprint(set.FunctionCount(), set.Names(), len(set.Offered()), set.HasHosted()), "1 [cat shell web_search web_search] 1 true")
	if _, err := set.Resolve("web_search", exact.JSON("{}")); err == nil || set.Search("web_search", 0) != nil {
		t.Error("a hosted tool can be called or found")
	}

	expect(t, exact.Array(set.Hosted("anthropic", nil)), `[{"type":"web_search_20250305","name":"web_search","max_uses":3.0}]`)
	expect(t, exact.Array(set.Hosted("openai", func(name string) bool { return name == "shell" })), `[{"type":"web_search"}]`)
	expect(t, exact.Array(set.Hosted("", nil)), `[]`)

	narrowed, faults := set.Narrow([]string{"web_search"}, nil)
	faulttest.Expect(t, faults)
	expect(t, narrowed.JSON(), "["+claudeSearch+","+openAISearch+"]")
}

func TestAFunctionMayHaveAProviderKey(t *testing.T) {
	set := declare(t, `{"name":"a","provider":"openai"}`, `{"type":"function","name":"b","provider":"openai"}`,
		`{"function":{"name":"c"},"provider":7}`, `{"type":null,"name":"d","provider":"openai"}`, with(spawn, `"provider":"openai"`))
	expect(t, fmt.Sprint(set.Names(), set.HasHosted()), "[a b c d spawn] false")
}

func TestHostedToolFaults(t *testing.T) {
	const client = " hosted_tool_run_by_client"
	for declared, want := range map[string]string{
		openAISearch:                                                         "/2 duplicate_tool_name",
		`{"name":"web_search"}`:                                              "/2 duplicate_tool_name",
		`{"provider":"p","type":"bash"}`:                                     "/2 duplicate_tool_name",
		`{"provider":"p","google_search":{}}`:                                "/2/type invalid",
		`{"provider":"p","type":1}`:                                          "/2/type invalid",
		`{"provider":1,"type":"t"}`:                                          "/2/provider invalid",
		`{"provider":"","type":"t"}`:                                         "/2/provider invalid",
		`{"provider":"openai/gpt-5","type":"t"}`:                             "/2/provider invalid",
		`{"provider":"p","type":"t","name":""}`:                              "/2/name invalid",
		`{"provider":"p","type":"t",` + route + `}`:                          "/2/route invalid",
		`{"provider":"p","type":"text_editor_20250728","name":"edit"}`:       "/2/type" + client,
		`{"provider":"p","type":"local_shell"}`:                              "/2/type" + client,
		`{"provider":"p","type":"shell","environment":{"type":"local"}}`:     "/2/environment" + client,
		`{"provider":"p","type":"tool_search","execution":"client"}`:         "/2/execution" + client,
		`{"provider":"p","type":"mcp","server_label":"docs"}`:                "/2/require_approval" + client,
		`{"provider":"p","type":"mcp","require_approval":{"never":["get"]}}`: "/2/require_approval" + client,
	} {
		_, faults := tool.Declare(raw(openAISearch, bash, declared), nil)
		faulttest.Expect(t, faults, want)
	}
	_, faults := tool.Declare(raw(`{"type":"web_search"}`), nil)
	faulttest.Says(t, faults.Err(), `needs a "provider" key`)
}

func TestHostedNamesAreTakenInAssembly(t *testing.T) {
	set := declare(t, claudeSearch, openAISearch, `{"provider":"openai","type":"tool_search","parameters":{},"input_schema":{}}`)
	faulttest.Expect(t, tool.CheckKernelTools([]string{tool.ToolSearch}, set, nil), "/0 duplicate_tool_name")

	announcement, _ := tool.NewAnnouncement(asJSON(raw(`{"name":"web_search","inputSchema":{}}`)), nil, nil)
	assembled, err := tool.Assemble(set, nil, &tool.Runner{PublicID: runnerID, Announcement: announcement}, nil)
	if names := assembled.Names(); err != nil || assembled.FunctionCount() != 1 || !strings.HasPrefix(names[len(names)-1], "web_search__") || assembled.Has(tool.ToolSearch) {
		t.Fatalf("got %q, %v", names, err)
	}
	expect(t, exact.Array(assembled.Hosted("openai", nil)), string(exact.Array(set.Hosted("openai", nil))))
}
