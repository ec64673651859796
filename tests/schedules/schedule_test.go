package schedules_test

import (
	"slices"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const day = 24 * time.Hour

var (
	everyMinute = vars{"everySeconds": 60}
	everyDay    = vars{"everySeconds": 86400}
)

// finishRun answers the turn of the newest run.
func finishRun(chat scenario.Chat, answer string) {
	chat.T.Helper()
	chat.Complete(chat.Newest().ActiveExecution(), answer)
}

func nextRun(chat scenario.Chat, schedule string) time.Time {
	chat.T.Helper()
	return chat.ReadNode("Schedule", schedule, "nextRunAt").Get("nextRunAt").Time()
}

func TestAnOccurrenceOpensAChildUnderTheDeclarationOfThatMoment(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(everyDay, vars{"model": scenario.SpareModel, "fallbackModels": []string{scenario.UsualModel}, "toolNames": []string{}})
		chat.RunTurn("Not for the run.", "No.")
		chat.Declare(scenario.WithBash, "A {{conversation_kind}} run for {{user}}.")
		chat.App.Advance(day - time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 0")
		chat.App.Advance(time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 1")

		run := chat.Newest()
		expect.Text(t, run.Read("parent { id } schedule { id }").Get("@values.#.id"), `["`+chat.ID+`","`+schedule+`"]`)
		expect.Text(t, chat.Said(run.ActiveExecution()), `["A scheduled run for Ada.","Look."]`)
		expect.Text(t, chat.ReadExecution(run.ActiveExecution(), "route { model } fallbackModels capture { source tools { offered } }").Get("@values"),
			`[{"model":"`+scenario.SpareModel+`"},["`+scenario.UsualModel+`"],{"source":"STANDING","tools":{"offered":[]}}]`)
		finishRun(chat, "Nothing new.")
		expect.Text(t, chat.Read("turns { totalCount }").Get("turns.totalCount"), "1") // no report was asked for
		scenario.WantVerified(t, chat.App)
	})
}

func TestAfterADaysOutageAScheduleFiresOnce(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(everyMinute)
		first := nextRun(chat, schedule)
		chat.App.Advance(day + 30*time.Second)
		finishRun(chat, "Done.")
		chat.App.Advance(0)
		chat.WantSchedule(schedule, "ACTIVE 1")
		if next := nextRun(chat, schedule); next.Sub(first)%time.Minute != 0 || next.Sub(first) < day {
			t.Errorf("it is next due at %s, which is out of step with %s", next, first)
		}
	})
}

func TestHalfPastTwoInBerlinIsSkippedOnceAndNeverRepeated(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		lastSunday := func(month time.Month) time.Time {
			last := time.Date(chat.App.Now().Year()+1, month+1, 0, 0, 0, 0, 0, time.UTC)
			return last.AddDate(0, 0, -int(last.Weekday()))
		}
		for _, c := range []struct {
			change time.Time
			// want has the hours after that day's midnight, UTC, at whose half it fires.
			want []int
		}{{lastSunday(time.March), []int{-23, 24}}, {lastSunday(time.October), []int{-24, 0, 25}}} {
			chat.App.Advance(c.change.Add(-25*time.Hour - 15*time.Minute).Sub(chat.App.Now()))
			schedule := chat.Schedule(vars{"cron": "30 2 * * *", "timeZone": "Europe/Berlin"})
			upcoming := chat.ReadNode("Schedule", schedule, "upcoming").Get("upcoming").Array()
			var fired []int
			for hour := -25; hour < 27; hour++ {
				chat.App.Advance(time.Hour)
				if run := chat.Newest(); run.ActiveExecution() != "" {
					if want := c.change.Add(time.Duration(hour)*time.Hour + 30*time.Minute); !upcoming[len(fired)].Time().Equal(want) {
						t.Errorf("it fired at %s, and had shown %s", want, upcoming)
					}
					fired = append(fired, hour)
					finishRun(chat, "Done.")
				}
			}
			if !slices.Equal(fired, c.want) {
				t.Errorf("around %s it fired in the hours %v, want %v", c.change, fired, c.want)
			}
			chat.Do("cancelSchedule", "", vars{"id": schedule})
		}
	})
}

