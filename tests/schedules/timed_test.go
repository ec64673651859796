package schedules_test

import (
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func in(chat scenario.Chat, wait time.Duration) vars {
	return vars{"deliverAt": chat.App.Now().Add(wait)}
}

func TestATimedInputWaitsAndHoldsNobodyUp(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		timed := chat.Submit("Later.", in(chat, time.Hour))
		chat.WantInput(timed, "TIMED")
		chat.RunTurn("Now.", "Done.")
		chat.Declare("", "As it stands by then.")
		expect.Text(t, chat.Read("queue { id } timedInputs { text }"), `{"queue":[],"timedInputs":[{"text":"Later."}]}`)

		chat.App.Advance(59 * time.Minute)
		chat.WantInput(timed, "TIMED")
		chat.App.Advance(time.Minute)
		chat.WantInput(timed, "MATERIALIZED")
		expect.Text(t, chat.Said(chat.ActiveExecution()), `["As it stands by then.","Now.","Done.","Later."]`)
		scenario.WantVerified(t, chat.App)
	})
}

func TestTimedInputsJoinTheQueueAsTheyFallDue(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		running := chat.StartTurn("First.")
		chat.Submit("Fourth.", in(chat, 20*time.Minute))
		chat.Submit("Third.", in(chat, 10*time.Minute))
		chat.Submit("Second.")
		chat.App.Advance(30 * time.Minute)
		chat.Submit("Fifth.", in(chat, -time.Minute))
		expect.Text(t, chat.Read("queue { text }").Get("queue.#.text"), `["Second.","Third.","Fourth.","Fifth."]`)
		for _, next := range []string{"Second.", "Third.", "Fourth.", "Fifth."} {
			chat.Complete(running, "Done.")
			running = chat.ActiveExecution()
			expect.Text(t, chat.ReadExecution(running, "turn { prompt }").Get("turn.prompt"), next)
		}
	})
}

func TestTimedInputsHaveLimitsOfTheirOwn(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		expect.Text(t, chat.TrySubmit("Go.", in(chat, -3*time.Minute)).Refused("deliver_at_in_past").Get("field"), `["deliverAt"]`)
		chat.TrySubmit("Go.", vars{"deliverAt": chat.App.Now().AddDate(10, 0, 1)}).Refused("deliver_at_too_far")

		chat.StartTurn("Running.")
		for range 32 {
			chat.Submit("Queued.")
			chat.Submit("Timed.", in(chat, time.Minute))
		}
		expect.Contains(t, chat.TrySubmit("Go.", in(chat, time.Hour)).Refused("input_queue_full").Raw, "32 timed")
		chat.App.Advance(time.Minute)
		expect.Text(t, chat.Read("queue { id }").Get("queue.#"), "64") // none is lost to the full queue
	})
}

func TestATimedInputIsRepeatedByItsKeyAndCanBeWithdrawn(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		key, when := vars{"idempotencyKey": "once"}, in(chat, time.Minute)
		timed := chat.Submit("Later.", key, when)
		chat.TrySubmit("Later.", key, in(chat, time.Hour)).Refused("idempotency_envelope_mismatch")
		chat.Do("withdrawInput", "", vars{"id": timed.Get("id").Str})
		chat.App.Advance(time.Hour)
		expect.Text(t, chat.Submit("Later.", key, when).Get("id"), timed.Get("id").Str) // though its time has passed
		chat.WantInput(timed, "WITHDRAWN")
		expect.Text(t, chat.Read("turns { totalCount }").Get("turns.totalCount"), "0")
	})
}

func TestATimedInputEndsWithItsPostersRight(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		guest := chat.WithGuest()
		closed, removed := guest.Submit("Later.", in(chat, time.Hour)), guest.Submit("Much later.", in(chat, 9*time.Hour))
		chat.Do("updateProfile", "", vars{"id": chat.Wren.ID, "accessMode": "PRIVATE"})
		chat.App.Advance(time.Hour)
		chat.WantInput(closed, "WITHDRAWN not_authorized")
		expect.Accepted(t, scenario.RemoveMember(chat.App.Owner, guest.Caller))
		chat.WantInput(removed, "WITHDRAWN")
	})
}
