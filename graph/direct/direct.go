// Package direct completes objects without two of gqlgen's costs: a goroutine for each list element
// and each resolver, and a context for each scalar. Amber's loaders know their batches beforehand, so
// nothing is gained by resolving concurrently.
//
// gqlgen still collects the fields, runs the resolvers and marshals every value. The tables that
// lead to its functions are generated from the schema, by graph/codegen.
package direct

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/fault"
)

// Type is a GraphQL object type whose Go type is T. E is gqlgen's execution context.
type Type[E, T any] struct {
	Name         string
	Implementors []string
	// Field completes one field of an object. It returns nil for __typename.
	Field func(ctx context.Context, execution E, field *graphql.CollectedField, object *T) graphql.Marshaler
}

// One completes the object that the current field resolved to. Like the two for lists it returns a
// graphql.Marshaler, or else the value as it was, to leave anything null to gqlgen.
func (t *Type[E, T]) One(ctx context.Context, execution E, value *T) any {
	if value == nil {
		return value
	}
	return t.object(ctx, execution, t.collect(ctx, value), value)
}

// Pointers completes a list.
func (t *Type[E, T]) Pointers(ctx context.Context, execution E, values []*T) any {
	if values == nil || slices.Contains(values, nil) {
		return values
	}
	return t.list(ctx, execution, t.collect(ctx, values), len(values), func(i int) *T { return values[i] })
}

// Values completes a list that holds its objects themselves.
func (t *Type[E, T]) Values(ctx context.Context, execution E, values []T) any {
	if values == nil {
		return values
	}
	return t.list(ctx, execution, t.collect(ctx, values), len(values), func(i int) *T { return &values[i] })
}

// collect notes the current field's result, as gqlgen would, and returns the fields selected on it.
func (t *Type[E, T]) collect(ctx context.Context, result any) []graphql.CollectedField {
	fc := graphql.GetFieldContext(ctx)
	fc.Result = result
	return graphql.CollectFields(graphql.GetOperationContext(ctx), fc.Field.Selections, t.Implementors)
}

func (t *Type[E, T]) list(ctx context.Context, execution E, fields []graphql.CollectedField, length int, at func(int) *T) graphql.Marshaler {
	elements, indexes, contexts := make(graphql.Array, length), make([]int, length), make([]graphql.FieldContext, length)
	for i := range elements {
		indexes[i], contexts[i].Index, contexts[i].Result = i, &indexes[i], at(i)
		elements[i] = t.object(graphql.WithFieldContext(ctx, &contexts[i]), execution, fields, at(i))
	}
	if graphql.GetFieldContext(ctx).Field.Definition.Type.Elem.NonNull && slices.Contains(elements, graphql.Marshaler(graphql.Null)) {
		return graphql.Null
	}
	return elements
}

func (t *Type[E, T]) object(ctx context.Context, execution E, fields []graphql.CollectedField, value *T) graphql.Marshaler {
	o, valid := &object{fields, make([]graphql.Marshaler, len(fields))}, true
	for i := range fields {
		field := &fields[i]
		if o.values[i] = t.Field(ctx, execution, field, value); o.values[i] == nil {
			o.values[i] = graphql.MarshalString(t.Name)
		}
		valid = valid && (o.values[i] != graphql.Null || !field.Definition.Type.NonNull)
	}
	if !valid {
		return graphql.Null
	}
	return o
}

type object struct {
	fields []graphql.CollectedField
	values []graphql.Marshaler
}

// MaxResponseBytes bounds a response, which aliases could otherwise fill with one long text many times over.
const MaxResponseBytes = 64 << 20

// MarshalGQL writes each alias as it is, since a GraphQL name has nothing to escape. It can only
// fail by panicking, which the transport turns into a refusal.
func (o *object) MarshalGQL(w io.Writer) {
	_, _ = io.WriteString(w, "{")
	for i, value := range o.values {
		opening := `,"`
		if i == 0 {
			opening = `"`
		}
		_, _ = io.WriteString(w, opening)
		_, _ = io.WriteString(w, o.fields[i].Alias)
		_, _ = io.WriteString(w, `":`)
		value.MarshalGQL(w)
		if response, ok := w.(*bytes.Buffer); ok && response.Len() > MaxResponseBytes {
			panic(fault.New(fault.TooLarge, "the response would be over %d MiB: select less, or ask for smaller pages", MaxResponseBytes>>20))
		}
	}
	_, _ = io.WriteString(w, "}")
}
