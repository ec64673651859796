// Package preset holds the use cases for declarations that are kept under a name, for inputs to run with.
package preset

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/preset"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Preset is a named, versioned declaration with no identity. A Human and their agents read it, and its
// author and their steward write it.
type Preset ent.Preset

// NodeID returns the preset's id in the API.
func (p *Preset) NodeID() node.ID { return node.Preset.Row(p.ID) }

// find returns the preset that a Human and their agents have by a name, also a deleted one; one with no id if they never had.
func find(ctx context.Context, r database.Reader, humanID int64, name string) (*Preset, error) {
	var (
		row *ent.Preset
		err error
	)
	if declaration.CheckName(name, nil) == nil {
		row, err = database.From[ent.Preset](preset.HumanID(humanID), preset.Name(name)).First(ctx, r)
	}
	return (*Preset)(cmp.Or(row, &ent.Preset{HumanID: humanID, Name: name})), err
}

// Named returns the preset with a name that the viewer may read; nil if there is none.
func Named(ctx context.Context, v *account.Viewer, name string) (*Preset, error) {
	p, err := find(ctx, v.DB, v.HumanID(), name)
	if !p.Live {
		return nil, err
	}
	return p, nil
}

// List lists the presets that the viewer may read, by name.
func List(ctx context.Context, v *account.Viewer) ([]*Preset, error) {
	found, err := readable(ctx, v, database.All())
	return slices.SortedFunc(maps.Values(found), func(a, b *Preset) int { return strings.Compare(a.Name, b.Name) }), err
}

// ByID loads those of the presets that the viewer may read.
func ByID(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Preset, error) {
	return readable(ctx, v, database.In(preset.FieldID, ids))
}

func readable(ctx context.Context, v *account.Viewer, where database.Predicate) (map[int64]*Preset, error) {
	return database.Index(ctx, v.DB, database.From[ent.Preset](where, preset.HumanID(v.HumanID()), preset.Live(true)),
		func(row ent.Preset) (int64, *Preset) { return row.ID, (*Preset)(&row) })
}

// Request asks to create or replace a preset.
type Request struct {
	Name        string
	Declaration declaration.Declaration
	Message     *string
}

// Put writes a preset's next revision. Its warnings list what was valid, but probably not meant.
func Put(ctx context.Context, v *account.Viewer, in Request) (written *Preset, warnings []string, err error) {
	checked, err := declare.Check(ctx, v.DB, in.Declaration, fault.Path{"declaration"})
	faults := fault.In(err)
	faults.Add(declaration.CheckName(in.Name, fault.Path{"name"}), history.CheckMessage(in.Message))
	if err := cmp.Or(faults.Err(), err); err != nil {
		return nil, nil, err
	}
	written, err = edit(ctx, v, in.Name, func(tx *database.Tx, p *Preset) error {
		if p.ID == 0 {
			if err := tx.Insert(ctx, (*ent.Preset)(p)); err != nil {
				return err
			}
		}
		if !p.Live {
			p.AuthorID = v.ID
		}
		p.Revision, p.Live = p.Revision+1, true
		snapshot, err := history.TakeSnapshot(ctx, tx, content.User{OwnerID: p.AuthorID}, checked)
		if err != nil {
			return err
		}
		return tx.Insert(ctx, &ent.PresetRevision{
			PresetID: p.ID, Number: p.Revision, Snapshot: string(exact.Marshal(snapshot)), AuthorID: v.ID, Message: in.Message, WrittenAt: tx.Now(),
		})
	})
	if err != nil {
		return nil, nil, err
	}
	return written, checked.Warnings(), nil
}

// Delete hides a preset. Inputs that have copied it are not affected.
func Delete(ctx context.Context, v *account.Viewer, name string) (*Preset, error) {
	return edit(ctx, v, name, func(_ *database.Tx, p *Preset) error {
		if !p.Live {
			return account.NotFound("preset", "name")
		}
		p.Live = false
		return nil
	})
}

func edit(ctx context.Context, v *account.Viewer, name string, change func(*database.Tx, *Preset) error) (*Preset, error) {
	lock := database.OwnerLock(v.HumanID(), []database.Topic{directory.ChangesOf(v.HumanID())})
	return database.Writing(ctx, v.DB, []database.Lock{lock}, func(tx *database.Tx) (*Preset, error) {
		p, err := find(ctx, tx, v.HumanID(), name)
		if err != nil {
			return nil, err
		}
		if p.Live && v.ID != p.AuthorID && v.ID != v.HumanID() {
			return nil, account.Forbidden("only a preset's author and their steward change it")
		}
		if err := change(tx, p); err != nil {
			return nil, err
		}
		return p, tx.Save(ctx, (*ent.Preset)(p))
	})
}

// Using lists the presets of a Human and their agents whose latest revisions refer to any of some contents. It checks no access.
func Using(ctx context.Context, r database.Reader, humanID int64, contents []int64) (using []*Preset, err error) {
	rows, err := database.From[ent.Preset](preset.HumanID(humanID), preset.Live(true)).All(ctx, r)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	latest, err := database.Follow(ctx, r, rows, func(row *ent.Preset) node.Key { return node.KeyOf(row.ID, row.Revision) }, revisions)
	for row, revision := range latest {
		if revision.snapshot.Uses(contents) {
			using = append(using, (*Preset)(row))
		}
	}
	return using, err
}

// Declarations returns each preset's revision with a number, or else its latest, in the form
// of the PUT body. One that has a redacted text is left out.
func Declarations(ctx context.Context, v *account.Viewer, presets []*Preset, number *int) (map[*Preset]exact.JSON, error) {
	found, err := database.Follow(ctx, v.DB, presets, func(p *Preset) node.Key { return node.KeyOf(p.ID, *cmp.Or(number, &p.Revision)) }, states)
	bodies := make(map[*Preset]exact.JSON, len(found))
	for p, state := range found {
		if !state.Incomplete() {
			bodies[p] = state.Declaration().JSON()
		}
	}
	return bodies, err
}

// Declaration returns what a revision of a preset declares, or else its latest, for an input's field "preset".
func Declaration(ctx context.Context, v *account.Viewer, name string, pinned *int) (none declaration.Checked, revision int, err error) {
	p, err := find(ctx, v.DB, v.HumanID(), name)
	if err != nil {
		return none, 0, err
	}
	if !p.Live {
		return none, 0, account.NotFound("preset", "preset")
	}
	if revision = *cmp.Or(pinned, &p.Revision); revision < 1 || revision > p.Revision {
		return none, 0, account.NotFound("revision of this preset", "preset_revision")
	}
	state, err := database.Only(ctx, v.DB, states, node.KeyOf(p.ID, revision))
	if state.Incomplete() {
		return none, 0, fault.New(history.Redacted, "a text of revision %d of the preset %q has been redacted: put the preset again", revision, name).At("preset")
	}
	return state.Declaration(), revision, err
}
