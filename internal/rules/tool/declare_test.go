package tool_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const (
	runnerID = "0194d3a0-0000-7000-8000-00000000000a"
	route    = `"route":{"kind":"runner","runner_executor_public_id":"` + runnerID + `","tool_name":"read"}`
	schema   = `{"zeta":9007199254740993,"a":1.0,"mm":[1e-7,[],"\u00e9\u0000"]}`
	bash     = `{"type":"function","function":{"name":"bash","description":"Run a Shell command.","parameters":` + schema + `},"x-own":1.0}`
	routed   = `{"name":"cat","type":"function","parameters":` + schema + `,"defer_loading":true,` + route + `}`
	spawn    = `{"name":"spawn","canonical":"nexus.graph.delegate_task","description":"Start a helper.","omit":["model"],` +
		`"params":{"task":{"maps_to":"prompt"},"background":{"maps_to":"wait","invert":true,"description":"Do not wait."}}}`
)

func raw(tools ...string) []exact.Text {
	values := []exact.Text{}
	for _, tool := range tools {
		values = append(values, exact.Text(tool))
	}
	return values
}

func asJSON(tools []exact.Text) []exact.JSON {
	return collect.Map(tools, func(text exact.Text) exact.JSON { return exact.JSON(text) })
}

// declare returns the set as it is read back from storage, as every turn has it.
func declare(t *testing.T, tools ...string) tool.Set {
	t.Helper()
	set, faults := tool.Declare(raw(tools...), nil)
	faulttest.Expect(t, faults)
	stored, err := tool.ParseSet(set.JSON())
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

func kernel(canonical string) string {
	catalogue := tool.Catalogue()
	return string(catalogue[slices.IndexFunc(catalogue, func(k tool.KernelTool) bool { return k.CanonicalName == canonical })].Definition)
}

func with(tool, member string) string { return strings.TrimSuffix(tool, "}") + "," + member + "}" }

func expect[T ~string | ~[]byte](t *testing.T, got T, want string) {
	t.Helper()
	if string(got) != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestToolsAreSortedAndKeptByteForByte(t *testing.T) {
	set := declare(t, routed, bash)
	expect(t, set.JSON(), "["+bash+","+routed+"]")
	for d := range set.All() {
		expect(t, d.Parameters(), schema)
	}
	expect(t, declare(t).JSON(), "[]")
}

func TestKernelToolsGetTheCataloguesBytes(t *testing.T) {
	for _, k := range tool.Catalogue() {
		var loose map[string]any
		if err := json.Unmarshal(k.Definition, &loose); err != nil {
			t.Fatal(err)
		}
		loose["defer_loading"] = true
		set := declare(t, strings.ReplaceAll(string(exact.Marshal(loose)), `"minimum":1`, `"minimum":1.0`))
		expect(t, set.JSON(), "["+with(string(k.Definition), `"defer_loading":true`)+"]")
		if !set.Has(k.CanonicalName) {
			t.Errorf("%s is not known as a kernel tool", k.Name)
		}
	}
}

// Clients embed the catalogue's definitions, and stored sets know kernel tools by name.
func TestKernelSignatures(t *testing.T) {
	var got []string
	for _, k := range tool.Catalogue() {
		parameters := gjson.GetBytes(k.Definition, "function.parameters")
		got = append(got, k.Name+strings.ReplaceAll(parameters.Get("properties.@keys").Raw+parameters.Get("required").Raw, `"`, ""))
	}
	expect(t, strings.Join(got, " "), "delegate_task[prompt,model,wait,tools][prompt] ask[prompt,options,multi][prompt] "+
		"memory_read[path,offset,limit][path] memory_write[path,content][path,content] memory_edit[path,old_text,new_text][path,old_text,new_text] "+
		"memory_delete[path][path] memory_ls[path] memory_grep[pattern,path,ignore_case,limit][pattern] skill[name][name] "+
		"session_search[query,limit][query] session_read[session_id,limit][session_id] "+
		"session_spawn[prompt,agent,declaration,label,wait,model][prompt] session_send[to,message,steer,deliver_in,deliver_at][to,message] "+
		"session_status[to][to] session_cancel[to][to] tool_search[query,limit][query] "+
		"tool_call[name,input][name,input] runners_list[] models_list[query]")
}

func TestAnAliasIsExpanded(t *testing.T) {
	expanded := declare(t, spawn).Definitions()[0]
	expect(t, gjson.Get(string(expanded), `[@keys,function.name,function.description,function.parameters.properties.@keys,`+
		`function.parameters.required,function.parameters.properties.background]`).Raw,
		`[["type","function","canonical","description","omit","params"],"spawn","Start a helper.",["task","background","tools"],`+
			`["task"],{"type":"boolean","description":"Do not wait."}]`)
	expect(t, declare(t, string(expanded)).Definitions()[0], string(expanded))

	edited := declare(t, strings.Replace(string(expanded), `"omit":["model"]`, `"omit":["tools"]`, 1)).Definitions()[0]
	expect(t, gjson.Get(string(edited), "function.parameters.properties.@keys").Raw, `["task","model","background"]`)
}

func TestAnAliasNameMayBeFlatOrNested(t *testing.T) {
	want := declare(t, `{"name":"q","strict":true,"canonical":"nexus.human.ask"}`).JSON()
	expect(t, declare(t, `{"type":"function","function":{"name":"q","strict":true},"canonical":"nexus.human.ask"}`).JSON(), string(want))
	expect(t, declare(t, `{"name":"q","function":{"strict":true},"canonical":"nexus.human.ask"}`).JSON(), string(want))
}

func TestDeclareRefuses(t *testing.T) {
	alias := func(rest string) string { return `{"name":"a","canonical":"nexus.graph.delegate_task",` + rest + `}` }
	for declared, want := range map[string][]string{
		`1`:                              {"/0 invalid"},
		`{}`:                             {"/0/name invalid"},
		`{"type":"function"}`:            {"/0/name invalid"},
		`{"function":{}}`:                {"/0/function/name invalid"},
		`{"function":"bash"}`:            {"/0/function invalid"},
		`{"name":"a\u0000"}`:             {"/0/name invalid"},
		`{"name":"a","input_schema":[]}`: {"/0/input_schema invalid"},
		`{"name":"` + strings.Repeat("é", 128) + `"}`: nil,
		`{"name":"` + strings.Repeat("é", 129) + `"}`: {"/0/name invalid"},
		`{"type":"custom","name":1,"description":2,"parameters":[],"defer_loading":"yes"}`: {
			"/0/type invalid", "/0/name invalid", "/0/description invalid", "/0/parameters invalid", "/0/defer_loading invalid",
		},

		`{"type":"function","name":"ask"}`:               {"/0 kernel_tool_redefined"},
		`{"type":"function","name":"nexus.human.ask"}`:   {"/0 kernel_tool_redefined"},
		with(kernel(tool.Ask), route):                    {"/0 kernel_tool_redefined"},
		strings.Replace(kernel(tool.Ask), "The", "A", 1): {"/0 kernel_tool_redefined"},

		`{"name":"a","canonical":"ask"}`:                 {"/0/canonical alias_canonical_unknown"},
		`{"name":"a","canonical":7}`:                     {"/0/canonical invalid"},
		`{"name":"skill","canonical":"nexus.human.ask"}`: {"/0/name alias_name_reserved"},
		`{"canonical":"nexus.human.ask"}`:                {"/0/name invalid"},
		alias(route):                                     {"/0/route invalid_tool_route"},
		alias(`"description":1`):                         {"/0/description invalid"},
		alias(`"omit":["nope"]`):                         {"/0/omit/0 alias_param_unknown"},
		alias(`"omit":["prompt"]`):                       {"/0/omit invalid"},
		alias(`"params":{"x":{"maps_to":"nope"}}`):       {"/0/params/x/maps_to alias_param_unknown"},
		alias(`"params":{"x":1}`):                        {"/0/params/x invalid"},
		alias(`"params":{"x":{}}`):                       {"/0/params/x/maps_to invalid"},
		alias(`"params":{"":{"maps_to":"wait"}}`):        {"/0/params/ invalid"},
		alias(`"params":{"model":{"maps_to":"prompt"}}`): {"/0/params/model invalid"},
		alias(`"params":{"model":{"maps_to":"prompt"},"prompt":{"maps_to":"model"}}`): nil,
		alias(`"params":{"x":{"maps_to":"wait"},"y":{"maps_to":"wait"}}`):             {"/0/params/y/maps_to invalid"},
		alias(`"omit":["wait"],"params":{"x":{"maps_to":"wait"}}`):                    {"/0/params/x/maps_to invalid"},
		alias(`"params":{"x":{"maps_to":"wait","invert":true}}`):                      {"/0/params/x/description alias_param_description_required"},
		alias(`"params":{"x":{"maps_to":"model","invert":true,"description":"d"}}`):   {"/0/params/x/invert alias_invert_needs_boolean"},

		`{"name":"a","route":"runner"}`:                             {"/0/route invalid_tool_route"},
		`{"name":"a","route":{"kind":"runner","tool_name":"read"}}`: {"/0/route/runner_executor_public_id runner_target_required"},
		`{"name":"a","route":{"kind":"pool","runner_executor_public_id":"7","x":1}}`: {
			"/0/route/x invalid_tool_route",
			"/0/route/kind invalid_tool_route", "/0/route/runner_executor_public_id invalid_tool_route", "/0/route/tool_name invalid_tool_route",
		},
	} {
		t.Run(fmt.Sprintf("%.100s", declared), func(t *testing.T) {
			_, faults := tool.Declare(raw(declared), nil)
			faulttest.Expect(t, faults, want...)
		})
	}
}

func TestANameIsDeclaredOnce(t *testing.T) {
	_, faults := tool.Declare(raw(bash, `{"name":"Bash"}`, `{"name":"b\u0061sh"}`, `{"name":"bash","canonical":"nexus.human.ask"}`), nil)
	faulttest.Expect(t, faults, "/2 duplicate_tool_name", "/3 duplicate_tool_name")
}

func TestTheSizeBound(t *testing.T) {
	sized := func(size int) string {
		return `{"name":"a","description":"` + strings.Repeat("x", size-len(`[{"name":"a","description":""}]`)) + `"}`
	}
	declare(t, sized(tool.MaxBytes))
	for _, tools := range [][]exact.Text{raw(sized(tool.MaxBytes + 1)), raw(sized(tool.MaxBytes-len(spawn)-1), spawn)} {
		_, faults := tool.Declare(tools, fault.Path{"tools"})
		faulttest.Expect(t, faults, "/tools")
	}
}

func TestCheckKernelTools(t *testing.T) {
	faults := tool.CheckKernelTools([]string{tool.Skill, "memory_ls", tool.Skill, tool.Ask, "nexus.memory.reed", "nexus.graph.delegate_task"},
		declare(t, kernel(tool.Ask), spawn), nil)
	faulttest.Expect(t, faults, "/1 unknown_kernel_tool", "/2 duplicate_tool_name", "/3 duplicate_tool_name", "/4 unknown_kernel_tool")
	faulttest.Says(t, faults, `did you mean "nexus.memory.ls"`, `did you mean "nexus.memory.read"`)
}

func TestAStoredSetIsNotJudgedAgain(t *testing.T) {
	const old = `[{"type":"function","function":{"name":"ask","description":"As an earlier release put it."}}]`
	set, err := tool.ParseSet(exact.JSON(old))
	if expect(t, set.JSON(), old); err != nil || !set.Has(tool.Ask) {
		t.Errorf("the kernel tool was lost: %v", err)
	}
	for _, damaged := range []string{``, `{}`, `[1]`} {
		if _, err := tool.ParseSet(exact.JSON(damaged)); err == nil {
			t.Errorf("%q was read as a set", damaged)
		}
	}
}

func FuzzDeclare(f *testing.F) {
	for _, seed := range []string{bash, routed, spawn, listed, kernel(tool.ToolCall), `{"name":"q","function":{"x":1},"canonical":"nexus.human.ask","strict":null}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := exact.Parse([]byte(text))
		data := tree.JSON()
		if err != nil {
			return
		}
		set, faults := tool.Declare([]exact.Text{exact.Text(data)}, nil)
		if len(faults) > 0 {
			return
		}
		stored := exact.JSON(set.Definitions()[0])
		expect(t, declare(t, string(stored)).JSON(), string(set.JSON()))
		if offered := set.Offered()[0]; !stored.IsValid() || !offered.IsValid() {
			t.Errorf("stored as %s, offered as %s", stored, offered)
		}
		assembled, err := tool.Assemble(set, nil, nil, nil)
		if err != nil || !assembled.Plain() || !assembled.JSON().IsValid() {
			t.Errorf("assembled as %s: %v", assembled.JSON(), err)
		}
	})
}
