package tools_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAnInboxHandsOutItsOldestCallsFirst(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		chat.RecordStep(turn, `bash {"n":1}`, `bash {"n":2}`, `bash {"n":3}`)
		expect.Text(t, chat.Claim(chat.Application, ambertest.Vars{"limit": 2}).Get("#.arguments.n"), "[1,2]")
		last := chat.Claim(chat.Application).Get("0")
		expect.Text(t, last.Get("[arguments.n,status,origin]"), `[3,"CLAIMED","MODEL"]`)
		for _, bad := range []ambertest.Vars{{"limit": 0}, {"limit": 101}, {"waitSeconds": -1}, {"waitSeconds": 61}} {
			chat.As(chat.Application).Try("claimToolCalls", "", bad).Refused("validation_failed")
		}

		finish := func(outcome ambertest.Vars) *ambertest.Response {
			return chat.As(chat.Application).Try("finishToolCall", "", ambertest.Vars{"toolCall": last.Get("id").Str}, outcome)
		}
		finish(ambertest.Vars{"result": 1, "failure": "Both."}).Refused("validation_failed")
		finish(ambertest.Vars{"failure": ""}).Refused("validation_failed")
		expect.Accepted(t, finish(ambertest.Vars{"failure": "disk_full: no room"}))
		expect.Status(t, chat.ReadCall(last), "FAILED disk_full")
		chat.WantStatus(turn, "WAITING")
	})
}

func TestALongPollGetsTheNextCall(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		looking := make(chan struct{})
		looked := sync.OnceFunc(func() { close(looking) })
		chat.App.OnStatement(func(statement string) {
			if strings.Contains(statement, "tool_calls") {
				looked()
			}
		})
		claimed := make(chan gjson.Result, 1)
		go func() {
			defer close(claimed)
			claimed <- chat.Claim(chat.Application, ambertest.Vars{"waitSeconds": 60})
		}()
		<-looking
		chat.RecordCall(turn, `bash {"n":1}`)
		expect.Text(t, (<-claimed).Get("#.arguments.n"), "[1]")
		expect.Text(t, chat.Claim(chat.Application, ambertest.Vars{"waitSeconds": 1}), "[]")
	})
}

