package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/erasure"
	"github.com/amber-graph/amber/internal/service/preset"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

func (r query) Node(ctx context.Context, id node.ID) (shape.Node, error) {
	nodes, err := r.Nodes(ctx, []*node.ID{&id})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

func (r query) Nodes(ctx context.Context, ids []*node.ID) ([]shape.Node, error) {
	if len(ids) > page.MaxSize {
		return nil, fault.New(fault.BadRequest, "nodes takes at most %d ids", page.MaxSize)
	}
	byKind := map[node.Kind][]node.ID{}
	for _, id := range ids {
		byKind[id.Kind] = append(byKind[id.Kind], *id)
	}
	nodes := make([]shape.Node, len(ids))
	for kind, wanted := range byKind {
		get := nodesOf(kind)
		if get == nil {
			continue
		}
		found, err := get(ctx, viewer(ctx), wanted)
		if err != nil {
			return nil, err
		}
		for i, id := range ids {
			if id.Kind == kind {
				nodes[i] = found[*id]
			}
		}
	}
	return nodes, nil
}

// nodesOf returns how to fetch the nodes of a kind; nil if there is no such kind.
func nodesOf(kind node.Kind) fetch[node.ID, shape.Node] {
	switch kind {
	case node.Owner:
		return rows(as(account.Owners, asOwner))
	case node.Token:
		return rows(account.Tokens)
	case node.Executor:
		return rows(account.ExecutorsByID)
	case node.Change:
		return numbered(timeline.Changes)
	case node.Revision:
		return numbered(timeline.Revisions)
	case node.Document:
		return rows(as(timeline.Documents, asDocument))
	case node.Version:
		return numbered(timeline.Versions)
	case node.Preset:
		return rows(preset.ByID)
	case node.PresetRevision:
		return numbered(preset.Revisions)
	case node.Conversation:
		return rows(conversation.Conversations)
	case node.Input:
		return rows(conversation.Inputs)
	case node.Turn:
		return numbered(conversation.Turns)
	case node.Execution:
		return rows(conversation.Executions)
	case node.Capture:
		return rows(capture.Captures)
	case node.ToolCall:
		return rows(conversation.ToolCalls)
	case node.Schedule:
		return rows(conversation.Schedules)
	case node.Redaction:
		return rows(erasure.Redactions)
	}
	return nil
}

func rows[T shape.Node](get fetch[int64, T]) fetch[node.ID, shape.Node] {
	return by(func(id node.ID) int64 { return id.Row(id.Kind) }, as(get, asNode))
}

func numbered[T shape.Node](get fetch[node.Key, T]) fetch[node.ID, shape.Node] {
	return by(func(id node.ID) node.Key { return id.Key(id.Kind) }, as(get, asNode))
}

func asNode[T shape.Node](object T) shape.Node { return object }

// asOwner gives an owner the Go type by which gqlgen tells a workspace from a profile.
func asOwner(o *directory.Owner) shape.Owner {
	if o.Kind == access.Workspace {
		return asWorkspace(o)
	}
	return o
}

func asWorkspace(o *directory.Owner) *directory.Workspace { return &directory.Workspace{Owner: o} }

// asDocument does the same for memory and prompt documents.
func asDocument(d *history.Document) shape.Document {
	switch {
	case d == nil:
		return nil
	case d.Slot == "":
		return &history.Memory{Document: d}
	}
	return d
}
