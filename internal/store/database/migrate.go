package database

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"time"

	"entgo.io/ent/dialect"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations
var migrations embed.FS

// migrate brings the tables to the newest format. Under MustExist it only checks that they have
// it: an upgrade is left to the server, since older replicas may still be running.
func (db *DB) migrate(ctx context.Context) error {
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	known := int64(len(provider.ListSources()))
	stored, err := db.format(ctx)
	if !db.options.MustExist && (err != nil || stored < known) {
		if err := db.upgrade(ctx, provider); err != nil {
			return err
		}
		stored, err = db.format(ctx)
	}
	switch {
	case err != nil:
		return err
	case stored > known:
		return fmt.Errorf("it has format %d, and this Amber knows formats up to %d: upgrade Amber", stored, known)
	case stored < known:
		return fmt.Errorf("it has format %d, and this Amber needs format %d: amber serve will upgrade it", stored, known)
	}
	return nil
}

// format returns the number of the last migration that was applied.
func (e engine) format(ctx context.Context) (number int64, err error) {
	err = e.reads.pool.QueryRowContext(ctx, `SELECT MAX(version_id) FROM formats`).Scan(&number)
	if err != nil && !IsUnavailable(err) {
		return 0, fmt.Errorf("it is not one that amber serve has set up: %w", err)
	}
	return number, err
}

func (db *DB) migrator() (*goose.Provider, error) {
	folder, gooseDialect := "migrations/sqlite", goose.DialectSQLite3
	options := []goose.ProviderOption{goose.WithTableName("formats"), goose.WithDisableGlobalRegistry(true)}
	if db.dialect == dialect.Postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, math.MaxInt32)) // every second, for as long as another replica migrates
		if err != nil {
			return nil, err
		}
		folder, gooseDialect, options = "migrations/postgres", goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(gooseDialect, db.migrations, files, options...)
}

// upgrade tries again when it may have lost a race with another process: goose makes its own table
// before it takes the lock, and has none for SQLite, which also does not wait to turn its log on.
// Each migration is a transaction, so the loser has changed nothing.
func (db *DB) upgrade(ctx context.Context, provider *goose.Provider) error {
	const attempts, pause = 8, 100 * time.Millisecond
	for attempt := 1; ; attempt++ {
		_, err := provider.Up(ctx)
		if err == nil || attempt == attempts || isHangUp(err) || isTimeout(err) {
			return err
		}
		select {
		case <-time.After(rand.N(pause)): //nolint:gosec // it only spreads the attempts out
		case <-ctx.Done():
			return errors.Join(err, ctx.Err())
		}
	}
}
