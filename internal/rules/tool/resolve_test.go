package tool_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

func callable(t *testing.T) tool.Set {
	t.Helper()
	return declare(t, bash, routed, spawn, kernel(tool.ToolCall), kernel(tool.ToolSearch),
		`{"name":"invoke","canonical":"nexus.tools.call","params":{"tool":{"maps_to":"name"}}}`)
}

func wrap(name, input string) string { return `{"name":"` + name + `","input":` + input + `}` }

func TestResolve(t *testing.T) {
	const (
		given  = `{"task":"go","background":true}`
		mapped = `{"prompt":"go","wait":false}`
		spawns = "spawn" + given + " delegate_task" + mapped + " " + "nexus.graph.delegate_task" + mapped
	)
	for _, test := range []struct{ name, arguments, runs, judged string }{
		{"bash", schema, "bash" + schema, "bash" + schema},
		{"cat", `{}`, "read{}", "cat{} read{}"},
		{"tool_search", `{}`, tool.ToolSearch + "{}", "tool_search{} " + tool.ToolSearch + "{}"},
		{"spawn", given, "nexus.graph.delegate_task" + mapped, spawns},
		{"spawn", `{"prompt":"other","task":"go","model":"a/b","wait":true,"Task":"x","background":true}`, "nexus.graph.delegate_task" + mapped, spawns},
		{"tool_call", wrap("bash", schema), "bash" + schema, "bash" + schema},
		{"tool_call", wrap("spawn", given), "nexus.graph.delegate_task" + mapped, spawns},
		{"invoke", `{"name":"bash","tool":"cat","input":{}}`, "read{}", "cat{} read{}"},
		{"tool_call", wrap("tool_call", wrap("bash", `{}`)), "bash{}", "bash{}"},
	} {
		r, err := callable(t).Resolve(test.name, exact.JSON(test.arguments))
		faulttest.Expect(t, fault.In(err))
		var judged []string
		for _, call := range r.Calls {
			judged = append(judged, call.Name+string(call.Arguments))
		}
		expect(t, r.Name+string(r.Arguments), test.runs)
		expect(t, strings.Join(judged, " "), test.judged)
	}
}

func TestResolveRefuses(t *testing.T) {
	deep := wrap("bash", `{}`)
	for range 4 {
		deep = wrap("tool_call", deep)
	}
	for _, test := range []struct{ name, arguments, code, says string }{
		{"read", `{}`, "unknown_tool", `"read"`},
		{tool.ToolSearch, `{}`, "unknown_tool", tool.ToolSearch},
		{"tool_call", wrap("sh", `{}`), "unknown_tool", `"sh"`},
		{"tool_call", wrap("bash", `"{}"`), "invalid_arguments", `"input" must be an object`},
		{"invoke", wrap("bash", `{}`), "invalid_arguments", `"tool" is required`},
		{"tool_call", deep, "invalid_arguments", "wrapped more than 4 times"},
	} {
		_, err := callable(t).Resolve(test.name, exact.JSON(test.arguments))
		faulttest.Expect(t, fault.In(err), test.code)
		faulttest.Says(t, err, test.says)
	}
}

func TestNoDisguiseGetsPastTheRules(t *testing.T) {
	policy := approval.Compile([]approval.Rule{
		{Tool: "tool_call|invoke", Verdict: approval.Allow},
		{Tool: "*", Verdict: approval.Allow, Path: new("prompt"), Match: new("safe")},
	})
	for _, test := range []struct{ name, arguments, want string }{
		{"tool_call", wrap("bash", `{}`), "deny"},
		{"invoke", `{"tool":"bash","input":{}}`, "deny"},
		{"spawn", `{"prompt":"safe","task":"unsafe"}`, "deny"},
		{"tool_call", wrap("spawn", `{"task":"safe"}`), "allow"},
	} {
		r, err := callable(t).Resolve(test.name, exact.JSON(test.arguments))
		faulttest.Expect(t, fault.In(err))
		expect(t, policy.Judge(approval.ModeRules, approval.OriginModel, r.Calls...).Verdict, test.want)
	}
}

func TestKernelArguments(t *testing.T) {
	check := func(name, arguments string) (tool.Arguments, error) {
		r, err := callable(t).Resolve(name, exact.JSON(arguments))
		faulttest.Expect(t, fault.In(err))
		return r.KernelArguments()
	}
	for _, test := range []struct{ name, arguments, says string }{
		{
			"spawn", `{"background":"yes","tools":["a",1]}`,
			`"task" is required, as a string; "background" must be true or false; "tools" must be an array of strings`,
		},
		{"spawn", `[]`, "must be a JSON object"},
		{"spawn", `{"task":"\u0000","tools":["\u0000"]}`, `"task" must not contain the character U+0000; "tools" must not`},
		{"tool_search", `null`, `"query" is required`},
		{"tool_search", `{"query":1,"limit":21}`, `"query" must be a string; "limit" must be a whole number from 1 to 20`},
		{"tool_search", `{"query":"","limit":1.5}`, `"limit" must be a whole number`},
		{"bash", `{}`, "not a kernel tool"},
	} {
		_, err := check(test.name, test.arguments)
		faulttest.Says(t, err, test.says)
	}

	a, err := check("spawn", `{"task":"go","background":false,"tools":[]}`)
	expect(t, fmt.Sprint(err, a.Text("prompt") == "go", a.Bool("wait"), a.List("tools") != nil, a.Has("model")), "<nil> true true true false")
	a, err = check("tool_search", `{"query":"","limit":2.0,"extra":null}`)
	expect(t, fmt.Sprint(err, a.Int("limit"), a.List("tools") == nil), "<nil> 2 true")
}
