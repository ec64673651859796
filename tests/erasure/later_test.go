package erasure_test

import (
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAScheduleThatMayFireMustLoseTheTextFirst(t *testing.T) {
	for name, c := range map[string]struct{ leak, mend vars }{
		"its prompt":   {vars{"prompt": secret}, vars{"prompt": "Clean."}},
		"its name":     {vars{"name": secret}, vars{"name": nil}},
		"its settings": {vars{"fallbackModels": []string{"lab/" + secret}}, vars{"fallbackModels": nil}},
	} {
		t.Run(name, func(t *testing.T) {
			scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
				wantBlockedBy := func(schedule string) {
					t.Helper()
					found := dryRun(chat, secret)
					expect.Text(t, found.Get("current.#.id"), `["`+schedule+`"]`)
					chat.WantNothingStored(func() { tryRedact(chat, secret, found.Get("count").Int()).Refused("version_is_current") })
				}
				updated := createSchedule(chat, c.leak)
				chat.Complete(runSchedule(chat, updated), "Done.")
				wantBlockedBy(updated)
				chat.Do("updateSchedule", "", vars{"id": updated}, c.mend)

				canceled := createSchedule(chat, c.leak)
				chat.Do("pauseSchedule", "", vars{"id": canceled})
				wantBlockedBy(canceled)
				chat.Do("cancelSchedule", "", vars{"id": canceled})

				redact(chat, secret)
				wantStored(chat, false, trace)
				everything(chat.Ada)
				wantRedacted(chat, false, runSchedule(chat, updated))
				scenario.WantVerified(t, chat.App)
			})
		})
	}
}

// No update changes a key, so only cancelling frees it.
func TestASchedulesKeyGoesOnceItHasEnded(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := createSchedule(chat, vars{"idempotencyKey": secret})
		expect.Text(t, dryRun(chat, secret).Get("[count,current.#.id]"), `[1,["`+schedule+`"]]`)
		chat.Do("cancelSchedule", "", vars{"id": schedule})
		redact(chat, secret)
		wantStored(chat, false, trace)
		expect.Text(t, chat.ReadNode("Schedule", schedule, "prompt").Get("prompt"), "Report.")
	})
}

func TestATimedInputThatLosesItsTextIsNeverDelivered(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		leaky, clean := chat.Submit(secret, tomorrow(chat)), chat.Submit("Clean.", tomorrow(chat))
		redact(chat, secret)
		wantStored(chat, false, trace)
		chat.App.Advance(26 * time.Hour)
		chat.WantInput(leaky, "WITHDRAWN capture_redacted")
		chat.WantInput(clean, "MATERIALIZED")
		scenario.WantVerified(t, chat.App)
	})
}

func TestARoleInForceMustBeReplacedFirst(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(withRole(escaped))
		turn := chat.StartTurn("Go.")
		child := spawn(chat, turn, "File it.", "kid")
		task := child.ActiveExecution()
		child.Complete(task, "Filed.")
		chat.Complete(turn, "Done.")
		expect.Text(t, dryRun(chat, secret).Get("current.#.description"), `["the configuration of wren"]`)

		chat.Declare(withRole("nothing"))
		redact(chat, secret)
		wantStored(chat, false, trace)
		wantRedacted(chat, true, turn, task)
		everything(chat.Ada)
		scenario.WantVerified(t, chat.App)
	})
}

// With a rule gone, the child could do what its sender might not.
func TestARunningChildThatLosesASendersRuleFails(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		rules := `,"approval_rules":[{"tool":"bash","path":"command","match":"*` + secret + `*","verdict":"deny"}]`
		turn := chat.StartTurn("Go.", scenario.InlineDeclaration(withRole("nothing")+rules))
		expect.Status(t, chat.RecordCall(turn, `session_spawn {"prompt":"File it.","declaration":"clerk"}`), "SUCCEEDED")
		task := chat.Wren.Must(`{ executions(first: 1) { nodes { id } } }`).Get("executions.nodes.0.id").Str
		chat.Complete(turn, "Started.")
		chat.WantStatus(task, "RUNNING")
		redact(chat, secret)
		chat.WantStatus(task, "FAILED capture_redacted")
		wantStored(chat, false, trace)
		scenario.WantVerified(t, chat.App)
	})
}

func TestErasureEndsWhatIsScheduled(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		active := createSchedule(chat, vars{"prompt": secret, "name": secret, "idempotencyKey": secret, "report": true})
		paused := createSchedule(chat, vars{"fallbackModels": []string{"lab/" + secret}})
		chat.Do("pauseSchedule", "", vars{"id": paused})
		run, timed := runSchedule(chat, active), chat.Submit(secret, tomorrow(chat))
		elsewhere := createSchedule(chat.OpenAnother())

		erase(chat)
		wantStored(chat, false, trace)
		chat.App.Advance(26 * time.Hour)
		chat.WantStatus(run, "CANCELED")
		chat.WantInput(timed, "WITHDRAWN")
		for schedule, want := range map[string]string{active: `["CANCELED",1]`, paused: `["CANCELED",0]`, elsewhere: `["ACTIVE",1]`} {
			expect.Text(t, chat.ReadNode("Schedule", schedule, "status runs { totalCount }").Get("[status,runs.totalCount]"), want)
		}
		chat.WantNothingStored(func() {
			chat.Try("resumeSchedule", "", vars{"id": paused}).Refused("schedule_ended")
			chat.Try("updateSchedule", "", vars{"id": active, "prompt": secret}).Refused("schedule_ended")
			chat.Try("createSchedule", "", vars{"conversation": chat.ID, "prompt": secret, "rule": vars{"cron": "@daily"}}).Refused("conversation_erased")
		})
		scenario.WantVerified(t, chat.App)
	})
}

// What erasure left of its settings is nothing that the caller sent, or could mend.
func TestUpdatingAnErasedScheduleSaysThatItHasEnded(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		schedule := createSchedule(chat, vars{"fallbackModels": []string{scenario.SpareModel}})
		erase(chat)
		chat.Try("updateSchedule", "", vars{"id": schedule, "name": "Again"}).Refused("schedule_ended")
	})
}
