package account

import (
	"context"

	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Announce replaces what the viewer, an executor, says that it serves.
func Announce(ctx context.Context, v *Viewer, announcement tool.Announcement) (*directory.Executor, error) {
	return database.Writing(ctx, v.DB, nil, func(tx *database.Tx) (*directory.Executor, error) {
		e, err := OwnExecutor(ctx, tx, v)
		if err != nil {
			return nil, err
		}
		e.Announcement = content.Encode(announcement)
		tx.Concerns(directory.Arrivals(e.Inbox()))
		id, _, err := e.Announcement.Put(ctx, tx, e.HolderID)
		if err != nil {
			return nil, err
		}
		_, err = tx.Update(ctx, e.Seen(tx.Now()).SetAnnouncementID(id), executor.ID(e.ID))
		return e, err
	})
}
