package gqlhttp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/base/fault"
)

func nest(open, middle, shut string, n int) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(shut, n)
}

type excess struct {
	name, body string
	code       fault.Code
	words      string
}

// excesses are requests past a limit. BenchmarkRefusal times them.
func excesses() []excess {
	query := func(text string) string { return body(text, "") }
	return []excess{
		{"fragment bomb", query("{ page { ...F0 } }" + numbered(60, " fragment F<i> on Page { ...F<next> ...F<next> }") + " fragment F60 on Page { id }"), tooComplex, "selects more than"},
		{"fragment chain", query("{ ...F0 }" + numbered(1500, " fragment F<i> on Query { ...F<next> }") + " fragment F1500 on Query { caller }"), tooComplex, "repeats too much"},
		{"fragment cycle", query("{ ...A } fragment A on Query { ...B } fragment B on Query { ...A }"), validationFailed, "spreads itself"},
		{"many operations", query(numbered(5000, "query Q<i> { ...F } ") + "fragment F on Query {" + numbered(500, " a<i>: caller") + "}"), tooComplex, "repeats too much"},
		{"wide within fragments", query("{" + nest("... {", numbered(1800, " a<i>: caller"), "}", 100) + "}"), tooComplex, "repeats too much"},
		{"900 deep", query("{ page {" + nest("parent {", "id", "}", 900) + "} }"), tooComplex, "brackets nest"},
		{"deep through fragments", query("{ page { ...F0 } }" + numbered(40, " fragment F<i> on Page { parent { ...F<next> } }") + " fragment F40 on Page { id }"), tooComplex, "fields nest"},
		{"brackets in the query", query("{ echo(json: " + nest("[", "", "]", 200_000) + ") }"), tooComplex, "brackets nest"},
		{"brackets in the JSON", body("{ caller }", `{"a":`+nest("[", "", "]", 200_000)+"}"), fault.BadRequest, "nests more than"},
		{"brackets in both", body("query($j: JSON) { echo(json: "+nest("[", "$j", "]", 100)+") }", `{"j":`+nest("[", "", "]", 100)+"}"), fault.BadRequest, "nests more than"},
		{"tokens", query("{ echo(json: [" + strings.Repeat("1 ", 900_000) + "]) }"), tooComplex, "tokens"},
		{"comments", query(strings.Repeat("#\n", 900_000) + "{ caller }"), tooComplex, "tokens"},
		{"long query", query("{ caller }" + strings.Repeat(" ", MaxQueryBytes)), tooComplex, "longer than"},
		{"long alias", query("{ " + strings.Repeat("a", 1<<20) + ": caller }"), tooComplex, "the name at byte 2"},
		{"aliases", query("{" + numbered(20_000, " a<i>: caller") + "}"), tooComplex, "selects more than"},
		{"conflicts", query("{" + numbered(1900, " echo(int: <i>)") + "}"), validationFailed, "different arguments"},
		{"directives", query("{ caller" + strings.Repeat(" @a", 40_000) + "}"), validationFailed, "Unknown directive"},
		{"variables", query("query(" + numbered(10_000, "$v<i>: Int ") + ") { caller }"), tooComplex, "variables"},
		{"values", body("query($v: [Int]) { echo(ints: $v) }", `{"v":[`+strings.Repeat("0,", 2*MaxInputValues)+`0]}`), tooComplex, "values"},
		{"repeated variable", body("query($j: JSON) { echo(json: ["+strings.Repeat("$j ", 10_000)+"]) }", `{"j":"`+strings.Repeat("x", 1<<20)+`"}`), fault.TooLarge, "filled in"},
		{"pages of pages", query("{ pages(first: 2147483647) {" + nest("nodes { links(last: 2147483647) {", "totalCount", "} }", 14) + "} }"), tooComplex, "may cost"},
		{"recursive introspection", query("{ __schema { types {" + nest("fields { type {", "name", "} }", 5) + "} } }"), validationFailed, "introspection depth"},
		{"wide introspection", query("{ __schema { types { fields { type { fields {" + numbered(100, " a<i>: name") + "} } } } } }"), tooComplex, "may cost"},
	}
}

