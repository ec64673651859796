package cli

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// GraphQL mirrors the rules' Go types: a field has its JSON name in camel case, and a named string
// type, unless it holds JSON, is an enum, whose values are in capitals.

func isEnum(t reflect.Type) bool {
	return t.Kind() == reflect.String && t != reflect.TypeFor[string]() && t != reflect.TypeFor[exact.Text]()
}

func graphQLName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return fault.Camel(name)
}

// configurationSelection selects every field of a Configuration.
func configurationSelection() (fields string) {
	for name, value := range new(declaration.Configuration).Fields() {
		fields += " " + fault.Camel(name) + subselection(value.Type())
	}
	return fields
}

func subselection(t reflect.Type) (fields string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return subselection(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			fields += " " + graphQLName(f) + subselection(f.Type)
		}
		return " {" + fields + " }"
	}
	return ""
}

// declarationInput converts a well-formed declaration to a DeclarationInput.
func declarationInput(d declaration.Declaration) variables {
	configuration := variables{}
	for name, value := range d.Configuration.Fields() {
		if !value.IsZero() {
			configuration[fault.Camel(name)] = toGraphQL(value)
		}
	}
	return variables{"configuration": configuration, "promptDocuments": toGraphQL(reflect.ValueOf(d.PromptDocuments))}
}

// toGraphQL converts a value to a GraphQL input. Exact JSON passes through untouched.
func toGraphQL(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case exact.JSON:
		return value
	case prompt.MemoryScope:
		v = reflect.ValueOf(value.Canonical())
	}
	switch {
	case isEnum(v.Type()):
		return strings.ToUpper(v.String())
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return toGraphQL(v.Elem())
	case v.Kind() == reflect.Slice:
		elements := make([]any, v.Len())
		for i := range elements {
			elements[i] = toGraphQL(v.Index(i))
		}
		return elements
	case v.Kind() == reflect.Struct:
		fields := variables{}
		for f, value := range v.Fields() {
			if !value.IsZero() || !strings.Contains(f.Tag.Get("json"), ",omit") {
				fields[graphQLName(f)] = toGraphQL(value)
			}
		}
		return fields
	}
	return v.Interface()
}

// fromGraphQL decodes part of a response. Matching names in any case also ignores their underscores.
func fromGraphQL(data exact.JSON, into any) error {
	enums := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, pointer any) error {
		v := reflect.ValueOf(pointer).Elem()
		if !isEnum(v.Type()) || decoder.PeekKind() != '"' {
			return errors.ErrUnsupported // which asks for the default decoding
		}
		word, err := decoder.ReadToken()
		v.SetString(strings.ToLower(word.String()))
		return err
	})
	return json.Unmarshal(data, into, json.MatchCaseInsensitiveNames(true), json.WithUnmarshalers(enums))
}

var capital = regexp.MustCompile(`\p{Lu}`)

// snake is the inverse of fault.Camel.
func snake(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) }
