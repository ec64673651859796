package gqlhttp

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator/core"
)

// rewrite readies a valid tree for gqlgen. Each literal that gqlgen would spoil is lifted out, and a
// variable that no query can name takes its place; bindVariables gives that variable its value.
func (d *document) rewrite(schema *ast.Schema, hanging map[int]bool) {
	d.operations = make(map[*ast.OperationDefinition]*operation, len(d.tree.Operations))
	defaults := map[*ast.Value]bool{}
	for _, definition := range d.tree.Operations {
		d.operations[definition] = &operation{definition: definition, literals: map[string]*ast.Value{}, required: map[string]bool{}}
		for _, variable := range definition.VariableDefinitions {
			markTree(variable.DefaultValue, defaults)
		}
	}

	lifted := map[*ast.Value]string{}
	var variables []*ast.Value
	var events core.Events
	events.OnValue(func(walker *core.Walker, value *ast.Value) {
		op := d.operations[walker.CurrentOperation]
		if op == nil {
			return // a fragment on its own; it has been seen within an operation
		}
		if value.Kind == ast.BlockValue && hanging[value.Position.Start] {
			delete(hanging, value.Position.Start)
			value.Raw = unhang(value.Raw)
		}
		d.holdsText = d.holdsText || isText(value, op.definition.Operation)
		switch {
		case value.Kind == ast.Variable:
			variables = append(variables, value)
			if value.ExpectedType != nil && value.ExpectedType.NonNull {
				op.required[value.Raw] = true
			}
		case !defaults[value] && needsLifting(value):
			if lifted[value] == "" {
				lifted[value] = "#" + strconv.Itoa(len(lifted))
			}
			op.literals[lifted[value]] = new(*value)
		}
	})
	// A server may ignore @defer. gqlgen would not, and would hold fields back for a later response.
	// It is removed after the walk, so that every operation that shares a fragment sees it.
	var deferring []*ast.DirectiveList
	noteDefer := func(walker *core.Walker, directives *ast.DirectiveList) {
		if op := d.operations[walker.CurrentOperation]; op != nil && slices.ContainsFunc(*directives, isDefer) {
			op.defers = true
			deferring = append(deferring, directives)
		}
	}
	events.OnInlineFragment(func(walker *core.Walker, fragment *ast.InlineFragment) { noteDefer(walker, &fragment.Directives) })
	events.OnFragmentSpread(func(walker *core.Walker, spread *ast.FragmentSpread) { noteDefer(walker, &spread.Directives) })
	core.Walk(schema, d.tree, &events)

	for _, directives := range deferring {
		*directives = slices.DeleteFunc(*directives, isDefer)
	}
	for value, name := range lifted {
		value.Kind, value.Raw, value.Children = ast.Variable, name, nil
	}
	// In a shared fragment this points into whichever operation was walked last, and gqlparser
	// would take that one's default for a variable that the running operation leaves unset.
	for _, variable := range variables {
		variable.VariableDefinition = nil
	}
}

func isDefer(directive *ast.Directive) bool { return directive.Name == "defer" }

func markTree(value *ast.Value, marks map[*ast.Value]bool) {
	if value != nil {
		marks[value] = true
		for _, child := range value.Children {
			markTree(child.Value, marks)
		}
	}
}

// needsLifting reports whether gqlparser would turn a literal into a map, a rounded number, a nil
// slice, or a panic.
func needsLifting(value *ast.Value) bool {
	switch {
	case value.Definition == nil, value.Kind == ast.NullValue:
		return false
	case value.Kind == ast.ListValue && value.ExpectedType.Elem != nil:
		return len(value.Children) == 0
	}
	return isCustomScalar(value.Definition) || value.Kind == ast.IntValue && value.Definition.Name != "Int"
}

func isText(value *ast.Value, kind ast.Operation) bool {
	isString := value.Kind == ast.StringValue || value.Kind == ast.BlockValue
	if kind == ast.Mutation {
		return isString || value.Kind != ast.Variable && value.Definition != nil && value.Definition.Name == jsonScalar
	}
	return isString && len(value.Raw) > MaxCachedLiteralBytes
}

// appendLiteral serializes a literal as JSON, with its variables as they were sent. An unset variable
// is left out of an object, and is null in a list. It gives up once out is longer than room.
func appendLiteral(out []byte, value *ast.Value, variables map[string]string, room int) []byte {
	if len(out) > room {
		return out
	}
	switch value.Kind {
	case ast.Variable:
		if text, ok := variables[value.Raw]; ok {
			return append(out, text...)
		}
		return append(out, "null"...)
	case ast.StringValue, ast.BlockValue, ast.EnumValue:
		out, _ = jsontext.AppendQuote(out, value.Raw) // the query is valid UTF-8
		return out
	case ast.ListValue:
		out = append(out, '[')
		for i, child := range value.Children {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendLiteral(out, child.Value, variables, room)
		}
		return append(out, ']')
	case ast.ObjectValue:
		out = append(out, '{')
		start := len(out)
		for _, child := range value.Children {
			if child.Value.Kind == ast.Variable && variables[child.Value.Raw] == "" {
				continue
			}
			if len(out) > start {
				out = append(out, ',')
			}
			out, _ = jsontext.AppendQuote(out, child.Name)
			out = appendLiteral(append(out, ':'), child.Value, variables, room)
		}
		return append(out, '}')
	default: // GraphQL writes numbers, booleans and null as JSON does
		return append(out, value.Raw...)
	}
}
