package resolvers_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/transport/gqlhttp"
	"github.com/amber-graph/amber/resolvers"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

const year = 365 * 24 * time.Hour

// The memo gives one reader's answer to the next, however much later. So with no cache at all, every
// reader must get the same bytes, at any time, for every field that it would keep.
func TestNoMemoizedFieldDependsOnTheViewerOrTheClock(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		owners := fillHistories(app)
		url, schema := serveAtAnyCost(t, app)
		between := fmt.Sprintf("%q", app.Now().Add(year).Format(time.RFC3339)) // in the future, and then in the past
		w := &walker{t: t, schema: schema, fields: map[string]bool{}, arguments: map[string]string{
			"slot": "SYSTEM_PROMPT SUMMARIZER PERSONA CHARACTER", "first": "1", "last": "1", "after": "null", "before": "null",
			"asOf": between, "since": between, "until": between, "atSequence": "2", "number": "2", "from": "1", "contextLines": "0",
			"fromVersion": "null", "fromRevision": "null", // with a value they are never kept
			"changedOnly": "true", "touching": `"approval_rules"`, "author": fmt.Sprintf("%q", owners[0].id),
		}}
		queries := w.queries()

		first, filled := map[[2]string]string{}, map[string]bool{}
		for _, when := range []string{"now", "in ten years"} {
			for _, owner := range owners {
				for _, reader := range owner.readers {
					client := ambertest.Dial(t, url, reader.Token)
					for _, query := range queries[owner.kind] {
						got, key := client.Must(query, vars{"id": owner.id}), [2]string{owner.id, query}
						if want, asked := first[key]; !asked {
							first[key] = got.Raw
							noteFilled(got, filled)
						} else if got.Raw != want {
							t.Fatalf("of %s, %s is told %s what %s was not:\n%s",
								owner.name, reader.Handle, when, owner.readers[0].Handle, firstDifference(got, gjson.Parse(want)))
						}
					}
				}
			}
			app.Advance(10 * year)
		}

		for _, field := range slices.Sorted(maps.Keys(w.fields)) {
			if !filled[field] {
				t.Errorf("%s is always null or empty, so nothing was compared: give it a value in fillHistories", field)
			}
		}
		for field := range resolvers.MemoizedBelow {
			if !w.fields[field] {
				t.Errorf("%s is in the memo's table, but the memo can never keep it", field)
			}
		}
	}, ambertest.Configure(func(c *server.Config) { c.CacheBytes = 0 }))
}

// serveAtAnyCost serves the app's schema with no limit on the cost of a query.
func serveAtAnyCost(t *testing.T, app *ambertest.App) (url string, schema *ast.Schema) {
	config := resolvers.Config(t.Context())
	config.MaxCost = math.MaxInt
	config.Admit = func(r *http.Request, authorization string) (context.Context, error) {
		v, err := app.Server.Tokens.Authenticate(r.Context(), authorization)
		return resolvers.WithViewer(r.Context(), v), err
	}
	served := httptest.NewServer(gqlhttp.New(config))
	t.Cleanup(served.Close)
	return served.URL, config.Schema.Schema()
}

// walker writes selections of all that the memo would keep. Each field is aliased Type_field_n.
type walker struct {
	t      *testing.T
	schema *ast.Schema
	// arguments has the values to try for each argument, with spaces between them.
	arguments map[string]string
	// fields collects each Type.field that is selected.
	fields map[string]bool
}

// queries returns, for each type of owner, queries about the owner $id.
func (w *walker) queries() map[string][]string {
	const pathsInQuery = 30 // to stay within the limit on selections
	queries := map[string][]string{}
	for _, root := range slices.Sorted(maps.Keys(resolvers.MemoizedRoots)) {
		kind, name, _ := strings.Cut(root, ".")
		owner := w.schema.Types[kind]
		if owner == nil || owner.Fields.ForName(name) == nil {
			w.t.Fatalf("%s is in the memo's table, but not in the schema", root)
		}
		for paths := range slices.Chunk(w.paths(owner, owner.Fields.ForName(name), nil), pathsInQuery) {
			queries[kind] = append(queries[kind], "query($id: ID!) { node(id: $id) { ... on "+kind+" { "+strings.Join(paths, " ")+" } } }")
		}
	}
	return queries
}

