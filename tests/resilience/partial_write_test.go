package resilience

import (
	"fmt"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// failWrites makes the database fail one kind of write, such as "INSERT ON changes", until mend is called.
func failWrites(app *ambertest.App, write string) (mend func()) {
	if app.Engine == ambertest.SQLite {
		app.SQL(`CREATE TRIGGER broken BEFORE ` + write + ` BEGIN SELECT RAISE(ABORT, 'broken'); END`)
		return func() { app.SQL(`DROP TRIGGER broken`) }
	}
	app.SQL(`CREATE FUNCTION broken() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''broken''; END';
		CREATE TRIGGER broken BEFORE ` + write + ` FOR EACH ROW EXECUTE FUNCTION broken()`)
	return func() { app.SQL(`DROP FUNCTION broken CASCADE`) }
}

func TestADeclarationThatFailsHalfWayLeavesNothingAndCanBeSentAgain(t *testing.T) {
	declaration := func(n int) string {
		return fmt.Sprintf(`{"configuration":{"approval_mode":"ask","tool_definitions":[{"name":"tool%[1]d"}]},
			"prompt_documents":{"system_prompt":{"content":"Prompt %[1]d"},"summarizer":{"content":"Summary %[1]d"}}}`, n)
	}
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		app.ExpectFailures()
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, declaration(1)))

		for i, write := range []string{
			"INSERT ON contents", "INSERT ON revisions", "INSERT ON versions", "INSERT ON changes", "UPDATE ON owners",
		} {
			next := i + 2
			wantUnmoved := scenario.WatchProfile(wren)
			mend := failWrites(app, write)
			scenario.WantNothingStored(t, app, func() { api.Declare(wren, declaration(next)).Refused("internal") })
			mend()
			wantUnmoved(t)

			// No cache may believe that the failed write stored anything.
			expect.Accepted(t, api.Declare(wren, declaration(next)))
			stored := wren.On(app.Replica()).Must(`{ viewer { sequence promptDocuments { current { version content } } } }`)
			expect.Text(t, stored.Get("viewer.[sequence,promptDocuments.#.current]"),
				fmt.Sprintf(`[%[1]d,[{"version":%[1]d,"content":"Prompt %[1]d"},{"version":%[1]d,"content":"Summary %[1]d"}]]`, next))
		}
		scenario.WantVerified(t, app)
	})
}
