package declaration_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const namedAgent = `{"scope":"steward","description":"Reviews.","configuration":{},"system_prompt":"I am {{agent}}.","create_only":true}`

func TestANamedAgentAmountsToADeclaration(t *testing.T) {
	agent, faults := declaration.ReadNamedAgent("critic", exact.Tree(exact.JSON(namedAgent)))
	faulttest.Expect(t, faults)
	c, faults := agent.Check(catalogue, nil)
	faulttest.Expect(t, faults)
	expect(t, c.JSON(), `{"configuration":`+empty+`,"prompt_documents":{"system_prompt":{"content":"I am {{agent}}.","role":"system"}}}`)
	if agent.ShownName() != "critic" || !agent.CreateOnly || agent.Scope != declaration.ScopeSteward {
		t.Errorf("read as %+v", agent)
	}
}

func TestNamedAgentFaults(t *testing.T) {
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(namedAgent) }
	for _, test := range []struct {
		name, body string
		want       []string
	}{
		{"ok", `{}`, []string{"/scope parameter_missing", "/description parameter_missing", "/configuration parameter_missing"}},
		{"Critic", edit("steward", "world"), []string{"/name", "/scope"}},
		{"ok", edit("Reviews.", strings.Repeat("é", 1024)), nil},
		{"ok", edit("Reviews.", strings.Repeat("é", 1025)), []string{"/description"}},
		{"ok", edit("Reviews.", `a\nb`), []string{"/description"}},
		{"ok", edit(`"Reviews."`, `1`), []string{"/description"}},
		{"ok", edit(`"create_only":true`, `"display_name":" ","createOnly":true`), []string{"/createOnly", "/display_name"}},
		{"ok", edit(`"I am {{agent}}."`, `{"content":"x"}`), []string{"/system_prompt prompt_document_invalid"}},
		{
			"ok", edit("{{agent}}", "{{me}}", "{}", `{"default_model":"p/x"}`),
			[]string{"/configuration/default_model unknown_model", "/system_prompt prompt_document_macro_unknown"},
		},
	} {
		agent, faults := declaration.ReadNamedAgent(test.name, exact.Tree(exact.JSON(test.body)))
		if len(faults) == 0 {
			_, faults = agent.Check(catalogue, nil)
		}
		faulttest.Expect(t, faults, test.want...)
	}
}

func FuzzReadNamedAgent(f *testing.F) {
	f.Add(namedAgent)
	f.Fuzz(func(t *testing.T, text string) {
		body, err := exact.Parse([]byte(text))
		if err != nil {
			return
		}
		agent, missing := declaration.ReadNamedAgent("critic", body)
		if c, faults := agent.Check(catalogue, nil); len(missing)+len(faults) == 0 {
			expectStable(t, c)
		}
	})
}
