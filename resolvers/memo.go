package resolvers

import (
	"bytes"
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/scalar"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// settled has the resolvers whose answers follow from an owner's latest change alone, and are the
// same for everyone who may read that owner. A field with no resolver is settled if its object is.
var settled = map[string]bool{
	"Profile.configuration": true, "Profile.configurationRevisions": true,
	"Profile.promptDocuments": true, "Workspace.promptDocuments": true,
	"Profile.promptDocument": true, "Workspace.promptDocument": true,
	"Profile.changes": true, "Workspace.changes": true,
}

// settledBelow has those that are settled when they are reached through one of the above. The
// fields of a Profile are not among them, since down there it is an author.
var settledBelow = map[string]bool{
	"PromptDocument.current": true, "PromptDocument.version": true, "PromptDocument.versions": true,
	"DocumentVersion.content": true, "DocumentVersion.author": true, "DocumentVersion.change": true,
	"DocumentVersion.previous": true, "DocumentVersion.diff": true, "DocumentVersion.blame": true, "BlameRange.version": true,
	"ConfigurationRevision.configuration": true, "ConfigurationRevision.author": true, "ConfigurationRevision.change": true,
	"ConfigurationRevision.previous": true, "ConfigurationRevision.diff": true,
	"Change.author": true, "Change.configurationRevision": true, "Change.written": true, "Change.differences": true,
}

// memoize is the field middleware that keeps the JSON of an owner's settled fields, for as long as
// the owner has no further change. It needs graph/direct inside it, to have JSON to keep.
func (r *root) memoize(ctx context.Context, next graphql.Resolver) (any, error) {
	fc := graphql.GetFieldContext(ctx)
	owner := ownerOf(fc)
	if owner == nil || !r.history.Recalls() || !settled[fc.Object+"."+fc.Field.Name] {
		return next(ctx)
	}
	here := positionOf(ctx)
	here.asked.Do(func() { here.question = question(r.schema, graphql.GetOperationContext(ctx), fc.Field) })
	if here.question == "" {
		return next(ctx)
	}
	var (
		result any
		err    error
	)
	kept := r.history.Recall(viewer(ctx), owner, here.question, func() exact.JSON {
		result, err = next(ctx)
		complete, ok := result.(graphql.Marshaler)
		if !ok || err != nil || complete == graphql.Null || len(graphql.GetErrors(ctx)) > 0 {
			return nil
		}
		data := wire.NewBuffer()
		defer wire.Release(data)
		complete.MarshalGQL(data)
		return bytes.Clone(data.Bytes())
	})
	if kept == nil {
		return result, err
	}
	return scalar.MarshalJSON(kept), nil
}

// ownerOf returns the object whose field is being resolved, if that is an owner.
func ownerOf(fc *graphql.FieldContext) *account.Owner {
	if fc.Object != "Profile" && fc.Object != "Workspace" {
		return nil
	}
	switch parent := fc.Parent.Result.(type) {
	case *account.Owner:
		return parent
	case *account.Workspace:
		return parent.Owner
	}
	return nil
}

// question spells out all that a field asks for, with its fragments, directives and variables
// worked in. It returns "" if any of that is not settled.
func question(schema *ast.Schema, op *graphql.OperationContext, field graphql.CollectedField) string {
	var text strings.Builder
	var spell func(field graphql.CollectedField) bool
	spell = func(field graphql.CollectedField) bool {
		text.WriteString(field.Name)
		if len(field.Arguments) > 0 {
			text.Write(exact.Marshal(field.ArgumentMap(op.Variables)))
		}
		object := schema.Types[field.Definition.Type.Name()]
		text.WriteByte('{')
		for _, child := range graphql.CollectFields(op, field.Selections, append([]string{object.Name}, object.Interfaces...)) {
			name := object.Name + "." + child.Name
			if text.WriteString(child.Alias + ":"); generated.Resolved[name] && !settledBelow[name] || !spell(child) {
				return false
			}
		}
		text.WriteByte('}')
		return !object.IsAbstractType()
	}
	if !spell(field) {
		return ""
	}
	return text.String()
}
