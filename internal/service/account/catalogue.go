package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/provider"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Models lists the catalogue, with the hidden models and those that cannot be run now.
func Models(ctx context.Context, v *Viewer) ([]model.Model, error) {
	catalogue, err := directory.Catalogue(ctx, v.DB)
	if err != nil {
		return nil, err
	}
	return catalogue.Models(), nil
}

// ModelProviders lists the catalogue's providers, with the disabled ones.
func ModelProviders(ctx context.Context, v *Viewer) ([]model.Provider, error) {
	catalogue, err := directory.Catalogue(ctx, v.DB)
	if err != nil {
		return nil, err
	}
	return catalogue.Providers(), nil
}

// PutModelProvider lets an admin replace a provider with all its models, which it returns.
func PutModelProvider(ctx context.Context, v *Viewer, p model.Provider) ([]model.Model, error) {
	if !v.IsAdmin() {
		return nil, Forbidden("only an admin changes the model catalogue")
	}
	if err := p.Check(nil).Err(); err != nil {
		return nil, err
	}
	return administer(ctx, v, func(tx *database.Tx) ([]model.Model, error) {
		return model.NewCatalogue([]model.Provider{p}).Models(), putProvider(ctx, tx, p.Name, string(exact.Marshal(p)))
	})
}

func putProvider(ctx context.Context, tx *database.Tx, name, spec string) error {
	row, err := database.From[ent.Provider](provider.Name(name)).First(ctx, tx)
	if row = cmp.Or(row, &ent.Provider{Name: name}); err != nil || row.Spec == spec {
		return err
	}
	row.Spec = spec
	if err := tx.Put(ctx, row); err != nil {
		return err
	}
	return tx.NextEpoch(ctx)
}
