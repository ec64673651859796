package gqlhttp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/graph/scalar"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

var testSchema = gqlparser.MustLoadSchema(&ast.Source{Input: `
scalar JSON
scalar Time
enum Mode { ASK RULES }
input Settings { name: String! approvalMode: Mode tools: [JSON!] names: [String!] inner: Settings limit: Int! = 5 }
input Either @oneOf { text: String number: Int }
interface Node { id: ID! body: String }
type Page implements Node { id: ID! body: String parent: Page size: Int tags: [Page!]! links(first: Int, last: Int): Pages! }
type Book implements Node { id: ID! body: String title: String parent: Page }
type Pages { nodes: [Page!]! totalCount: Int! }
type Query {
  "Answers with its arguments, as its resolver gets them."
  echo(json: JSON, list: [JSON!], text: String, int: Int, float: Float, id: ID, flag: Boolean, mode: Mode,
       ints: [Int], grid: [[Int!]], time: Time, settings: Settings, either: Either, sure: Int! = 1): JSON
  caller: JSON
  fail(how: String!): JSON
  page: Page
  pages(first: Int, last: Int): Pages
  node: Node
  nodes(ids: [ID!]!): [Node]
}
type Mutation { echo(json: JSON, list: [JSON!], text: String): JSON }
type Subscription {
  "Counts from 1 (without end if to is negative), and then closes, waits, or fails as told."
  count(to: Int!, then: String = "close", with: JSON): JSON
}`})

type callerKey struct{}

type slowDown struct{ error }

func (s slowDown) Unwrap() error           { return s.error }
func (slowDown) RetryAfter() time.Duration { return 1500 * time.Millisecond }

var errDatabase = errors.New("dial tcp: SECRET refused")

// fixture is a handler over a hand-made schema that resolves root fields as generated code does.
type fixture struct {
	*handler
	revoked     atomic.Bool
	admissions  atomic.Int32
	subscribers atomic.Int32

	mu     sync.Mutex
	logged []string
}

func newFixture(changes ...func(*Config)) *fixture {
	f := &fixture{}
	config := Config{
		Schema:     executable{f},
		Admit:      f.authenticate,
		CheckToken: f.checkRevocation,
		Present:    f.log,
		Costs:      map[string]FieldCost{"Book.body": {Cost: 50}, "Page.tags": {Items: 3}},
	}
	for _, change := range changes {
		change(&config)
	}
	f.handler = New(config).(*handler)
	return f
}

func (f *fixture) authenticate(r *http.Request, authorization string) (context.Context, error) {
	f.admissions.Add(1)
	switch {
	case authorization == "Bearer busy":
		return nil, slowDown{fault.New(fault.RateLimited, "slow down")}
	case authorization == "Bearer down":
		return nil, errDatabase
	case authorization == "Bearer broken":
		return nil, errors.New("SECRET")
	case authorization != "Bearer good" || f.revoked.Load():
		return nil, fault.New(fault.Unauthorized, "no such token")
	}
	return context.WithValue(r.Context(), callerKey{}, "lark"), nil
}

func (f *fixture) checkRevocation(context.Context, string) error {
	if f.revoked.Load() {
		return failure("revoked")
	}
	return nil
}

func (f *fixture) log(_ context.Context, err error) *fault.Fault {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.logged = append(f.logged, err.Error())
	if errors.Is(err, errDatabase) {
		return fault.New(fault.Unavailable, "the database is down")
	}
	return nil
}

type executable struct{ *fixture }

func (executable) Schema() *ast.Schema { return testSchema }

func (executable) Complexity(context.Context, string, string, int, map[string]any) (int, bool) {
	return 0, false
}

func (e executable) Exec(ctx context.Context) graphql.ResponseHandler {
	op := graphql.GetOperationContext(ctx)
	fields := graphql.CollectFields(op, op.Operation.SelectionSet, nil)
	if op.Operation.Operation == ast.Subscription {
		return e.count(ctx, fields[0].ArgumentMap(op.Variables))
	}
	return func(ctx context.Context) *graphql.Response {
		set := graphql.NewFieldSet(fields)
		for i, field := range fields {
			set.Values[i] = graphql.ResolveField(ctx, op, field,
				func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error) {
					return &graphql.FieldContext{Field: field}, nil
				},
				func(ctx context.Context) (any, error) { return resolve(ctx, field, field.ArgumentMap(op.Variables)) },
				nil,
				func(_ context.Context, _ ast.SelectionSet, value exact.JSON) graphql.Marshaler {
					return scalar.MarshalJSON(value)
				}, true, false)
		}
		var data bytes.Buffer
		set.MarshalGQL(&data)
		return &graphql.Response{Data: data.Bytes()}
	}
}

