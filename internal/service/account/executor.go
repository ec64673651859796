package account

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/predicate"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Executor runs tool calls: an agent's own application, a runner or a tool provider.
type Executor struct {
	ID          int64
	PublicID    string
	Kind        access.ExecutorKind
	DisplayName string
	Mode        access.Mode
	// HolderID is the agent whose application it is, or else the Human who manages it.
	HolderID, CircleID int64
	Announcement       *content.Value[tool.Announcement]
}

// NodeID returns the executor's id in the API.
func (e *Executor) NodeID() node.ID { return node.Executor.Row(e.ID) }

// Holder returns whom the executor's tokens stand for.
func (e *Executor) Holder() Holder { return Holder{e.HolderID, e.ID} }

// Tools returns the tools that it announced, as it sent them.
func (e *Executor) Tools() []exact.JSON { return e.Announcement.Value.Tools }

// Environment returns what it announced of its surroundings; an empty object if nothing.
func (e *Executor) Environment() exact.JSON {
	if environment := e.Announcement.Value.Environment; environment != nil {
		return environment
	}
	return exact.JSON("{}")
}

var (
	announcements = content.NewKind(content.Decode[tool.Announcement])
	silence       = content.Encode(tool.Announcement{})
)

// reachable keeps the executors of a circle, and the account-wide ones.
func reachable(circle int64) predicate.Executor {
	return executor.Or(executor.CircleID(circle), executor.AccessModeEQ(access.AccountWide))
}

// serving keeps those that an agent can reach, which another agent's application is not.
func serving(agent *Owner) predicate.Executor {
	return executor.And(reachable(agent.HumanID()),
		executor.Or(executor.KindNEQ(access.Application), executor.HolderID(agent.ApplicationHolder())))
}

func visibleExecutors(v *Viewer) predicate.Executor {
	switch {
	case v.ExecutorID != 0:
		return executor.ID(v.ExecutorID)
	case v.Kind == access.Agent:
		return serving(v.Profile)
	}
	return reachable(v.HumanID())
}

// executors reads the present executors that pass where, oldest first.
func executors(ctx context.Context, r *database.Reader, where ...predicate.Executor) ([]*Executor, error) {
	rows, err := r.Executor.Query().Where(executor.RemovedAtIsNil()).Where(where...).Order(ent.Asc(executor.FieldID)).All(ctx)
	if err != nil {
		return nil, err
	}
	announced, err := announcements.Load(ctx, r, collect.Map(rows, func(row *ent.Executor) int64 { return row.AnnouncementID }))
	return collect.Map(rows, func(row *ent.Executor) *Executor {
		return &Executor{
			ID: row.ID, PublicID: row.PublicID.String(), Kind: row.Kind, DisplayName: row.DisplayName, Mode: row.AccessMode,
			HolderID: row.HolderID, CircleID: row.CircleID, Announcement: cmp.Or(announced[row.AnnouncementID], silence),
		}
	}), err
}

func findExecutor(ctx context.Context, r *database.Reader, v *Viewer, id node.ID, field ...string) (*Executor, error) {
	found, err := executors(ctx, r, executor.ID(id.Row(node.Executor)), visibleExecutors(v))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, NotFound("executor", field...)
	}
	return found[0], nil
}

// OwnExecutor returns the executor whose token the viewer presented.
func OwnExecutor(ctx context.Context, r *database.Reader, v *Viewer) (*Executor, error) {
	e, err := findExecutor(ctx, r, v, node.Executor.Row(v.ExecutorID))
	if fault.Is(err, fault.NotFound) {
		return nil, ErrUnauthorized
	}
	return e, err
}

// Executors lists the executors that the viewer can reach, oldest first.
func (s *Service) Executors(ctx context.Context, v *Viewer) ([]*Executor, error) {
	return executors(ctx, &s.db.Reader, visibleExecutors(v))
}

// ExecutorsByID loads those of the executors that the viewer can reach.
func (s *Service) ExecutorsByID(ctx context.Context, v *Viewer, ids []int64) (map[int64]*Executor, error) {
	found, err := executors(ctx, &s.db.Reader, database.In(executor.FieldID, ids), visibleExecutors(v))
	return collect.By(found, func(e *Executor) int64 { return e.ID }), err
}

// Applications loads the applications of agents, by agent, as far as the viewer can reach them.
func (s *Service) Applications(ctx context.Context, v *Viewer, agents []int64) (map[int64]*Executor, error) {
	found, err := executors(ctx, &s.db.Reader,
		database.In(executor.FieldHolderID, agents), executor.KindEQ(access.Application), visibleExecutors(v))
	return collect.By(found, func(e *Executor) int64 { return e.HolderID }), err
}

// ApplicationHolder returns the agent whose application serves o: its declarer, if it has one.
func (o *Owner) ApplicationHolder() int64 { return cmp.Or(o.CreatorID, o.ID) }

// Staff are the executors that can serve one agent, oldest first.
type Staff []*Executor

// StaffOf reads the agent's application, and the runners and providers that it can reach.
func StaffOf(ctx context.Context, r *database.Reader, agent *Owner) (Staff, error) {
	return executors(ctx, r, serving(agent))
}

// Find returns the first executor of a kind that passes match; nil if none does.
func (s Staff) Find(kind access.ExecutorKind, match func(*Executor) bool) *Executor {
	if i := slices.IndexFunc(s, func(e *Executor) bool { return e.Kind == kind && match(e) }); i >= 0 {
		return s[i]
	}
	return nil
}

// Runner returns the runner with a public id; nil if there is none.
func (s Staff) Runner(publicID string) *Executor {
	return s.Find(access.Runner, func(e *Executor) bool { return strings.EqualFold(e.PublicID, publicID) })
}
