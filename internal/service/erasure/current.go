package erasure

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	entpreset "github.com/amber-graph/amber/ent/preset"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/service/preset"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Current is something in force that holds the text. It must be replaced first, or Amber would run with a gap in it.
type Current struct {
	// ID is nil for an end user, and for a provider of the catalogue.
	ID          *node.ID
	Description string

	// abandoned is set for what a removed agent has left, which no one can replace. memory is its version, if it is a memory.
	abandoned bool
	memory    node.Key
}

// endOrRefuse deletes the memory that removed agents have left, and refuses anything else that is current.
func endOrRefuse(ctx context.Context, tx *database.Tx, current []Current) error {
	for _, c := range current {
		if !c.abandoned {
			return refuseCurrent(c)
		}
		if c.memory != (node.Key{}) {
			if err := history.EndMemory(ctx, tx, c.memory); err != nil {
				return err
			}
		}
	}
	return nil
}

func refuseCurrent(c Current) error {
	return fault.New(history.IsCurrent, "%s holds this text now: replace or delete it first. A dry run lists all that do", c.Description).At("text")
}

// currentDocuments lists those of some versions that their documents hold now.
func currentDocuments(ctx context.Context, r database.Reader, versions []node.Key) (current []Current, err error) {
	documents, err := history.Documents(ctx, r, collect.Map(versions, func(key node.Key) int64 { return key.Parent }))
	if err != nil {
		return nil, err
	}
	owners, err := directory.Owners(ctx, r, collect.Map(collect.Values(documents), func(d *history.Document) int64 { return d.Root.OwnerID }))
	if err != nil {
		return nil, err
	}
	for _, key := range versions {
		d := documents[key.Parent]
		if d.CurrentKey() != key {
			continue
		}
		o := owners[d.Root.OwnerID]
		c := Current{ID: new(d.NodeID()), Description: fmt.Sprintf("the %s of %s", d.Slot, nameOf(o)), abandoned: o.RemovedAt != nil}
		if d.Slot == "" {
			holder := nameOf(o)
			if d.Root.ConversationID != 0 {
				holder = "a conversation"
			}
			c.Description, c.memory = fmt.Sprintf("the memory %s of %s", fault.Quote(d.Path), holder), key
		}
		current = append(current, c)
	}
	return current, nil
}

func nameOf(o *directory.Owner) string { return cmp.Or(o.Handle, "the workspace "+fault.Quote(o.Name)) }

func currentPaths(ctx context.Context, r database.Reader, _ *scope, rows []*ent.Document) ([]Current, error) {
	return currentDocuments(ctx, r, collect.Map(rows, func(row *ent.Document) node.Key { return node.KeyOf(row.ID, row.Latest) }))
}

func currentDescriptions(ctx context.Context, r database.Reader, _ *scope, rows []*ent.Version) ([]Current, error) {
	return currentDocuments(ctx, r, collect.Map(rows, func(row *ent.Version) node.Key { return node.KeyOf(row.DocumentID, row.Number) }))
}

func currentContents(ctx context.Context, r database.Reader, s *scope, rows []*ent.Content) ([]Current, error) {
	ids := collect.Map(rows, func(row *ent.Content) int64 { return row.ID })
	roots := collect.Distinct(collect.Map(rows, func(row *ent.Content) content.Root {
		return content.Root{OwnerID: row.OwnerID, ConversationID: row.ConversationID}
	}))
	current, err := currentDeclarations(ctx, r, roots, ids)
	if err != nil {
		return nil, err
	}
	presets, err := preset.Using(ctx, r, s.viewer.ID, ids)
	if err != nil {
		return nil, err
	}
	current = append(current, collect.Map(presets, currentPreset)...)
	executors, err := directory.ReadExecutors(ctx, r, executor.HumanID(s.viewer.ID), database.In(executor.FieldAnnouncementID, ids))
	for _, e := range executors {
		current = append(current, Current{ID: new(e.NodeID()), Description: "the announcement of the executor " + fault.Quote(e.DisplayName)})
	}
	return current, err
}

// currentDeclarations lists the documents, labels and configurations of roots that stand on any of some contents.
func currentDeclarations(ctx context.Context, r database.Reader, roots []content.Root, ids []int64) ([]Current, error) {
	owners, err := directory.CurrentOwners(ctx, r, collect.Map(roots, func(root content.Root) int64 { return root.OwnerID }))
	if err != nil {
		return nil, err
	}
	latest, err := history.Latest(ctx, r, collect.Values(owners))
	if err != nil {
		return nil, err
	}
	standing, err := history.Standing(ctx, r, collect.Values(latest), roots)
	if err != nil {
		return nil, err
	}
	standing = slices.DeleteFunc(standing, func(v *history.Version) bool { return !slices.Contains(ids, v.ContentID) })
	current, err := currentDocuments(ctx, r, collect.Map(standing, func(v *history.Version) node.Key { return v.Key }))
	if err != nil {
		return nil, err
	}
	for o, change := range latest {
		label, err := change.LabelUsing(ctx, r, ids)
		if err != nil {
			return nil, err
		}
		if label != "" {
			current = append(current, Current{ID: new(o.NodeID()), Description: "the label " + label + " of " + o.Handle, abandoned: o.RemovedAt != nil})
		}
	}
	revisions, err := database.Follow(ctx, r, collect.Values(owners), func(o *directory.Owner) node.Key { return latest[o].Standing() }, history.Revisions)
	for o, revision := range revisions {
		if slices.Contains(ids, revision.ContentID) {
			current = append(current, Current{ID: new(revision.NodeID()), Description: "the configuration of " + o.Handle, abandoned: o.RemovedAt != nil})
		}
	}
	return current, err
}

// currentProviders lists them all: the catalogue has no history.
func currentProviders(_ context.Context, _ database.Reader, _ *scope, rows []*ent.Provider) ([]Current, error) {
	return collect.Map(rows, func(row *ent.Provider) Current { return Current{Description: "the model provider " + row.Name} }), nil
}

// currentEndUsers lists those of the rows that stand for end users: only erasing them takes their names away.
func currentEndUsers(ctx context.Context, r database.Reader, _ *scope, rows []*ent.Conversation) (current []Current, err error) {
	found, err := transcript.Conversations(ctx, r, idsOf(rows))
	for _, c := range found {
		if c.StandsForEndUser() {
			current = append(current, Current{Description: "the name of the end user " + fault.Quote(c.EndUser)})
		}
	}
	return current, err
}

// currentSchedules lists those that may fire again.
func currentSchedules(ctx context.Context, r database.Reader, _ *scope, rows []*ent.Schedule) ([]Current, error) {
	open, err := transcript.ReadSchedules(ctx, r, withIDs(idsOf(rows)...), transcript.MayFire)
	return collect.Map(open, func(s *transcript.Schedule) Current {
		return Current{ID: new(s.NodeID()), Description: "the schedule " + s.NodeID().String()}
	}), err
}

func currentPresets(ctx context.Context, r database.Reader, _ *scope, rows []*ent.Preset) ([]Current, error) {
	live, err := database.From[ent.Preset](withIDs(idsOf(rows)...), entpreset.Live(true)).All(ctx, r)
	return collect.Map(live, func(row *ent.Preset) Current { return currentPreset((*preset.Preset)(row)) }), err
}

func currentPreset(p *preset.Preset) Current {
	return Current{ID: new(p.NodeID()), Description: "the preset " + p.Name}
}
