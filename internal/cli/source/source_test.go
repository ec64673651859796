package source_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/cli/source"
)

var wellFormed = []struct{ name, text, want string }{
	{"order.json", "{\n \"zeta\": 1,\n \"a\" : [ ],\n \"mm\": {}\n}\n", `{"zeta":1,"a":[],"mm":{}}`},
	{"numbers.json", `[9007199254740993, 1.0, 1e-7, -0]`, `[9007199254740993,1.0,1e-7,-0]`},
	{"escapes.json", `{"\u003c": "\/ \ud83d\ude00 , é"}`, `{"\u003c":"\/ \ud83d\ude00 , é"}`},
	{"stdin", ` {"a": "\u00e9"}`, `{"a":"\u00e9"}`},
	{"stdin", "a: 1\n", `{"a":1}`},
	{"order.yaml", "# top\n---\nzeta: 1 # why\na: []\nmm: {}\n---\n", `{"zeta":1,"a":[],"mm":{}}`},
	{"numbers.yaml", "[9007199254740993, 1.0, 1e-7, -0, 123456789012345678901234567890, 1e999]", `[9007199254740993,1.0,1e-7,-0,123456789012345678901234567890,1e999]`},
	{"words.yaml", "[off, no, True, ~, null, '1', \"true\", !!str 1, 2027-01-02, 1.2.3]", `["off","no",true,null,null,"1","true","1","2027-01-02","1.2.3"]`},
	{"keys.yaml", "200: a\ntrue: b\n'<<': c\nempty:\n", `{"200":"a","true":"b","<<":"c","empty":null}`},
	{"version.yaml", "# top\n\n%YAML 1.2\n---\na: no\nb: |\n  %YAML 1.2\n...\n", `{"a":"no","b":"%YAML 1.2\n"}`},
	{"version.yaml", "%YAML 1.1\n---\na: 1\n", `{"a":1}`},
	{"tab.yaml", "a: x\ty\n", `{"a":"x\ty"}`},
	{"blocks.yaml", "a: |\n  x  \n\n  # y\nb: |-\n  x  \nc: |+\n  x\n\nd: >\n  x\n  y\n", `{"a":"x  \n\n# y\n","b":"x  ","c":"x\n\n","d":"x y\n"}`},
	{"alias.yaml", "a: &s {type: string}\nb: *s\n", `{"a":{"type":"string"},"b":{"type":"string"}}`},
	{"merge.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  w: 0\n  <<: [*a, *b]\n  x: 3\n", `{"a":{"x":1,"y":1},"b":{"y":2,"z":2},"c":{"w":0,"y":1,"z":2,"x":3}}`},
}

func read(name, text string) (exact.JSON, error) {
	file, err := source.Read(name, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return file.JSON(), file.Judge(nil)
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, test := range wellFormed {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(test.text)
		if err != nil {
			t.Fatal(err)
		}
		for saved, text := range map[string]string{
			"clean": test.text, "BOM": "\uFEFF" + test.text, "CRLF": strings.ReplaceAll(test.text, "\n", "\r\n"), "UTF-16": utf16,
		} {
			if got, err := read(test.name, text); err != nil || string(got) != test.want {
				t.Errorf("%s, %s: got %s, %v; want %s", test.name, saved, got, err, test.want)
			}
		}
	}
}

func aliasBomb() string {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return bomb
}

var malformed = []struct{ name, text, want string }{
	{"a.json", " \n", "a.json:1:1: the file is empty"},
	{"a.yaml", "# nothing\n", "a.yaml:1:1: the file is empty"},
	{"a.yaml", "a: 1\né: caf\xe9\n", "a.yaml:2:7: this is not UTF-8"},
	{"a.json", "{\n \"é\": tru }", "a.json:2:10: not valid JSON: invalid character ' ' in literal true"},
	{"a.json", "{\"a\": [1,\n", "a.json:2:1: not valid JSON: it ends too early"},
	{"a.json", "{\n  // why\n}", "a.json:2:3: not valid JSON: it has no comments"},
	{"a.json", "{}\n{}", "a.json:2:1: not valid JSON: text follows"},
	{"a.json", `{"a": "\ud83d"}`, "a.json:1:8: not valid JSON: invalid surrogate pair"},
	{"a.json", "{\"a\": [{\"k\": 1,\n \"\\u006b\": 2}],\n\"a\": 0}", "a.json:2:2: /a/0/k: the key \"k\" is repeated; line 1 has it already\na.json:3:1: /a: the key"},
	{"a.json", strings.Repeat("[", 200), "a.json:1:129: values nest more than 128 levels deep"},
	{"a.yaml", "a:\n  b: 1\n  'b': 2\n", `a.yaml:3:3: /a/b: the key "b" is repeated; line 2 has it already`},
	{"a.yaml", "%YAML 2.0\n---\na: 1\n", "a.yaml:1:1: not valid YAML: found incompatible YAML document"},
	{"a.yaml", "%YAML 1.2\n---\na: b: c\n", "a.yaml:3:5: not valid YAML"},
	{"a.yaml", "a: b: c\n", "a.yaml:1:5: not valid YAML: mapping values are not allowed"},
	{"a.yaml", "a:\n\tb: 1\n", "a.yaml:2:1: not valid YAML: found character that cannot start any token; indent with spaces"},
	{"a.yaml", "a:\u00A0b\nc: d\n", "line 1 has a no-break space"},
	{"a.yaml", "```yaml\na: 1\n```\n", "remove the Markdown fence"},
	{"a.yaml", "a: 1\nb: *missing\n", "a.yaml:2:4: not valid YAML: unknown anchor"},
	{"a.yaml", "a: 1\n---\na: 2\n", "a.yaml:2:1: a second YAML document"},
	{"a.yaml", "a: {{agent}}\n", "a.yaml:1:5: a key must be text"},
	{"a.yaml", "a: [010, .inf]\n", "a.yaml:1:5: /a/0: JSON has no number spelt \"010\"; write it in plain decimals, or quote it if it is text\na.yaml:1:10: /a/1:"},
	{"a.yaml", "a: !include b.yaml\n", `a.yaml:1:4: /a: the tag "!include" means nothing`},
	{"a.yaml", "a: \"x\u2028 y\"\n", `a.yaml:1:6: YAML cannot hold the character U+2028`},
	{"a.yaml", "a: {<<: 1}\n", "a.yaml:1:5: /a/<<: a merge key takes a mapping"},
	{"a.yaml", "a: &a [*a, *a]\n", "values nest more than 128 levels deep"},
	{"a.yaml", aliasBomb(), "with any aliases written out, the file holds more than"},
}

func TestAMistakeIsNamedWithItsPosition(t *testing.T) {
	for _, test := range malformed {
		_, err := read(test.name, test.text)
		if _, ok := errors.AsType[source.Errors](err); !ok || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60q: got %v; want %s", test.text, err, test.want)
		}
	}
}

