package cli

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

type tokenCommand struct {
	Handle string `arg:"" help:"The member whose token it will be."`
	databaseFlag
}

func (c *tokenCommand) Run(ctx context.Context, out streams) error {
	return c.use(ctx, func(db *database.Session) error {
		token, err := account.IssueTokenByHandle(ctx, db, c.Handle)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(out.stdout, token)
		return err
	})
}
