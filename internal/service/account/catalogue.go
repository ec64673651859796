package account

import (
	"context"

	"github.com/amber-graph/amber/ent/provider"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/database"
)

var catalogues = database.NewCache[bool](func(c *model.Catalogue) int { return 400 * len(c.Models()) })

// Catalogue returns the account's models.
func Catalogue(ctx context.Context, r *database.Reader) (*model.Catalogue, error) {
	return catalogues.One(r, true, func() (*model.Catalogue, error) {
		specs, err := r.Provider.Query().Select(provider.FieldSpec).Strings(ctx)
		if err != nil {
			return nil, err
		}
		providers := make([]model.Provider, len(specs))
		for i, spec := range specs {
			if err := exact.Unmarshal(exact.JSON(spec), &providers[i]); err != nil {
				return nil, err
			}
		}
		return model.NewCatalogue(providers), nil
	})
}

// Models lists the catalogue, with the hidden models and those that cannot be run now.
func (s *Service) Models(ctx context.Context) ([]model.Model, error) {
	catalogue, err := Catalogue(ctx, &s.db.Reader)
	if err != nil {
		return nil, err
	}
	return catalogue.Models(), nil
}

// PutModelProvider lets an admin replace a provider with all its models, which it returns.
func (s *Service) PutModelProvider(ctx context.Context, v *Viewer, p model.Provider) ([]model.Model, error) {
	if !v.IsAdmin() {
		return nil, Forbidden("only an admin changes the model catalogue")
	}
	if err := p.Check(nil).Err(); err != nil {
		return nil, err
	}
	const upsert = `INSERT INTO providers (name, spec) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET spec = excluded.spec WHERE providers.spec <> excluded.spec RETURNING id`
	return administer(ctx, s.db, v, func(tx *database.Tx) ([]model.Model, error) {
		changed, err := tx.Scan(ctx, upsert, []any{p.Name, string(exact.Marshal(p))}, new(int64))
		if err == nil && changed {
			err = tx.NextEpoch(ctx)
		}
		return model.NewCatalogue([]model.Provider{p}).Models(), err
	})
}
