package api_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

var graphQLFence = regexp.MustCompile("(?ms)^ *```graphql\\s*$(.*?)^ *```")

// manual checks GraphQL as a page of the docs shows it.
type manual struct {
	schema *ast.Schema
	reader *ambertest.Client
}

func newManual(t *testing.T) manual {
	t.Helper()
	schema, err := os.ReadFile("../../schema.graphql")
	if err != nil {
		t.Fatal(err)
	}
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	return manual{gqlparser.MustLoadSchema(&ast.Source{Input: string(schema)}), app.Agent(app.Owner, "reader")}
}

// check returns why the server would not run one of the operations in text. What a resolver makes
// of the made-up variables does not count.
func (m manual) check(text string) error {
	document, errs := gqlparser.LoadQueryWithRules(m.schema, text, nil)
	if errs != nil {
		return errs
	}
	for _, operation := range document.Operations {
		variables := ambertest.Vars{}
		for _, variable := range operation.VariableDefinitions {
			if variable.Type.NonNull && variable.DefaultValue == nil {
				variables[variable.Variable] = m.madeUp(variable.Type)
			}
		}
		response := m.reader.HTTP("POST", "/graphql", ambertest.Vars{"query": text, "operationName": operation.Name, "variables": variables})
		// A subscription is found to need another transport only once it has passed every check.
		if !response.Get("data").Exists() && response.Code() != "not_acceptable" {
			return fmt.Errorf("refused: %s", response)
		}
	}
	return nil
}

func (m manual) madeUp(typ *ast.Type) any {
	if typ.Elem != nil {
		return []any{m.madeUp(typ.Elem)}
	}
	switch definition := m.schema.Types[typ.NamedType]; definition.Kind {
	case ast.Enum:
		return definition.EnumValues[0].Name
	case ast.InputObject:
		object := ambertest.Vars{}
		for _, field := range definition.Fields {
			if field.Type.NonNull {
				object[field.Name] = m.madeUp(field.Type)
			}
		}
		return object
	}
	return ambertest.Vars{
		"Boolean": true, "ID": "id", "Int": 25, "JSON": ambertest.Vars{}, "String": "text", "Time": "2027-01-01T00:00:00Z",
	}[typ.NamedType]
}

func TestGraphQLInTheDocsWouldRun(t *testing.T) {
	t.Parallel()
	m := newManual(t)
	pages, _ := filepath.Glob("../../docs/*.md") // it fails only on a malformed pattern
	front, _ := filepath.Glob("../../*.md")
	blocks := 0
	for _, page := range append(pages, front...) {
		if filepath.Base(page) == "clients.md" { // its examples are for Relay's compiler, which e2e runs on them
			continue
		}
		content, err := os.ReadFile(page)
		if err != nil {
			t.Error(err)
		}
		text := string(content)
		for _, at := range graphQLFence.FindAllStringSubmatchIndex(text, -1) {
			blocks++
			if err := m.check(text[at[2]:at[3]]); err != nil {
				t.Errorf("%s:%d: %v", page, 1+strings.Count(text[:at[0]], "\n"), err)
			}
		}
	}
	if blocks == 0 {
		t.Error("no page has a graphql block")
	}
}

func TestDocsCheckCatchesWhatWouldNotRun(t *testing.T) {
	t.Parallel()
	m := newManual(t)
	const costly = `owner { changes(first: 100) { nodes { owner { changes(first: 100) { nodes { differences { before } } } } } } }`
	for text, want := range map[string]string{
		`{ viewer { nickname } }`: "nickname",
		`query($author: ID!) { changes(author: $author) { nodes { ` + costly + ` } } }`: "query_too_complex",
		`subscription { changed { ` + costly + ` } }`:                                   "query_too_complex",
	} {
		if err := m.check(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", text, err, want)
		}
	}
}
