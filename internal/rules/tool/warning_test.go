package tool_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/tool"
)

func warningsOf(t *testing.T, tools ...exact.Text) []string {
	t.Helper()
	set, faults := tool.Declare(tools, nil)
	if faults != nil {
		t.Fatal(faults)
	}
	return set.Warnings()
}

func TestASchemaEarnsAWarningOnlyForWhatWasNotMeant(t *testing.T) {
	for schema, want := range map[string]string{
		`{}`:                         "",
		`{"properties":{"type":{}}}`: "",
		`{"type":"object","description":null,"enum":null,"any_of":null,"maxItems":null,"$ref":null,"x-a.b":null}`:     "",
		`{"properties":{"first name":{"type":"string","default":null,"const":{"a b":null},"examples":[{"c":null}]}}}`: "",

		`{"type":null}`:              `has the type "null"`,
		`{"type":"string"}`:          `has the type "string"`,
		`{"type":["object","null"]}`: `has the type "[\"object\",\"null\"]"`,
		`{"type":"object","description":"One line","no more.":null}`:                    `no value: "no more.";`,
		`{"properties":{"default":{"description":"Red","green":null,"or blue":null}}}`:  `no value: "green", "or blue";`,
		`{"$defs":{"a":{"anyOf":[{"items":{"description":"一行","それだけ":null}}]}}}`:        `no value: "それだけ";`,
		`{"description":"a","b":null,"c":null,"d":null,"e":null,"not":{"b":null}}`:      `no value: "b", "c", "d" and 1 more;`,
		`{"description":"a","\u001b[2J` + strings.Repeat("long ", 1000) + `text":null}`: `no value: "\x1b[2Jlong `,
	} {
		announced, faults := tool.NewAnnouncement([]exact.JSON{exact.JSON(`{"name":"t","input_schema":` + schema + `}`)}, nil, nil)
		if faults != nil {
			t.Fatal(faults)
		}
		for _, got := range [][]string{announced.Warnings(), warningsOf(t, exact.Text(`{"name":"t","parameters":`+schema+`}`))} {
			all := strings.Join(got, "\n")
			if len(got) != min(len(want), 1) || !strings.Contains(all, want) || len(all) > 400 {
				t.Errorf("%.100s: got %q, want %q", schema, got, want)
			}
		}
	}
}

func TestAToolsOwnDescriptionCanBeCutToo(t *testing.T) {
	got := warningsOf(t, exact.Text(`{"type":"function","function":{"name":"t","description":"Lists","and sorts.":null,"strict":null}}`))
	if len(got) != 1 || !strings.Contains(got[0], `no value: "and sorts.";`) {
		t.Errorf("got %q", got)
	}
}

func TestWarningsAboutToolsAreFew(t *testing.T) {
	tools := make([]exact.Text, 500)
	for i := range tools {
		tools[i] = exact.Text(fmt.Sprintf(`{"name":"t%d","parameters":{"type":"array"}}`, i))
	}
	if got := warningsOf(t, tools...); len(got) != 11 || got[10] != "490 more warnings about tools are left out" {
		t.Errorf("got %q", got)
	}
}

func TestKernelToolsEarnNoWarning(t *testing.T) {
	for _, k := range tool.Catalogue() {
		if got := warningsOf(t, exact.Text(k.Definition)); got != nil {
			t.Errorf("%s: %q", k.Name, got)
		}
	}
}
