package history

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/preset"
	"github.com/amber-graph/amber/ent/presetrevision"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Preset is a named, versioned declaration with no identity. Its circle reads it, and its author
// and their steward write it.
type Preset struct {
	ID       int64
	Name     string
	AuthorID int64
	Revision int

	live bool
}

// NodeID returns the preset's id in the API.
func (p *Preset) NodeID() node.ID { return node.Preset.Row(p.ID) }

func presetOf(row *ent.Preset) *Preset {
	return &Preset{ID: row.ID, Name: row.Name, AuthorID: row.AuthorID, Revision: row.Revision, live: row.Live}
}

// findPreset returns a circle's preset, also a deleted one; the zero Preset if it never had one by that name.
func findPreset(ctx context.Context, r *database.Reader, circle int64, name string) (*Preset, error) {
	if declaration.CheckName(name, nil) != nil {
		return &Preset{}, nil
	}
	row, err := r.Preset.Query().Where(preset.CircleID(circle), preset.Name(name)).First(ctx)
	if err != nil {
		return &Preset{}, ent.MaskNotFound(err)
	}
	return presetOf(row), nil
}

// Preset returns the viewer's circle's preset with a name; nil if there is none.
func (s *Service) Preset(ctx context.Context, v *account.Viewer, name string) (*Preset, error) {
	p, err := findPreset(ctx, s.r, v.HumanID(), name)
	if !p.live {
		return nil, err
	}
	return p, nil
}

// Presets lists the presets of the viewer's circle by name.
func (s *Service) Presets(ctx context.Context, v *account.Viewer) ([]*Preset, error) {
	rows, err := s.r.Preset.Query().Where(preset.CircleID(v.HumanID()), preset.Live(true)).All(ctx)
	slices.SortFunc(rows, func(a, b *ent.Preset) int { return strings.Compare(a.Name, b.Name) })
	return collect.Map(rows, presetOf), err
}

// PresetsByID loads those of the presets that are the viewer's circle's.
func (s *Service) PresetsByID(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Preset, error) {
	query := s.r.Preset.Query().Where(database.In(preset.FieldID, ids), preset.CircleID(v.HumanID()), preset.Live(true))
	return database.Index(ctx, query, func(row *ent.Preset) (int64, *Preset) { return row.ID, presetOf(row) })
}

// PutPreset asks to create or replace a preset.
type PutPreset struct {
	Name        string
	Declaration declaration.Declaration
	Message     *string
}

// PutPreset writes a preset's next revision.
func (s *Service) PutPreset(ctx context.Context, v *account.Viewer, in PutPreset) (*Preset, error) {
	checked, err := Check(ctx, s.r, in.Declaration, fault.Path{"declaration"})
	faults := fault.In(err)
	faults.Add(declaration.CheckName(in.Name, fault.Path{"name"}), checkMessage(in.Message))
	if err := cmp.Or(faults.Err(), err); err != nil {
		return nil, err
	}
	return s.editPreset(ctx, v, in.Name, func(tx *database.Tx, p *Preset) error {
		if p.ID == 0 {
			row, err := tx.Preset.Create().SetCircleID(v.HumanID()).SetName(in.Name).SetAuthorID(v.ID).SetRevision(0).SetLive(false).Save(ctx)
			if err != nil {
				return err
			}
			*p = *presetOf(row)
		}
		if !p.live {
			p.AuthorID = v.ID
		}
		p.Revision, p.live = p.Revision+1, true
		snapshot, err := TakeSnapshot(ctx, tx, p.AuthorID, checked)
		if err != nil {
			return err
		}
		return tx.PresetRevision.Create().SetPresetID(p.ID).SetNumber(p.Revision).SetSnapshot(string(exact.Marshal(snapshot))).
			SetAuthorID(v.ID).SetNillableMessage(in.Message).SetWrittenAt(tx.Now()).Exec(ctx)
	})
}

// DeletePreset hides a preset. Inputs that have copied it are not affected.
func (s *Service) DeletePreset(ctx context.Context, v *account.Viewer, name string) (*Preset, error) {
	return s.editPreset(ctx, v, name, func(_ *database.Tx, p *Preset) error {
		if !p.live {
			return account.NotFound("preset", "name")
		}
		p.live = false
		return nil
	})
}

func (s *Service) editPreset(ctx context.Context, v *account.Viewer, name string, edit func(*database.Tx, *Preset) error) (*Preset, error) {
	return database.Writing(ctx, s.db, func(tx *database.Tx) (*Preset, error) {
		if err := lockOwner(ctx, tx, v.HumanID()); err != nil {
			return nil, err
		}
		p, err := findPreset(ctx, &tx.Reader, v.HumanID(), name)
		if err != nil {
			return nil, err
		}
		if p.live && v.ID != p.AuthorID && v.ID != v.HumanID() {
			return nil, account.Forbidden("only a preset's author and their steward change it")
		}
		if err := edit(tx, p); err != nil {
			return nil, err
		}
		return p, tx.Preset.Update().Where(preset.ID(p.ID)).SetAuthorID(p.AuthorID).SetRevision(p.Revision).SetLive(p.live).Exec(ctx)
	})
}

// presetStates loads what revisions of presets declared.
func presetStates(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]State, error) {
	rows, err := r.PresetRevision.Query().Where(database.At(presetrevision.FieldPresetID, presetrevision.FieldNumber, keys)).All(ctx)
	if err != nil {
		return nil, err
	}
	snapshots := make(map[node.Key]*Snapshot, len(rows))
	for _, row := range rows {
		snapshot, err := content.Decode[Snapshot](exact.JSON(row.Snapshot))
		if err != nil {
			return nil, err
		}
		snapshots[node.KeyOf(row.PresetID, row.Number)] = &snapshot
	}
	return database.Follow(ctx, r, collect.Keys(snapshots), func(key node.Key) *Snapshot { return snapshots[key] }, snapshotStates)
}

// PresetDeclarations returns each preset's revision with a number, or else its latest, in the form
// of the PUT body. One that has a redacted text is left out.
func (s *Service) PresetDeclarations(ctx context.Context, presets []*Preset, number *int) (map[*Preset]exact.JSON, error) {
	states, err := database.Follow(ctx, s.r, presets, func(p *Preset) node.Key { return node.KeyOf(p.ID, *cmp.Or(number, &p.Revision)) }, presetStates)
	bodies := make(map[*Preset]exact.JSON, len(states))
	for p, state := range states {
		if !state.Incomplete {
			bodies[p] = state.Declaration().JSON()
		}
	}
	return bodies, err
}

// PresetDeclaration returns what a circle's preset declares now, for an input's field "preset".
func PresetDeclaration(ctx context.Context, r *database.Reader, circle int64, name string) (none declaration.Checked, err error) {
	p, err := findPreset(ctx, r, circle, name)
	if err != nil {
		return none, err
	}
	if !p.live {
		return none, account.NotFound("preset", "preset")
	}
	state, err := database.Only(ctx, r, presetStates, node.KeyOf(p.ID, p.Revision))
	if state.Incomplete {
		return none, fault.New(Redacted, "a text of the preset %q has been redacted: put the preset again", name).At("preset")
	}
	return state.Declaration(), err
}