func TestARunThatIsUnfinishedOrFailsDoesNotEndItsSchedule(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(vars{"everySeconds": 2400})
		chat.App.Advance(40 * time.Minute)
		chat.App.Advance(40 * time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 1 execution_in_progress")
		chat.Try("runSchedule", "", vars{"id": schedule}).Refused("execution_in_progress")
		chat.App.Advance(21 * time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 1 execution_abandoned")

		chat.Declare(`"default_model":null`)
		chat.App.Advance(20 * time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 2 model_selection_missing")
		chat.Declare("")
		chat.App.Advance(40 * time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 3")
	})
}

func TestReportsComeBackAndDoNotPileUp(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(vars{"everySeconds": 600}, vars{"report": true, "name": "Watch"})
		busy := chat.StartTurn("Talking.")
		chat.App.Advance(10 * time.Minute)
		finishRun(chat, "All quiet.")
		chat.App.Advance(10 * time.Minute)
		chat.WantSchedule(schedule, "ACTIVE 1 execution_in_progress")
		chat.Complete(busy, "Done.")
		expect.Contains(t, chat.Said(chat.ActiveExecution()).Get("2").Str, `The scheduled task "Watch"`, "All quiet.")
		chat.Complete(chat.ActiveExecution(), "Noted.")

		chat.App.Advance(10 * time.Minute)
		chat.Cancel(chat.Newest().ActiveExecution())
		chat.WantSchedule(schedule, "ACTIVE 2 canceled")
		expect.Contains(t, chat.Said(chat.ActiveExecution()).Get("4").Str, "failed: canceled")
	})
}

func TestAScheduleIsPausedResumedRunAndCanceled(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(everyDay)
		id, first := vars{"id": schedule}, nextRun(chat, schedule)
		chat.Do("runSchedule", "", id)
		finishRun(chat, "Done.")
		if !nextRun(chat, schedule).Equal(first) {
			t.Error("running it by hand moved its clock")
		}
		chat.Do("pauseSchedule", "", id)
		chat.App.Advance(2*day + time.Hour)
		expect.Text(t, chat.ReadNode("Schedule", schedule, "status nextRunAt upcoming"), `{"status":"PAUSED","nextRunAt":null,"upcoming":[]}`)
		chat.Do("resumeSchedule", "", id)
		chat.App.Advance(0)
		chat.WantSchedule(schedule, "ACTIVE 1")
		if next := nextRun(chat, schedule); !next.Equal(first.Add(2 * day)) {
			t.Errorf("it is next due at %s, want two days after %s", next, first)
		}
		chat.Do("cancelSchedule", "", id)
		chat.Do("cancelSchedule", "", id)
		for _, mutation := range []string{"pauseSchedule", "resumeSchedule", "runSchedule", "updateSchedule"} {
			chat.Try(mutation, "", id).Refused("schedule_ended")
		}

		once := chat.Schedule(vars{"at": chat.App.Now().Add(time.Hour)})
		chat.App.Advance(2 * day)
		chat.WantSchedule(once, "COMPLETED 1")
		chat.WantSchedule(schedule, "CANCELED 1")
	})
}

func TestAnUpdateKeepsWhatItLeavesOutAndClearsWhatIsNull(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		schedule := chat.Schedule(everyDay, vars{"name": "Watch", "model": scenario.SpareModel, "approvalMode": "ASK", "toolNames": []string{}})
		id, first := vars{"id": schedule}, nextRun(chat, schedule)
		const fields = "schedule { name prompt settings { model approvalMode toolNames fallbackModels } }"
		expect.Text(t, chat.Do("updateSchedule", fields, id, vars{"prompt": "Again.", "model": nil}).Get("schedule"),
			`{"name":"Watch","prompt":"Again.","settings":{"model":null,"approvalMode":"ASK","toolNames":[],"fallbackModels":null}}`)
		literal := chat.Ada.Must(`mutation($id: ID!, $unset: String) { updateSchedule(input: {id: $id, approvalMode: null, toolNames: null, name: $unset}) { `+fields+` } }`, id)
		expect.Text(t, literal.Get("updateSchedule.schedule"),
			`{"name":"Watch","prompt":"Again.","settings":{"model":null,"approvalMode":null,"toolNames":null,"fallbackModels":null}}`)
		if !nextRun(chat, schedule).Equal(first) {
			t.Error("an update without a rule moved the clock")
		}
		chat.WantNothingStored(func() {
			chat.Try("updateSchedule", "", id, vars{"prompt": "No.", "rule": vars{"cron": "x"}}).Refused("validation_failed")
		})
		chat.Do("updateSchedule", "", id, vars{"rule": everyMinute})
		chat.App.Advance(time.Minute)
		expect.Text(t, chat.Said(chat.Newest().ActiveExecution()), `["Again."]`)
	})
}

