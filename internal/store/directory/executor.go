package directory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/predicate"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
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
	HolderID int64
	// HumanID is the holder, or its steward.
	HumanID      int64
	Announcement *content.Value[tool.Announcement]
	// LastSeenAt is when it last announced or asked for calls, up to seenEvery early.
	LastSeenAt *time.Time
	// Presence is as of the moment it was read.
	Presence Presence
}

// NodeID returns the executor's id in the API.
func (e *Executor) NodeID() node.ID { return node.Executor.Row(e.ID) }

// Holder is whom a token stands for: a profile, or one of the executors that the profile holds.
type Holder struct{ ProfileID, ExecutorID int64 }

// Holder returns whom the executor's tokens stand for.
func (e *Executor) Holder() Holder { return Holder{e.HolderID, e.ID} }

// Tools returns the tools that it announced, as it sent them.
func (e *Executor) Tools() []exact.JSON { return e.Announcement.Value.Tools }

// Documents returns the documents that it announced, as it sent them.
func (e *Executor) Documents() []exact.JSON { return e.Announcement.Value.Documents }

// Environment returns what it announced of its surroundings; an empty object if nothing.
func (e *Executor) Environment() exact.JSON {
	if environment := e.Announcement.Value.Environment; environment != nil {
		return environment
	}
	return exact.JSON("{}")
}

// accountPool is the inbox of the account-wide providers. Any other pool is known by its Human.
const accountPool = 0

// Inbox returns where the executor's calls wait: in its pool if it is a provider, else with it alone.
func (e *Executor) Inbox() (lifecycle.Authority, int64) {
	switch {
	case e.Kind != access.ToolProvider:
		return lifecycle.Authority(e.Kind), e.ID
	case e.Mode == access.AccountWide:
		return lifecycle.ByProvider, accountPool
	}
	return lifecycle.ByProvider, e.HumanID
}

// Arrivals is the topic of an inbox.
func Arrivals(authority lifecycle.Authority, inbox int64) database.Topic {
	return database.TopicOf(string(authority), inbox)
}

var (
	announcements = content.NewKind(content.Decode[tool.Announcement])
	silence       = content.Encode(tool.Announcement{})
)

// Reachable keeps the executors of a Human and their agents, and the account-wide ones.
func Reachable(humanID int64) predicate.Executor {
	return executor.Or(executor.HumanID(humanID), executor.AccessModeEQ(access.AccountWide))
}

// Serving keeps those that an agent can reach, which another agent's application is not.
func Serving(agent *Owner) predicate.Executor {
	return executor.And(Reachable(agent.HumanID()),
		executor.Or(executor.KindNEQ(access.Application), executor.HolderID(agent.ApplicationHolder())))
}

// ReadExecutors reads the present executors that pass where, oldest first.
func ReadExecutors(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*Executor, error) {
	return readExecutors(ctx, r, executor.RemovedAtIsNil(), database.All(where...))
}

// ExecutorsRemovedWith reads the executors that went when a profile was removed.
func ExecutorsRemovedWith(ctx context.Context, r database.Reader, profile *Owner) ([]*Executor, error) {
	return readExecutors(ctx, r, executor.RemovedAt(*profile.RemovedAt), executor.Or(executor.HolderID(profile.ID), executor.HumanID(profile.ID)))
}

func readExecutors(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*Executor, error) {
	rows, err := database.From[ent.Executor](database.Ascending(executor.FieldID)).Where(where...).All(ctx, r)
	if err != nil {
		return nil, err
	}
	announced, err := announcements.Load(ctx, r, collect.Map(rows, func(row *ent.Executor) int64 { return row.AnnouncementID }))
	return collect.Map(rows, func(row *ent.Executor) *Executor {
		return &Executor{
			ID: row.ID, PublicID: row.PublicID.String(), Kind: row.Kind, DisplayName: row.DisplayName, Mode: row.AccessMode,
			HolderID: row.HolderID, HumanID: row.HumanID, Announcement: cmp.Or(announced[row.AnnouncementID], silence),
			LastSeenAt: row.LastSeenAt, Presence: presenceOf(row, r.Now()),
		}
	}), err
}

// Executors are the executors that can serve one agent, oldest first.
type Executors []*Executor

// ExecutorsOf reads the agent's application, and the runners and providers that it can reach.
func ExecutorsOf(ctx context.Context, r database.Reader, agent *Owner) (Executors, error) {
	return ReadExecutors(ctx, r, Serving(agent))
}

// Find returns the first executor of a kind that passes match; nil if none does.
func (s Executors) Find(kind access.ExecutorKind, match func(*Executor) bool) *Executor {
	if i := slices.IndexFunc(s, func(e *Executor) bool { return e.Kind == kind && match(e) }); i >= 0 {
		return s[i]
	}
	return nil
}

// Runner returns the runner with a public id; nil if there is none.
func (s Executors) Runner(publicID string) *Executor {
	return s.Find(access.Runner, func(e *Executor) bool { return strings.EqualFold(e.PublicID, publicID) })
}
