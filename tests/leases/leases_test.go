package leases_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAClaimGivesTheOldestRunningExecutionsToTheirManagers(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		waiting := chat.StartTurn("Go.")
		chat.RecordCall(waiting, `bash {}`)
		chat.OpenAnother().RunTurn("Go.", "Done.")
		guest := chat.WithGuest()
		first, second := guest.StartTurn("Go."), chat.OpenAnother().StartTurn("Go.")

		wantClaim(guest)
		wantClaim(chat.As(chat.App.Agent(chat.Ada, "finch")))
		expect.Text(t, claim(chat.As(chat.Wren), vars{"limit": 1})[0].Get("id"), first)
		chat.Serve(chat.Application, `"ok"`)
		wantClaim(chat, waiting, second)
		wantClaim(chat)

		for field, values := range map[string][]int{"limit": {0, 101}, "waitSeconds": {-1, 61}, "leaseSeconds": {0, 3601}} {
			for _, value := range values {
				expect.Text(t, chat.Try("claimExecutions", "", vars{field: value}).Refused("validation_failed").Get("field.0"), field)
			}
		}
	})
}

func TestOnlyItsHolderRenewsALease(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		tryRenew(chat, turn, "").Refused("lease_lost")
		first := wantClaim(chat, turn)
		expect.Text(t, chat.ReadExecution(turn, "lease"), `{"lease":null}`) // or whoever shares the token could read it
		tryRenew(chat, turn, first, vars{"leaseSeconds": 0}).Refused("validation_failed")

		chat.App.Advance(100 * time.Second)
		expect.Accepted(t, tryRenew(chat, turn, first, vars{"leaseSeconds": 600}))
		chat.App.Restart()
		chat.App.Advance(500 * time.Second)
		expect.Accepted(t, tryRenew(chat, turn, first))
		chat.App.Advance(500 * time.Second)
		wantClaim(chat)

		chat.App.Advance(100 * time.Second)
		expect.Contains(t, tryRenew(chat, turn, first).Refused("lease_lost").Get("message").Str, "run out")
		second := wantClaim(chat, turn)
		tryRenew(chat, turn, first).Refused("lease_lost")
		expect.Accepted(t, tryRenew(chat, turn, second))

		chat.Cancel(turn)
		expect.Contains(t, tryRenew(chat, turn, second).Refused("lease_lost").Get("message").Str, "canceled")
		expect.Text(t, chat.ReadExecution(turn, "leasedUntil"), `{"leasedUntil":null}`)
	})
}

func TestRenewalsKeepAnExecutionAliveAndClaimsDoNot(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		renewed, dropped := chat.StartTurn("Go."), chat.OpenAnother().StartTurn("Go.")
		lease := claim(chat, vars{"limit": 1, "leaseSeconds": 3600})[0].Get("lease").Str
		chat.App.Advance(59 * time.Minute)
		expect.Accepted(t, tryRenew(chat, renewed, lease))
		wantClaim(chat, dropped)
		chat.App.Advance(90 * time.Second)
		chat.WantStatus(dropped, "RUNNING") // its last lease is honoured
		chat.App.Advance(30 * time.Second)
		chat.WantStatus(dropped, "FAILED execution_abandoned")
		chat.WantStatus(renewed, "RUNNING")
	})
}

// awaitClaim has a claim wait on another replica until do has run, and returns what it gave.
func awaitClaim(chat scenario.Chat, do func()) gjson.Result {
	looks := make(chan struct{}, 2)
	chat.App.OnStatement(func(statement string) {
		if strings.Contains(statement, "leased_until") && strings.Contains(statement, "LIMIT") {
			select {
			case looks <- struct{}{}:
			default:
			}
		}
	})
	var (
		claimed gjson.Result
		wg      sync.WaitGroup
	)
	there := chat.As(chat.Wren.On(chat.App.Replica()))
	wg.Go(func() { claimed = there.Do("claimExecutions", "executions { id }", vars{"waitSeconds": 30}) })
	<-looks
	<-looks // the second is made while it waits
	do()
	wg.Wait()
	return claimed.Get("executions.0.id")
}

