package gqlhttp

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// What each input type takes, and how to say so. Literals and variables share these rules.

// jsonScalar names the scalar whose values are kept as text.
const jsonScalar = "JSON"

var builtInScalars = map[string]string{
	"Int":     "a 32-bit whole number",
	"Float":   "a finite number",
	"String":  "a string",
	"Boolean": "true or false",
	"ID":      "a string or a whole number",
}

func isCustomScalar(definition *ast.Definition) bool {
	return definition.Kind == ast.Scalar && builtInScalars[definition.Name] == ""
}

// coerceLeaf reads an enum or a built-in scalar, into the Go type that gqlgen expects.
func coerceLeaf(definition *ast.Definition, kind ast.ValueKind, text string) (any, bool) {
	isString := kind == ast.StringValue || kind == ast.BlockValue
	switch definition.Name {
	case "Int":
		n, err := strconv.ParseInt(text, 10, 32)
		return n, kind == ast.IntValue && err == nil
	case "Float":
		n, err := strconv.ParseFloat(text, 64)
		return n, (kind == ast.IntValue || kind == ast.FloatValue) && err == nil
	case "String":
		return text, isString
	case "Boolean":
		return text == "true", kind == ast.BooleanValue
	case "ID":
		return text, isString || kind == ast.IntValue
	}
	return text, kind == ast.EnumValue && definition.EnumValues.ForName(text) != nil
}

// classifyNumber tells a whole number in JSON, where 1.0 and 1e3 are whole, from any other.
func classifyNumber(text string) (ast.ValueKind, string) {
	if !strings.ContainsAny(text, ".eE") {
		return ast.IntValue, text
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32+1 {
		return ast.IntValue, strconv.FormatInt(int64(n), 10)
	}
	return ast.FloatValue, text
}

// objectProblems yields what is wrong with an input object as a whole, given its members.
func objectProblems(definition *ast.Definition, member func(name string) (present, null bool)) iter.Seq[string] {
	return func(yield func(string) bool) {
		var given, nulls int
		for _, field := range definition.Fields {
			switch present, null := member(field.Name); {
			case null:
				nulls++
			case present:
				given++
			case field.Type.NonNull && field.DefaultValue == nil:
				if !yield(fmt.Sprintf("lacks the field %q, which %s requires", field.Name, definition.Name)) {
					return
				}
			}
		}
		if definition.Directives.ForName("oneOf") != nil && (given != 1 || nulls != 0) {
			yield("must have exactly one field of " + definition.Name + ", and that not null")
		}
	}
}

func mustBe(definition *ast.Definition) string {
	switch definition.Kind {
	case ast.InputObject:
		return "must be an object of type " + definition.Name
	case ast.Enum:
		names := make([]string, len(definition.EnumValues))
		for i, value := range definition.EnumValues {
			names[i] = value.Name
		}
		return fmt.Sprintf("must be a value of the enum %s: %s", definition.Name, strings.Join(names, ", "))
	}
	return fmt.Sprintf("must be of type %s: %s", definition.Name, cmp.Or(builtInScalars[definition.Name], "not a list or an object"))
}

func mustNotBeNull(typ *ast.Type) string { return "must not be null: its type is " + typ.String() }

func hasUnknownField(definition *ast.Definition, name string) string {
	// Nearest ignores the case of the word it is given, so the known names must have none.
	lowered := make([]string, len(definition.Fields))
	spelt := make(map[string]string, len(definition.Fields))
	for i, field := range definition.Fields {
		lowered[i] = strings.ToLower(field.Name)
		spelt[lowered[i]] = field.Name
	}
	return fmt.Sprintf("has the field %s, which %s does not; did you mean %q?",
		fault.Quote(name), definition.Name, spelt[exact.Nearest(name, lowered)])
}
