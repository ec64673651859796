package cli

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

type verifyCommand struct{ databaseFlag }

func (c *verifyCommand) Run(ctx context.Context, out streams) error {
	return c.use(ctx, func(db *database.Session) error {
		problems := 0
		report := func(problem string) {
			problems++
			fmt.Fprintln(out.stdout, problem)
		}
		contents, err := history.Verify(ctx, db, report)
		if err != nil {
			return err
		}
		captures, err := capture.Verify(ctx, db, report)
		if err != nil {
			return err
		}
		if problems > 0 {
			return fmt.Errorf("the database is damaged (problems: %d): restore it from a backup", problems)
		}
		_, err = fmt.Fprintf(out.stdout, "ok: history is whole, and every digest holds (contents: %d, captures: %d)\n", contents, captures)
		return err
	})
}
