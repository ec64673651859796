package conversation

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ExecutionFilter narrows a list of executions. Since and Until are both included.
type ExecutionFilter struct {
	Agent  *node.ID
	Status *lifecycle.ExecutionStatus
	// DocumentDigest keeps those whose capture used a text, and so only those whose agent's turns the viewer may read.
	DocumentDigest *string
	Since, Until   *time.Time
}

// ExecutionPage pages the executions that the viewer may read.
func ExecutionPage(ctx context.Context, v *account.Viewer, f ExecutionFilter, args page.Args) (*page.Of[*transcript.Execution], error) {
	if refusal := fault.Storable(fault.Path{"document_digest"}, optional.Value(f.DocumentDigest)); refusal != nil {
		return nil, refusal
	}
	period := database.All(database.If(f.Since, execution.CreatedAtGTE), database.If(f.Until, execution.CreatedAtLTE))
	feed := database.Feed{
		Table: execution.Table, Topics: transcript.ReaderTopics(v.Party), Unfiltered: f == ExecutionFilter{},
		Readable: func(join database.Join) database.Predicate {
			return transcript.ReadByJoining(join, v.Party, execution.FieldConversationID)
		},
		Filter: database.All(period, database.If(f.Status, execution.StatusEQ),
			database.If(f.Agent, func(id node.ID) database.Predicate { return execution.AgentID(id.Row(node.Owner)) }),
			database.If(f.DocumentDigest, func(digest string) database.Predicate {
				return database.All(account.TurnsReadableBy(v, execution.FieldAgentID), capture.WithText(execution.FieldCaptureID, digest))
			})),
	}
	executions := database.From[ent.Execution](period)
	switch {
	case f.Status != nil && f.Status.Open():
		feed.Filter = database.All(feed.Filter, execution.SettledAtIsNil())
		feed.Period = func() (database.IDRange, error) { return executions.Where(execution.SettledAtIsNil()).IDs(ctx, v.DB) }
	case f.Since != nil || f.Until != nil:
		feed.Period = func() (database.IDRange, error) { // the open ones first, since they may settle meanwhile
			open, openErr := executions.Where(execution.SettledAtIsNil()).IDs(ctx, v.DB)
			settled, err := executions.Where(execution.SettledAtNotNil()).IDs(ctx, v.DB)
			return open.With(settled), cmp.Or(openErr, err)
		}
	}
	return database.PageOfFeed(ctx, v.DB, feed, args, transcript.Executions)
}
