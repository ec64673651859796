package history_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAChangeRecordsWhoWroteWhatAndWhy(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		laptop := scenario.NewAuthor(t, app.Client(ada.Do("issueToken", "secret", ambertest.Vars{"holder": ada.ID, "label": "laptop"}).Get("secret").Str))
		wren.Declare(`{}`, ambertest.Vars{"message": "Start", "promptDocuments": ambertest.Vars{"systemPrompt": ambertest.Vars{"content": "one"}}})
		laptop.PutPrompt("two", ambertest.Vars{"owner": wren.ID, "message": "<b>Why</b>\nnot"})
		wren.DeletePrompt()

		changes := wren.Must(`{ viewer { changes { nodes { sequence author { handle } message tokenLabel owner { id }
			configurationRevision { revision } written { version } deleted { current { id } } differences { kind } } } } }`).Get("viewer.changes.nodes")
		wren.WantJSON(changes, "#.[sequence,author.handle,configurationRevision,written,deleted,differences.#.kind]",
			`[[3,"wren",null,[],[{"current":null}],["REMOVED"]],[2,"ada",null,[{"version":2}],[],["CHANGED"]],[1,"wren",{"revision":1},[{"version":1}],[],["ADDED"]]]`)
		wren.WantJSON(changes, "[0.message,2.message,1.tokenLabel,1.owner.id]", `[null,"Start","laptop","`+wren.ID+`"]`)
		if got := changes.Get("1.message").Str; got != "<b>Why</b>\nnot" {
			t.Errorf("the message is %q", got)
		}
		wren.Try("putPromptDocument", "", ambertest.Vars{"slot": "SUMMARIZER", "content": "", "message": "a\x00"}).
			Refused("validation_failed")
		wren.WantQuery(`{ viewer { sequence } }`, "viewer.sequence", "3")
	})
}

// shifted moves a time that the server gave, and writes it in a zone other than UTC.
func shifted(t *testing.T, at string, by time.Duration) string {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339Nano, at)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Add(by).In(time.FixedZone("", 5*3600+1800)).Format(time.RFC3339Nano)
}

func TestTimelineAndFeedFilters(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve := scenario.NewAuthor(t, app.Human("eve"))
		wren.PutPrompt("one")
		second := ada.PutPrompt("two", ambertest.Vars{"owner": wren.ID}).Get("writtenAt").Str
		third := wren.PutPrompt("two").Get("writtenAt").Str
		wren.PutPrompt("three")
		eve.PutPrompt("private", ambertest.Vars{"slot": "PERSONA"})

		for filter, want := range map[string]string{
			`first: 10`:                     `[4,[4,3,2,1]]`,
			fmt.Sprintf(`since: %q`, third): `[2,[4,3]]`,
			fmt.Sprintf(`until: %q`, third): `[3,[3,2,1]]`,
			fmt.Sprintf(`since: %q`, shifted(t, third, time.Microsecond)):  `[1,[4]]`,
			fmt.Sprintf(`until: %q`, shifted(t, third, -time.Nanosecond)):  `[2,[2,1]]`,
			fmt.Sprintf(`since: %q, until: %q`, second, third):             `[2,[3,2]]`,
			fmt.Sprintf(`since: %q, until: %q`, third, second):             `[0,[]]`,
			fmt.Sprintf(`author: %q`, ada.ID):                              `[1,[2]]`,
			fmt.Sprintf(`author: %q, since: %q`, wren.ID, second):          `[2,[4,3]]`,
			fmt.Sprintf(`author: %q`, eve.ID):                              `[0,[]]`,
			`author: "nonsense"`:                                           `[0,[]]`,
			`since: "0001-01-01T00:00:00Z", until: "9999-12-31T23:59:59Z"`: `[4,[4,3,2,1]]`,
		} {
			changes := "changes(" + filter + ") { totalCount nodes { sequence } }"
			wren.WantQuery("{ viewer { "+changes+" } }", "viewer.changes.[totalCount,nodes.#.sequence]", want)
			ada.WantQuery("{ "+changes+" }", "changes.[totalCount,nodes.#.sequence]", want)
		}
		ada.WantQuery(`{ changes(changedOnly: true) { totalCount nodes { sequence } } }`, "changes.[totalCount,nodes.#.sequence]", `[3,[4,2,1]]`)
		eve.WantQuery(`{ changes { totalCount nodes { author { handle } } } }`, "changes.[totalCount,nodes.#.author.handle]", `[1,["eve"]]`)
		eve.WantQuery(`{ profile(handle: "wren") { changes { totalCount nodes { id } } } }`, "profile.changes", `{"totalCount":0,"nodes":[]}`)
		scenario.NewAuthor(t, app.Owner).WantQuery(`{ changes { totalCount } }`, "changes.totalCount", "4")
	})
}

func TestAsOfIsRightAcrossADelete(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("one")
		wren.PutPrompt("two")
		wren.DeletePrompt()
		wren.PutPrompt("two")
		wren.DeletePrompt()

		stood := []string{"null", `{"version":1}`, `{"version":2}`, "null", `{"version":3}`, "null"} // after each change
		for _, change := range wren.Must(`{ viewer { changes { nodes { sequence committedAt } } } }`).Get("viewer.changes.nodes").Array() {
			for by, sequence := range map[time.Duration]int64{0: change.Get("sequence").Int(), -time.Nanosecond: change.Get("sequence").Int() - 1} {
				at := shifted(t, change.Get("committedAt").Str, by)
				wren.WantQuery(scenario.SystemPromptQuery(fmt.Sprintf("version(asOf: %q) { version }", at)), "viewer.d.version", stood[sequence])
			}
		}
		wren.WantQuery(scenario.SystemPromptQuery(`current { id } version(number: 2) { content previous { version } } none: version(number: 4) { id } zero: version(number: 0) { id }`),
			"viewer.d", `{"current":null,"version":{"content":"two","previous":{"version":1}},"none":null,"zero":null}`)
		wren.Refused("bad_request", scenario.SystemPromptQuery(`version(number: 1, asOf: "2027-01-01T00:00:00Z") { id }`))
	})
}