func TestAWaitingClaimGetsWhatBecomesFree(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		chat.RecordCall(turn, `bash {}`)
		expect.Text(t, awaitClaim(chat, func() { chat.Serve(chat.Application, `"ok"`) }), turn)
		expect.Text(t, awaitClaim(chat, func() { chat.App.Advance(2 * time.Minute) }), turn)
		expect.Text(t, chat.Do("claimExecutions", "executions { id }", vars{"waitSeconds": 1}).Get("executions"), "[]")
	})
}

func TestAnInputThatStartsAtOnceTakesTheFirstLease(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		key := vars{"idempotencyKey": "k"}
		started := submit(chat, claiming, key)
		turn := started.Get("id").Str
		wantClaim(chat)
		expect.Accepted(t, tryRenew(chat, turn, started.Get("lease").Str))

		unleased := `["` + turn + `",null]`
		expect.Text(t, submit(chat, claiming, key).Get("[id,lease]"), unleased)
		expect.Text(t, submit(chat, key).Get("[id,lease]"), unleased)
		chat.App.Advance(2 * time.Minute)
		expect.Text(t, submit(chat, claiming, key).Get("[id,lease]"), unleased)
		wantClaim(chat, turn)

		if queued := submit(chat, claiming); queued.Type != gjson.Null {
			t.Fatalf("an input started behind an open turn: %s", queued)
		}
		chat.Complete(turn, "Done.")
		wantClaim(chat, chat.ActiveExecution())

		expect.Text(t, chat.WithGuest().TrySubmit("Go.", claiming).Refused("not_authorized").Get("field"), `["claim"]`)
	})
}

func TestTheFirstLeaseLastsThroughTheFirstHook(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithBash + `,"lifecycle_hooks":{"turn_start":{"tool":"check","timeout_ms":60000}}`)
		started := submit(chat, claiming)
		expect.Text(t, started.Get("status"), "WAITING")
		chat.Serve(chat.Application, `{"continue":false}`)
		chat.WantStatus(started.Get("id").Str, "RUNNING")
		wantClaim(chat)
		expect.Accepted(t, tryRenew(chat, started.Get("id").Str, started.Get("lease").Str))

		scenario.AnnounceNames(chat.Application, "bash")
		expect.Text(t, submit(chat.OpenAnother(), claiming).Get("[status,lease]"), `["FAILED",null]`)
	})
}

func TestACompactionThatComesFirstIsLeftToAClaim(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.As(chat.App.Owner).Do("putModelProvider", "", vars{"name": "local", "credential": "KEY", "models": []vars{{"name": "m", "contextWindow": 4000, "maxOutputTokens": 100}}})
		chat.Declare(`"default_model":"local/m","compaction_policy":{"mode":"kernel"}`)
		started := submit(chat, claiming)
		for turns := 0; started.Type != gjson.Null && turns < 20; turns++ {
			chat.Complete(started.Get("id").Str, strings.Repeat("word ", 600))
			started = submit(chat, claiming)
		}
		compaction := chat.ActiveExecution()
		expect.Text(t, chat.ReadExecution(compaction, "turn { kind }").Get("turn.kind"), "COMPACTION")
		wantClaim(chat, compaction)
		chat.Complete(compaction, "Words.")
		wantClaim(chat, chat.ActiveExecution())
	})
}

func TestAnExecutorListsTheCallsThatItHolds(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		held := func() gjson.Result {
			return chat.Application.Must(`{ claimedToolCalls { nodes { arguments } } }`).Get("claimedToolCalls.nodes.#.arguments.n")
		}
		calls := chat.RecordStep(chat.StartTurn("Go."), `bash {"n":1}`, `bash {"n":2}`, `bash {"n":3}`, `bash {"n":4}`)
		expect.Text(t, held(), "[]")
		chat.Claim(chat.Application, vars{"limit": 3})
		expect.Accepted(t, chat.TryFinish(chat.Application, calls.Get("1"), `"ok"`))
		expect.Text(t, held(), "[3,1]")
		chat.App.Advance(5 * time.Minute)
		expect.Text(t, held(), "[]")
	})
}
