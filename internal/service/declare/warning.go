package declare

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Differences compares what was declared with what stood before.
func Differences(ctx context.Context, v *account.Viewer, d *Declared) ([]declaration.Difference, error) {
	before, err := database.Only(ctx, v.DB, history.States, d.before)
	return history.Compare(before, d.State), err
}

// Warnings lists what was lawful in a declaration but probably not meant, such as undoing another author's edit.
func Warnings(ctx context.Context, v *account.Viewer, d *Declared) ([]string, error) {
	differences, err := Differences(ctx, v, d)
	if err != nil {
		return nil, err
	}
	standing, err := database.Only(ctx, v.DB, history.Revisions, d.before.Standing())
	if err != nil {
		return nil, err
	}
	var warnings []string
	if d.State.Configuration != nil {
		warnings = declaration.Warnings(d.State.Configuration)
	}
	warned := map[string]bool{}
	for _, difference := range differences {
		part, edit := difference.Path[1], d.before.LastEdit(prompt.Slot(difference.Path[1]))
		if difference.Path[0] == "configuration" && standing != nil {
			part, edit = "configuration", standing.ChangeKey()
		}
		if warned[part] || edit == (node.Key{}) {
			continue
		}
		warned[part] = true
		author, err := authorOf(ctx, v, edit)
		if err != nil {
			return nil, err
		}
		if author.ID != v.ID {
			warnings = append(warnings, fmt.Sprintf("this overwrites %s's edit of the %s in change %d", author.Handle, part, edit.Number))
		}
	}
	return warnings, nil
}

func authorOf(ctx context.Context, v *account.Viewer, change node.Key) (*directory.Owner, error) {
	c, err := database.Only(ctx, v.DB, history.Changes, change)
	if err != nil {
		return nil, err
	}
	return database.Only(ctx, v.DB, directory.Owners, c.AuthorID)
}
