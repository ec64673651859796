package cli

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/database"
)

type verifyCommand struct{ databaseFlag }

func (c *verifyCommand) Run(ctx context.Context, out streams) error {
	return c.use(ctx, func(db *database.DB) error {
		problems := 0
		report := func(problem string) {
			problems++
			fmt.Fprintln(out.stdout, problem)
		}
		contents, err := history.NewService(db).Verify(ctx, report)
		if err != nil {
			return err
		}
		captures, err := capture.NewService(db).Verify(ctx, report)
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
