package gqlhttp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// FieldCost is what a field adds to the cost of a query. An operation costs the sum of its fields, each
// as many times as it may occur in the response. A cost on an interface's field holds for the
// implementors that have none, and a field selected on an interface costs as much as on its most
// expensive implementor.
type FieldCost struct {
	// Cost is that of resolving the field once; zero means 1.
	Cost int
	// Items is the assumed length of a list that has no page arguments; zero means DefaultItems.
	Items int
}

// Introspection is counted apart, so that it neither depends on MaxCost nor is a way round it. The
// query that GraphiQL sends uses about half of the allowance.
const introspectionAllowance = 200_000

// introspectionItems holds the lists of introspection that are longer than one, on average.
var introspectionItems = map[string]int{"types": 200, "fields": 5, "directives": 5}

// costModel holds the cost of every field in a schema.
type costModel struct {
	fields map[*ast.FieldDefinition]FieldCost
	// connections are the types that paged fields return. Their lists are as long as the page.
	connections map[string]bool
	maxCost     float64
}

func newCostModel(schema *ast.Schema, costs map[string]FieldCost, maxCost int) *costModel {
	for coordinate := range costs {
		typeName, fieldName, _ := strings.Cut(coordinate, ".")
		if typ := schema.Types[typeName]; typ == nil || typ.Fields.ForName(fieldName) == nil {
			panic(fmt.Sprintf("gqlhttp: there is a cost for %s, but no such field", coordinate))
		}
	}
	costOf := func(typ *ast.Definition, field string) FieldCost {
		if strings.HasPrefix(typ.Name, "__") {
			return FieldCost{Cost: 1, Items: max(1, introspectionItems[field])}
		}
		fieldCost := costs[typ.Name+"."+field]
		for _, name := range typ.Interfaces {
			fieldCost = cmp.Or(fieldCost, costs[name+"."+field])
		}
		return FieldCost{Cost: cmp.Or(fieldCost.Cost, 1), Items: cmp.Or(fieldCost.Items, DefaultItems)}
	}
	m := &costModel{fields: map[*ast.FieldDefinition]FieldCost{}, connections: map[string]bool{}, maxCost: float64(maxCost)}
	for _, typ := range schema.Types {
		for _, field := range typ.Fields {
			for _, object := range schema.GetPossibleTypes(typ) { // an object is its own possible type
				if object.Kind == ast.Object {
					highest, fieldCost := m.fields[field], costOf(object, field.Name)
					m.fields[field] = FieldCost{Cost: max(highest.Cost, fieldCost.Cost), Items: max(highest.Items, fieldCost.Items)}
				}
			}
			if isPaged(field) && field.Type.Elem == nil {
				m.connections[field.Type.NamedType] = true
			}
		}
	}
	return m
}

func isPaged(field *ast.FieldDefinition) bool {
	return field.Arguments.ForName("first") != nil || field.Arguments.ForName("last") != nil
}

func (m *costModel) check(op *operation, variables map[string]any) gqlerror.List {
	if op.affordable.Load() {
		return nil
	}
	e := estimate{costModel: m, variables: variables}
	if total := e.selectionSet(op.definition.SelectionSet).times(DefaultPage); total > m.maxCost {
		return refusal(tooComplex, "the query may cost %.0f, and the limit is %.0f: select less, or ask for smaller pages with first or last",
			total, m.maxCost)
	}
	if !e.varies {
		op.affordable.Store(true)
	}
	return nil
}

// cost is in floating point, which cannot wrap round. perRow is the part that a connection pays for
// each row of its page.
type cost struct{ once, perRow float64 }

func (c cost) times(rows float64) float64 { return min(c.once+c.perRow*rows, 1e18) }

// estimate works out the cost of one request.
type estimate struct {
	*costModel
	variables map[string]any
	fragments map[*ast.FragmentDefinition]cost
	varies    bool // whether a variable went into the result
}

func (e *estimate) selectionSet(set ast.SelectionSet) (total cost) {
	for _, selection := range set {
		var c cost
		switch selection := selection.(type) {
		case *ast.Field:
			c = e.field(selection)
		case *ast.InlineFragment:
			c = e.selectionSet(selection.SelectionSet)
		case *ast.FragmentSpread:
			c = e.fragment(selection.Definition)
		}
		total = cost{once: total.once + c.once, perRow: total.perRow + c.perRow}
	}
	return total
}

func (e *estimate) fragment(fragment *ast.FragmentDefinition) cost {
	c, ok := e.fragments[fragment]
	if !ok {
		c = e.selectionSet(fragment.SelectionSet)
		if e.fragments == nil {
			e.fragments = map[*ast.FragmentDefinition]cost{}
		}
		e.fragments[fragment] = c
	}
	return c
}

func (e *estimate) field(field *ast.Field) cost {
	fieldCost := e.fields[field.Definition]
	own := float64(max(fieldCost.Cost, 1))
	children := e.selectionSet(field.SelectionSet)
	each := children.times(DefaultPage)
	isList, paged := field.Definition.Type.Elem != nil, isPaged(field.Definition)
	switch {
	case field.Name == "__schema" || field.Name == "__type":
		return cost{once: each * e.maxCost / introspectionAllowance}
	case paged && isList:
		return cost{once: own + each*e.pageSize(field)}
	case paged:
		return cost{once: own + children.times(e.pageSize(field))}
	case !isList:
		return cost{once: own + each}
	case e.connections[field.ObjectDefinition.Name]:
		return cost{once: own, perRow: each}
	}
	if ids, ok := e.argument(field, "ids").([]any); ok {
		return cost{once: own + each*float64(len(ids))}
	}
	return cost{once: own + each*float64(fieldCost.Items)}
}

func (e *estimate) pageSize(field *ast.Field) float64 {
	size := int64(-1)
	for _, name := range []string{"first", "last"} {
		if n, ok := e.argument(field, name).(int64); ok {
			size = max(size, n)
		}
	}
	if size < 0 {
		return DefaultPage
	}
	return float64(max(size, 1))
}

// argument returns what the resolver will be given, or nil.
func (e *estimate) argument(field *ast.Field, name string) any {
	definition := field.Definition.Arguments.ForName(name)
	if definition == nil {
		return nil
	}
	source := definition.DefaultValue
	if argument := field.Arguments.ForName(name); argument != nil {
		isVariable := argument.Value.Kind == ast.Variable
		e.varies = e.varies || isVariable
		if _, set := e.variables[argument.Value.Raw]; set || !isVariable {
			source = argument.Value
		}
	}
	value, _ := source.Value(e.variables) // validation has seen to it
	if _, isList := value.([]any); !isList && value != nil && definition.Type.Elem != nil {
		return []any{value}
	}
	return value
}
