package declaration_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

func summary(t *testing.T, differences []declaration.Difference) string {
	t.Helper()
	var lines []string
	for _, d := range differences {
		if (d.Before() == nil) != (d.Kind == declaration.Added) || (d.After() == nil) != (d.Kind == declaration.Removed) {
			t.Errorf("%v is %s, from %s to %s", d.Path, d.Kind, d.Before(), d.After())
		}
		lines = append(lines, string(d.Kind)+" "+strings.TrimPrefix(strings.Join(d.Path, "/"), "configuration/"))
	}
	return strings.Join(lines, ", ")
}

func TestDifferences(t *testing.T) {
	tools := func(list string) string { return `"approval_mode":"ask","tool_definitions":[` + list + `]` }
	rules := func(names string) string {
		return `"approval_rules":[{"verdict":"ask","tool":"` + strings.ReplaceAll(names, " ", `"},{"verdict":"ask","tool":"`) + `"}]`
	}
	for _, test := range []struct{ before, after, want string }{
		{``, `"fallback_models":[],"approval_rules":[]`, ""},
		{`"default_model":"p/m"`, `"fallback_models":["p/m"]`, "removed default_model, added fallback_models"},
		{`"fallback_models":["p/m","p/n"]`, `"fallback_models":["p/n","p/m"]`, "changed fallback_models"},
		{`"fallback_models":["p/m"]`, `"runner_tool_names":[]`, "added runner_tool_names, removed fallback_models"},
		{tools(bash + `,{"name":"a"}`), tools(`{"name":"a"},` + bash), ""},
		{tools(bash + `,{"name":"z"}`), tools(bash + `,{"name":"a"}`), "added tool_definitions/a, removed tool_definitions/z"},
		{tools(`{"name":"a","parameters":{"x":1,"y":2}}`), tools(`{"name":"a","parameters":{"y":2,"x":1}}`), "changed tool_definitions/a"},
		{rules("a b c"), rules("x a b c"), "added approval_rules/0"},
		{rules("a b c"), rules("a c"), "removed approval_rules/1"},
		{rules("a b c"), rules("a x y c"), "changed approval_rules/1, added approval_rules/2"},
		{rules("a b c"), rules("b c a"), "removed approval_rules/0, added approval_rules/2"},
		{rules("a a"), ``, "removed approval_rules/0, removed approval_rules/1"},
	} {
		expect(t, summary(t, declaration.Differences(configured(t, test.before), configured(t, test.after))), test.want)
	}
}

func TestEveryFieldDiffersFromNothing(t *testing.T) {
	const fields = "tool_definitions/bash kernel_tools runner_executor_public_ids runner_tool_names approval_mode approval_rules/0 " +
		"approval_rules/1 prompt_mechanism prompt_template memory_context_limit conversation_reach compaction_policy " +
		"lifecycle_hooks default_model fallback_models"
	c := checked(t, full).Configuration
	expect(t, summary(t, declaration.Differences(nil, c)), "added "+strings.ReplaceAll(fields, " ", ", added "))
	expect(t, summary(t, declaration.Differences(c, nil)), "removed "+strings.ReplaceAll(fields, " ", ", removed "))
	expect(t, summary(t, declaration.Differences(nil, nil)), "")
}

func TestDocumentDifference(t *testing.T) {
	text := &prompt.Draft{Content: "one\ntwo\n"}
	for _, test := range []struct {
		before, after *prompt.Draft
		want          string
		lines         [2]int
	}{
		{nil, nil, "", [2]int{}},
		{text, &prompt.Draft{Content: text.Content, Role: prompt.System}, "", [2]int{}},
		{nil, &prompt.Draft{}, "added prompt_documents/persona", [2]int{}},
		{text, nil, "removed prompt_documents/persona", [2]int{0, 2}},
		{text, &prompt.Draft{Content: text.Content, Role: prompt.User}, "changed prompt_documents/persona", [2]int{}},
		{text, &prompt.Draft{Content: "one\n2\n3\n"}, "changed prompt_documents/persona", [2]int{2, 1}},
	} {
		differences := declaration.SlotDifference(prompt.Persona, test.before, test.after)
		expect(t, summary(t, differences), test.want)
		for _, d := range differences {
			if diff := d.TextDiff(); [2]int{diff.Additions, diff.Deletions} != test.lines {
				t.Errorf("%s: the diff is\n%s", test.want, diff.Unified())
			}
			if d.Withheld().TextDiff() != nil {
				t.Error("a difference whose sides are withheld still shows their text")
			}
		}
	}
}

func TestJSONIsComparedLineByLine(t *testing.T) {
	after := checked(t, strings.Replace(full, "9007199254740993", "9007199254740992", 1))
	d := declaration.Differences(checked(t, full).Configuration, after.Configuration)[0]
	if diff := d.TextDiff().Unified(); !strings.Contains(diff, "\n-      \"zeta\": 9007199254740993,\n+      \"zeta\": 9007199254740992,\n") {
		t.Errorf("the diff is\n%s", diff)
	}
	expect(t, d.Before(), bash)
}

func TestWarnings(t *testing.T) {
	const tools = `"kernel_tools":["nexus.tools.call","nexus.human.ask"],` +
		`"tool_definitions":[{"name":"a1"},{"name":"a2"},{"name":"a3"},{"name":"load","canonical":"nexus.skill.load"}],`
	for fields, want := range map[string]string{
		`"approval_mode":"ask"`:   "",
		`"approval_mode":"rules"`: `names "a1", "a2", "a3" and 2 more, so`,
		`"approval_mode":"rules","approval_rules":[{"tool":"a*","verdict":"ask"},{"tool":"skill","verdict":"allow","path":"name"}]`:   "",
		`"approval_mode":"rules","approval_rules":[{"tool":"a*","verdict":"allow"},{"tool":"*","verdict":"allow","origin":"author"}]`: `names "load", so`,
	} {
		got := declaration.Warnings(configured(t, tools+fields))
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}
