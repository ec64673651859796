package outcome

import (
	"cmp"
	"context"
	"sort"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// declared is the content of a change. Content is stored once for its owner, so ids tell it apart.
type declared struct {
	configuration int64
	texts         [2]int64
	roles         [2]prompt.Role
}

// FirstSequences returns, for each change of an agent, the number of the first with the same content.
func FirstSequences(ctx context.Context, v *account.Viewer, changes []*history.Change) (map[*history.Change]*int, error) {
	owners, err := database.Follow(ctx, v.DB, changes, func(c *history.Change) int64 { return c.OwnerID }, directory.Owners)
	if err != nil {
		return nil, err
	}
	firsts, ofAgent := map[*history.Change]*int{}, map[int64]func(int) int{}
	for c, owner := range owners {
		if owner.Kind != access.Agent {
			continue
		}
		if ofAgent[owner.ID] == nil {
			if ofAgent[owner.ID], err = firstSequences(ctx, v.DB, owner); err != nil {
				return nil, err
			}
		}
		firsts[c] = new(ofAgent[owner.ID](c.Sequence))
	}
	return firsts, nil
}

// firstSequences returns how to find, for any of an agent's changes, the first that had the same content. It reads only
// those that changed something: applications declare the same again at every start.
func firstSequences(ctx context.Context, r database.Reader, agent *directory.Owner) (func(sequence int) int, error) {
	var edits []node.Key
	err := database.From[ent.Change](change.OwnerID(agent.ID), change.Changed(true), change.BySequence()).Only(change.FieldSequence).
		Each(ctx, r, func(row ent.Change) error {
			edits = append(edits, node.KeyOf(agent.ID, row.Sequence))
			return nil
		})
	if err != nil {
		return nil, err
	}
	found, err := history.Changes(ctx, r, edits)
	if err != nil {
		return nil, err
	}
	contents, err := contentsOf(ctx, r, collect.Values(found))
	first, seen := make([]int, len(edits)), map[declared]int{}
	for i, key := range edits {
		content := contents[found[key]]
		seen[content] = cmp.Or(seen[content], key.Number)
		first[i] = seen[content]
	}
	return func(sequence int) int {
		if upTo := sort.Search(len(edits), func(i int) bool { return edits[i].Number > sequence }); upTo > 0 {
			return first[upTo-1]
		}
		return sequence
	}, err
}

func contentsOf(ctx context.Context, r database.Reader, changes []*history.Change) (map[*history.Change]declared, error) {
	revisions, err := database.Follow(ctx, r, changes, (*history.Change).Standing, history.Revisions)
	if err != nil {
		return nil, err
	}
	contents := make(map[*history.Change]declared, len(changes))
	for c, revision := range revisions {
		contents[c] = declared{configuration: revision.ContentID}
	}
	for i, slot := range []prompt.Slot{prompt.SystemPrompt, prompt.Summarizer} {
		versions, err := database.Follow(ctx, r, changes, func(c *history.Change) node.Key { return c.Current(slot) }, history.Versions)
		if err != nil {
			return nil, err
		}
		for c, version := range versions {
			content := contents[c]
			content.texts[i], content.roles[i] = version.ContentID, version.Role
			contents[c] = content
		}
	}
	return contents, nil
}
