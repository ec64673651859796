package leases_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// report has the caller make a report, and returns the lease that it took; "" if it took none.
func report(chat scenario.Chat, mutation string, input vars, fields ...vars) string {
	chat.T.Helper()
	return chat.Do(mutation, "execution { lease }", input, fields...).Get("execution.lease").Str
}

func TestAStepEndsALeaseUnlessItClaims(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		first := wantClaim(chat, turn)
		chat.RecordCall(turn, `bash {}`)
		tryRenew(chat, turn, first).Refused("lease_lost")
		chat.Serve(chat.Application, `"ok"`)
		wantClaim(chat, turn)

		chat.RecordCall(turn, `unknown {}`) // which leaves it running
		wantClaim(chat, turn)

		step := scenario.StepInput(turn, 3, `bash {}`)
		stepped := chat.Do("recordStep", "execution { status lease } step { toolCalls { id } }", step, claiming)
		expect.Text(t, stepped.Get("execution.status"), "WAITING")
		if again := report(chat, "recordStep", step, claiming); again != "" {
			t.Errorf("a repeat was given the lease %s", again)
		}
		expect.Accepted(t, tryRenew(chat, turn, stepped.Get("execution.lease").Str))
		expect.Accepted(t, chat.TryFinish(chat.Ada, stepped.Get("step.toolCalls.0"), `"ok"`))
		wantClaim(chat)
		chat.App.Advance(2 * time.Minute)
		wantClaim(chat, turn)
	})
}

func TestALateReportCountsAndEndsTheLeaseThatTookOver(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := submit(chat, claiming).Get("id").Str
		chat.App.Advance(2 * time.Minute)
		second := wantClaim(chat, turn)
		third := report(chat, "recordStep", scenario.StepInput(turn, 1, `unknown {"by":1}`), claiming)
		tryRenew(chat, turn, second).Refused("lease_lost")
		chat.Try("recordStep", "", scenario.StepInput(turn, 1, `unknown {"by":2}`), claiming).Refused("stale_object")
		expect.Accepted(t, tryRenew(chat, turn, third))
	})
}

func TestNoOneClaimsARetryBeforeItIsDue(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := submit(chat, claiming).Get("id").Str
		failure := vars{"execution": turn, "kind": "OVERLOADED", "retryAfterMs": 30_000}
		report(chat, "reportModelFailure", failure, vars{"attempt": 1})
		wantClaim(chat)
		chat.App.Advance(30 * time.Second)
		wantClaim(chat, turn)

		lease := report(chat, "reportModelFailure", failure, vars{"attempt": 2}, claiming)
		report(chat, "reportModelFailure", failure, vars{"attempt": 2}) // a repeat ends nothing
		chat.App.Advance(130 * time.Second)
		wantClaim(chat)
		expect.Accepted(t, tryRenew(chat, turn, lease))
	})
}

func TestAnAnswerThatIsSentBackStaysWithARuntimeThatClaims(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithBash + `,"lifecycle_hooks":{"stop":{"tool":"check","timeout_ms":60000,"max_continuations":3}}`)
		const again = `{"continue":true,"feedback":"More."}`
		turn := chat.StartTurn("Go.")
		lease := report(chat, "completeExecution", vars{"execution": turn, "answer": "One."}, claiming)
		chat.Serve(chat.Application, again)
		wantClaim(chat)
		expect.Accepted(t, tryRenew(chat, turn, lease))

		chat.Complete(turn, "Two.")
		chat.Serve(chat.Application, again)
		wantClaim(chat, turn)
	})
}

func TestRuntimesThatShareATokenMakeEachModelCallOnce(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const turns, rounds, runtimes = 20, 3, 6
		modelCalls := map[string]*[rounds]atomic.Int32{}
		for range turns {
			modelCalls[chat.OpenAnother().StartTurn("Go.")] = new([rounds]atomic.Int32)
		}
		// drive makes the call that is due, and goes on for as long as it is given the lease.
		drive := func(runtime scenario.Chat, execution gjson.Result, keep bool) {
			id := execution.Get("id").Str
			for round, leased := int(execution.Get("steps.#").Int()), true; leased; round++ {
				mutation, input := "recordStep", scenario.StepInput(id, round+1, `unknown {}`)
				if modelCalls[id][round].Add(1); round == rounds-1 {
					mutation, input = "completeExecution", vars{"execution": id, "answer": "Done."}
				}
				leased = report(runtime, mutation, input, vars{"claim": keep}) != ""
			}
		}
		replicas := []*ambertest.App{chat.App, chat.App.Replica()}
		drain := func() {
			var wg sync.WaitGroup
			for i := range runtimes {
				runtime, some := chat.As(chat.Wren.On(replicas[i%2])), vars{"limit": 1 + i%3}
				wg.Go(func() {
					for claimed := claim(runtime, some); len(claimed) > 0; claimed = claim(runtime, some) {
						for _, execution := range claimed {
							drive(runtime, execution, i < runtimes/2)
						}
					}
				})
			}
			wg.Wait()
		}

		abandoned := claim(chat.As(chat.Wren), vars{"limit": 1})[0].Get("id").Str
		drain()
		if modelCalls[abandoned][0].Load() != 0 {
			t.Error("an execution was handed out again within its lease")
		}
		chat.App.Advance(2 * time.Minute)
		drain()
		for id, made := range modelCalls {
			chat.WantStatus(id, "COMPLETED")
			for round := range made {
				if n := made[round].Load(); n != 1 {
					t.Errorf("round %d of %s had %d model calls", round+1, id, n)
				}
			}
		}
	})
}
