package prompt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	ending      = `{"type":"history"},{"type":"input"}`
	personaSlot = `{"type":"slot","slot":"persona"},`
	systemText  = `{"type":"inline","role":"system","text":"x"},`
)

func withBlocks(blocks string) string { return `{"blocks":[` + blocks + `]}` }

func withHistory(keys string) string {
	return withBlocks(`{"type":"history",` + keys + `},{"type":"input"}`)
}

func withVariables(members string) string {
	return `{"blocks":[` + ending + `],"variables":{` + members + `}}`
}

func manyVariables(n int) string {
	members := make([]string, n)
	for i := range members {
		members[i] = fmt.Sprintf(`"v%d":""`, i)
	}
	return withVariables(strings.Join(members, ","))
}

var templateCases = map[string]struct {
	json   string
	faults []string
}{
	"the least":           {withBlocks(ending), nil},
	"system after slots":  {withBlocks(systemText + personaSlot + systemText + ending), nil},
	"64 blocks":           {withBlocks(strings.Repeat(systemText, 62) + ending), nil},
	"32 variables":        {manyVariables(32), nil},
	"history's limits":    {withHistory(`"max_entries":200,"budget":{"share":1,"min_tokens":0,"max_tokens":1}`), nil},
	"no object":           {`[1]`, []string{""}},
	"no blocks":           {`{}`, []string{"/blocks"}},
	"an empty list":       {withBlocks(""), []string{"/blocks"}},
	"65 blocks":           {withBlocks(strings.Repeat(systemText, 63) + ending), []string{"/blocks"}},
	"over 64 KiB":         {withVariables(`"a":"` + strings.Repeat("x", 65536) + `"`), []string{""}},
	"no history or input": {withBlocks(`{"type":"memory"}`), []string{"/blocks", "/blocks"}},
	"input not last":      {withBlocks(ending + `,{"type":"tail"}`), []string{"/blocks/1"}},
	"history twice":       {withBlocks(`{"type":"history"},` + ending), []string{"/blocks/1"}},
	"a slot twice":        {withBlocks(personaSlot + personaSlot + ending), []string{"/blocks/1"}},
	"a slot too late":     {withBlocks(`{"type":"history"},` + personaSlot + `{"type":"input"}`), []string{"/blocks/1"}},
	"the summarizer":      {withBlocks(`{"type":"slot","slot":"summarizer"},` + ending), []string{"/blocks/0/slot"}},
	"system too late":     {withBlocks(`{"type":"memory"},` + personaSlot + systemText + ending), []string{"/blocks/2/role"}},
	"a bad inline":        {withBlocks(`{"type":"inline","role":"tool"},` + ending), []string{"/blocks/0/role", "/blocks/0/text"}},
	"NUL":                 {withBlocks(`{"type":"inline","role":"user","text":"\u0000"},` + ending), []string{"/blocks/0/text"}},
	"an unknown macro":    {withBlocks(`{"type":"inline","role":"user","text":"{{x}}"},` + ending), []string{"/blocks/0/text prompt_document_macro_unknown"}},
	"bad types":           {withBlocks(`{"type":"Memory"},{},{"type":1},` + ending), []string{"/blocks/0/type", "/blocks/1/type", "/blocks/2/type"}},
	"no block":            {withBlocks(`null,"memory",` + ending), []string{"/blocks/0", "/blocks/1"}},
	"another type's key":  {withBlocks(`{"type":"memory","role":"user"},` + ending), []string{"/blocks/0/role"}},
	"201 entries":         {withHistory(`"max_entries":201`), []string{"/blocks/0/max_entries"}},
	"no entries":          {withHistory(`"max_entries":0`), []string{"/blocks/0/max_entries"}},
	"no share":            {withHistory(`"budget":{"share":0}`), []string{"/blocks/0/budget/share"}},
	"min over max":        {withHistory(`"budget":{"min_tokens":2,"max_tokens":1}`), []string{"/blocks/0/budget/min_tokens"}},
	"33 variables":        {manyVariables(33), []string{"/variables"}},
	"bad variables":       {withVariables(`"Tone":"","date":"","n":1,"z":null`), []string{"/variables/Tone", "/variables/date", "/variables/n", "/variables/z"}},
}

func TestParseTemplate(t *testing.T) {
	for name, test := range templateCases {
		t.Run(name, func(t *testing.T) {
			_, faults := ParseTemplate(exact.JSON(test.json), nil)
			wantFaults(t, faults, test.faults...)
		})
	}
}

func TestVariableNames(t *testing.T) {
	absent, faults := ParseTemplate(nil, nil)
	if absent != nil || faults != nil || absent.VariableNames() != nil {
		t.Errorf("no template parsed as %v, %v", absent, faults)
	}
	faulty, faults := ParseTemplate(exact.JSON(`{"blocks":[],"variables":{"b":"","a":""}}`), fault.Path{"prompt_template"})
	wantFaults(t, faults, "/prompt_template/blocks")
	if got := faulty.VariableNames(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("VariableNames() = %q", got)
	}
}

func TestCheckInput(t *testing.T) {
	var absent *Template
	wantFaults(t, absent.CheckInput([]Inline{{User, "{{x}}", ""}, {Developer, "", Tail}}, nil, nil))
	wantFaults(t, absent.CheckInput(nil, []Variable{{"agent", "x"}}, nil), "/variables/0/name")

	template := mustParse(t, `{"blocks":[{"type":"tail"},`+ending+`],"variables":{"tone":""}}`)
	faults := template.CheckInput(
		[]Inline{{System, "\x00", Tail}, {User, "a", ""}, {User, "a", "memory"}},
		[]Variable{{"tone", "a"}, {"tone", "\x00"}, {"mood", ""}}, fault.Path{"input"})
	wantFaults(t, faults, "/input/inline/0/role", "/input/inline/0/text", "/input/inline/1/position inline_position_unplaced",
		"/input/inline/2/position", "/input/variables/2/name")
}

func FuzzParseTemplate(f *testing.F) {
	for _, test := range templateCases {
		f.Add(test.json)
	}
	f.Fuzz(func(t *testing.T, input string) {
		tree, err := exact.Parse([]byte(input))
		data := tree.JSON()
		if err != nil {
			return
		}
		template, faults := ParseTemplate(data, nil)
		if len(faults) > 0 {
			return
		}
		lines := texts(Entries(Assemble(Material{Template: template, Current: Turn{Prompt: "hi"}})))
		if len(lines) == 0 || lines[len(lines)-1] != "user: hi" {
			t.Errorf("an accepted template does not end on the input: %q", lines)
		}
	})
}
