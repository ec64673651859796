// Package direct completes objects without two of gqlgen's costs: a goroutine for each list element
// and each resolver, and a context for each scalar. Amber's loaders know their batches beforehand, so
// nothing is gained by resolving concurrently.
//
// gqlgen still collects the fields, runs the resolvers and marshals every value. The tables that
// lead to its functions are generated from the schema, by graph/codegen.
package direct

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// Execution is gqlgen's execution context.
type Execution interface {
	Collect(selections ast.SelectionSet, implementors []string) []graphql.CollectedField
}

// Type is a GraphQL object type whose Go type is T.
type Type[E Execution, T any] struct {
	Implementors []string
	Fields       map[string]Field[E, T]
}

// Field is how one field of a Type is completed.
type Field[E, T any] struct {
	Complete func(ctx context.Context, execution E, field *graphql.CollectedField, object *T) graphql.Marshaler
	// Leaf is set for a scalar that is read from its object, and so needs no context of its own.
	Leaf bool
	// Reference is set if objects for which it is equal have the same value of the field.
	Reference func(*T) int64
}

// One completes the object that the current field resolved to. Like the two for lists it returns a
// graphql.Marshaler, or else the value as it was, to leave anything null to gqlgen.
func (t *Type[E, T]) One(ctx context.Context, execution E, value *T) any {
	if value == nil {
		return value
	}
	c := t.begin(ctx, execution, value, 1)
	return c.next(ctx, value, nil)
}

// Pointers completes a list.
func (t *Type[E, T]) Pointers(ctx context.Context, execution E, values []*T) any {
	if values == nil || slices.Contains(values, nil) {
		return values
	}
	return t.list(ctx, execution, values, len(values), func(i int) *T { return values[i] })
}

// Values completes a list that holds its objects themselves.
func (t *Type[E, T]) Values(ctx context.Context, execution E, values []T) any {
	if values == nil {
		return values
	}
	return t.list(ctx, execution, values, len(values), func(i int) *T { return &values[i] })
}

func (t *Type[E, T]) list(ctx context.Context, execution E, result any, length int, at func(int) *T) graphql.Marshaler {
	c, elements := t.begin(ctx, execution, result, length), make(graphql.Array, length)
	for i := range elements {
		elements[i] = c.next(ctx, at(i), func() context.Context {
			return graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: new(i), Result: at(i)})
		})
	}
	if graphql.GetFieldContext(ctx).Field.Definition.Type.Elem.NonNull && slices.Contains(elements, graphql.Marshaler(graphql.Null)) {
		return graphql.Null
	}
	return elements
}

// completion makes the objects of one field's value, in memory that is allocated once for all of them.
type completion[E, T any] struct {
	execution E
	selected  []graphql.CollectedField
	fields    []Field[E, T]
	objects   []object
	values    []graphql.Marshaler
	// shared has what references have come to, such as the few authors of many versions.
	shared map[reference]graphql.Marshaler
}

type reference struct {
	field int
	id    int64
}

// begin notes the current field's result, as gqlgen would, and collects the fields selected on it.
func (t *Type[E, T]) begin(ctx context.Context, execution E, result any, count int) completion[E, T] {
	fc := graphql.GetFieldContext(ctx)
	fc.Result = result
	selected := execution.Collect(fc.Field.Selections, t.Implementors)
	fields := make([]Field[E, T], len(selected))
	for i, field := range selected {
		fields[i] = t.Fields[field.Name]
	}
	return completion[E, T]{
		execution: execution, selected: selected, fields: fields,
		objects: make([]object, count), values: make([]graphql.Marshaler, count*len(selected)),
	}
}

// next completes an object. For an element of a list, enter makes its context if a field needs that.
func (c *completion[E, T]) next(ctx context.Context, value *T, enter func() context.Context) graphql.Marshaler {
	o, valid := &c.objects[0], true
	o.fields, o.values = c.selected, c.values[:len(c.selected)]
	c.objects, c.values = c.objects[1:], c.values[len(c.selected):]
	for i, field := range c.fields {
		if field.Reference != nil {
			if o.values[i] = c.shared[reference{i, field.Reference(value)}]; o.values[i] != nil {
				continue
			}
		}
		if !field.Leaf && enter != nil {
			ctx, enter = enter(), nil
		}
		o.values[i] = field.Complete(ctx, c.execution, &c.selected[i], value)
		valid = valid && (o.values[i] != graphql.Null || !c.selected[i].Definition.Type.NonNull)
		if field.Reference != nil && len(c.objects) > 0 && len(graphql.GetErrors(ctx)) == 0 { // an error belongs to one path
			if c.shared == nil {
				c.shared = map[reference]graphql.Marshaler{}
			}
			c.shared[reference{i, field.Reference(value)}] = o.values[i]
		}
	}
	if !valid {
		return graphql.Null
	}
	return o
}
