package directory

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/internal/store/database"
)

// Presence says whether an executor has lately announced or asked for calls. No call is routed by it.
type Presence string

// The kinds of presence.
const (
	Online     Presence = "online"
	Offline    Presence = "offline"
	NotYetSeen Presence = "not_yet_seen"
)

const (
	// seenEvery is how old LastSeenAt gets before it is written again, so that polling is not writing.
	seenEvery = 30 * time.Second
	// onlineFor keeps an executor online if it asks once a minute.
	onlineFor = seenEvery + time.Minute
)

func presenceOf(row *ent.Executor, now time.Time) Presence {
	switch {
	case row.LastSeenAt != nil && now.Sub(*row.LastSeenAt) <= onlineFor:
		return Online
	case row.LastSeenAt != nil || row.AnnouncementID != 0: // an earlier release kept the announcement, and not its time
		return Offline
	}
	return NotYetSeen
}

// Seen marks the executor as heard from, and returns the update that stores this.
func (e *Executor) Seen(now time.Time) ent.ExecutorUpdate {
	e.LastSeenAt, e.Presence = &now, Online
	return ent.ExecutorUpdate{}.SetLastSeenAt(&now)
}

// StayOnline stores that the executor has been heard from, unless some replica has lately done so.
func (e *Executor) StayOnline(ctx context.Context, db *database.Session) error {
	now := db.Now()
	if e.LastSeenAt != nil && now.Sub(*e.LastSeenAt) < seenEvery {
		return nil
	}
	return db.Write(ctx, nil, func(tx *database.Tx) error {
		_, err := tx.Update(ctx, e.Seen(now), executor.ID(e.ID))
		return err
	})
}
