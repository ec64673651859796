package tool_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

func names(definitions []tool.Definition) string {
	var names []string
	for _, d := range definitions {
		names = append(names, d.Name)
	}
	return strings.Join(names, " ")
}

func namesIn(set tool.Set) string { return names(slices.Collect(set.All())) }

func TestOfferedKeepsTheFormAndDropsAmbersKeys(t *testing.T) {
	offered := declare(t, bash, routed, `{"name":"own","strict":true,"params":1}`, spawn).Offered()
	expect(t, offered[0], strings.Replace(bash, schema, schema+`,"strict":false`, 1))
	expect(t, offered[1], `{"name":"cat","type":"function","parameters":`+schema+`,"strict":false}`)
	expect(t, offered[2], `{"name":"own","strict":true,"params":1,"type":"function"}`)
	expect(t, gjson.GetBytes(offered[3], "[@keys,function.@keys]").Raw, `[["type","function"],["name","description","parameters","strict"]]`)
}

func TestADeferredToolIsHiddenOnlyIfItCanBeFound(t *testing.T) {
	search, call := kernel(tool.ToolSearch), kernel(tool.ToolCall)
	for _, test := range []struct {
		beside []string
		hidden int
	}{
		{nil, 0},
		{[]string{search}, 0},
		{[]string{call}, 0},
		{[]string{search, with(call, `"defer_loading":true`)}, 0},
		{[]string{search, with(call, `"defer_loading":false`)}, 1},
		{[]string{search, `{"name":"invoke","canonical":"nexus.tools.call"}`}, 1},
	} {
		if set := declare(t, append(test.beside, routed)...); set.FunctionCount()-len(set.Offered()) != test.hidden {
			t.Errorf("of %s, %d are offered", namesIn(set), len(set.Offered()))
		}
	}
}

func TestNarrow(t *testing.T) {
	set := declare(t, bash, routed, spawn)
	for want, list := range map[string][]string{"bash cat spawn": nil, "": {}, "bash spawn": {"spawn", "bash", "spawn"}} {
		narrowed, faults := set.Narrow(list, nil)
		faulttest.Expect(t, faults)
		expect(t, namesIn(narrowed), want)
	}
	_, faults := set.Narrow([]string{"bash", "read"}, fault.Path{"tool_names"})
	faulttest.Expect(t, faults, "/tool_names/1 tool_not_declared")
	expect(t, namesIn(set), "bash cat spawn")
}

func TestSearch(t *testing.T) {
	tools := []string{bash, `{"name":"shell_kill","description":"Stop bash."}`}
	for i := range 25 {
		tools = append(tools, fmt.Sprintf(`{"name":"many%d"}`, i))
	}
	set := declare(t, tools...)
	for query, want := range map[string]string{"bash": "bash", "BASH": "bash shell_kill", "shell": "shell_kill bash", "command  SHELL": "bash", "shell fish": ""} {
		expect(t, names(set.Search(query, 0)), want)
	}
	for limit, want := range map[int]int{0: 5, 1: 1, 99: 20} {
		if got := len(set.Search("many", limit)); got != want {
			t.Errorf("a limit of %d gave %d", limit, got)
		}
	}
}

func announce(body string) (tool.Announcement, fault.List) {
	var faults fault.List
	a := tool.ReadAnnouncement(exact.Read(exact.JSON(body), nil, &faults))
	return a, faults
}

func announced(name string) string {
	return `{"name":"` + name + `","description":"d","input_schema":` + schema + `}`
}

func TestAnAnnouncementSurvivesStorage(t *testing.T) {
	body := `{"tools":[` + announced("read") + `,{"timeout_ms":1500,"name":"quick"}],"environment":{"z":1.0,"a":"/src"}}`
	sent, faults := announce(body)
	faulttest.Expect(t, faults)
	var stored tool.Announcement
	if err := exact.Unmarshal(exact.Marshal(sent), &stored); err != nil {
		t.Fatal(err)
	}
	expect(t, exact.Marshal(stored), body)
	for name, want := range map[string]time.Duration{"read": 5 * time.Minute, "quick": 1500 * time.Millisecond, "write": 0} {
		if got, ok := stored.Serves(name); got != want || ok != (want > 0) {
			t.Errorf("Serves(%s) = %v, %v", name, got, ok)
		}
	}
}

