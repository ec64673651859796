package declare

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// Differences compares what was declared with what stood before.
func Differences(ctx context.Context, v *account.Viewer, d *Declared) ([]declaration.Difference, error) {
	before, err := database.Only(ctx, v.DB, history.States, d.before)
	return history.Compare(before, d.State), err
}

// Warnings lists what was valid in a declaration but probably not meant, such as undoing another author's edit.
func Warnings(ctx context.Context, v *account.Viewer, d *Declared) ([]string, error) {
	overwritten, err := overwrites(ctx, v, d)
	return slices.Concat(d.State.Declaration().Warnings(), prompt.Warnings(prompt.Persona, d.State.Drafts[prompt.Persona]), overwritten,
		d.before.Labels.DraftWarnings()), err
}

// InlineWarnings is Warnings for a declaration that came with an input or a regeneration; nil if none did.
// A repeat is answered even if its declaration would be refused by now, and then has none.
func InlineWarnings(ctx context.Context, v *account.Viewer, d *declaration.Declaration) ([]string, error) {
	if d == nil {
		return nil, nil
	}
	checked, err := Check(ctx, v.DB, *d, nil)
	if fault.In(err) != nil {
		return nil, nil
	}
	return checked.Warnings(), err
}

// overwrites names the edits by others that a declaration undoes. There seldom are any, so unless it is a restore
// it looks at who last wrote each part first, and spares the comparison.
func overwrites(ctx context.Context, v *account.Viewer, d *Declared) (warnings []string, err error) {
	edits, err := editsByOthers(ctx, v, d)
	if err != nil || len(edits) == 0 && d.restored == 0 {
		return nil, err
	}
	differences, err := Differences(ctx, v, d)
	if err != nil {
		return nil, err
	}
	differences = slices.DeleteFunc(differences, func(one declaration.Difference) bool { return d.restored == 0 && edits[timeline.PartOf(one)] == nil })
	return timeline.LostEdits(ctx, v, timeline.Overwrite{Before: d.before, Differences: differences, Restored: d.restored})
}

// editsByOthers returns the change that last wrote each part before d, unless the viewer made it.
func editsByOthers(ctx context.Context, v *account.Viewer, d *Declared) (map[string]*history.Change, error) {
	standing, err := database.Only(ctx, v.DB, history.Revisions, d.before.Standing())
	if err != nil {
		return nil, err
	}
	last := map[string]node.Key{}
	if standing != nil {
		last["configuration"] = standing.ChangeKey()
	}
	for _, slot := range history.SlotsOf(d.Profile.Kind) {
		last[string(slot)] = d.before.LastEdit(slot)
	}
	edits, err := database.Follow(ctx, v.DB, collect.Keys(last), func(part string) node.Key { return last[part] }, history.Changes)
	maps.DeleteFunc(edits, func(_ string, edit *history.Change) bool { return edit.AuthorID == v.ID })
	return edits, err
}
