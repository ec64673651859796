package gqlhttp

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// wantSound checks what holds for any request: valid JSON, with data or errors, and nothing internal.
func (a answer) wantSound(t *testing.T, f *fixture) {
	t.Helper()
	if a.Code >= 500 || len(f.logged) > 0 || !gjson.ValidBytes(a.Body.Bytes()) || !a.get("data").Exists() && a.code() == "" {
		t.Fatalf("got %d %s, and logged %q", a.Code, a.Body, f.logged)
	}
}

// fuzzServing sends the requests that send makes, unless they ask the fixture to fail.
func fuzzServing(send func(f *fixture, a, b string) answer) func(*testing.T, string, string) {
	f := newFixture()
	return func(t *testing.T, a, b string) {
		if strings.Contains(a+b, "fail") {
			t.Skip()
		}
		f.logged = nil
		send(f, a, b).wantSound(t, f)
	}
}

func FuzzQuery(f *testing.F) {
	f.Add(`query($j: JSON = {a: [1.0]}, $s: Settings) { echo(json: {z: $j}, settings: $s, ints: []) }`, `{"s":{"name":"n","tools":[{}],"inner":{"limit":1e1}}}`)
	f.Add(`query($n: Int, $b: Boolean = true) { pages(first: $n) { ...P @skip(if: $b) } node { x: id ... on Book { x: id } } } fragment P on Pages { nodes { id } }`, `{"n":3}`)
	f.Add("mutation { echo(text: \"\"\"a\n  b\\\"\"\"\"\"\", list: [\"\\ud83d\\ude00\"]) } # c", "")
	f.Add(`query($e: Either, $g: [[Int!]], $t: Time) { echo(either: $e, grid: $g, time: $t) ... @defer { __type(name: "a") { name } } }`, `{"e":{"text":"a"},"g":[1,[2]],"t":1}`)
	f.Fuzz(fuzzServing((*fixture).ask))
}

func FuzzEnvelope(f *testing.F) {
	f.Add(`{"query":"query A { caller }","operationName":"A","variables":{},"extensions":{"persistedQuery":null}}`, graphqlJSON+";q=0.9, */*")
	f.Add(`{"extensions":{"persistedQuery":{"version":1,"sha256Hash":"00"}}}`, "")
	f.Fuzz(fuzzServing(func(f *fixture, content, accept string) answer {
		return f.post(content, "Accept", plainJSON+", "+strings.ReplaceAll(strings.ToLower(accept), eventStream, ""))
	}))
}

func FuzzExactJSON(f *testing.F) {
	f.Add(` {"zeta": 9007199254740993, "a": [1.0, 1e-7, [], "\u00e9"]} `)
	fixture := newFixture()
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := exact.Parse([]byte(text))
		want := tree.JSON()
		if err != nil || strings.Count(text, "[")+strings.Count(text, "{") > exact.MaxDepth-2 {
			t.Skip()
		}
		a := fixture.ask(`query($j: JSON) { a: echo(json: $j) b: echo(json: [$j]) }`, `{"j":`+string(want)+`}`)
		equal(t, "response", a.Body.String(), `{"data":{"a":{"json":`+string(want)+`},"b":{"json":[`+string(want)+`]}}}`)
	})
}