func TestAnnouncementFaults(t *testing.T) {
	for body, want := range map[string][]string{
		`{"tools":[],"environment":null}`:       nil,
		`[]`:                                    {""},
		`{}`:                                    {"/tools"},
		`{"tools":[null,1,{}]}`:                 {"/tools/0 invalid", "/tools/1 invalid", "/tools/2/name invalid"},
		`{"tools":[{"name":"a"},{"name":"a"}]}`: {"/tools/1/name duplicate_tool_name"},
		`{"tools":[{"name":"ask"},{"name":"nexus.memory.read"}]}`:          {"/tools/0/name reserved_namespace", "/tools/1/name reserved_namespace"},
		`{"tools":[{"name":"a","schema":{"type":"object"}}]}`:              {"/tools/0/schema invalid"},
		`{"tools":[{"name":"a","input_schema":[],"timeout_ms":0}]}`:        {"/tools/0/input_schema invalid", "/tools/0/timeout_ms invalid"},
		`{"tools":[],"environment":"` + strings.Repeat("x", 64<<10) + `"}`: {"/environment"},
	} {
		_, faults := announce(body)
		faulttest.Expect(t, faults, want...)
	}
}

func FuzzAnnouncement(f *testing.F) {
	f.Add(`{"tools":[` + announced("bash") + `,` + listed + `,{"name":"b","timeout_ms":1}],"environment":{}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := exact.Parse([]byte(text))
		data := tree.JSON()
		if err != nil {
			return
		}
		if a, faults := announce(string(data)); len(faults) == 0 {
			set, _ := tool.Assemble(tool.Set{}, nil, &tool.Runner{PublicID: runnerID, Announcement: a}, nil)
			_, faults = tool.Declare(set.Definitions(), nil)
			faulttest.Expect(t, faults)
		}
	})
}

func TestAssemble(t *testing.T) {
	long := strings.Repeat("é", 60)
	qualified := func(prefix, name string) string {
		sum := sha256.Sum256([]byte(runnerID + "\x00" + name))
		return prefix + "__" + hex.EncodeToString(sum[:])[:12]
	}
	announcement, faults := tool.NewAnnouncement(asJSON(raw(announced("read"), announced("bash"), announced(long),
		`{"name":"no_schema","description":"d"}`, `{"name":"no_description","input_schema":{}}`)), nil, nil)
	faulttest.Expect(t, faults)
	runner, declared := &tool.Runner{PublicID: runnerID, Announcement: announcement}, declare(t, bash, `{"name":"`+long+`"}`)
	assemble := func(runner *tool.Runner, allowed []string) tool.Set {
		set, err := tool.Assemble(declared, []string{tool.Skill, tool.Ask}, runner, allowed)
		faulttest.Expect(t, fault.In(err))
		return set
	}

	all := assemble(runner, nil)
	expect(t, namesIn(all), "ask bash "+qualified("bash", "bash")+" read skill "+qualified(strings.Repeat("é", 49), long)+" "+long)
	read, _ := all.Get("read")
	expect(t, read.Text, `{"type":"function","function":{"name":"read","description":"d","parameters":`+schema+`},`+route+`,"defer_loading":true}`)
	renamed, _ := all.Get(qualified("bash", "bash"))
	expect(t, renamed.Route.ToolName, "bash")
	expect(t, strings.Join(all.Runners(), " "), runnerID)

	expect(t, namesIn(assemble(nil, nil)), "ask bash skill "+long)
	expect(t, namesIn(assemble(runner, []string{})), "ask bash skill "+long)
	expect(t, namesIn(assemble(runner, []string{"read", "gone", "read", "no_schema"})), "ask bash read skill "+long)
	expect(t, namesIn(declared), "bash "+long)

	_, err := tool.Assemble(declare(t, bash, `{"name":"`+qualified("bash", "bash")+`"}`), nil, runner, nil)
	faulttest.Expect(t, fault.In(err), "duplicate_tool_name")
}
