package preset

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	entcontent "github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/ent/presetrevision"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// maxFound bounds what a search gives.
const maxFound = 100

// Revision is one write to a preset.
type Revision struct {
	ent.PresetRevision

	// Name is the preset's.
	Name string

	snapshot content.Snapshot
}

// NodeID returns the revision's id in the API.
func (r *Revision) NodeID() node.ID { return node.PresetRevision.At(r.key()) }

// PageCursor marks it among its preset's revisions.
func (r *Revision) PageCursor() string {
	return database.Cursor(presetrevision.Table, presetrevision.FieldNumber, r.Number)
}

func (r *Revision) key() node.Key { return node.KeyOf(r.PresetID, r.Number) }

func readRevisions(ctx context.Context, r database.Reader, where ...database.Predicate) (found []*Revision, err error) {
	err = database.From[ent.PresetRevision](where...).Each(ctx, r, func(row ent.PresetRevision) error {
		revision := &Revision{PresetRevision: row}
		found = append(found, revision)
		return exact.Unmarshal(exact.JSON(row.Snapshot), &revision.snapshot)
	})
	return found, err
}

func revisions(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Revision, error) {
	found, err := readRevisions(ctx, r, database.At(presetrevision.FieldPresetID, presetrevision.FieldNumber, keys))
	return collect.By(found, (*Revision).key), err
}

// states loads what revisions of presets declared.
func states(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]history.State, error) {
	found, err := revisions(ctx, r, keys)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, r, collect.Keys(found), func(key node.Key) *content.Snapshot { return &found[key].snapshot }, history.SnapshotStates)
}

// Revisions loads those of the revisions whose presets the viewer may read.
func Revisions(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*Revision, error) {
	presets, err := ByID(ctx, v, collect.Map(keys, func(key node.Key) int64 { return key.Parent }))
	if err != nil {
		return nil, err
	}
	found, err := revisions(ctx, v.DB, slices.DeleteFunc(slices.Clone(keys), func(key node.Key) bool { return presets[key.Parent] == nil }))
	for _, revision := range found {
		revision.Name = presets[revision.PresetID].Name
	}
	return found, err
}

// RevisionPages pages the revisions of presets.
func RevisionPages(ctx context.Context, v *account.Viewer, presets []*Preset, args page.Args) (map[*Preset]*page.Of[*Revision], error) {
	lists := database.Lists[*Preset]{
		Table: presetrevision.Table, Column: presetrevision.FieldNumber, Parents: presets,
		Key: database.KeyedByID(func(p *Preset) int64 { return p.ID }), Length: func(p *Preset) int { return p.Revision },
	}
	return database.PagesByNumber(ctx, v.DB, lists, args, func(ctx context.Context, _ database.Reader, keys []node.Key) (map[node.Key]*Revision, error) {
		return Revisions(ctx, v, keys)
	})
}

// Differences compares each revision with the one before it.
func Differences(ctx context.Context, v *account.Viewer, newer []*Revision) (map[*Revision][]declaration.Difference, error) {
	keys := collect.Map(newer, (*Revision).key)
	found, err := states(ctx, v.DB, slices.Concat(keys, collect.Map(keys, node.Key.Previous)))
	differences := make(map[*Revision][]declaration.Difference, len(newer))
	for _, revision := range newer {
		differences[revision] = history.Compare(found[revision.key().Previous()], found[revision.key()])
	}
	return differences, err
}

// Search lists the newest revisions, of presets that the viewer may read, that have a text in a prompt document.
func Search(ctx context.Context, v *account.Viewer, text string) ([]*Revision, error) {
	if f := fault.Text(fault.Path{"text"}, text, 1024); f != nil {
		return nil, fault.New(fault.BadRequest, "%s", f.Message)
	}
	presets, err := readable(ctx, v, database.All())
	if err != nil {
		return nil, err
	}
	all, err := readRevisions(ctx, v.DB, database.In(presetrevision.FieldPresetID, collect.Keys(presets)), database.Descending(presetrevision.FieldID))
	if err != nil {
		return nil, err
	}
	var texts []int64
	for _, revision := range all {
		revision.Name = presets[revision.PresetID].Name
		for _, ref := range revision.snapshot.Texts {
			texts = append(texts, ref.ContentID)
		}
	}
	query := database.From[ent.Content](database.In(entcontent.FieldID, collect.Distinct(texts)), database.Holds(entcontent.FieldFolded, database.Fold(text)))
	holding, err := database.Index(ctx, v.DB.Searching(), query.Only(entcontent.FieldID), func(row ent.Content) (int64, bool) { return row.ID, true })
	found := slices.DeleteFunc(all, func(revision *Revision) bool {
		return !slices.ContainsFunc(collect.Values(revision.snapshot.Texts), func(ref content.TextRef) bool { return holding[ref.ContentID] })
	})
	return found[:min(len(found), maxFound)], err
}
