package history

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

// DifferencesOf compares what was declared with what stood before.
func (s *Service) DifferencesOf(ctx context.Context, d *Declared) ([]declaration.Difference, error) {
	before, err := database.Only(ctx, s.r, States, d.before)
	return Compare(before, d.State), err
}

// Warnings lists what was lawful in a declaration but probably not meant, such as undoing another author's edit.
func (s *Service) Warnings(ctx context.Context, v *account.Viewer, d *Declared) ([]string, error) {
	differences, err := s.DifferencesOf(ctx, d)
	if err != nil {
		return nil, err
	}
	standing, err := database.Only(ctx, s.r, Revisions, d.before.Standing())
	if err != nil {
		return nil, err
	}
	var warnings []string
	if d.State.Configuration != nil {
		warnings = declaration.Warnings(d.State.Configuration)
	}
	warned := map[string]bool{}
	for _, difference := range differences {
		part, edit := difference.Path[1], node.KeyOf(d.Profile.ID, d.before.head(prompt.Slot(difference.Path[1])).Sequence)
		if difference.Path[0] == "configuration" && standing != nil {
			part, edit = "configuration", standing.ChangeKey()
		}
		if warned[part] || edit == (node.Key{}) {
			continue
		}
		warned[part] = true
		author, err := s.authorOf(ctx, edit)
		if err != nil {
			return nil, err
		}
		if author.ID != v.ID {
			warnings = append(warnings, fmt.Sprintf("this overwrites %s's edit of the %s in change %d", author.Handle, part, edit.Number))
		}
	}
	return warnings, nil
}

func (s *Service) authorOf(ctx context.Context, change node.Key) (*account.Owner, error) {
	c, err := database.Only(ctx, s.r, loadChanges, change)
	if err != nil {
		return nil, err
	}
	return database.Only(ctx, s.r, account.Owners, c.AuthorID)
}
