//go:build linux

package soak

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/pgtest"
)

func TestKillingTheServerLosesNoWrite(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		l := newLedger(t, dsn)
		for range scaled(4, 200) {
			server := serve(t, dsn)
			l.writeUntil(server, server.kill)
		}
		l.audit(serve(t, dsn))
		verify(t, dsn)
	})
}

func TestKillingPostgreSQLLosesNoWrite(t *testing.T) {
	cluster, err := pgtest.Start(pgtest.Options{Durable: true})
	if errors.Is(err, pgtest.ErrNotInstalled) {
		t.Skip("PostgreSQL was skipped:", err)
	}
	succeed(t, err)
	t.Cleanup(func() { succeed(t, cluster.Stop()) })
	if err := cluster.Restart(); errors.Is(err, pgtest.ErrExternal) {
		t.Skip(err)
	}
	dsn, _, err := cluster.CreateDatabase()
	succeed(t, err)

	l, server := newLedger(t, dsn), serve(t, dsn)
	for range scaled(1, 20) {
		l.writeUntil(server, func() {
			if err := cluster.Kill(); err != nil {
				server.kill() // or the writers would never stop
				t.Error(err)
			}
		})
		succeed(t, cluster.Restart())
	}
	l.audit(server)
	l.audit(serve(t, dsn)) // whose cache cannot stand in for a lost row
	verify(t, dsn)
}

// ledger keeps what a server has acknowledged to one team's writers.
type ledger struct {
	t     *testing.T
	team  team
	marks atomic.Int64

	mu sync.Mutex
	// declarations and characters give the mark that each sequence should have.
	declarations, characters map[int]string
	turns                    []*turn
}

func newLedger(t *testing.T, dsn string) *ledger {
	t.Helper()
	l := &ledger{t: t, team: populate(t, dsn, 1)[0], declarations: map[int]string{}, characters: map[int]string{}}
	server := serve(t, dsn)
	defer server.kill()
	succeed(t, l.noting(l.declarations, l.team.on(server).declare, rest)("first")) // turns need a model
	return l
}

