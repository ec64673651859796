package gqlhttp

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/fault"
)

func TestValuesReachResolvers(t *testing.T) {
	const (
		asJSON    = `{"zeta":9007199254740993,"a":[1.0,1e-7,[],{},-0,1E999,123456789012345678901234567890],"mm":"<é\n>"}`
		asLiteral = `{zeta: 9007199254740993, a: [1.0, 1e-7, [], {}, -0, 1E999, 123456789012345678901234567890], mm: "<é\n>"}`
	)
	f := newFixture()
	for _, c := range []struct{ name, query, variables, want string }{
		{"JSON variable", `query($j: JSON) { echo(json: $j) }`, `{ "j" : ` + asJSON + ` }`, `{"json":` + asJSON + `}`},
		{"JSON escapes", `query($j: JSON) { echo(json: $j) }`, `{"j":"\u00e9\/"}`, `{"json":"\u00e9\/"}`},
		{"JSON literal", `{ echo(json: ` + asLiteral + `) }`, "", `{"json":` + asJSON + `}`},
		{"JSON default", `query($j: JSON = ` + asLiteral + `) { echo(json: $j) }`, "", `{"json":` + asJSON + `}`},
		{"JSON in a fragment", `{ ...F } fragment F on Query { echo(json: ` + asLiteral + `) }`, "", `{"json":` + asJSON + `}`},
		{"JSON in an input literal", `{ echo(settings: {name: "n", tools: [` + asLiteral + `]}) }`, "", `{"settings":{"name":"n","tools":[` + asJSON + `]}}`},
		{"JSON in an input variable", `query($s: Settings) { echo(settings: $s) }`, `{"s":{"tools":[` + asJSON + `],"name":"n"}}`, `{"settings":{"name":"n","tools":[` + asJSON + `]}}`},
		{"JSON in an input default", `query($s: Settings = {name: "n", approvalMode: ASK, tools: ` + asLiteral + `}) { echo(settings: $s) }`, "", `{"settings":{"approvalMode":"ASK","name":"n","tools":[` + asJSON + `]}}`},
		{"variables inside JSON", `query($j: JSON, $f: Float, $unset: Int, $d: JSON = {b: 1.0}) { echo(json: {u: $unset, z: $j, a: [$f, $unset, $d]}) }`, `{"j":` + asJSON + `,"f":2.50}`, `{"json":{"z":` + asJSON + `,"a":[2.50,null,{"b":1.0}]}}`},
		{"bare JSON literals", `{ echo(list: [1.0, "s", true, WORD, [], [null]]) }`, "", `{"list":[1.0,"s",true,"WORD",[],[null]]}`},
		{"JSON null", `query($j: JSON = 1) { echo(json: $j, list: null) }`, `{"j":null}`, `{"json":null,"list":null}`},
		{"one JSON for a list", `{ echo(list: {b: 1, a: 2}) }`, "", `{"list":[{"b":1,"a":2}]}`},
		{"empty list literals", `{ echo(json: [], list: [], ints: [], settings: {name: "", names: []}) }`, "", `{"ints":[],"json":[],"list":[],"settings":{"name":"","names":[]}}`},
		{"empty list variables", `query($a: [Int], $b: [JSON!] = []) { echo(ints: $a, list: $b) }`, `{"a":[]}`, `{"ints":[],"list":[]}`},
		{"one value for a list", `query($a: [Int], $g: [[Int!]]) { echo(ints: $a, grid: $g) }`, `{"a":1,"g":2}`, `{"grid":[[2]],"ints":[1]}`},
		{"whole numbers", `query($a: [Int]) { echo(ints: $a) }`, `{"a":[1.0,1e3,-2147483648,2147483647,null]}`, `{"ints":[1,1000,-2147483648,2147483647,null]}`},
		{"other scalars", `query($i: ID, $f: Float, $b: Boolean, $m: Mode, $t: Time) { echo(id: $i, float: $f, flag: $b, mode: $m, time: $t) }`, `{"i":12,"f":3,"b":false,"m":"ASK","t":"noon","extra":[1]}`, `{"flag":false,"float":3,"id":"12","mode":"ASK","time":"noon"}`},
		{"long numbers", `{ echo(id: 123456789012345678901234567890, float: 100000000000000000000) }`, "", `{"float":100000000000000000000,"id":"123456789012345678901234567890"}`},
		{"unset variable", `query($t: String) { echo(text: $t) }`, "{}", `{}`},
		{"one of", `query($e: Either) { echo(either: $e) }`, `{"e":{"number":1}}`, `{"either":{"number":1}}`},
		{"surrogate pairs", `{ echo(text: "\ud83d\ude00 \u{1F600} \\ud800", json: "\uD83D\uDE00") } # "\ud800"`, "", `{"json":"😀","text":"😀 😀 \\ud800"}`},
		{"block string", "{ echo(json: {a: \"\"\"\r\n    one \\ud800\r\n      \\\"\"\"two\r\n  \"\"\"}) }", "", `{"json":{"a":"one \\ud800\n  \"\"\"two"}}`},
		{"block string that opens indented", "{ echo(text: \"\"\"\n  one\n    two\"\"\") }", "", `{"text":"one\n  two"}`},
		{"hanging block strings", "{ echo(id: \"é\", text: \"\"\"oné\n    two\n\n      three\"\"\", json: [\"\"\"a\n  b\"\"\"]) }", "", `{"id":"é","json":["a\nb"],"text":"oné\ntwo\n\n  three"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			for range 2 { // the second time from the cache
				a := f.ask(c.query, c.variables)
				equal(t, "response", a.Body.String(), `{"data":{"echo":`+c.want+`}}`)
			}
		})
	}
}

func TestADefaultBelongsToItsOperation(t *testing.T) {
	const query = `query A($m: Mode) { ...F } query B($m: Mode = ASK) { ...F } fragment F on Query { echo(settings: {name: \"n\", approvalMode: $m}) }`
	f := newFixture()
	for name, want := range map[string]string{"A": `{"name":"n"}`, "B": `{"approvalMode":"ASK","name":"n"}`} {
		equal(t, name, f.post(`{"query":"`+query+`","operationName":"`+name+`"}`).get("data.echo.settings").Raw, want)
	}
}

func TestALongToolListStaysExact(t *testing.T) {
	asJSON, asLiteral := toolList()
	f := newFixture()
	for name, a := range map[string]answer{
		"variable": f.ask(`mutation($l: [JSON!]) { echo(list: $l) }`, `{"l":`+asJSON+`}`),
		"literal":  f.ask(`mutation { echo(list: `+asLiteral+`) }`, ""),
	} {
		if len(asJSON) < 117_000 || a.get("data.echo.list").Raw != asJSON {
			t.Errorf("%s of %d bytes came back as %.200s", name, len(asJSON), a.Body)
		}
	}
}

func TestVariablesAreCoercedStrictly(t *testing.T) {
	f := newFixture()
	for _, c := range []struct{ argument, typ, value, want string }{
		{"text", "String", `1`, "$v must be of type String"},
		{"text", "String", `true`, "$v must be of type String"},
		{"text", "String", `["a"]`, "$v must be of type String"},
		{"text", "String!", `null`, "$v must not be null"},
		{"int", "Int", `"1"`, "32-bit"},
		{"int", "Int", `1.5`, "32-bit"},
		{"int", "Int", `2147483648`, "32-bit"},
		{"int", "Int", `1e999`, "32-bit"},
		{"float", "Float", `1e999`, "finite"},
		{"float", "Float", `"1"`, "finite"},
		{"id", "ID", `1.5`, "of type ID"},
		{"flag", "Boolean", `"true"`, "true or false"},
		{"mode", "Mode", `"ask"`, "the enum Mode: ASK, RULES"},
		{"time", "Time", `{}`, "of type Time"},
		{"sure", "Int", `null`, "$v must not be null where"},
		{"list", "[JSON!]", `[1,null]`, "$v[1] must not be null"},
		{"settings", "Settings", `"x"`, "must be an object of type Settings"},
		{"settings", "Settings", `{}`, `lacks the field "name"`},
		{"settings", "Settings", `{"name":"n","limit":null}`, "$v.limit must not be null"},
		{"settings", "Settings", `{"name":"n","inner":{"name":"n","names":["a",2]}}`, "$v.inner.names[1] must be of type String"},
		{"settings", "Settings", `{"name":"n","inner":{"aproval_mode":null,"name":"n"}}`, `$v.inner has the field "aproval_mode", which Settings does not; did you mean "approvalMode"?`}, //nolint:misspell // on purpose
		{"either", "Either", `{"text":"a","number":1}`, "exactly one"},
	} {
		f.ask("query($v: "+c.typ+") { echo("+c.argument+": $v) }", `{"v":`+c.value+`}`).wantRefusal(t, validationFailed, c.want)
	}
	f.ask("query($v: Int!) { echo(int: $v) }", "").wantRefusal(t, validationFailed, "$v is required")
	f.ask("query($v: Boolean = true) { caller @skip(if: $v) }", `{"v":null}`).wantRefusal(t, validationFailed, "must not be null")
}

func TestLiteralsAreCheckedStrictly(t *testing.T) {
	f := newFixture()
	for arguments, want := range map[string]string{
		`text: 1`:                          "of type String",
		`text: {}`:                         "of type String",
		`text: []`:                         "of type String",
		`int: 2147483648`:                  "32-bit",
		`int: 1.0`:                         "32-bit",
		`mode: "ASK"`:                      "the enum Mode",
		`mode: ask`:                        "the enum Mode",
		`sure: null`:                       "must not be null",
		`list: [null]`:                     "must not be null",
		`time: {a: 1e999}`:                 "of type Time",
		`settings: 1`:                      "must be an object",
		`settings: {}`:                     `lacks the field "name"`,
		`settings: {name: "n", tols: [1]}`: `did you mean "tools"?`,
		`either: {text: null}`:             "exactly one",
	} {
		f.ask("{ echo("+arguments+") }", "").wantRefusal(t, validationFailed, want)
	}
	for _, text := range []string{`\ud800`, `\udc00\ud800`, `\ud800x`, `\ud800\u0041`, `\\\uDFFF`, `\ud83d\ude00\ude00`} {
		f.ask(`{ echo(text: "`+text+`") }`, "").wantRefusal(t, fault.BadRequest, "lone surrogate")
	}
	f.ask(`{ echo(text: "\u{d800}") }`, "").wantRefusal(t, parseFailed, "escape")
}

func TestErrorsAreFewAndShort(t *testing.T) {
	f := newFixture()
	for name, a := range map[string]answer{
		"fields":    f.ask("{"+numbered(1000, " nope<i>")+"}", ""),
		"variables": f.ask("query($v: [Int]) { echo(ints: $v) }", `{"v":[`+strings.Repeat(`"x",`, 1000)+`1]}`),
	} {
		equal(t, name, a.get("errors.#").Int(), MaxErrors)
	}
	if a := f.ask(`{ echo(text: "a") } query "`+strings.Repeat("x", 1<<20)+`" "`, ""); a.code() != parseFailed || a.Body.Len() > 1000 {
		t.Errorf("got %d bytes: %.200s", a.Body.Len(), a.Body)
	}
}
