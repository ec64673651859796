package api_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
	"github.com/amber-graph/amber/internal/transport/gqlhttp"
	"github.com/amber-graph/amber/resolvers"
)

// servePlainly serves a database through gqlgen alone: no field middleware, and no cache.
func servePlainly(t *testing.T, dsn string) (url string, schema *ast.Schema) {
	db, err := database.Open(t.Context(), database.Options{DSN: dsn})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	tokens := account.NewAuthenticator(db)
	config := resolvers.Config(t.Context())
	config.Extensions = slices.DeleteFunc(config.Extensions, func(e graphql.HandlerExtension) bool {
		_, isShortcut := e.(handler.FieldFunc)
		return isShortcut
	})
	config.Admit = func(r *http.Request, authorization string) (context.Context, error) {
		v, err := tokens.Authenticate(r.Context(), authorization)
		return resolvers.WithViewer(r.Context(), v), err
	}
	server := httptest.NewServer(gqlhttp.New(config))
	t.Cleanup(server.Close)
	return server.URL, config.Schema.Schema()
}

// selector writes random selections: aliases, repeated fields, fragments of both kinds and directives.
type selector struct {
	*rand.Rand

	schema    *ast.Schema
	fragments []string
}

// arguments are the ways in which the selector fills each argument. A field that needs any other is left out.
var selectorArguments = map[string][]string{
	"first": {"1", "2", "3", "$size"}, "slot": {"SYSTEM_PROMPT", "SUMMARIZER", "PERSONA", "CHARACTER"},
	"changedOnly": {"true", "$yes", "$no"}, "number": {"1", "2", "99"}, "atSequence": {"1", "3"},
	"handle": {`"lark"`, `"owner"`, `"nobody"`}, "text": {`"the"`}, "contextLines": {"0", "-1"},
}

func pickOne[T any](s *selector, choices []T) T { return choices[s.IntN(len(choices))] }

func (s *selector) query(root string) string {
	s.fragments = nil
	body := s.field(s.schema.Query.Fields.ForName(root), 6)
	return `query($size: Int, $yes: Boolean!, $no: Boolean!) { __typename @include(if: $yes) @skip(if: $no) ` +
		`workspaces(first: $size) { totalCount } it: ` + body + `} ` + strings.Join(s.fragments, " ")
}

func (s *selector) selection(of *ast.Definition, depth int) string {
	parts := []string{pickOne(s, []string{"__typename", "kind_: __typename"})}
	for i := range 2 + s.IntN(4) {
		directive := pickOne(s, []string{"", "", "", "", " @include(if: $yes)", " @skip(if: $yes)", " @include(if: $no)"})
		if s.IntN(6) == 0 && depth > 0 {
			on := pickOne(s, slices.Concat(s.schema.GetPossibleTypes(of), s.schema.GetImplements(of)))
			inner := s.selection(on, depth-1)
			if name := fmt.Sprint("F", len(s.fragments)); s.IntN(2) == 0 {
				s.fragments = append(s.fragments, "fragment "+name+" on "+on.Name+" "+inner)
				parts = append(parts, "..."+name+directive)
			} else {
				parts = append(parts, "... on "+on.Name+directive+inner)
			}
			continue
		}
		field := pickOne(s, of.Fields)
		text := s.field(field, depth-1)
		if text == "" {
			continue
		}
		if len(field.Arguments) > 0 || s.IntN(4) == 0 {
			text = fmt.Sprintf("a%d_%d: %s", i, s.Uint32(), text)
		}
		head, sub, _ := strings.Cut(text, " {")
		if sub != "" {
			sub = " {" + sub
		}
		parts = append(parts, head+directive+sub)
	}
	return " { " + strings.Join(parts, " ") + " }"
}

