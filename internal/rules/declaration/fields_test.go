package declaration

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

func expectNames(t *testing.T, where string, got, want []string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("%s lacks (-) or has too many (+):\n%s", where, diff)
	}
}

func TestTheTableHasEveryFieldOfTheStruct(t *testing.T) {
	var c Configuration
	var got, want []string
	names := map[uintptr]string{}
	for f, v := range reflect.ValueOf(&c).Elem().Fields() {
		if f.IsExported() {
			names[v.UnsafeAddr()], want = f.Name, append(want, f.Name)
		}
	}
	for name, v := range c.Fields() {
		reached := names[v.UnsafeAddr()]
		if got = append(got, reached); !strings.EqualFold(reached, fault.Camel(name)) {
			t.Errorf("the row %s reaches the field %s", name, reached)
		}
	}
	expectNames(t, "the table in fields.go", got, want)
}

// The command line derives its queries and inputs from the Go types, so nested ones must agree too.
func TestGraphQLHasEveryField(t *testing.T) {
	text, err := os.ReadFile("../../../schema.graphql")
	if err != nil {
		t.Fatal(err)
	}
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: string(text)})
	types := map[string]reflect.Type{}
	for name, v := range new(Configuration).Fields() {
		types[fault.Camel(name)] = v.Type()
	}
	expectGraphQLFields(t, schema, "ConfigurationInput", types)
	types["digest"] = reflect.TypeFor[string]()
	expectGraphQLFields(t, schema, "Configuration", types)
}

func expectGraphQLFields(t *testing.T, schema *ast.Schema, typeName string, want map[string]reflect.Type) {
	t.Helper()
	var names []string
	for _, f := range schema.Types[typeName].Fields {
		names = append(names, f.Name)
		goType, ok := want[f.Name]
		if !ok {
			continue
		}
		for goType.Kind() == reflect.Pointer || goType.Kind() == reflect.Slice {
			goType = goType.Elem()
		}
		if goType.Kind() == reflect.Struct {
			nested := map[string]reflect.Type{}
			for each := range goType.Fields() {
				name, _, _ := strings.Cut(each.Tag.Get("json"), ",")
				nested[fault.Camel(name)] = each.Type
			}
			expectGraphQLFields(t, schema, f.Type.Name(), nested)
		}
		namedString := goType.Kind() == reflect.String && goType != reflect.TypeFor[string]() && goType != reflect.TypeFor[exact.Text]()
		if namedString != (schema.Types[f.Type.Name()].Kind == ast.Enum) {
			t.Errorf("%s.%s is %s, and %s in Go: an enum, and only an enum, is a named string type", typeName, f.Name, f.Type, goType)
		}
	}
	expectNames(t, typeName+" in schema.graphql", names, slices.Collect(maps.Keys(want)))
}

func TestOpenAPIHasEveryField(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromFile("../../transport/rest/openapi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var all, alwaysStored []string
	for _, f := range fields {
		if all = append(all, f.name); f.unset != "" {
			alwaysStored = append(alwaysStored, f.name)
		}
	}
	schemas := document.Components.Schemas
	expectNames(t, "ConfigurationInput in openapi.yaml", slices.Collect(maps.Keys(schemas["ConfigurationInput"].Value.Properties)), all)
	expectNames(t, "what Configuration requires in openapi.yaml", schemas["Configuration"].Value.AllOf[1].Value.Required, alwaysStored)
}

func TestANewFieldShowsOnlyWhereItIsSet(t *testing.T) {
	today := string(new(Configuration).JSON())
	var later []string // stands in for a field of the struct
	defer func(table []field) { fields = table }(fields)
	fields = append(slices.Clip(fields), list("later", "", func(c *Configuration) *[]string {
		if c.DefaultModel == nil {
			return new([]string)
		}
		return &later
	}, readWord))

	unset, err := Parse(exact.JSON(today))
	if err != nil || string(unset.encode()) != today {
		t.Fatalf("a configuration without the field is now %s, %v", unset.encode(), err)
	}
	set := ReadConfiguration(exact.Read(exact.JSON(`{"later":["x"],"default_model":"p/m"}`), nil, nil))
	if got := string(set.JSON()); !strings.HasSuffix(got, `,"later":["x"]}`) {
		t.Errorf("the field is not stored: %s", got)
	}
	if d := Differences(unset, &set); len(d) != 2 || d[1].Path[1] != "later" || d[1].Kind != Added {
		t.Errorf("the field is not a difference of its own: %v", d)
	}
}
