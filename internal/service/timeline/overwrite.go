package timeline

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// mostEditsTraced bounds how far back the edits that a write undoes are looked for.
const mostEditsTraced = 100

// Overwrite is a write that may undo what others have edited.
type Overwrite struct {
	// Before is the change that it follows, and Differences are what it does.
	Before      *history.Change
	Differences []declaration.Difference
	// Restored is the change whose state it brings back. If it is 0, the viewer is taken to know all up to their own last edit of a part.
	Restored int
}

// An effect is one line that an edit added or removed somewhere. An edit of no line, such as that of a role, has a blank one.
type effect struct {
	part, place, line string
	added             bool
}

// PartOf names what a difference is in: the configuration, or a slot.
func PartOf(d declaration.Difference) string {
	if d.Path[0] == "prompt_documents" {
		return d.Path[1]
	}
	return d.Path[0]
}

func effectsOf(d declaration.Difference) (effects []effect) {
	place := d.Path
	if len(place) > 1 && place[1] == "approval_rules" { // their indexes shift
		place = place[:2]
	}
	blank := effect{part: PartOf(d), place: fault.Path(place).Pointer()}
	for _, hunk := range d.TextDiff().Hunks {
		for _, line := range hunk.Lines {
			if text := strings.TrimRight(strings.TrimSpace(line.Text), ","); line.Kind != textdiff.Context && text != "" {
				effects = append(effects, effect{blank.part, blank.place, text, line.Kind == textdiff.Added})
			}
		}
	}
	if effects == nil {
		return []effect{blank}
	}
	return effects
}

// LostEdits names each edit by another author of which the write undoes something, oldest first. An edit that a later one has
// already undone is not lost, and neither is a rewrite that changed nothing.
func LostEdits(ctx context.Context, v *account.Viewer, w Overwrite) (warnings []string, err error) {
	undone := map[effect]bool{}
	for _, d := range w.Differences {
		for _, e := range effectsOf(d) {
			e.added = !e.added && e.line != ""
			undone[e] = true
		}
	}
	if len(undone) == 0 {
		return nil, nil
	}
	rows, err := database.From[ent.Change](change.OwnerID(w.Before.OwnerID), change.SequenceGT(w.Restored), change.SequenceLTE(w.Before.Sequence),
		change.Changed(true), database.Descending(change.FieldSequence), database.Limit(mostEditsTraced)).Only(change.FieldSequence).All(ctx, v.DB)
	for i := 0; i < len(rows) && len(undone) > 0 && err == nil; i++ {
		var lost []string
		lost, err = w.trace(ctx, v, rows[i].Sequence, undone)
		warnings = append(lost, warnings...)
	}
	if len(undone) > 0 && len(rows) == mostEditsTraced {
		warnings = slices.Insert(warnings, 0, fmt.Sprintf("this may overwrite edits before change %d", rows[len(rows)-1].Sequence))
	}
	return warnings, err
}

// trace takes out of undone what one change did, and names the parts in which that was another's edit.
func (w Overwrite) trace(ctx context.Context, v *account.Viewer, sequence int, undone map[effect]bool) (warnings []string, err error) {
	edit, err := database.Only(ctx, v.DB, history.Changes, node.KeyOf(w.Before.OwnerID, sequence))
	if err != nil {
		return nil, err
	}
	differences, err := Differences(ctx, v, []*history.Change{edit})
	if err != nil {
		return nil, err
	}
	var parts []string
	for _, d := range differences[edit] {
		if edit.AuthorID == v.ID && w.Restored == 0 {
			maps.DeleteFunc(undone, func(e effect, _ bool) bool { return e.part == PartOf(d) })
		}
		for _, e := range effectsOf(d) {
			if undone[e] && edit.AuthorID != v.ID {
				parts = append(parts, e.part)
			}
			delete(undone, e)
		}
	}
	author, err := database.Only(ctx, v.DB, directory.Owners, edit.AuthorID)
	if err != nil {
		return nil, err
	}
	return collect.Map(collect.Distinct(parts), func(part string) string {
		return fmt.Sprintf("this overwrites %s's edit of the %s in change %d", author.Handle, part, sequence)
	}), nil
}
