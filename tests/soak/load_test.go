//go:build linux

package soak

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const changeFields = `{ sequence owner { id } written { bytesize } }`

func TestSubscribersMissNothingUnderMixedLoad(t *testing.T) {
	teams, subscribers := scaled(2, 20), scaled(10, 50)
	rounds, pace := scaled(4, 60), scaled(0, 10*time.Second)
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		members := populate(t, dsn, teams)
		const smallCache = "--cache-mb=4" // full within the first quarter, so that what grows later is a leak
		servers := []*process{serve(t, dsn, smallCache)}
		if dsn[0] != '/' { // only PostgreSQL has replicas
			servers = append(servers, serve(t, dsn, smallCache))
		}
		audiences := make([]*audience, teams)
		together(t, teams, func(i int) { audiences[i] = subscribe(t, members[i], servers, subscribers) })

		began, resident := time.Now(), make([][]int, len(servers))
		for round := range rounds {
			together(t, teams, func(i int) {
				time.Sleep(time.Until(began.Add(time.Duration(round*teams+i) * pace / time.Duration(teams))))
				audiences[i].runRound(round, members[i].on(servers[round%len(servers)]))
			})
			for i, server := range servers {
				resident[i] = append(resident[i], server.mebibytes(t, "VmRSS"))
			}
		}
		events := 0
		for _, a := range audiences {
			events += a.events
		}
		t.Logf("%d subscribers took %d events in %s", teams*subscribers, events, time.Since(began).Round(time.Second))
		for _, samples := range resident {
			early, late := median(samples[rounds/4:rounds/2]), median(samples[rounds*3/4:])
			t.Logf("resident MiB: %d in the second quarter, %d in the last; by round %v", early, late, samples)
			if *long && late > early*5/4 {
				t.Error("memory is not level")
			}
		}
		verify(t, dsn)
	})
}

// together runs count calls at once, and ends the test if any has failed it.
func together(t *testing.T, count int, do func(i int)) {
	t.Helper()
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() { do(i) })
	}
	if calls.Wait(); t.Failed() {
		t.FailNow()
	}
}

func median[T int | time.Duration](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// audience is the subscribers of one team.
type audience struct {
	t            *testing.T
	conversation string
	subscribers  []*subscriber
	events       int
}

type subscriber struct {
	*ambertest.Subscription

	// seen is the last sequence taken of each owner that it follows; nil if it follows executions.
	seen map[string]int
}

// subscribe subscribes, and returns once every subscriber has caught up.
func subscribe(t *testing.T, tm team, servers []*process, size int) *audience {
	t.Helper()
	tm = tm.on(servers[0])
	sequence := must(tm.declare(rest, "first", nil))(t)
	a := &audience{t: t, conversation: must(tm.openConversation())(t), subscribers: make([]*subscriber, size)}
	open := must(tm.startTurn(a.conversation, "first"))(t)

	// Only an event shows that a server is watching, so changes keep coming until each has had one.
	var watching atomic.Bool
	var writing sync.WaitGroup
	writing.Go(func() {
		for ; !watching.Load(); time.Sleep(scaled(50*time.Millisecond, time.Second)) {
			sequence = must(tm.declare(rest, "first", nil))(t)
		}
	})
	stopWriting := func() { watching.Store(true); writing.Wait() }
	defer stopWriting()
	together(t, size, func(i int) {
		client, transport := servers[i/2%len(servers)].dial(t, tm.human), ambertest.Transports[i%2]
		s := &subscriber{}
		switch i % 10 {
		case 0, 1:
			s.Subscription = client.Subscribe(transport, `subscription { changed `+changeFields+` }`)
			s.seen = map[string]int{tm.agent.ID: int(s.Next().Get("changed.sequence").Int()), tm.workspace.ID: 0}
		case 2, 3, 4, 5:
			s.Subscription = client.Subscribe(transport, `subscription { executionChanged { id status } }`)
		default:
			s.Subscription = client.Subscribe(transport, `subscription($owner: ID) { changed(owner: $owner, afterSequence: 0) `+changeFields+` }`, vars{"owner": tm.agent.ID})
			s.seen = map[string]int{tm.agent.ID: 0}
		}
		a.subscribers[i] = s
	})
	stopWriting()
	succeed(t, tm.finishTurn(&open))
	a.expect(map[string]int{tm.agent.ID: sequence}, open.execution)
	return a
}

// runRound makes a round of writes and reads, and waits for the subscribers to hear of it.
func (a *audience) runRound(round int, tm team) {
	t, through, mark := a.t, api(round/2)%apiCount, fmt.Sprint("round-", round)
	heads := map[string]int{
		tm.agent.ID:     must(tm.declare(through, mark, nil))(t),
		tm.workspace.ID: must(tm.writeCharacter(through, mark, nil))(t),
	}
	if round%10 == 9 {
		a.conversation = must(tm.openConversation())(t)
	}
	u := must(tm.startTurn(a.conversation, mark))(t)
	must(tm.query(`query($id: ID!) { node(id: $id) { ... on Execution { request } } }`, vars{"id": u.execution}))(t)
	succeed(t, tm.finishTurn(&u))
	must(tm.send("GET", "/agent_api/v1/profile", nil, nil))(t)
	must(tm.query(`{ viewer { promptDocuments { versions(first: 5) { nodes { content author { handle } diff { unified } } } } } }`, nil))(t)
	a.expect(heads, u.execution)
}

// expect takes from each subscriber every change up to the heads, once and in order, or news of
// the execution alone until it has completed.
func (a *audience) expect(heads map[string]int, execution string) {
	for _, s := range a.subscribers {
		for completed := s.seen != nil; !completed; a.events++ {
			event := s.Next().Get("executionChanged")
			if event.Get("id").Str != execution {
				a.t.Fatalf("want news of %s, got %s", execution, event)
			}
			completed = event.Get("status").Str == "COMPLETED"
		}
		behind := func(owner string) bool { return s.seen[owner] < heads[owner] }
		for ; slices.ContainsFunc(slices.Collect(maps.Keys(s.seen)), behind); a.events++ {
			event := s.Next().Get("changed")
			owner, sequence := event.Get("owner.id").Str, int(event.Get("sequence").Int())
			if last, followed := s.seen[owner]; !followed || sequence != last+1 {
				a.t.Fatalf("after %v came %s", s.seen, event)
			}
			s.seen[owner] = sequence
		}
	}
}
