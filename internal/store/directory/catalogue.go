package directory

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/database"
)

var catalogues = database.NewCache[bool](func(c *model.Catalogue) int { return 800 * len(c.Models()) })

// Catalogue returns the account's models.
func Catalogue(ctx context.Context, r database.Reader) (*model.Catalogue, error) {
	return catalogues.One(r, true, func() (*model.Catalogue, error) {
		rows, err := database.From[ent.Provider]().All(ctx, r)
		if err != nil {
			return nil, err
		}
		providers := make([]model.Provider, len(rows))
		for i, row := range rows {
			if err := exact.Unmarshal(exact.JSON(row.Spec), &providers[i]); err != nil {
				return nil, err
			}
		}
		return model.NewCatalogue(providers), nil
	})
}
