package resolvers

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
)

// refusals sorts a use case's error: what the input caused belongs in the payload, and anything else fails the field.
func (r *root) refusals(ctx context.Context, err error) ([]*shape.UserError, error) {
	faults := fault.In(err)
	if faults == nil || fault.Is(err, fault.Unauthorized) || fault.Is(err, fault.RateLimited) {
		return nil, err
	}
	fields := fieldsOf(r.schema, graphql.GetFieldContext(ctx).Field.Definition)
	userErrors := make([]*shape.UserError, len(faults))
	for i, f := range faults {
		userErrors[i] = &shape.UserError{
			Code: string(f.Code), Reason: optional.NonZero(f.Reason), Message: f.Message,
			Field: respell(r.schema, fields, f.Field), Line: optional.NonZero(f.Line), Column: optional.NonZero(f.Column),
		}
	}
	return userErrors, nil
}

// fieldsOf returns the fields of a root field's input, and its arguments.
func fieldsOf(schema *ast.Schema, definition *ast.FieldDefinition) ast.FieldList {
	var fields ast.FieldList
	if input := definition.Arguments.ForName("input"); input != nil {
		fields = slices.Clone(schema.Types[input.Type.Name()].Fields)
	}
	for _, argument := range definition.Arguments {
		fields = append(fields, &ast.FieldDefinition{Name: argument.Name, Type: argument.Type})
	}
	return fields
}

// respell turns a path from REST's spelling into GraphQL's, as far as the schema names its steps.
// Within a JSON scalar the keys are the user's own, and stay as they are.
func respell(schema *ast.Schema, fields ast.FieldList, path fault.Path) []string {
	var spelt []string
	for i, key := range path {
		if field := fields.ForName(fault.Camel(key)); field != nil {
			key, fields = field.Name, schema.Types[field.Type.Name()].Fields
		} else if key == "bindings" && i > 0 && path[i-1] == "memory_context_limit" {
			continue // REST wraps this list in an object
		}
		spelt = append(spelt, key)
	}
	return spelt
}
