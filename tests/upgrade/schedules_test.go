package upgrade

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// The clock is set from what the dump holds, so the day on which this runs does not matter.
func TestWhatFellDueWhileADatabaseLayClosedHappensOnce(t *testing.T) {
	eachFixture(t, "../format3/*.sql", func(t *testing.T, db upgraded) {
		const query = `{
			schedules { nodes { id name status nextRunAt runs { totalCount nodes { turns(first: 1) { nodes { prompt } } } } } }
			conversations(first: 100) { nodes { timedInputs { id } } } }`
		const runs = "schedules.nodes.#.[name,status,runs.totalCount]"
		before := db.ada.Must(query)
		expect.Text(t, before.Get(runs), `[["Weekly","PAUSED",1],["Nightly","ACTIVE",0]]`)
		timed := before.Get("conversations.nodes.#.timedInputs.#.id|@flatten")

		db.advance(before.Get("schedules.nodes.1.nextRunAt").Time().AddDate(1, 0, 0))
		after := db.ada.Must(query)
		expect.Text(t, after.Get(runs), `[["Weekly","PAUSED",1],["Nightly","ACTIVE",1]]`)
		expect.Text(t, after.Get("schedules.nodes.1.runs.nodes.0.turns.nodes.0.prompt"), "Check the backups.")
		expect.Text(t, db.ada.Must(`{ nodes(ids: `+timed.Raw+`) { ... on Input { state } } }`).Get("nodes.#.state"), `["MATERIALIZED","MATERIALIZED"]`)

		paused := ambertest.Vars{"id": before.Get("schedules.nodes.0.id").Str}
		run := expect.Accepted(t, scenario.Mutate(db.ada, "runSchedule", "schedule { runs(first: 1) { nodes { activeExecution { request } } } }", paused))
		expect.Text(t, run.Get("data.payload.schedule.runs.nodes.0.activeExecution.request.[reasoning_effort,tools.#.function.name]"), `["low",["bash"]]`)
		db.amber("verify")
	})
}
