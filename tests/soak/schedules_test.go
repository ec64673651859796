//go:build linux

package soak

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var killSeed = flag.Uint64("kill-seed", 1, "the seed that picks when sweeping replicas are killed")

const (
	// Schedules share conversations, so that replicas contend for one lock and also work beside each other.
	scheduledConversations = 10
	schedulesInEach        = 10
	occurrences            = 10
	// timedInEach inputs of a conversation fall due with each occurrence.
	timedInEach = 3
	// period is so long that the time which the test takes brings nothing due.
	period = 24 * time.Hour
)

func TestEachOccurrenceFiresOnceThoughSweepingReplicasAreKilled(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.Postgres)
	tt := newTimetable(t, dsn)
	f := &fleet{t: t, dsn: dsn, clock: newSharedClock(t), random: rand.New(rand.NewPCG(*killSeed, 0))}
	for i := range f.replicas {
		f.replicas[i] = startSweeper(t, dsn, f.clock)
	}

	for n := 1; n <= occurrences; n++ {
		f.clock.setAhead(t, time.Duration(n)*period)
		f.sweepUnderFire()
		tt.wantFired(f.replicas[n%len(f.replicas)], n)
		tt.settleAll(f.replicas[:])
	}
	tt.wantRuns(f.replicas[0])
	tt.wantDeliveries(f.replicas[1])
	verify(t, dsn)

	t.Logf("-kill-seed %d: %d occurrences and %d timed inputs; %d of %d kills cut short a sweep that was writing", *killSeed,
		len(tt.schedules)*occurrences, scheduledConversations*timedInEach*occurrences, f.cuts, f.kills)
	if f.cuts == 0 {
		t.Error("no kill landed in a sweep, so nothing has been shown")
	}
}

// fleet is three replicas on one database and one clock.
type fleet struct {
	t           *testing.T
	dsn         string
	clock       sharedClock
	random      *rand.Rand
	replicas    [3]*process
	kills, cuts int
}

// sweepUnderFire has all replicas sweep at once, three times. It kills every one in the first, so that what they
// leave must be found by new processes; one in the second, so that the others take over its lock; and none in the last.
func (f *fleet) sweepUnderFire() {
	light := func() fuse {
		return fuse{write: 1 + f.random.IntN(100), delay: time.Duration(f.random.Int64N(int64(3 * time.Millisecond)))}
	}
	f.sweep([3]fuse{light(), light(), light()})
	var one [3]fuse
	one[f.random.IntN(len(one))] = light()
	f.sweep(one)
	f.sweep([3]fuse{})
}

// sweep has each replica sweep with its fuse, and starts again those that were killed.
func (f *fleet) sweep(fuses [3]fuse) {
	var killed, cut [3]bool
	var sweeping sync.WaitGroup
	for i, p := range f.replicas {
		sweeping.Go(func() {
			var err error
			if killed[i], cut[i], err = p.sweep(fuses[i]); err != nil {
				f.t.Error(err)
			}
		})
	}
	if sweeping.Wait(); f.t.Failed() {
		f.t.FailNow()
	}
	for i := range f.replicas {
		if killed[i] {
			f.kills++
			f.replicas[i] = startSweeper(f.t, f.dsn, f.clock)
		}
		if cut[i] {
			f.cuts++
		}
	}
}

// timetable is what one agent has scheduled, and what should come of it.
type timetable struct {
	t    *testing.T
	team team
	// first is the time of every schedule's first occurrence.
	first         time.Time
	conversations []string
	schedules     []plannedSchedule
	// timed has the texts of each conversation's timed inputs, in the order in which they fall due.
	timed map[string][]string
}

type plannedSchedule struct {
	id, conversation, prompt string
	report                   bool
}

const runPrompt, timedPrompt = "Run ", "Wake "

// newTimetable fills an empty database, and leaves no server running on it.
func newTimetable(t *testing.T, dsn string) *timetable {
	t.Helper()
	app := ambertest.Start(t, dsn)
	defer app.Stop()
	chat := scenario.NewChat(t, app)
	tt := &timetable{t: t, team: team{agent: chat.Wren}, first: time.Now().Add(period / 2).UTC().Truncate(time.Second), timed: map[string][]string{}}
	for range scheduledConversations {
		chat = chat.OpenAnother()
		tt.conversations = append(tt.conversations, chat.ID)
		for i := range timedInEach * occurrences {
			text, due := fmt.Sprint(timedPrompt, i), tt.timeOf(1+i/timedInEach).Add(time.Duration(i)*time.Second)
			chat.Submit(text, vars{"deliverAt": due})
			tt.timed[chat.ID] = append(tt.timed[chat.ID], text)
		}
		for range schedulesInEach {
			s := plannedSchedule{conversation: chat.ID, prompt: fmt.Sprint(runPrompt, len(tt.schedules)), report: len(tt.schedules)%4 == 0}
			s.id = chat.Do("createSchedule", "schedule { id }", vars{
				"conversation": chat.ID, "prompt": s.prompt, "report": s.report, "rule": vars{"everySeconds": int(period.Seconds()), "startsAt": tt.first},
			}).Get("schedule.id").Str
			tt.schedules = append(tt.schedules, s)
		}
	}
	return tt
}

// timeOf returns when an occurrence is due, counting from 1.
func (tt *timetable) timeOf(n int) time.Time { return tt.first.Add(time.Duration(n-1) * period) }

func (tt *timetable) read(p *process, typeName, id, selection string) gjson.Result {
	tt.t.Helper()
	return must(tt.team.on(p).query("query($id: ID!) { node(id: $id) { ... on "+typeName+" { "+selection+" } } }", vars{"id": id}))(tt.t).Get("node")
}

