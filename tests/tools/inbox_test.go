package tests

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestAnInboxHandsOutItsOldestCallsFirst(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		r.step(turn, `bash 1`, `bash 2`, `bash 3`)
		wantText(t, r.claim(r.hands, ambertest.Vars{"limit": 2}).Get("#.arguments"), "[1,2]")
		last := r.claim(r.hands).Get("0")
		wantText(t, last.Get("[arguments,status,origin]"), `[3,"CLAIMED","MODEL"]`)
		for _, bad := range []ambertest.Vars{{"limit": 0}, {"limit": 101}, {"waitSeconds": -1}, {"waitSeconds": 61}} {
			r.by(r.hands).try("claimToolCalls", "", bad).Refused("validation_failed")
		}

		finish := func(outcome ambertest.Vars) *ambertest.Response {
			return r.by(r.hands).try("finishToolCall", "", ambertest.Vars{"toolCall": last.Get("id").Str}, outcome)
		}
		finish(ambertest.Vars{"result": 1, "failure": "Both."}).Refused("validation_failed")
		finish(ambertest.Vars{"failure": ""}).Refused("validation_failed")
		wantAccepted(t, finish(ambertest.Vars{"failure": "disk_full: no room"}))
		wantOutcome(t, r.reread(last), "FAILED disk_full")
		r.wantState(turn, "WAITING")
	})
}

func TestALongPollGetsTheNextCall(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		looking := make(chan struct{})
		looked := sync.OnceFunc(func() { close(looking) })
		r.app.OnStatement(func(statement string) {
			if strings.Contains(statement, "tool_calls") {
				looked()
			}
		})
		claimed := make(chan gjson.Result, 1)
		go func() {
			defer close(claimed)
			claimed <- r.claim(r.hands, ambertest.Vars{"waitSeconds": 60})
		}()
		<-looking
		r.call(turn, `bash 1`)
		wantText(t, (<-claimed).Get("#.arguments"), "[1]")
		wantText(t, r.claim(r.hands, ambertest.Vars{"waitSeconds": 1}), "[]")
	})
}

func TestACallTimesOutInsteadOfRunningTwice(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		announceBody(r.hands, `{"tools":[{"name":"bash","timeout_ms":120000},{"name":"check"}]}`)
		r.declare(`"approval_mode":"bypass","tool_definitions":[` + bashTool + `,{"type":"function","name":"check"}]`)
		turn := r.start("Go.")
		calls := r.step(turn, `bash {}`, `check {}`).Array()
		r.claim(r.hands, ambertest.Vars{"limit": 1})

		r.app.Advance(2 * time.Minute)
		r.tryFinish(r.hands, calls[0], `"late"`).Refused("tool_call_not_open")
		wantOutcome(t, r.reread(calls[0]), "TIMED_OUT timed_out")
		wantOutcome(t, r.reread(calls[1]), "QUEUED")
		r.app.Advance(3 * time.Minute)
		wantText(t, r.claim(r.hands), "[]")
		wantMention(t, r.nextBody(turn).Get("messages.3.content").Str, "timed_out")

		r.app.Advance(time.Hour)
		r.wantState(turn, "FAILED execution_abandoned")
	})
}

func TestSettlingCancelsTheOpenCalls(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		calls := r.step(turn, `bash 1`, `bash 2`).Array()
		r.claim(r.hands, ambertest.Vars{"limit": 1})
		r.submit("Next.")
		r.cancel(turn)
		wantText(t, r.claim(r.hands), "[]")
		r.tryFinish(r.hands, calls[0], `"late"`).Refused("tool_call_not_open")
		wantOutcome(t, r.reread(calls[1]), "CANCELED canceled")
		r.wantState(r.active(), "RUNNING")
	})
}

func TestRemovingAnExecutorReleasesItsCalls(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		one, two := r.app.Executor(r.ada, "TOOL_PROVIDER"), r.app.Executor(r.ada, "TOOL_PROVIDER")
		announceNames(one, "bash")
		announceNames(two, "bash")
		turn := r.start("Go.")
		calls := r.step(turn, `bash 1`, `bash 2`, `bash 3`).Array()
		r.claim(r.hands, ambertest.Vars{"limit": 1})

		r.do("removeExecutor", "", ambertest.Vars{"id": r.hands.ID})
		wantOutcome(t, r.reread(calls[0]), "FAILED executor_removed")
		wantText(t, r.reread(calls[1]).Get("[status,authority]"), `["QUEUED","TOOL_PROVIDER"]`)

		r.do("removeExecutor", "", ambertest.Vars{"id": one.ID})
		wantAccepted(t, r.tryFinish(two, r.claim(two, ambertest.Vars{"limit": 1}).Get("0"), `"ok"`))

		r.do("removeExecutor", "", ambertest.Vars{"id": two.ID})
		wantOutcome(t, r.reread(calls[2]), "FAILED tool_not_served")
		r.wantState(turn, "RUNNING")
	})
}

func TestPendingCallsApprovalsAndDeadlinesSurviveARestart(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(`"approval_mode":"ask","approval_rules":[{"tool":"bash","path":"safe","verdict":"allow"}],"tool_definitions":[` + bashTool + `]`)
		turn := r.start("Go.")
		calls := r.step(turn, `bash {"safe":1}`, `bash {"safe":2}`, `bash {"safe":3}`, `bash {}`).Array()
		r.claim(r.hands, ambertest.Vars{"limit": 2})

		r.app.Restart()
		wantAccepted(t, r.tryFinish(r.hands, calls[0], `"ok"`))
		wantText(t, r.serve(r.hands, `"ok"`).Get("arguments"), `{"safe":3}`)
		r.app.Advance(5 * time.Minute)
		wantAccepted(t, r.tryDecide(r.ada, calls[3], true))
		r.serve(r.hands, `"ok"`)
		wantText(t, r.execution(turn, "status steps { toolCalls { status } }").Get("[status,steps.0.toolCalls.#.status]"),
			`["RUNNING",["SUCCEEDED","TIMED_OUT","SUCCEEDED","SUCCEEDED"]]`)
	})
}

func TestEightWorkersOnTwoReplicasGetEachCallOnce(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		const conversations, callsEach = 6, 8
		announceNames(r.hands, "check")
		replicas := []*ambertest.App{r.app, r.app.Replica()}
		workers := make([]*ambertest.Client, 8)
		for i := range workers {
			workers[i] = r.app.Executor(r.ada, "TOOL_PROVIDER").On(replicas[i%2])
			announceNames(workers[i], "bash")
		}
		turns := make([]string, conversations)
		for i := range turns {
			calls := make([]string, callsEach)
			for j := range calls {
				calls[j] = fmt.Sprint("bash ", i*callsEach+j)
			}
			turns[i] = r.open().start("Go.")
			r.step(turns[i], calls...)
		}

		var handedOut [conversations * callsEach]atomic.Int32
		var wg sync.WaitGroup
		for i, worker := range workers {
			wg.Go(func() {
				for {
					calls := r.claim(worker, ambertest.Vars{"limit": 1 + i%3}).Array()
					if len(calls) == 0 {
						return
					}
					for _, call := range calls {
						handedOut[call.Get("arguments").Int()].Add(1)
						wantAccepted(t, r.tryFinish(worker, call, `"ok"`))
					}
				}
			})
		}
		wg.Wait()
		for i := range handedOut {
			if n := handedOut[i].Load(); n != 1 {
				t.Errorf("call %d was handed out %d times", i, n)
			}
		}
		for _, turn := range turns {
			r.wantState(turn, "RUNNING")
		}
	})
}