// paths returns a selection for each way down from a field. A way ends at the scalars of a type that
// is already above it, or of a field that is given an optional argument.
func (w *walker) paths(parent *ast.Definition, field *ast.FieldDefinition, above []*ast.Definition) (paths []string) {
	result := w.schema.Types[field.Type.Name()]
	if result.IsAbstractType() {
		return nil
	}
	w.fields[parent.Name+"."+field.Name] = true
	plain, optional := w.calls(field)
	var scalars, below []string
	for _, child := range result.Fields {
		switch {
		case !resolvers.IsMemoizedBelow(result.Name + "." + child.Name):
		case w.schema.Types[child.Type.Name()].IsLeafType():
			scalars = append(scalars, w.paths(result, child, nil)...)
		case !slices.Contains(above, result):
			below = append(below, w.paths(result, child, append(slices.Clip(above), result))...)
		}
	}
	own := "__typename " + strings.Join(scalars, " ")
	if nodes := result.Fields.ForName("nodes"); nodes != nil {
		own += " nodes { id }" // which rows an argument chooses
	}
	for i, arguments := range slices.Concat(plain, optional) {
		call := fmt.Sprintf("%s_%s_%d: %s%s", parent.Name, field.Name, i, field.Name, arguments)
		if result.IsLeafType() {
			paths = append(paths, call)
			continue
		}
		paths = append(paths, call+" { "+own+" }")
		if i < len(plain) {
			for _, path := range below {
				paths = append(paths, call+" { "+path+" }")
			}
		}
	}
	return paths
}

// calls returns a field's argument lists: those with only what is required, and those with one argument more.
func (w *walker) calls(field *ast.FieldDefinition) (plain, optional []string) {
	with := func(lists []string, argument *ast.ArgumentDefinition) (longer []string) {
		values := strings.Fields(w.arguments[argument.Name])
		if len(values) == 0 {
			w.t.Fatalf("the test needs a value for the argument %s of %s", argument.Name, field.Name)
		}
		for _, list := range lists {
			for _, value := range values {
				longer = append(longer, "("+strings.Trim(list, "()")+" "+argument.Name+": "+value+")")
			}
		}
		return longer
	}
	isRequired := func(argument *ast.ArgumentDefinition) bool {
		return argument.Type.NonNull && argument.DefaultValue == nil
	}
	plain = []string{""}
	for _, argument := range field.Arguments {
		if isRequired(argument) {
			plain = with(plain, argument)
		}
	}
	for _, argument := range field.Arguments {
		if !isRequired(argument) {
			optional = append(optional, with(plain, argument)...)
		}
	}
	return plain, optional
}

// noteFilled marks each Type.field that has a value somewhere in a response.
func noteFilled(response gjson.Result, filled map[string]bool) {
	if response.Type != gjson.JSON {
		return
	}
	for key, value := range response.ForEach {
		if parts := strings.Split(key.Str, "_"); len(parts) == 3 && !slices.Contains([]string{"null", "[]", `""`}, value.Raw) {
			filled[parts[0]+"."+parts[1]] = true
		}
		noteFilled(value, filled)
	}
}

// firstDifference returns the path to where two responses part, and what each has there.
func firstDifference(got, want gjson.Result) string {
	if got.Type == gjson.JSON {
		for key, value := range got.ForEach {
			if other := want.Get(key.String()); other.Exists() && other.Raw != value.Raw {
				return key.String() + " > " + firstDifference(value, other)
			}
		}
	}
	return fmt.Sprintf("%.300s instead of %.300s", got.Raw, want.Raw)
}
