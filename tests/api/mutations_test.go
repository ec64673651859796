package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestEachMutationOfARequestSeesTheOneBefore(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		var fields strings.Builder
		for i, expected := range []int{0, 1, 1, 2} {
			fmt.Fprintf(&fields, `m%d: putPromptDocument(input: {slot: PERSONA, content: "Take %d.", expectedVersion: %d}) {
				version { version } userErrors { code } } `, i, i, expected)
		}
		got := app.Owner.GraphQL("mutation { " + fields.String() + "}").Get("data")
		expect.Text(t, got.Get("[m0.version.version,m1.version.version,m2.userErrors.0.code,m3.version.version]"), `[1,2,"stale_object",3]`)
	})
}

func TestEachWriteToAScheduleInARequestShowsItsOwnOutcome(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		schedule := createSchedule(wren, wren.RunConversation(app.Workspace(ada.Client).ID, 0))
		var fields strings.Builder
		for i, call := range []string{
			`pauseSchedule(input: {id: $id})`, `updateSchedule(input: {id: $id, name: "Daily"})`, `runSchedule(input: {id: $id})`,
			`updateSchedule(input: {id: $id, name: null})`, `resumeSchedule(input: {id: $id})`, `cancelSchedule(input: {id: $id})`,
		} {
			fmt.Fprintf(&fields, `m%d: %s { schedule { status name runs { totalCount } } userErrors { code } } `, i, call)
		}
		got := wren.Must("mutation($id: ID!) { "+fields.String()+"}", ambertest.Vars{"id": schedule})
		expect.Text(t, got.Get("@values.#.schedule.[status,name,runs.totalCount]"),
			`[["PAUSED",null,0],["PAUSED","Daily",0],["PAUSED","Daily",1],["PAUSED",null,1],["ACTIVE",null,1],["CANCELED",null,1]]`)
	})
}
