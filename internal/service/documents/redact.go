package documents

import (
	"cmp"
	"context"
	"errors"

	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// errRedactedBefore rolls back a repeated redaction, so that it leaves no second change.
var errRedactedBefore = errors.New("the version has been redacted already")

// Redact erases a version's text and digest wherever its root has the same text, and leaves a change
// that says who did it. A Human who may write the document may, and an admin for agents and workspaces.
func Redact(ctx context.Context, v *account.Viewer, in VersionRef) (Written, error) {
	target, err := findVersion(ctx, v, in.Version)
	if err != nil {
		return Written{}, err
	}
	change, err := redact(ctx, v, target, in)
	if err != nil && !errors.Is(err, errRedactedBefore) {
		return Written{}, err
	}
	if err := v.DB.Scrub(ctx); err != nil { // after a repeat too, since the first may have failed here
		return Written{}, err
	}
	now, err := v.Again(ctx) // that drops this request's cache, also if another replica redacted first
	if err != nil {
		return Written{}, err
	}
	if err := turns.FailRedacted(ctx, now.DB); err != nil {
		return Written{}, err
	}
	document, err := database.Only(ctx, v.DB, history.Documents, target.Key.Parent)
	if err != nil {
		return Written{}, err
	}
	redacted, err := database.Only(ctx, v.DB, history.Versions, target.Key)
	return Written{Document: document, Version: redacted, Change: change}, err
}

func redact(ctx context.Context, v *account.Viewer, target *history.Version, in VersionRef) (*history.Change, error) {
	owner, err := database.Only(ctx, v.DB, directory.Owners, target.Root.OwnerID)
	if err != nil {
		return nil, err
	}
	allowed := v.CanRedact(owner.Party)
	if id := target.Root.ConversationID; id != 0 {
		c, err := database.Only(ctx, v.DB, transcript.Conversations, id)
		if err != nil {
			return nil, err
		}
		allowed = v.Kind == access.Human && c.Admits(v.ID)
	}
	if !allowed {
		return nil, account.Forbidden("only a Human who may write the document redacts it, or an admin for an agent or a workspace")
	}
	memoryLock, err := history.MemoryLock(ctx, v.DB, target.Root)
	if err != nil {
		return nil, err
	}
	return database.Writing(ctx, v.DB, []database.Lock{database.AccountLock, memoryLock, owner.Lock()}, func(tx *database.Tx) (*history.Change, error) {
		document, err := database.Only(ctx, tx, history.Documents, target.Key.Parent)
		if err != nil {
			return nil, err
		}
		p, err := history.Begin(ctx, tx, owner, v.Author(in.Message))
		if err != nil {
			return nil, err
		}
		erased, err := p.Redact(ctx, target)
		if err := cmp.Or(err, expectVersion(in.ExpectedVersion, document.CurrentKey())); err != nil {
			return nil, err
		}
		if !erased {
			return nil, errRedactedBefore
		}
		return p.Finish(ctx)
	})
}