func (s *selector) field(field *ast.FieldDefinition, depth int) string {
	var arguments []string
	for _, argument := range field.Arguments {
		needed := argument.Name == "first" || argument.Type.NonNull && argument.DefaultValue == nil
		switch choices := selectorArguments[argument.Name]; {
		case choices == nil && needed:
			return ""
		case choices != nil && (needed || s.IntN(3) == 0):
			arguments = append(arguments, argument.Name+": "+pickOne(s, choices))
		}
	}
	text := field.Name
	if arguments != nil {
		text += "(" + strings.Join(arguments, ", ") + ")"
	}
	result := s.schema.Types[field.Type.Name()]
	switch {
	case result.IsLeafType():
		return text
	case depth <= 0:
		return ""
	}
	return text + s.selection(result, depth)
}

func TestShortcutsAnswerAsPlainGqlgenDoes(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		url, schema := servePlainly(t, app.DSN)
		viewers := []*ambertest.Client{app.Owner, app.Lark, app.Human("outsider")}
		chat := scenario.Chat{T: t, App: app, Ada: app.Owner, Caller: app.Owner, Wren: app.Agent(app.Owner, "planner"), Workspace: app.Workspace(app.Owner)}
		chat.Declare(withARole)
		addBusySchedule(chat)
		roots := []string{"viewer", "viewer", "profile", "profiles", "profiles", "workspaces", "changes", "conversations", "executions", "searchDocuments", "schedules"}
		s := &selector{Rand: rand.New(rand.NewPCG(20270102, 1)), schema: schema}

		answered := 0
		for round := range 150 {
			query := s.query(pickOne(s, roots))
			for pass := range 2 { // the second finds what the first has kept, under other variables or after a write
				variables := ambertest.Vars{"size": 1 + s.IntN(2), "yes": s.IntN(4) > 0, "no": false}
				for _, viewer := range viewers {
					got, want := viewer.GraphQL(query, variables), ambertest.Dial(t, url, viewer.Token).GraphQL(query, variables)
					if got.Get("data").Raw != want.Get("data").Raw || !slices.Equal(sortedErrors(got), sortedErrors(want)) {
						t.Fatalf("as %s, with %v:\n%s\n got %s\nwant %s", viewer.Handle, variables, query, got.Body, want.Body)
					}
					if got.Get("data.it").IsObject() {
						answered++
					}
				}
				if pass == 0 && round%3 == 0 {
					viewers[round%2].Must(`mutation($owner: ID, $content: String!) {
						putPromptDocument(input: {owner: $owner, slot: SUMMARIZER, content: $content}) { userErrors { code } } }`,
						ambertest.Vars{"owner": app.Lark.ID, "content": fmt.Sprintf("Keep the %d facts.", round)})
				}
			}
		}
		if answered < 600 {
			t.Errorf("only %d of 900 generated queries gave data, so too few were compared", answered)
		}
	}, ambertest.Demo())
}

// sortedErrors puts errors in an order, since gqlgen reports them as its goroutines finish.
func sortedErrors(r *ambertest.Response) []string {
	var errs []string
	for _, err := range r.Errors() {
		errs = append(errs, err.Raw)
	}
	slices.Sort(errs)
	return errs
}

func TestAResponseIsBounded(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		app.Lark.REST("PUT", "/profile/prompt_documents/summarizer", `{"prompt_document": {"content": "`+strings.Repeat("x", 64<<10)+`"}}`).Want(200)
		aliases := func(n int) string {
			var fields strings.Builder
			for i := range n {
				fmt.Fprintf(&fields, "a%d: content ", i)
			}
			return `{ viewer { promptDocument(slot: SUMMARIZER) { current { ` + fields.String() + `} } } }`
		}
		if got := app.Lark.Must(aliases(10)).Get("viewer.promptDocument.current.a9").Str; len(got) != 64<<10 {
			t.Errorf("a9 has %d bytes", len(got))
		}
		app.Lark.Refused("content_too_large", aliases(1100))
	}, ambertest.Demo())
}
