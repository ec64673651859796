package api_test

import (
	"fmt"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// createSchedule returns the id of a new schedule, which does not fall due while a test runs.
func createSchedule(creator scenario.Author, conversation string) string {
	creator.T.Helper()
	input := ambertest.Vars{"conversation": conversation, "prompt": "Report.", "model": scenario.UsualModel, "rule": ambertest.Vars{"everySeconds": 86400}}
	return creator.Do("createSchedule", "schedule { id }", input).Get("schedule.id").Str
}

// runSchedule opens a run, and returns its execution.
func runSchedule(creator scenario.Author, schedule string) string {
	creator.T.Helper()
	return creator.Do("runSchedule", "schedule { runs(first: 1) { nodes { activeExecution { id } } } }", ambertest.Vars{"id": schedule}).
		Get("schedule.runs.nodes.0.activeExecution.id").Str
}

// addBusySchedule adds a schedule whose run has been steered, has a wake-up waiting, and waits for a role's child.
func addBusySchedule(chat scenario.Chat) {
	chat.T.Helper()
	ada := scenario.NewAuthor(chat.T, chat.Ada)
	execution := runSchedule(ada, createSchedule(ada, chat.OpenAnother().ID))
	chat.ID = chat.ReadExecution(execution, "turn { conversation { id } }").Get("turn.conversation.id").Str
	chat.Submit("Faster.", ambertest.Vars{"steer": true})
	expect.Status(chat.T, chat.RecordCall(execution, `session_send {"to":"self","message":"Look again.","deliver_in":86400}`), "SUCCEEDED")
	chat.RecordCall(execution, `session_spawn {"prompt":"File it.","declaration":"clerk","wait":true}`)
}

const withARole = `"approval_mode":"ask","approval_rules":[{"tool":"session_*","verdict":"allow"}],
	"kernel_tools":["nexus.conversation.spawn","nexus.conversation.send"],
	"delegation_catalog":[{"name":"clerk","description":"Files.","declaration":{"system_prompt":"File."}}]`

func TestManySchedulesTakeAsManyStatementsAsOne(t *testing.T) {
	const many = 12
	ofSchedules := func(selection string) string { return `{ c: schedules(first: %d) { nodes { ` + selection + ` } } }` }
	ofRuns := func(selection string) string { return ofSchedules(`runs(first: 2) { nodes { ` + selection + ` } }`) }
	// Each query follows one edge at a time, and has the alias "found" once for each row.
	queries := []string{
		ofSchedules(`rule { everySeconds } found: upcoming`),
		ofSchedules(`conversation { found: id }`),
		ofSchedules(`creator { found: handle }`),
		ofSchedules(`settings { found: model }`),
		ofSchedules(`runs(last: 2) { found: totalCount }`),
		ofRuns(`schedule { found: id }`),
		ofRuns(`timedInputs { deliverAt sender { found: id } }`),
		ofRuns(`activeExecution { steers { step input { execution { found: id } } } }`),
		`{ c: executions(status: RUNNING, first: %d) { nodes { capture { senderRules { approvalRules { found: tool } } } } } }`,
	}
	withAndWithoutCache(t, func(t *testing.T, app *ambertest.App) {
		chat := scenario.NewChat(t, app)
		chat.Declare(withARole)
		for range many {
			addBusySchedule(chat)
		}
		for _, query := range queries {
			statements := func(rows int) (cold, warm []string) {
				return coldAndWarm(app, scenario.NewAuthor(t, chat.Ada), fmt.Sprintf(query, rows), "c|@dig:found|#", fmt.Sprint(rows))
			}
			oneCold, oneWarm := statements(1)
			manyCold, manyWarm := statements(many)
			if len(oneCold) == 0 || len(manyCold) != len(oneCold) || len(manyWarm) != len(oneWarm) {
				t.Errorf("%s: one row takes %d statements cold and %d warm, many %d and %d", query, len(oneCold), len(oneWarm), len(manyCold), len(manyWarm))
			}
		}
	})
}

func TestSchedulesAreFilteredAndTheirRunsCountedAlone(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		jay, workspace := scenario.NewAuthor(t, app.Agent(ada.Client, "jay")), app.Workspace(ada.Client).ID
		first := wren.RunConversation(workspace, 0)
		for runs, conversation := range []string{first, first, wren.RunConversation(workspace, 0), jay.RunConversation(workspace, 0)} {
			creator := wren
			if runs == 3 {
				creator = jay
			}
			schedule := createSchedule(creator, conversation)
			for range runs {
				creator.Do("completeExecution", "", ambertest.Vars{"execution": runSchedule(creator, schedule), "answer": "Done."})
			}
			if runs%2 == 1 {
				creator.Do("pauseSchedule", "", ambertest.Vars{"id": schedule})
			}
		}
		// A schedule is known by the number of its runs.
		for filter, want := range map[string]string{
			``:                              `[4,[3,2,1,0],[2,2,1,0]]`,
			`status: PAUSED`:                `[2,[3,1],[2,1]]`,
			`status: CANCELED`:              `[0,[],[]]`,
			`agent: "` + wren.ID + `"`:      `[3,[2,1,0],[2,1,0]]`,
			`agent: "` + first + `"`:        `[0,[],[]]`,
			`conversation: "` + first + `"`: `[2,[1,0],[1,0]]`,
			`status: ACTIVE, agent: "` + jay.ID + `"`: `[0,[],[]]`,
		} {
			ada.WantQuery(`{ schedules(first: 10, `+filter+`) { totalCount nodes { runs(first: 2) { totalCount nodes { id } } } } }`,
				"schedules.[totalCount,nodes.#.runs.totalCount,nodes.#.runs.nodes.#]", want)
		}
	})
}
