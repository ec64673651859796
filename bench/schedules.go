package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
)

const (
	fewSchedules, manySchedules = 100, 100_000
	// timedInOne is as many timed inputs as a conversation holds.
	timedInOne   = 32
	schedulePage = 25
)

// A calendar is a server on which a busy agent has so many schedules, and as many timed inputs, none of them due.
// A quiet agent has a page of paused ones. They are the oldest, so a filter for them has the furthest to look.
type calendar struct {
	*server

	c           *client
	busy, quiet member
	// busyChat and quietChat are the first conversation of each.
	busyChat, quietChat string
}

// idleSchedules shows what schedules cost while they wait, and how late one fires among a great many.
func idleSchedules(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	progress("schedules on %s", e)
	err = r.onCalendar(ctx, e, fewSchedules, func(few *calendar) {
		few.c.fail(r.onCalendar(ctx, e, manySchedules, func(many *calendar) {
			took, err := medianSweeps(ctx, few.dsn, many.dsn)
			if err != nil {
				many.c.fail(err)
				return
			}
			verdicts = append(verdicts, atMost("a sweep beside 100,000 schedules and timed inputs", took[1]/took[0], 1.3, "x").
				noting(fmt.Sprintf("one beside 100 (%s ms, against %s)", figure(took[1]), figure(took[0]))))
			verdicts = append(verdicts, listings(few, many)...)
			late := many.lateness()
			verdicts = append(verdicts, under("the latest firing among 100,000 schedules", slices.Max(late).Seconds(), 2, " s").
				noting(fmt.Sprintf("(of %d; the median %s s)", len(late), figure(median(late).Seconds()))))
		}))
	})
	return verdicts, err
}

// onCalendar is onNew for a calendar. Each size has a database of its own, so that two can be measured in turn.
func (r *rig) onCalendar(ctx context.Context, e engine, size int, work func(*calendar)) error {
	d := &dataset{source: &source{store: store{e, fmt.Sprint("schedules_", size)}}}
	if err := r.create(ctx, d.store, nil); err != nil {
		return err
	}
	err := r.visit(ctx, d, func(s *server, c *client) {
		s.furnish(ctx, c)
		k := &calendar{server: s, c: c, busy: s.addAgent(c, agentHandle(0)), quiet: s.addAgent(c, agentHandle(1))}
		if k.fill(); size > fewSchedules && c.err == nil {
			c.fail(k.copyBusy(ctx, size/fewSchedules-1))
		}
		if e == postgres {
			c.fail(settle(ctx, s.dsn))
		}
		for _, count := range []string{"schedules WHERE next_run_at IS NOT NULL", "inputs WHERE deadline IS NOT NULL"} {
			var waiting int
			c.fail(s.queryValue(ctx, "SELECT count(*) FROM "+count, &waiting))
			c.expect(waiting == size, fmt.Sprint(size, " ", count))
		}
		if c.err == nil {
			work(k)
		}
	})
	return errors.Join(err, r.drop(context.WithoutCancel(ctx), d.store))
}

// fill makes the small calendar through the API.
func (k *calendar) fill() {
	for _, agent := range []member{k.busy, k.quiet} {
		k.c.mutate(agent.Token, "declareConfiguration", object{"configuration": object{"defaultModel": model}}, "")
	}
	k.quietChat = k.c.openChat(k.quiet.Token, k.Workspace, 0).id
	pause := gql(`mutation($id: ID!) { pauseSchedule(input: {id: $id}) { userErrors { message } } }`)
	for range schedulePage {
		k.c.graphql(k.quiet.Token, pause, `"id":`, quote(k.schedule(k.quiet, k.quietChat, object{"cron": "@daily"})))
	}
	var chat string
	for i := range fewSchedules {
		if i%timedInOne == 0 {
			chat = k.c.openChat(k.busy.Token, k.Workspace, 0).id
			k.busyChat = cmp.Or(k.busyChat, chat)
		}
		due := time.Now().Add(time.Duration(24+i) * time.Hour).UTC().Format(time.RFC3339)
		k.schedule(k.busy, chat, object{"everySeconds": 86_400, "startsAt": due})
		k.c.mutate(k.busy.Token, "submitInput", object{"conversation": chat, "text": prose(0, i, inputBytes), "deliverAt": due}, "")
	}
}

func (k *calendar) schedule(agent member, chat string, rule object) (id string) {
	input := object{"conversation": chat, "prompt": prose(0, 0, inputBytes), "rule": rule}
	return k.c.mutate(agent.Token, "createSchedule", input, "schedule { id }").Get("schedule.id").Str
}

