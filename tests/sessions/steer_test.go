package sessions_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var steering = vars{"steer": true}

func TestASteerJoinsTheNextRoundAndStaysInHistory(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Tidy up.")
		first := chat.NextRequest(turn).Raw
		early := chat.Submit("Keep the logs.", steering)
		expect.Text(t, chat.NextRequest(turn), first) // the model has been sent this one
		chat.RecordCall(turn, `bash {}`)
		chat.Submit("And the notes.", steering)
		chat.WantInput(early, "QUEUED")
		chat.Serve(chat.Application, `"ok"`)

		const second = `["Tidy up.",null,"ok","Keep the logs.","And the notes."`
		expect.Text(t, chat.Said(turn), second+"]")
		sent := chat.NextRequest(turn).Raw
		expect.Text(t, chat.ReadNode("Input", early.Get("id").Str, "state execution { id }"), `{"state":"STEERED","execution":{"id":"`+turn+`"}}`)
		expect.Text(t, chat.ReadExecution(turn, "steers { step input { text } }").Get("steers.0"), `{"step":1,"input":{"text":"Keep the logs."}}`)
		chat.Try("withdrawInput", "", vars{"id": early.Get("id").Str}).Refused("input_not_waiting")
		chat.RecordCall(turn, `bash {}`)
		chat.Serve(chat.Application, `"fine"`)
		chat.Complete(turn, "Done.")

		chat.App.Restart()
		expect.Text(t, chat.ReadExecution(turn, "one: request(step: 1) two: request(step: 2)").Get("@values"), "["+first+","+sent+"]")
		expect.Text(t, chat.Said(chat.StartTurn("Next.")), second+`,null,"fine","Done.","Next."]`)
		scenario.WantVerified(t, chat.App)
	})
}

func TestASteerThatCannotJoinIsAnOrdinaryInput(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		guest := chat.WithGuest()
		chat = guest.As(chat.Ada)
		turn := chat.StartTurn("Idle, so it starts.", steering)
		guest.Submit("Another poster's.", steering)
		chat.Submit("With a model.", steering, vars{"model": scenario.SpareModel})
		chat.Submit("With fewer tools.", steering, vars{"toolNames": []string{}})
		chat.RecordCall(turn, `bash {}`)
		chat.Serve(chat.Application, `"ok"`)
		chat.Submit("Too late.", steering)
		chat.Complete(turn, "Done.")
		expect.Text(t, chat.ReadExecution(turn, "steers { step }").Get("steers"), "[]")
		expect.Text(t, chat.Read("activeExecution { turn { prompt } } queue { text }").Get("[activeExecution.turn.prompt,queue.#.text]"),
			`["Another poster's.",["With a model.","With fewer tools.","Too late."]]`)
	})
}

func TestSteersKeepTheirPlaceAmongAnswersThatWereSentBack(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithBash + `,"lifecycle_hooks":{"stop":{"tool":"check","timeout_ms":60000,"max_continuations":2}}`)
		turn := chat.StartTurn("Go.")
		for _, word := range []string{"One", "Two"} {
			chat.Complete(turn, word+".")
			chat.Submit("After "+word+".", steering)
			chat.Serve(chat.Application, `{"continue":true,"feedback":"Not `+word+`."}`)
		}
		expect.Text(t, chat.Said(turn), `["Go.","One.","Not One.","After One.","Two.","Not Two.","After Two."]`)
	})
}

func TestARegenerationKeepsWhatSteeredTheTurn(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Write it.")
		chat.Submit("In French.", steering)
		chat.RecordCall(turn, `unknown {}`)
		chat.Complete(turn, "Voilà.")
		expect.Text(t, chat.Said(chat.Regenerate(turn)), `["Write it.","In French."]`)
	})
}

func TestRedactingASteerReachesTheTurnThatItJoined(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Log in.")
		chat.Submit("Use hunter2-hunter2.", steering)
		chat.RecordCall(turn, `unknown {}`)
		chat.Do("redactText", "", vars{"text": "hunter2-hunter2", "expectedCount": 1})
		chat.WantStatus(turn, "FAILED capture_redacted")
		expect.Text(t, chat.Said(chat.StartTurn("Next.")).Get("3"), "[redacted]")
	})
}