func TestABadScheduleIsRefusedAtItsPlace(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.WantNothingStored(func() {
			scenario.WantFaults(t, scenario.GraphQL, chat.TrySchedule(vars{"cron": "30 25 * * *", "timeZone": "Berlin"}, vars{"prompt": " "}),
				"validation_failed /prompt", "validation_failed /rule/cron", "validation_failed /rule/time_zone")
			scenario.WantFaults(t, scenario.GraphQL, chat.TrySchedule(vars{"everySeconds": 59}), "validation_failed /rule/every_seconds")
			expect.Contains(t, chat.TrySchedule(everyDay, vars{"model": "acme/none"}).String(), "unknown_provider")
			expect.Contains(t, chat.TrySchedule(everyDay, vars{"label": "none"}).String(), `"field":["label"]`)
		})
		key := vars{"idempotencyKey": "once"}
		if first := chat.Schedule(everyDay, key); chat.Schedule(everyDay, key) != first {
			t.Error("one key made two schedules")
		}
		chat.TrySchedule(everyMinute, key).Refused("idempotency_envelope_mismatch")
		for range 99 {
			chat.Schedule(everyDay)
		}
		chat.TrySchedule(everyDay).Refused("schedules_full")
	})
}

func TestAScheduleStopsWithItsCreatorsRightOrItsAgent(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		guest := chat.WithGuest()
		own, theirs := chat.Schedule(vars{"everySeconds": 900_000}), guest.Schedule(everyDay)
		chat.Do("updateProfile", "", vars{"id": chat.Wren.ID, "accessMode": "PRIVATE"})
		chat.App.Advance(day)
		chat.WantSchedule(theirs, "PAUSED 0 not_authorized")
		guest.Try("resumeSchedule", "", vars{"id": theirs}).Refused("not_authorized")

		chat.Do("updateProfile", "", vars{"id": chat.Wren.ID, "accessMode": "ACCOUNT_WIDE"})
		guest.Do("resumeSchedule", "", vars{"id": theirs})
		expect.Accepted(t, scenario.RemoveMember(chat.App.Owner, guest.Caller))
		chat.WantSchedule(theirs, "PAUSED 0 profile_removed")

		timed := chat.Submit("Later.", in(chat, day))
		expect.Accepted(t, scenario.RemoveMember(chat.Ada, chat.Wren))
		chat.WantSchedule(own, "CANCELED 0")
		chat.WantSchedule(theirs, "CANCELED 0 profile_removed")
		chat.WantInput(timed, "WITHDRAWN")
	})
}

func TestRetentionErasesOldRunsAndKeepsWhatIsStillToCome(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		erased := func(c scenario.Chat) bool { return c.Read("erasedAt").Get("erasedAt").Str != "" }
		schedule := chat.Schedule(vars{"everySeconds": 365 * 86400})
		waiting := chat.OpenAnother()
		waiting.Submit("Next year.", in(chat, 365*day))
		chat.Do("runSchedule", "", vars{"id": schedule})
		run := chat.Newest()
		finishRun(chat, "Done.")
		chat.App.Advance(91 * day)
		if !erased(run) || erased(chat) || erased(waiting) {
			t.Errorf("erased: the old run %t, its parent %t, the conversation with a timed input %t", erased(run), erased(chat), erased(waiting))
		}
		chat.WantSchedule(schedule, "ACTIVE 1")
		chat.Do("pauseSchedule", "", vars{"id": schedule})
		chat.App.Advance(91 * day)
		chat.WantSchedule(schedule, "CANCELED 1")
	}, ambertest.Configure(func(c *server.Config) { c.RetainTurns = 90 * day }))
}