// wantFired checks the state after n occurrences, while the last runs are still open. A second firing would have
// found its run unfinished, so it shows as lastError and not as another run.
func (tt *timetable) wantFired(p *process, n int) {
	schedules := must(tt.team.on(p).query(`{ schedules(first: 100) { nodes { prompt status nextRunAt lastError runs { totalCount } } } }`, nil))(tt.t).Get("schedules.nodes").Array()
	if len(schedules) != len(tt.schedules) {
		tt.t.Fatalf("there are %d schedules, want %d", len(schedules), len(tt.schedules))
	}
	for _, s := range schedules {
		if s.Get("status").Str != "ACTIVE" || s.Get("runs.totalCount").Int() != int64(n) || !s.Get("nextRunAt").Time().Equal(tt.timeOf(n+1)) || s.Get("lastError").Type != gjson.Null {
			tt.t.Fatalf("after occurrence %d a schedule is %s, want as many runs, no error, and the next at %s", n, s, tt.timeOf(n+1))
		}
	}
	for _, id := range tt.conversations {
		waiting, want := texts(tt.read(p, "Conversation", id, "timedInputs { text }").Get("timedInputs.#.text")), tt.timed[id][n*timedInEach:]
		if !slices.Equal(waiting, want) {
			tt.t.Fatalf("after occurrence %d the timed inputs are %q, want %q", n, waiting, want)
		}
	}
}

// settleAll is the runtime. It ends every run, report and delivered input, so that no occurrence is skipped.
func (tt *timetable) settleAll(replicas []*process) {
	for {
		open := must(tt.team.on(replicas[0]).query(`{ executions(status: RUNNING, first: 100) { nodes { id turn { prompt } } } }`, nil))(tt.t).Get("executions.nodes").Array()
		if len(open) == 0 {
			return
		}
		var settling sync.WaitGroup
		for first, p := range replicas {
			settling.Go(func() {
				for i := first; i < len(open); i += len(replicas) {
					if err := settle(tt.team.on(p), open[i]); err != nil {
						tt.t.Error(err)
					}
				}
			})
		}
		if settling.Wait(); tt.t.Failed() {
			tt.t.FailNow()
		}
	}
}

// settle completes an execution, or cancels it if it is a run of every tenth schedule. Half of those report.
func settle(tm team, execution gjson.Result) (err error) {
	id, prompt := execution.Get("id").Str, execution.Get("turn.prompt").Str
	if strings.HasPrefix(prompt, runPrompt) && strings.HasSuffix(prompt, "0") {
		_, err = tm.query(`mutation($id: ID!) { cancelExecution(input: {id: $id}) { userErrors { code message } } }`, vars{"id": id})
	} else {
		_, err = tm.mutate("completeExecution", "", vars{"execution": id, "answer": "Done."})
	}
	return err
}

// wantRuns wants each run whole, and no conversation or execution that a dead replica left half made.
func (tt *timetable) wantRuns(p *process) {
	executions := scheduledConversations * timedInEach * occurrences
	for _, s := range tt.schedules {
		runs := tt.read(p, "Schedule", s.id, "runs(first: 25) { nodes { parent { id } queue { id } turns(first: 2) { nodes { prompt candidates { id } } } } }").Get("runs.nodes").Array()
		if len(runs) != occurrences {
			tt.t.Errorf("%q has %d runs, want %d", s.prompt, len(runs), occurrences)
		}
		for _, run := range runs {
			if run.Get("parent.id").Str != s.conversation || run.Get("queue.#").Int() != 0 ||
				!slices.Equal(texts(run.Get("turns.nodes.#.prompt")), []string{s.prompt}) || run.Get("turns.nodes.0.candidates.#").Int() != 1 {
				tt.t.Errorf("a run of %q is %s, want one turn with one execution", s.prompt, run)
			}
		}
		if executions += occurrences; s.report {
			executions += occurrences
		}
	}
	if got := must(tt.team.on(p).query(`{ executions { totalCount } }`, nil))(tt.t).Get("executions.totalCount").Int(); got != int64(executions) {
		tt.t.Errorf("there are %d executions, want %d", got, executions)
	}
}

// wantDeliveries wants a conversation's turns to be its timed inputs in order, one report of each run that has one, and no more.
func (tt *timetable) wantDeliveries(p *process) {
	for _, id := range tt.conversations {
		unreported := map[string]bool{}
		for _, s := range tt.schedules {
			if s.report && s.conversation == id {
				for _, run := range texts(tt.read(p, "Schedule", s.id, "runs { nodes { publicId } }").Get("runs.nodes.#.publicId")) {
					unreported[run] = true
				}
			}
		}
		conversation := tt.read(p, "Conversation", id, "queue { id } turns(first: 100) { nodes { position prompt } }")
		turns := conversation.Get("turns.nodes").Array()
		slices.SortFunc(turns, func(a, b gjson.Result) int { return int(a.Get("position").Int() - b.Get("position").Int()) })
		var others []string
		for _, turn := range turns {
			prompt, before := turn.Get("prompt").Str, len(unreported)
			if maps.DeleteFunc(unreported, func(run string, _ bool) bool { return strings.Contains(prompt, run) }); len(unreported) == before {
				others = append(others, prompt)
			}
		}
		if !slices.Equal(others, tt.timed[id]) || len(unreported) > 0 || conversation.Get("queue.#").Int() != 0 {
			tt.t.Errorf("%d runs never reported, the queue is %s, and the other turns are %q, want %q", len(unreported), conversation.Get("queue"), others, tt.timed[id])
		}
	}
}

func texts(list gjson.Result) (all []string) {
	for _, element := range list.Array() {
		all = append(all, element.Str)
	}
	return all
}