func TestExcessIsRefused(t *testing.T) {
	f := newFixture()
	for _, c := range excesses() {
		t.Run(c.name, func(t *testing.T) { f.post(c.body).wantRefusal(t, c.code, c.words) })
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	f := newFixture()
	deep := func(depth int) string { return "{ page {" + nest("parent {", "id", "}", depth-2) + "} }" }
	f.ask(deep(MaxDepth), "").wantSuccess(t)
	f.ask(deep(MaxDepth+1), "").wantRefusal(t, tooComplex, "fields nest")
	f.ask("{"+numbered(MaxSelections, " a<i>: caller")+"}", "").wantSuccess(t)
	f.ask("{"+strings.Repeat(" caller", MaxSelections)+"}", "").wantSuccess(t)
	f.ask(`{ echo(text: "`+strings.Repeat("[", 1000)+`") }`, "").wantSuccess(t)
}

func TestIntrospectionFitsAnyMaximumCost(t *testing.T) {
	newFixture(func(c *Config) { c.MaxCost = 10 }).ask(introspection.Query, "").wantSuccess(t)
}

func TestCost(t *testing.T) {
	for _, c := range []struct {
		query, variables string
		want             int
	}{
		{`{ page { id body } }`, "", 3},
		{`{ pages { nodes { id } } }`, "", 2 + DefaultPage},
		{`{ pages(first: 7) { totalCount nodes { id size } } }`, "", 3 + 7*2},
		{`{ pages(first: 2, last: 9) { nodes { id } } }`, "", 2 + 9},
		{`{ pages(first: -9) { nodes { id } } }`, "", 2 + DefaultPage},
		{`query($n: Int) { pages(last: $n) { nodes { id } } }`, `{"n":40}`, 2 + 40},
		{`query($n: Int = 30) { pages(last: $n) { nodes { id } } }`, "", 2 + 30},
		{`query($n: Int) { pages(last: $n) { nodes { id } } }`, "", 2 + DefaultPage},
		{`{ pages(first: 10) { ...P } } fragment P on Pages { nodes { links(first: 5) { nodes { id } } } }`, "", 2 + 10*(2+5)},
		{`{ page { tags { id } } }`, "", 2 + 3},
		{`{ node { body } }`, "", 1 + 50},
		{`{ node { ... on Page { body } } }`, "", 1 + 1},
		{`{ nodes(ids: ["a", "b"]) { body } }`, "", 1 + 2*50},
		{`{ nodes(ids: "a") { body } }`, "", 1 + 50},
		{`query($i: [ID!]!) { nodes(ids: $i) { id } }`, `{"i":[1,2,3,4]}`, 1 + 4},
	} {
		t.Run(c.query, func(t *testing.T) {
			newFixture(func(config *Config) { config.MaxCost = c.want }).ask(c.query, c.variables).wantSuccess(t)
			newFixture(func(config *Config) { config.MaxCost = c.want - 1 }).ask(c.query, c.variables).
				wantRefusal(t, tooComplex, fmt.Sprintf("may cost %d,", c.want))
		})
	}
}

func TestACachedQueryIsPricedByEachRequestsVariables(t *testing.T) {
	const query = `query($n: Int) { pages(first: $n) { nodes { id } } }`
	f := newFixture()
	f.ask(query, `{"n":1}`).wantSuccess(t)
	f.ask(query, `{"n":1000000}`).wantRefusal(t, tooComplex, "may cost")
}

func TestACostMustNameAField(t *testing.T) {
	defer func() { equal(t, "panic", strings.Contains(fmt.Sprint(recover()), "Page.bdoy"), true) }()
	newFixture(func(c *Config) { c.Costs = map[string]FieldCost{"Page.bdoy": {Cost: 2}} })
}

func TestMergingAgreesWithThePairwiseRule(t *testing.T) {
	var selections func(t *rapid.T, typ string, depth int) string
	selections = func(t *rapid.T, typ string, depth int) string {
		choices := map[string][]string{
			"Node": {"id", "body", "... on Page", "... on Book"},
			"Page": {"id", "body", "size", "parent", "... on Node", "links(first: 1) { totalCount }", "links(first: 2) { totalCount }"},
			"Book": {"id", "body", "title", "parent", "... on Node"},
		}[typ]
		out := "{"
		for range rapid.IntRange(1, 3).Draw(t, "count") {
			choice := rapid.SampledFrom(choices).Draw(t, "choice")
			alias := rapid.SampledFrom([]string{" ", " ", " x: "}).Draw(t, "alias")
			switch on, isFragment := strings.CutPrefix(choice, "... on "); {
			case depth == 0:
				out += alias + "body"
			case isFragment:
				out += " " + choice + selections(t, on, depth-1)
			case choice == "parent":
				out += alias + choice + selections(t, "Page", depth-1)
			default:
				out += alias + choice
			}
		}
		return out + "}"
	}
	rapid.Check(t, func(t *rapid.T) {
		query := "{ node " + selections(t, "Node", 4) + "}"
		tree, err := parser.ParseQuery(&ast.Source{Input: query})
		if err != nil {
			t.Fatal(err)
		}
		want := validator.ValidateWithRules(testSchema, tree, nil)
		if _, got := compile(testSchema, query); (got == nil) != (want == nil) {
			t.Fatalf("%s\n got %v\nwant %v", query, got, want)
		}
	})
}
