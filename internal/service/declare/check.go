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

var (
	checkedTools = database.NewCache[uint64](func(t *declaration.CheckedTools) int { return 5 * t.Size() })
	seenTools    = database.NewCache[uint64](func(struct{}) int { return 0 })
)

// recallTools spares the checks of a list of tools that keeps coming. One that has come only once is not
// kept, since it is large and may never come again. Faulty ones are left for Check to report.
func recallTools(r database.Reader, c *declaration.Configuration) {
	hash := c.ToolsHash()
	if _, seen := seenTools.Peek(r, hash); !seen {
		seenTools.Put(r, hash, struct{}{})
		return
	}
	if tools, err := checkedTools.Derive(r, hash, c.CheckTools); err == nil {
		c.UseTools(tools)
	}
}