func TestFaultsArePlacedAsNearAsTheFileAllows(t *testing.T) {
	faults := fault.List{
		fault.Path{"rules", "1", "verdict"}.Invalid("missing"),
		fault.Path{"rules", "0", "tool"}.Invalid("wrong"),
	}
	for name, test := range map[string]struct{ text, want string }{
		"a.yaml": {"rules:\n  - {é: 1, tool: x}\n  - tool: y\n", "a.yaml:2:12: /rules/0/tool: wrong\na.yaml:3:5: /rules/1/verdict: missing"},
		"a.json": {"{\"rules\": [\r\n {\"é\": 1, \"tool\": 2},\r\n {}]}", "a.json:2:11: /rules/0/tool: wrong\na.json:3:2: /rules/1/verdict: missing"},
	} {
		file, err := source.Read(name, strings.NewReader(test.text))
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Judge(faults); got == nil || got.Error() != test.want {
			t.Errorf("got %v; want %s", got, test.want)
		}
	}
}

func TestADocumentCanNameAFile(t *testing.T) {
	for _, test := range []struct{ saved, content, warning, mistake string }{
		{saved: "a \n\n", content: `"a \n\n"`},
		{saved: "", content: `""`},
		{saved: "\uFEFFa\n", content: `"a\n"`},
		{saved: "a\r\n", content: `"a\r\n"`, warning: "CRLF"},
		{saved: "\uFEFF" + strings.Repeat("a", 65536), content: `"` + strings.Repeat("a", 65536) + `"`},
		{saved: strings.Repeat("a", 65537), content: "null", mistake: "larger than the limit of 65536 bytes"},
		{saved: "a\ncaf\xe9", content: "null", mistake: "prompt.md:2:4 is not UTF-8"},
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "prompt.md"), []byte(test.saved), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := source.Read(filepath.Join(folder, "agent.yaml"), strings.NewReader("prompt_documents: {summarizer: {file: prompt.md}}"))
		if err != nil {
			t.Fatal(err)
		}
		warnings := strings.Join(file.Include(), "")
		if want := `{"prompt_documents":{"summarizer":{"content":` + test.content + `}}}`; string(file.JSON()) != want {
			t.Errorf("%.20q: got %.80s", test.saved, file.JSON())
		}
		if (warnings == "") != (test.warning == "") || !strings.Contains(warnings, test.warning) {
			t.Errorf("%.20q: warnings %q; want %q", test.saved, warnings, test.warning)
		}
		if err := file.Judge(nil); (err == nil) != (test.mistake == "") || !strings.Contains(fmt.Sprint(err), test.mistake) {
			t.Errorf("%.20q: got %v; want %q", test.saved, err, test.mistake)
		}
	}
}

// FuzzRead holds any input to exact JSON or a mistake with a position, and JSON to what the server
// makes of the same bytes.
func FuzzRead(f *testing.F) {
	for _, test := range append(wellFormed, malformed[:len(malformed)-1]...) {
		f.Add(test.text, strings.HasSuffix(test.name, ".json"))
	}
	f.Fuzz(func(t *testing.T, text string, asJSON bool) {
		got, err := read(map[bool]string{true: "a.json", false: "a.yaml"}[asJSON], text)
		if want, wantErr := exact.Parse([]byte(text)); asJSON && wantErr == nil && !bytes.Equal(got, want.JSON()) {
			t.Fatalf("got %s, %v; the server reads %s", got, err, want)
		}
		if got != nil {
			if again, err := exact.Parse(got.Clone()); err != nil || !bytes.Equal(again.JSON(), got) {
				t.Fatalf("%s is not exact JSON: %v", got, err)
			}
			return
		}
		if mistakes, ok := errors.AsType[source.Errors](err); !ok || mistakes[0].Line < 1 || mistakes[0].Column < 1 {
			t.Fatalf("the error has no position: %v", err)
		}
	})
}
