package database

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"entgo.io/ent/dialect"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations
var migrations embed.FS

func (db *DB) migrate(ctx context.Context) error {
	folder, gooseDialect := "migrations/sqlite", goose.DialectSQLite3
	options := []goose.ProviderOption{goose.WithTableName("formats"), goose.WithDisableGlobalRegistry(true)}
	if db.dialect == dialect.Postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return err
		}
		folder, gooseDialect, options = "migrations/postgres", goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(gooseDialect, db.writers, files, options...)
	if err != nil {
		return err
	}
	if db.options.MustExist {
		if err := db.Refresh(ctx); err != nil {
			return errors.Join(errors.New("it is not one that amber serve has set up"), err)
		}
	}
	// goose makes its own table before it takes the lock, so the loser of a first start tries again.
	if _, err = provider.Up(ctx); err != nil && !IsUnavailable(err) {
		_, err = provider.Up(ctx)
	}
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("it has format %d, and this Amber knows formats up to %d: upgrade Amber", stored, known)
	}
	return err
}
