package prompt

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/base/fault"
)

func TestRender(t *testing.T) {
	template := mustParse(t, `{"blocks":[{"type":"history"},{"type":"input"}],"variables":{"tone":"dry","team":"core"}}`)
	values := Values{Agent: "Lark", User: "{{agent}}", Variables: []Variable{{"team", ""}, {"date", "never"}, {"gone", "x"}}, Date: "2027-01-02"}
	for text, want := range map[string]string{
		"You are {{agent}}.":          "You are Lark.",
		"{{ agent\n}}{{\u00a0agent}}": "LarkLark",
		"{{user}}":                    "{{agent}}",
		"{{tone}}/{{team}}":           "dry/",
		"{{date}}":                    "2027-01-02",
		"{{ gone }} {{नाम}}":          "{{ gone }} {{नाम}}",
		"{{{{agent}}}}":               "{{agent}}",
		"{{{{ nope }}}}":              "{{ nope }}",
		"{{{{{{agent}}}}}}":           "{{{{agent}}}}",
		"{{{agent}}}":                 "{Lark}",
		"{{{{agent}}":                 "{{Lark",
		`{"a":{"b":{{agent}}}}`:       `{"a":{"b":Lark}}`,
		`\{{agent}}`:                  `\Lark`,
		"{{top:0}} ${{ secrets.X }}":  "{{top:0}} ${{ secrets.X }}",
		"{{}} {{1a}} {{a b}} {{agent": "{{}} {{1a}} {{a b}} {{agent",
	} {
		if got := newRenderer(template, values).render(text); got != want {
			t.Errorf("render(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWordsOfAnyScriptAreMacros(t *testing.T) {
	for _, word := range []string{"名前", "नाम", "имя", "_a1"} {
		wantFaults(t, checkMacros("{{"+word+"}}", builtInMacros, fault.Path{"c"}), "/c prompt_document_macro_unknown")
	}
}

func TestExpansionIsBounded(t *testing.T) {
	material := Material{
		Template: mustParse(t, `{"blocks":[{"type":"slot","slot":"system_prompt"},{"type":"history"},{"type":"input"}],"variables":{"a":""}}`),
		Slots:    map[Slot]Draft{SystemPrompt: {Content: strings.Repeat("{{a}}", 8)}},
		Values:   Values{Variables: []Variable{{"a", strings.Repeat("x", 1<<20)}}},
	}
	if err := material.Check(); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	material.Slots[SystemPrompt] = Draft{Content: strings.Repeat("{{a}}", 13_000)}
	if err := material.Check(); !fault.Is(err, fault.TooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	if size := len(Assemble(material)[0].Entries[0].Parts[0].Text); size > maxExpansion+MaxDocumentBytes {
		t.Errorf("rendered %d bytes", size)
	}
}

const macroPattern = `\{\{[\s\v\x{85}\pZ]*([\pL_][\pL\pM\p{Nd}_]*)[\s\v\x{85}\pZ]*\}\}`

var escapeOrMacro = regexp.MustCompile(`\{\{(` + macroPattern + `)\}\}|` + macroPattern)

// checkScan compares the scanner with the grammar written as a regular expression.
func checkScan(t rapid.TB, text string) {
	want := escapeOrMacro.ReplaceAllStringFunc(text, func(match string) string {
		groups := escapeOrMacro.FindStringSubmatch(match)
		if groups[1] != "" {
			return groups[1]
		}
		return "<" + groups[3] + ">"
	})
	var got strings.Builder
	for each := range scan(text) {
		piece, word := each.written, each.word
		if word != "" {
			piece = "<" + word + ">"
		}
		got.WriteString(piece)
	}
	if got.String() != want {
		t.Fatalf("%q scans as %q, want %q", text, got.String(), want)
	}
}

func TestScanFollowsTheGrammar(t *testing.T) {
	piece := rapid.SampledFrom([]string{"{", "}", "{{", "}}", "{{a}}", "{{ é1 }}", "a", "1", " ", "\n", "\u0301", "."})
	rapid.Check(t, func(t *rapid.T) { checkScan(t, strings.Join(rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces"), "")) })
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"{{a}}", "{{{{{ a }}}}}", `{"a":{"b":1}}`, "{{a}}{{{{b}}}}}}", "{{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			checkScan(t, text)
		}
	})
}