func TestACallTimesOutInsteadOfRunningTwice(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		scenario.Announce(chat.Application, `{"tools":[{"name":"bash","timeout_ms":120000},{"name":"check"}]}`)
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[` + scenario.BashTool + `,{"type":"function","name":"check"}]`)
		turn := chat.StartTurn("Go.")
		calls := chat.RecordStep(turn, `bash {}`, `check {}`).Array()
		chat.Claim(chat.Application, ambertest.Vars{"limit": 1})

		chat.App.Advance(2 * time.Minute)
		chat.TryFinish(chat.Application, calls[0], `"late"`).Refused("tool_call_not_open")
		expect.Status(t, chat.ReadCall(calls[0]), "TIMED_OUT timed_out")
		expect.Status(t, chat.ReadCall(calls[1]), "QUEUED")
		chat.App.Advance(3 * time.Minute)
		expect.Text(t, chat.Claim(chat.Application), "[]")
		expect.Contains(t, chat.NextRequest(turn).Get("messages.3.content").Str, "timed_out")

		chat.App.Advance(time.Hour)
		chat.WantStatus(turn, "FAILED execution_abandoned")
	})
}

func TestSettlingCancelsTheOpenCalls(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		calls := chat.RecordStep(turn, `bash {"n":1}`, `bash {"n":2}`).Array()
		chat.Claim(chat.Application, ambertest.Vars{"limit": 1})
		chat.Submit("Next.")
		chat.Cancel(turn)
		expect.Text(t, chat.Claim(chat.Application), "[]")
		chat.TryFinish(chat.Application, calls[0], `"late"`).Refused("tool_call_not_open")
		expect.Status(t, chat.ReadCall(calls[1]), "CANCELED canceled")
		chat.WantStatus(chat.ActiveExecution(), "RUNNING")
	})
}

func TestRemovingAnExecutorReleasesItsCalls(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		one, two := chat.App.Executor(chat.Ada, "TOOL_PROVIDER"), chat.App.Executor(chat.Ada, "TOOL_PROVIDER")
		scenario.AnnounceNames(one, "bash")
		scenario.AnnounceNames(two, "bash")
		turn := chat.StartTurn("Go.")
		calls := chat.RecordStep(turn, `bash {"n":1}`, `bash {"n":2}`, `bash {"n":3}`).Array()
		chat.Claim(chat.Application, ambertest.Vars{"limit": 1})

		chat.Do("removeExecutor", "", ambertest.Vars{"id": chat.Application.ID})
		expect.Status(t, chat.ReadCall(calls[0]), "FAILED executor_removed")
		expect.Text(t, chat.ReadCall(calls[1]).Get("[status,authority]"), `["QUEUED","TOOL_PROVIDER"]`)

		chat.Do("removeExecutor", "", ambertest.Vars{"id": one.ID})
		expect.Accepted(t, chat.TryFinish(two, chat.Claim(two, ambertest.Vars{"limit": 1}).Get("0"), `"ok"`))

		chat.Do("removeExecutor", "", ambertest.Vars{"id": two.ID})
		expect.Status(t, chat.ReadCall(calls[2]), "FAILED tool_not_served")
		chat.WantStatus(turn, "RUNNING")
	})
}

func TestRemovingAMemberReleasesTheCallsOfTheirExecutors(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		admin := chat.App.Human("leaver", ambertest.Vars{"role": "ADMIN"})
		provider := chat.App.Executor(admin, "TOOL_PROVIDER", ambertest.Vars{"accessMode": "ACCOUNT_WIDE"})
		scenario.AnnounceNames(provider, "bash")
		chat.Do("removeExecutor", "", ambertest.Vars{"id": chat.Application.ID})
		turn := chat.StartTurn("Go.")
		calls := chat.RecordStep(turn, `bash {"n":1}`, `bash {"n":2}`).Array()
		chat.Claim(provider, ambertest.Vars{"limit": 1})

		chat.As(chat.App.Owner).Do("removeProfile", "", ambertest.Vars{"id": admin.ID})
		expect.Status(t, chat.ReadCall(calls[0]), "FAILED executor_removed")
		expect.Status(t, chat.ReadCall(calls[1]), "FAILED tool_not_served")
		chat.WantStatus(turn, "RUNNING")
	})
}

func TestPendingCallsApprovalsAndDeadlinesSurviveARestart(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"ask","approval_rules":[{"tool":"bash","path":"safe","verdict":"allow"}],"tool_definitions":[` + scenario.BashTool + `]`)
		turn := chat.StartTurn("Go.")
		calls := chat.RecordStep(turn, `bash {"safe":1}`, `bash {"safe":2}`, `bash {"safe":3}`, `bash {}`).Array()
		chat.Claim(chat.Application, ambertest.Vars{"limit": 2})

		chat.App.Restart()
		expect.Accepted(t, chat.TryFinish(chat.Application, calls[0], `"ok"`))
		expect.Text(t, chat.Serve(chat.Application, `"ok"`).Get("arguments"), `{"safe":3}`)
		chat.App.Advance(5 * time.Minute)
		expect.Accepted(t, chat.TryDecide(chat.Ada, calls[3], true))
		chat.Serve(chat.Application, `"ok"`)
		expect.Text(t, chat.ReadExecution(turn, "status steps { toolCalls { status } }").Get("[status,steps.0.toolCalls.#.status]"),
			`["RUNNING",["SUCCEEDED","TIMED_OUT","SUCCEEDED","SUCCEEDED"]]`)
	})
}

func TestEightWorkersOnTwoReplicasGetEachCallOnce(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const conversations, callsEach = 6, 8
		scenario.AnnounceNames(chat.Application, "check")
		replicas := []*ambertest.App{chat.App, chat.App.Replica()}
		workers := make([]*ambertest.Client, 8)
		for i := range workers {
			workers[i] = chat.App.Executor(chat.Ada, "TOOL_PROVIDER").On(replicas[i%2])
			scenario.AnnounceNames(workers[i], "bash")
		}
		turns := make([]string, conversations)
		for i := range turns {
			calls := make([]string, callsEach)
			for j := range calls {
				calls[j] = fmt.Sprintf(`bash {"n":%d}`, i*callsEach+j)
			}
			turns[i] = chat.OpenAnother().StartTurn("Go.")
			chat.RecordStep(turns[i], calls...)
		}

		var handedOut [conversations * callsEach]atomic.Int32
		var wg sync.WaitGroup
		for i, worker := range workers {
			wg.Go(func() {
				for {
					calls := chat.Claim(worker, ambertest.Vars{"limit": 1 + i%3}).Array()
					if len(calls) == 0 {
						return
					}
					for _, call := range calls {
						handedOut[call.Get("arguments.n").Int()].Add(1)
						expect.Accepted(t, chat.TryFinish(worker, call, `"ok"`))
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
			chat.WantStatus(turn, "RUNNING")
		}
	})
}
