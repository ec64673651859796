package gqlhttp

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// merger checks the specification's rule that fields with one response name can be merged. Both of
// its demands, the same shape and the same call, are equivalences, so it compares each field with
// the first of its group instead of with every other.
type merger struct {
	schema *ast.Schema
	work   int
	errs   gqlerror.List
}

// checkMerging takes a document that is otherwise valid, so every fragment is in some operation.
func checkMerging(schema *ast.Schema, tree *ast.QueryDocument) gqlerror.List {
	m := merger{schema: schema}
	for _, op := range tree.Operations {
		root := []*ast.Field{{SelectionSet: op.SelectionSet}}
		m.sameCalls(root)
		m.sameShapes(root)
	}
	return m.errs
}

func (m *merger) sameShapes(parents []*ast.Field) {
	for _, group := range m.children(parents) {
		for _, field := range group[1:] {
			if a, b := typeOf(group[0]), typeOf(field); !m.sameShape(a, b) {
				m.conflict(field, "they have the types "+a.String()+" and "+b.String())
			}
		}
		m.sameShapes(group)
	}
}

// typeOf mends gqlparser's belief that __typename may be null.
func typeOf(field *ast.Field) *ast.Type {
	if field.Name == "__typename" {
		return ast.NonNullNamedType("String", nil)
	}
	return field.Definition.Type
}

func (m *merger) sameShape(a, b *ast.Type) bool {
	switch {
	case a.NonNull != b.NonNull, (a.Elem == nil) != (b.Elem == nil):
		return false
	case a.Elem != nil:
		return m.sameShape(a.Elem, b.Elem)
	}
	return a.NamedType == b.NamedType ||
		m.schema.Types[a.NamedType].IsCompositeType() && m.schema.Types[b.NamedType].IsCompositeType()
}

func (m *merger) sameCalls(parents []*ast.Field) {
	for _, named := range m.children(parents) {
		for _, group := range byObject(named) {
			for _, field := range group[1:] {
				m.work += argumentsSize(field.Arguments)
				if field.Name != group[0].Name {
					m.conflict(field, group[0].Name+" and "+field.Name+" are different fields")
				} else if !sameArguments(group[0].Arguments, field.Arguments) {
					m.conflict(field, "they have different arguments")
				}
			}
			m.sameCalls(group)
		}
	}
}

// byObject groups the fields that can meet on one object: those selected on its type, and those
// selected on any interface or union.
func byObject(fields []*ast.Field) [][]*ast.Field {
	var abstract []*ast.Field
	var groups [][]*ast.Field
	for _, field := range fields {
		i := slices.IndexFunc(groups, func(group []*ast.Field) bool { return group[0].ObjectDefinition == field.ObjectDefinition })
		switch {
		case field.ObjectDefinition.IsAbstractType():
			abstract = append(abstract, field)
		case i < 0:
			groups = append(groups, []*ast.Field{field})
		default:
			groups[i] = append(groups[i], field)
		}
	}
	if groups == nil {
		return [][]*ast.Field{abstract}
	}
	for i := range groups {
		groups[i] = append(groups[i], abstract...)
	}
	return groups
}

// children groups what the parents select by response name; nothing once the check has failed.
func (m *merger) children(parents []*ast.Field) (groups [][]*ast.Field) {
	if m.work > maxWork && m.errs == nil {
		m.errs = tooIntricate()
	}
	if m.errs != nil {
		return nil
	}
	index := map[string]int{}
	var collect func(ast.SelectionSet)
	collect = func(set ast.SelectionSet) {
		m.work += 1 + 2*len(set)
		for _, selection := range set {
			switch selection := selection.(type) {
			case *ast.Field:
				i, ok := index[selection.Alias]
				if !ok {
					i, index[selection.Alias], groups = len(groups), len(groups), append(groups, nil)
				}
				groups[i] = append(groups[i], selection)
			case *ast.InlineFragment:
				collect(selection.SelectionSet)
			case *ast.FragmentSpread:
				collect(selection.Definition.SelectionSet)
			}
		}
	}
	for _, parent := range parents {
		collect(parent.SelectionSet)
	}
	return groups
}

func sameArguments(a, b ast.ArgumentList) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(argument *ast.Argument) bool {
		other := b.ForName(argument.Name)
		return other == nil || !sameValue(argument.Value, other.Value)
	})
}

// sameValue ignores the order of an input object's fields, but not that of a JSON object's keys.
func sameValue(a, b *ast.Value) bool {
	if a.Kind != b.Kind || a.Raw != b.Raw || len(a.Children) != len(b.Children) {
		return false
	}
	unordered := a.Kind == ast.ObjectValue && a.Definition != nil && a.Definition.Kind == ast.InputObject
	for i, child := range a.Children {
		var other *ast.Value
		if unordered {
			other = b.Children.ForName(child.Name)
		} else if b.Children[i].Name == child.Name {
			other = b.Children[i].Value
		}
		if other == nil || !sameValue(child.Value, other) {
			return false
		}
	}
	return true
}

func (m *merger) conflict(field *ast.Field, why string) {
	if m.errs == nil {
		m.errs = refusal(validationFailed, "the fields named %q conflict: %s; give them different aliases", field.Alias, why)
		m.errs[0].Locations = []gqlerror.Location{{Line: field.Position.Line, Column: field.Position.Column}}
	}
}