// noting makes a writer that notes each acknowledged write in a book.
func (l *ledger) noting(book map[int]string, write func(api, string, *int) (int, error), through api) func(mark string) error {
	return func(mark string) error {
		sequence, err := write(through, mark, nil)
		if err != nil {
			return err
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		if earlier, taken := book[sequence]; taken {
			return fmt.Errorf("%s was acknowledged as change %d, which %s already was", mark, sequence, earlier)
		}
		book[sequence] = mark
		return nil
	}
}

func (l *ledger) runningTurns(tm team) func(mark string) error {
	conversation := sync.OnceValues(tm.openConversation)
	return func(mark string) error {
		id, err := conversation()
		if err != nil {
			return err
		}
		u, err := tm.startTurn(id, mark)
		if err != nil {
			return err
		}
		l.mu.Lock()
		l.turns = append(l.turns, &u)
		l.mu.Unlock()
		return tm.finishTurn(&u)
	}
}

// writeUntil has writers of every kind write without a pause, and crashes something under them at
// a random moment after each has succeeded once.
func (l *ledger) writeUntil(server *process, crash func()) {
	tm := l.team.on(server)
	var crashed atomic.Bool
	var warm, stopped sync.WaitGroup
	for _, write := range []func(string) error{
		l.noting(l.declarations, tm.declare, rest), l.noting(l.declarations, tm.declare, graphQL),
		l.noting(l.characters, tm.writeCharacter, api(l.marks.Load())%apiCount), l.runningTurns(tm), l.runningTurns(tm),
	} {
		next := func() error { return write(fmt.Sprint("write-", l.marks.Add(1))) }
		warm.Add(1)
		stopped.Go(func() {
			err := next()
			warm.Done()
			for err == nil {
				err = next()
			}
			if !errors.Is(err, errOutage) || !crashed.Load() {
				l.t.Error(err)
			}
		})
	}
	warm.Wait()
	time.Sleep(rand.N(50 * time.Millisecond))
	crashed.Store(true)
	crash()
	if stopped.Wait(); l.t.Failed() {
		l.t.FailNow()
	}
}

// audit checks that all that was acknowledged is there, and that all that is there is whole.
func (l *ledger) audit(server *process) {
	tm := l.team.on(server)
	unacknowledged := l.auditChanges(tm, tm.agent.ID, l.declarations, 3) + l.auditChanges(tm, tm.workspace.ID, l.characters, 1)
	for _, u := range l.turns {
		l.auditTurn(tm, u)
	}
	l.t.Logf("found %d declarations, %d prompt writes and %d turns, and %d changes whose answer the crash cut off",
		len(l.declarations), len(l.characters), len(l.turns), unacknowledged)
}

// auditChanges wants one mark in each of a change's parts, and returns how many changes the book lacks.
func (l *ledger) auditChanges(tm team, owner string, book map[int]string, parts int) (unacknowledged int) {
	kept := map[int]string{}
	for change := range changesOf(l.t, tm, owner) {
		marks := marksIn(change.Get("configurationRevision.configuration"), change.Get("written"))
		if len(marks) != parts || !agree(marks) {
			l.t.Fatalf("change %s is torn: its parts are from %q", change.Get("sequence"), marks)
		}
		kept[int(change.Get("sequence").Int())] = marks[0]
	}
	for sequence, mark := range book {
		if kept[sequence] != mark {
			l.t.Fatalf("change %d was acknowledged as %q, and is now %q", sequence, mark, kept[sequence])
		}
	}
	return len(kept) - len(book)
}

func (l *ledger) auditTurn(tm team, u *turn) {
	execution := must(tm.query(`query($id: ID!) { node(id: $id) { ... on Execution {
		answer turn { prompt } steps { text toolCalls { status } }
		capture { digest configuration { approvalRules { reason } } documents { content document { ... on PromptDocument { slot } } } }
	} } }`, vars{"id": u.execution}))(l.t).Get("node")
	steps := execution.Get("steps").Array()
	frozen := marksIn(execution.Get("capture.configuration"), execution.Get(`capture.documents.#(document.slot!="CHARACTER")#`))
	whole := execution.Get("turn.prompt").Str == u.mark && execution.Get("capture.digest").Str == u.digest &&
		len(frozen) > 1 && agree(frozen) && len(steps) >= u.steps && (!u.completed || execution.Get("answer").Str == u.mark)
	for _, step := range steps {
		whole = whole && step.Get("text").Str == u.mark && step.Get("toolCalls.0.status").Str == "SUCCEEDED"
	}
	if !whole {
		l.t.Fatalf("the turn %+v froze %q, and is now %.1000s", *u, frozen, execution)
	}
}

// marksIn lists the marks of a configuration, if there is one, and of document versions.
func marksIn(configuration, versions gjson.Result) (marks []string) {
	if configuration.IsObject() {
		marks = append(marks, configuration.Get("approvalRules.0.reason").Str)
	}
	for _, version := range versions.Array() {
		marks = append(marks, markOf(version.Get("content").Str))
	}
	return marks
}

func agree(marks []string) bool { return len(slices.Compact(slices.Clone(marks))) == 1 }

func changesOf(t *testing.T, tm team, owner string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for variables, more := (vars{"owner": owner}), true; more; {
			page := must(tm.query(`query($owner: ID!, $after: String) { node(id: $owner) { ... on Owner { changes(first: 100, after: $after) {
				nodes { sequence configurationRevision { configuration { approvalRules { reason } } } written { content } }
				pageInfo { hasNextPage endCursor }
			} } } }`, variables))(t).Get("node.changes")
			for _, change := range page.Get("nodes").Array() {
				if !yield(change) {
					return
				}
			}
			variables["after"], more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
		}
	}
}