func TestTheConfigurationThatStoodAtAMoment(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("before any declaration")
		wren.Declare(`{"approvalMode": "ASK"}`)
		wren.PutPrompt("between")
		last := wren.Declare(`{"approvalMode": "RULES"}`).Get("change.committedAt").Str

		const ask, rules = `{"revision":1,"configuration":{"approvalMode":"ASK"}}`, `{"revision":2,"configuration":{"approvalMode":"RULES"}}`
		for moment, want := range map[string]string{
			"atSequence: 0": "null", "atSequence: 1": "null", "atSequence: 2": ask, "atSequence: 3": ask, "atSequence: 4": rules, "atSequence: 5": "null",
			`asOf: "2000-01-01T00:00:00Z"`: "null", `asOf: "2999-01-01T00:00:00Z"`: rules,
			fmt.Sprintf("asOf: %q", last): rules, fmt.Sprintf("asOf: %q", shifted(t, last, -time.Microsecond)): ask,
		} {
			wren.WantQuery("{ viewer { configuration("+moment+") { revision configuration { approvalMode } } } }", "viewer.configuration", want)
		}
		wren.Refused("bad_request", `{ viewer { configuration(atSequence: 1, asOf: "2027-01-01T00:00:00Z") { id } } }`)
	})
}

func TestChangedOnlyAndTouching(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		const withTool = `{"approvalMode": "ASK", "toolDefinitions": [{"type": "function", "name": "bash"}]}`
		for _, configuration := range []string{`{"approvalMode": "ASK"}`, `{"approvalMode": "ASK"}`, withTool, withTool, `{}`} {
			wren.Declare(configuration)
		}
		for filter, want := range map[string]string{
			`changedOnly: false`: `[5,[5,4,3,2,1]]`, `changedOnly: true`: `[3,[5,3,1]]`,
			`touching: "approval_mode"`: `[2,[5,1]]`, `touching: "approvalMode"`: `[2,[5,1]]`,
			`touching: "tool_definitions"`: `[2,[5,3]]`, `touching: "bash"`: `[2,[5,3]]`,
			`touching: "approval"`: `[0,[]]`, `touching: "%"`: `[0,[]]`, `touching: "\u0000"`: `[0,[]]`,
		} {
			wren.WantQuery("{ viewer { r: configurationRevisions("+filter+") { totalCount nodes { revision } } } }", "viewer.r.[totalCount,nodes.#.revision]", want)
		}

		wren.PutPrompt("one")
		wren.PutPrompt("one")
		wren.PutPrompt("one", ambertest.Vars{"role": "USER"})
		wren.PutPrompt("two", ambertest.Vars{"role": "USER"})
		wren.PutPrompt("two", ambertest.Vars{"role": "USER"})
		wren.WantQuery(scenario.SystemPromptQuery("versions(changedOnly: true) { totalCount nodes { version } }"), "viewer.d.versions.[totalCount,nodes.#.version]", `[3,[4,3,1]]`)
	})
}

func TestFromATextToTheTurnsThatUsedIt(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		workspace := app.Workspace(wren.Client).ID
		wren.Declare(`{}`)
		digest := wren.PutPrompt("one").Get("digest").Str
		wren.RunConversation(workspace, 2)
		wren.PutPrompt("two")
		wren.RunConversation(workspace, 1)
		wren.PutPrompt("one")
		wren.RunConversation(workspace, 1)
		wren.Declare(`{"approvalMode": "ASK"}`)
		wren.Declare(`{}`)

		for exact, want := range map[bool][2]string{false: {`[[1,2,1],[1],[1,2,1]]`, `[4,0,4]`}, true: {`[[1],[1],[2,1]]`, `[0,0,4]`}} {
			captures := fmt.Sprintf("captures(exact: %t) { totalCount nodes { executions { turn { position } } } }", exact)
			wren.WantQuery(scenario.SystemPromptQuery("versions { nodes { "+captures+" } }"), "viewer.d.versions.nodes.#.captures.nodes.#.executions.0.turn.position", want[0])
			wren.WantQuery(`{ viewer { r: configurationRevisions { nodes { `+captures+` } } } }`, "viewer.r.nodes.#.captures.totalCount", want[1])
		}
		byDigest := fmt.Sprintf(`{ executions(documentDigest: %q) { totalCount } }`, digest)
		wren.WantQuery(byDigest, "executions.totalCount", "3")
		scenario.NewAuthor(t, app.Human("eve")).WantQuery(byDigest, "executions.totalCount", "0")
	})
}

func TestAChangeIsFoundByItsNumber(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		ada.PutPrompt("I am Ada.", ambertest.Vars{"slot": "PERSONA"})
		for _, text := range []string{"one", "two", "one"} {
			wren.PutPrompt(text)
		}
		for sequence, want := range map[int]string{-1: `null`, 0: `null`, 2: `{"sequence":2,"firstSequence":2}`, 3: `{"sequence":3,"firstSequence":1}`, 4: `null`} {
			wren.WantQuery(fmt.Sprintf(`{ viewer { change(sequence: %d) { sequence firstSequence } } }`, sequence), "viewer.change", want)
		}
		ada.WantQuery(`{ viewer { change(sequence: 1) { sequence firstSequence } } }`, "viewer.change", `{"sequence":1,"firstSequence":null}`)
	})
}