// copyBusy copies the rows of every conversation but the first, which is the quiet agent's, so many times.
func (k *calendar) copyBusy(ctx context.Context, copies int) error {
	const chats = (fewSchedules + timedInOne - 1) / timedInOne
	chat := fmt.Sprint(" + n * ", chats)
	changed := map[string]string{
		"id": fmt.Sprint("id + n * ", fewSchedules), "conversations.id": "id" + chat, "conversation_id": "conversation_id" + chat,
		"public_id": k.engine.numberedUUID("id" + chat),
	}
	const busy = " WHERE conversation_id > 1"
	return k.copyRows(ctx, copies, changed, "conversations WHERE id > 1", "seats"+busy, "inputs"+busy, "schedules"+busy)
}

// medianSweeps sweeps each database in turn, and returns the median for each in milliseconds. No API tells how long
// a server's sweep takes, so this does in its own process what a server does every second.
func medianSweeps(ctx context.Context, dsns ...string) (medians []float64, err error) {
	dbs := make([]*database.DB, len(dsns))
	for i, dsn := range dsns {
		if dbs[i], err = database.Open(ctx, database.Options{DSN: dsn, Clock: time.Now}); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, dbs[i].Close()) }()
	}
	took := make([][]time.Duration, len(dbs))
	for range 501 {
		for i, db := range dbs {
			began := time.Now()
			session, err := db.Session(ctx)
			if err != nil {
				return nil, err
			}
			if err := turns.Sweep(ctx, session); err != nil {
				return nil, err
			}
			took[i] = append(took[i], time.Since(began))
		}
	}
	for _, each := range took {
		medians = append(medians, milliseconds(median(each)))
	}
	return medians, nil
}

// A listing is one way to ask for a full page of schedules.
type listing struct{ name, token, filter string }

func (k *calendar) listings() []listing {
	return []listing{
		{"for an admin", k.Admin, ""},
		{"for the agent that has most", k.busy.Token, ""},
		{"for an agent that has few", k.quiet.Token, ""},
		{"by the agent that has most", k.Admin, "agent: " + quote(k.busy.ID)},
		{"by an agent that has few", k.Admin, "agent: " + quote(k.quiet.ID)},
		{"by conversation", k.Admin, "conversation: " + quote(k.busyChat)},
		{"by a common status", k.Admin, "status: ACTIVE"},
		{"by a rare status", k.Admin, "status: PAUSED"},
	}
}

func (k *calendar) list(l listing) time.Duration {
	page := k.c.graphql(l.token, gql(fmt.Sprintf(`{ schedules(first: %d %s) { nodes { id name status nextRunAt } } }`, schedulePage, l.filter)))
	k.c.expect(page.Get("nodes.#").Int() == schedulePage, "a full page "+l.name)
	return k.c.took
}

// listings times each listing at both sizes in turn.
func listings(few, many *calendar) (verdicts []verdict) {
	for i, l := range many.listings() {
		var small, large []time.Duration
		for range 51 {
			small, large = append(small, few.list(few.listings()[i])), append(large, many.list(l))
		}
		verdicts = append(verdicts, reported("25 of 100,000 schedules "+l.name, milliseconds(median(large)), " ms").
			noting(fmt.Sprintf("(of 100, %s ms)", figure(milliseconds(median(small))))))
	}
	return verdicts
}

// lateness returns how long after its time each of some schedules was seen to have its run. Their times are spread
// over more than two of the server's sweeps, so that one falls due just after a sweep has passed.
func (k *calendar) lateness() (late []time.Duration) {
	const (
		count, apart = 40, 55 * time.Millisecond
		patience     = 10 * time.Second
	)
	chat, first := k.c.openChat(k.busy.Token, k.Workspace, 0).id, time.Now().Add(2*time.Second)
	due := func(i int) time.Time { return first.Add(time.Duration(i) * apart) }
	var ids []string
	for i := range count {
		ids = append(ids, k.schedule(k.busy, chat, object{"at": due(i).UTC().Format(time.RFC3339Nano)}))
	}
	runs := gql(`query($id: ID!) { node(id: $id) { ... on Schedule { runs { nodes { activeExecution { id } } } } } }`)
	for i, id := range ids {
		time.Sleep(time.Until(due(i)))
		for k.c.err == nil && !k.c.graphql(k.busy.Token, runs, `"id":`, quote(id)).Get("runs.nodes.0.activeExecution.id").Exists() {
			k.c.expect(time.Since(due(i)) < patience, "a run")
			time.Sleep(5 * time.Millisecond)
		}
		late = append(late, time.Since(due(i)))
	}
	return late
}
