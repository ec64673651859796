//nolint:misspell // the slips are what is tested
package tool_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const listed = `{"name":"sum","title":"Sum","description":"Adds.","inputSchema":` + schema + `,"outputSchema":{"type":"object"},` +
	`"annotations":{"readOnlyHint":true},"icons":[{"src":"data:,"}],"execution":{"taskSupport":"forbidden"},"_meta":{"a/b":1}}`

func TestATurnHoldsEveryDialectAsAPlainFunction(t *testing.T) {
	const flat = `{"name":"sum","description":"Adds.","parameters":` + schema + `}`
	for sent, held := range map[string]string{
		listed:              flat,
		with(listed, route): `{"name":"sum","description":"Adds.",` + route + `,"parameters":` + schema + `}`,
		strings.Replace(flat, "parameters", "input_schema", 1):                   flat,
		with(flat, `"inputSchema":{"other":1},"title":"Sum"`):                    flat,
		with(listed, `"input_schema":`+schema):                                   flat,
		`{"type":"function","function":` + listed + `}`:                          `{"type":"function","function":` + flat + `}`,
		`{"function":{"name":"sum"},"title":"Sum","inputSchema":` + schema + `}`: `{"function":{"name":"sum","parameters":` + schema + `}}`,
		with(flat, `"title":"Sum"`):                                              with(flat, `"title":"Sum"`),
	} {
		declared := declare(t, sent)
		expect(t, declared.JSON(), "["+sent+"]")
		sum, _ := declared.Get("sum")
		expect(t, sum.Parameters(), schema)

		assembled, err := tool.Assemble(declared, nil, nil, nil)
		faulttest.Expect(t, fault.In(err))
		expect(t, assembled.JSON(), "["+held+"]")
		if declared.Plain() != (sent == held) || !assembled.Plain() {
			t.Errorf("%s: Plain is %v, and %v once assembled", sent, declared.Plain(), assembled.Plain())
		}
	}
}

func TestSchemaFaults(t *testing.T) {
	for declared, want := range map[string]string{
		`{"name":"a","inputSchema":"{}"}`:                      "/0/inputSchema invalid",
		`{"function":{"name":"a","inputSchema":[]}}`:           "/0/function/inputSchema invalid",
		`{"function":{"name":"a"},"parameters":1}`:             "/0/parameters invalid",
		`{"name":"a","input_schema":{},"inputSchema":{"a":1}}`: "/0/inputSchema invalid",
	} {
		_, faults := tool.Declare(raw(declared), nil)
		faulttest.Expect(t, faults, want)
	}
}

func TestAMisspeltKeyIsRefused(t *testing.T) {
	for typed, meant := range map[string]string{
		"paramaters": "parameters", "parameter": "parameters", "Parameters": "parameters", "descripton": "description",
		"inputschema": "inputSchema", "InputSchema": "inputSchema", "input_shema": "input_schema", "imputSchema": "inputSchema",
		"deferLoading": "defer_loading", "stirct": "strict", "rout": "route", "cannonical": "canonical", "tpye": "type",
		"anotations": "annotations", "funtion": "function",
	} {
		_, faults := tool.Declare(raw(fmt.Sprintf(`{"name":"a",%q:{}}`, typed)), nil)
		faulttest.Expect(t, faults, "/0/"+typed+" invalid")
		faulttest.Says(t, faults, fmt.Sprintf("did you mean %q", meant))
	}
	_, faults := tool.Declare(raw(`{"function":{"name":"a","paramaters":{}}}`, `{"name":"b","canonical":"nexus.human.ask","omti":["multi"]}`), nil)
	faulttest.Expect(t, faults, "/0/function/paramaters invalid", "/1/omti invalid")

	_, faults = announce(`{"tools":[{"name":"a","inputschema":{"type":"object"}},{"name":"b","inputSchema":{},"descripton":"d","timeout":5}]}`)
	faulttest.Expect(t, faults, "/tools/0/inputschema invalid", "/tools/1/descripton invalid", "/tools/1/timeout invalid")
	faulttest.Says(t, faults, `did you mean "inputSchema"`, `did you mean "description"`, `did you mean "timeout_ms"`)
}

func TestAKeyOfTheAuthorsOwnIsKept(t *testing.T) {
	for key := range strings.FieldsSeq("meta metadata icon executor time game script tags cache_control x-own securitySchemes description_fr") {
		sent := fmt.Sprintf(`{"name":"a","description":"d","inputSchema":{},"paramaters":null,%q:1}`, key)
		expect(t, declare(t, sent).JSON(), "["+sent+"]")
		_, faults := announce(`{"tools":[` + sent + `]}`)
		faulttest.Expect(t, faults)
	}
}

func TestWhatARunnerAnnouncesIsImportedPlain(t *testing.T) {
	sent := raw(listed, `{"name":"terse","inputSchema":{}}`, with(announced("skill"), `"effect_profile":{"kind":"read_only"}`))
	announcement, faults := tool.NewAnnouncement(asJSON(sent), nil, nil)
	faulttest.Expect(t, faults)
	set, err := tool.Assemble(tool.Set{}, nil, &tool.Runner{PublicID: runnerID, Announcement: announcement}, nil)
	faulttest.Expect(t, fault.In(err))

	offered := set.Offered()
	if !strings.HasPrefix(namesIn(set), "skill__") || set.Has(tool.Skill) {
		t.Errorf("the runner's skill passes for the kernel's: %s", set.JSON())
	}
	expect(t, offered[1], `{"type":"function","function":{"name":"sum","description":"Adds.","parameters":`+schema+`,"strict":false}}`)
	expect(t, offered[2], `{"type":"function","function":{"name":"terse","parameters":{},"strict":false}}`)

	_, faults = announce(`{"tools":[{"name":"a","effect_profile":"read_only"},{"name":"nexus.skill.load"},{"name":"b","inputSchema":1}]}`)
	faulttest.Expect(t, faults, "/tools/0/effect_profile invalid", "/tools/1/name reserved_namespace", "/tools/2/inputSchema invalid")
}

func TestAnAliasMayHaveItsKernelToolsName(t *testing.T) {
	set := declare(t, `{"name":"memory_read","canonical":"nexus.memory.read","defer_loading":true,"params":{"file":{"maps_to":"path"}}}`)
	resolved, err := set.Resolve("memory_read", exact.JSON(`{"file":"agent/a"}`))
	faulttest.Expect(t, fault.In(err))
	var judged []string
	for _, call := range resolved.Calls {
		judged = append(judged, call.Name+string(call.Arguments))
	}
	// A rule on memory_read's path must not be dodged by renaming the parameter.
	expect(t, strings.Join(judged, " "), `memory_read{"file":"agent/a"} memory_read{"path":"agent/a"} nexus.memory.read{"path":"agent/a"}`)

	_, faults := tool.Declare(raw(`{"name":"nexus.human.ask","canonical":"nexus.human.ask"}`), nil)
	faulttest.Expect(t, faults, "/0/name alias_name_reserved")
}
