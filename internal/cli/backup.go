package cli

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/store/database"
)

type backupCommand struct {
	File string `arg:"" help:"Where to put the copy. It must not exist."`
	databaseFlag
}

func (c *backupCommand) Run(ctx context.Context, out streams) error {
	if err := database.Backup(ctx, c.Database, c.File); err != nil {
		return err
	}
	fmt.Fprintf(out.stderr, "Copied the database to %s.\n", c.File)
	return nil
}