func resolve(ctx context.Context, field graphql.CollectedField, args map[string]any) (exact.JSON, error) {
	switch field.Name {
	case "__typename":
		return exact.Marshal(field.ObjectDefinition.Name), nil
	case "caller":
		return exact.Marshal([]any{ctx.Value(callerKey{}), field.IsDeferred()}), nil
	case "fail":
		return nil, failure(args["how"])
	case "echo":
		if _, err := scalar.UnmarshalJSON(args["json"]); err != nil {
			return nil, err
		}
		delete(args, "sure")
		return exact.Marshal(nilSlicesAsNull(args)), nil
	}
	return nil, nil
}

func nilSlicesAsNull(value any) any {
	switch value := value.(type) {
	case []any:
		if value == nil {
			return nil
		}
	case map[string]any:
		for key, member := range value {
			value[key] = nilSlicesAsNull(member)
		}
	}
	return value
}

func failure(how any) error {
	switch how {
	case "fault":
		return fmt.Errorf("SECRET: %w", fault.New(fault.Invalid, "no such model").Because("unknown_model"))
	case "list":
		return fault.List{fault.New(fault.NotFound, "one"), fault.New(fault.Stale, "two")}
	case "revoked":
		return fault.New(fault.Unauthorized, "no such token")
	case "database":
		return errDatabase
	case "panic":
		panic("SECRET")
	}
	return errors.New("SECRET")
}

func (e executable) count(ctx context.Context, args map[string]any) graphql.ResponseHandler {
	if args["then"] == "refuse" {
		graphql.AddError(ctx, fault.New(fault.NotFound, "nothing to count"))
		return nil
	}
	e.subscribers.Add(1)
	context.AfterFunc(ctx, func() { e.subscribers.Add(-1) })
	var n int64
	return func(context.Context) *graphql.Response {
		if n++; n-1 != args["to"] {
			value := args["with"]
			if value == nil {
				value = n
			}
			return &graphql.Response{Data: fmt.Appendf(nil, "{\"count\":\n%s}", []byte(exact.Marshal(value)))}
		}
		switch args["then"] {
		case "close":
		case "wait":
			<-ctx.Done()
		default:
			EndSubscription(ctx, failure(args["then"]))
		}
		return nil
	}
}

// body is a request's JSON, with the variables as they are written.
func body(query, variables string) string {
	if variables == "" {
		variables = "null"
	}
	return fmt.Sprintf(`{"query":%s,"variables":%s}`, []byte(exact.Marshal(query)), variables)
}

// newRequest has a good token and a JSON body, unless the headers (name, value, …) say otherwise.
func newRequest(method, target, content string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, target, strings.NewReader(content))
	r.Header.Set("Authorization", "Bearer good")
	r.Header.Set("Content-Type", plainJSON)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

type answer struct{ *httptest.ResponseRecorder }

func (f *fixture) serve(r *http.Request) answer {
	w := httptest.NewRecorder()
	f.ServeHTTP(w, r)
	return answer{w}
}

func (f *fixture) post(content string, headers ...string) answer {
	return f.serve(newRequest(http.MethodPost, "/", content, headers...))
}

func (f *fixture) ask(query, variables string) answer { return f.post(body(query, variables)) }

func (a answer) get(path string) gjson.Result { return gjson.GetBytes(a.Body.Bytes(), path) }

func (a answer) code() fault.Code { return fault.Code(a.get("errors.0.extensions.code").Str) }

func (a answer) wantRefusal(t *testing.T, code fault.Code, words string) {
	t.Helper()
	if a.code() != code || !strings.Contains(a.get("errors.0.message").Str, words) || a.get("data").Exists() {
		t.Errorf("got %.400s\nwant %s, saying %q, and no data", a.Body, code, words)
	}
}

func (a answer) wantSuccess(t *testing.T) {
	t.Helper()
	if a.Code != http.StatusOK || a.get("errors").Exists() || !a.get("data").IsObject() {
		t.Errorf("got %d %.400s, want data and no errors", a.Code, a.Body)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// numbered joins n copies of a format, with <i> and <next> filled in.
func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format))
	}
	return out.String()
}

// toolList is some 150 KB of tool definitions, as JSON and as a literal.
func toolList() (asJSON, asLiteral string) {
	property := `p<i>:{type:"string",description:"What the tool needs to know, at some length.",minimum:1.0},`
	tool := `{name:"tool",parameters:{` + strings.TrimSuffix(numbered(14, property), ",") + `}}`
	asLiteral = "[" + strings.Repeat(tool+",", 116) + tool + "]"
	return bareKey.ReplaceAllString(asLiteral, `"$1":`), asLiteral
}

var bareKey = regexp.MustCompile(`(\w+):`)
