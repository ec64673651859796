package declare

import (
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Check judges a declaration that stands at a path against the account's models.
func Check(ctx context.Context, r database.Reader, d declaration.Declaration, at fault.Path) (declaration.Checked, error) {
	catalogue, err := directory.Catalogue(ctx, r)
	if err != nil {
		return declaration.Checked{}, err
	}
	recallTools(r, &d.Configuration)
	checked, faults := d.Check(catalogue, at)
	return checked, faults.Err()
}

var checkedTools = database.NewCache[uint64](func(t *declaration.CheckedTools) int { return 3 * t.Size() })

// recallTools checks a list of tools only the first time that it is seen. Faulty ones are left for Check to report.
func recallTools(r database.Reader, c *declaration.Configuration) {
	tools, err := checkedTools.Derive(r, c.ToolsHash(), func() (*declaration.CheckedTools, error) {
		tools, faults := c.CheckTools(nil)
		return tools, faults.Err()
	})
	if err == nil {
		c.UseTools(tools)
	}
}
