package resolvers

import (
	"bytes"
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/scalar"
	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
)

// memoizedRoots has the resolvers whose answers follow from an owner's latest change alone: they are
// the same at any time, and for everyone who may read that owner. memo_test.go holds them to that.
var memoizedRoots = map[string]bool{
	"Profile.configuration": true, "Profile.configurationRevisions": true,
	"Profile.promptDocuments": true, "Workspace.promptDocuments": true,
	"Profile.promptDocument": true, "Workspace.promptDocument": true,
	"Profile.changes": true, "Workspace.changes": true,
}

// memoizedBelow has the resolvers of which that holds when they are reached through a root. The
// fields of a Profile are not among them, since down there it is an author.
var memoizedBelow = map[string]bool{
	"PromptDocument.current": true, "PromptDocument.version": true, "PromptDocument.versions": true,
	"DocumentVersion.content": true, "DocumentVersion.author": true, "DocumentVersion.change": true,
	"DocumentVersion.previous": true, "DocumentVersion.diff": true, "DocumentVersion.blame": true, "BlameRange.version": true,
	"BlameRange.uncertainUntil": true, "Change.cursor": true,
	"ConfigurationRevision.configuration": true, "ConfigurationRevision.author": true, "ConfigurationRevision.change": true,
	"ConfigurationRevision.previous": true, "ConfigurationRevision.diff": true,
	"Change.author": true, "Change.configurationRevision": true, "Change.written": true, "Change.differences": true,
}

// isMemoizedBelow reports whether a Type.field may be kept as part of a root. One with no resolver is
// read from its object, which is the same for everyone.
func isMemoizedBelow(field string) bool { return memoizedBelow[field] || !generated.Resolved[field] }

// memoize is the field middleware that keeps the JSON of an owner's memoizedRoots, for as long as
// the owner has no further change. It needs graph/direct inside it, to have JSON to keep.
func (r *root) memoize(ctx context.Context, next graphql.Resolver) (any, error) {
	fc := graphql.GetFieldContext(ctx)
	owner := ownerOf(fc)
	if owner == nil || !viewer(ctx).DB.Caches() || !memoizedRoots[fc.Object+"."+fc.Field.Name] {
		return next(ctx)
	}
	here := positionOf(ctx)
	here.recall.Do(func() {
		if here.memoKey = memoKey(r.schema, graphql.GetOperationContext(ctx), fc.Field); here.memoKey != "" {
			here.recalled = timeline.Recall(viewer(ctx), append(siblings[*directory.Owner](ctx), owner), here.memoKey)
		}
	})
	if kept := here.recalled[owner]; kept != nil {
		return scalar.MarshalJSON(kept), nil
	}
	result, err := next(ctx)
	complete, ok := result.(graphql.Marshaler)
	if here.memoKey == "" || !ok || err != nil || complete == graphql.Null || len(graphql.GetErrors(ctx)) > 0 {
		return result, err
	}
	buffer := buffers.Get()
	defer buffers.Put(buffer)
	complete.MarshalGQL(buffer)
	data := bytes.Clone(buffer.Bytes())
	timeline.Remember(viewer(ctx), owner, here.memoKey, data)
	return scalar.MarshalJSON(data), nil
}

// ownerOf returns the object whose field is being resolved, if that is an owner.
func ownerOf(fc *graphql.FieldContext) *directory.Owner {
	if fc.Object != "Profile" && fc.Object != "Workspace" {
		return nil
	}
	switch parent := fc.Parent.Result.(type) {
	case *directory.Owner:
		return parent
	case *directory.Workspace:
		return parent.Owner
	}
	return nil
}

// memoKey serializes all that a field asks for, with its fragments, directives and variables worked
// in. It returns "" if any of that may not be memoized.
func memoKey(schema *ast.Schema, op *graphql.OperationContext, field graphql.CollectedField) string {
	var key strings.Builder
	var serialize func(field graphql.CollectedField) bool
	serialize = func(field graphql.CollectedField) bool {
		if field.Arguments.ForName("fromVersion") != nil || field.Arguments.ForName("fromRevision") != nil { // they may be another owner's
			return false
		}
		key.WriteString(field.Name)
		if len(field.Arguments) > 0 {
			key.Write(exact.Marshal(field.ArgumentMap(op.Variables)))
		}
		object := schema.Types[field.Definition.Type.Name()]
		key.WriteByte('{')
		for _, child := range graphql.CollectFields(op, field.Selections, append([]string{object.Name}, object.Interfaces...)) {
			if key.WriteString(child.Alias + ":"); !isMemoizedBelow(object.Name+"."+child.Name) || !serialize(child) {
				return false
			}
		}
		key.WriteByte('}')
		return !object.IsAbstractType()
	}
	if !serialize(field) {
		return ""
	}
	return key.String()
}
