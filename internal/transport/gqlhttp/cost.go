package gqlhttp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// Weight prices a field. An operation costs the sum of its fields, each as many times as it may
// occur in the response. A weight on an interface's field holds for the implementors that have
// none, and a field selected on an interface costs as much as on its dearest implementor.
type Weight struct {
	// Cost is the price of resolving the field once; zero means 1.
	Cost int
	// Items is the assumed length of a list that has no page arguments; zero means DefaultItems.
	Items int
}

// Introspection is priced apart, so that it neither depends on MaxCost nor is a way round it. The
// query that GraphiQL sends uses about half of the allowance.
const introspectionAllowance = 200_000

// introspectionItems holds the lists of introspection that are longer than one, on average.
var introspectionItems = map[string]int{"types": 200, "fields": 5, "directives": 5}

// prices holds the weight of every field in a schema.
type prices struct {
	weights map[*ast.FieldDefinition]Weight
	// connections are the types that paged fields return. Their lists are as long as the page.
	connections map[string]bool
	maxCost     float64
}

func newPrices(schema *ast.Schema, weights map[string]Weight, maxCost int) *prices {
	for coordinate := range weights {
		typeName, fieldName, _ := strings.Cut(coordinate, ".")
		if typ := schema.Types[typeName]; typ == nil || typ.Fields.ForName(fieldName) == nil {
			panic(fmt.Sprintf("gqlhttp: there is a weight for %s, but no such field", coordinate))
		}
	}
	weigh := func(typ *ast.Definition, field string) Weight {
		if strings.HasPrefix(typ.Name, "__") {
			return Weight{Cost: 1, Items: max(1, introspectionItems[field])}
		}
		weight := weights[typ.Name+"."+field]
		for _, name := range typ.Interfaces {
			weight = cmp.Or(weight, weights[name+"."+field])
		}
		return Weight{Cost: cmp.Or(weight.Cost, 1), Items: cmp.Or(weight.Items, DefaultItems)}
	}
	p := &prices{weights: map[*ast.FieldDefinition]Weight{}, connections: map[string]bool{}, maxCost: float64(maxCost)}
	for _, typ := range schema.Types {
		for _, field := range typ.Fields {
			for _, object := range schema.GetPossibleTypes(typ) { // an object is its own possible type
				if object.Kind == ast.Object {
					dearest, weight := p.weights[field], weigh(object, field.Name)
					p.weights[field] = Weight{Cost: max(dearest.Cost, weight.Cost), Items: max(dearest.Items, weight.Items)}
				}
			}
			if isPaged(field) && field.Type.Elem == nil {
				p.connections[field.Type.NamedType] = true
			}
		}
	}
	return p
}

func isPaged(field *ast.FieldDefinition) bool {
	return field.Arguments.ForName("first") != nil || field.Arguments.ForName("last") != nil
}

func (p *prices) check(op *operation, variables map[string]any) gqlerror.List {
	if op.affordable.Load() {
		return nil
	}
	r := reckoning{prices: p, variables: variables}
	if total := r.selectionSet(op.definition.SelectionSet).times(DefaultPage); total > p.maxCost {
		return refusal(tooComplex, "the query may cost %.0f, and the limit is %.0f: select less, or ask for smaller pages with first or last",
			total, p.maxCost)
	}
	if !r.varies {
		op.affordable.Store(true)
	}
	return nil
}

// cost is in floating point, which cannot wrap round. perRow is the part that a connection pays for
// each row of its page.
type cost struct{ once, perRow float64 }

func (c cost) times(rows float64) float64 { return min(c.once+c.perRow*rows, 1e18) }

// reckoning prices one request.
type reckoning struct {
	*prices
	variables map[string]any
	fragments map[*ast.FragmentDefinition]cost
	varies    bool // whether a variable went into the result
}

func (r *reckoning) selectionSet(set ast.SelectionSet) (total cost) {
	for _, selection := range set {
		var c cost
		switch selection := selection.(type) {
		case *ast.Field:
			c = r.field(selection)
		case *ast.InlineFragment:
			c = r.selectionSet(selection.SelectionSet)
		case *ast.FragmentSpread:
			c = r.fragment(selection.Definition)
		}
		total = cost{once: total.once + c.once, perRow: total.perRow + c.perRow}
	}
	return total
}

func (r *reckoning) fragment(fragment *ast.FragmentDefinition) cost {
	c, ok := r.fragments[fragment]
	if !ok {
		c = r.selectionSet(fragment.SelectionSet)
		if r.fragments == nil {
			r.fragments = map[*ast.FragmentDefinition]cost{}
		}
		r.fragments[fragment] = c
	}
	return c
}

func (r *reckoning) field(field *ast.Field) cost {
	weight := r.weights[field.Definition]
	own := float64(max(weight.Cost, 1))
	children := r.selectionSet(field.SelectionSet)
	each := children.times(DefaultPage)
	isList, paged := field.Definition.Type.Elem != nil, isPaged(field.Definition)
	switch {
	case field.Name == "__schema" || field.Name == "__type":
		return cost{once: each * r.maxCost / introspectionAllowance}
	case paged && isList:
		return cost{once: own + each*r.pageSize(field)}
	case paged:
		return cost{once: own + children.times(r.pageSize(field))}
	case !isList:
		return cost{once: own + each}
	case r.connections[field.ObjectDefinition.Name]:
		return cost{once: own, perRow: each}
	}
	if ids, ok := r.argument(field, "ids").([]any); ok {
		return cost{once: own + each*float64(len(ids))}
	}
	return cost{once: own + each*float64(weight.Items)}
}

func (r *reckoning) pageSize(field *ast.Field) float64 {
	size := int64(-1)
	for _, name := range []string{"first", "last"} {
		if n, ok := r.argument(field, name).(int64); ok {
			size = max(size, n)
		}
	}
	if size < 0 {
		return DefaultPage
	}
	return float64(max(size, 1))
}

// argument returns what the resolver will be given, or nil.
func (r *reckoning) argument(field *ast.Field, name string) any {
	definition := field.Definition.Arguments.ForName(name)
	if definition == nil {
		return nil
	}
	source := definition.DefaultValue
	if argument := field.Arguments.ForName(name); argument != nil {
		isVariable := argument.Value.Kind == ast.Variable
		r.varies = r.varies || isVariable
		if _, set := r.variables[argument.Value.Raw]; set || !isVariable {
			source = argument.Value
		}
	}
	value, _ := source.Value(r.variables) // validation has seen to it
	if _, isList := value.([]any); !isList && value != nil && definition.Type.Elem != nil {
		return []any{value}
	}
	return value
}
