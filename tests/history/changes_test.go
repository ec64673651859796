package tests

import (
	"fmt"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestAChangeRecordsWhoWroteWhatAndWhy(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scribes(t, app)
		laptop := scribe{app.Client(ada.do("issueToken", "secret", ambertest.Vars{"holder": ada.ID, "label": "laptop"}).Get("secret").Str), t}
		wren.declare(`{}`, ambertest.Vars{"message": "Start", "promptDocuments": ambertest.Vars{"systemPrompt": ambertest.Vars{"content": "one"}}})
		laptop.write("two", ambertest.Vars{"owner": wren.ID, "message": "<b>Why</b>\nnot"})
		wren.erase()

		changes := wren.Must(`{ viewer { changes { nodes { sequence author { handle } message tokenLabel owner { id }
			configurationRevision { revision } written { version } deleted { current { id } } differences { kind } } } } }`).Get("viewer.changes.nodes")
		wren.shows(changes, "#.[sequence,author.handle,configurationRevision,written,deleted,differences.#.kind]",
			`[[3,"wren",null,[],[{"current":null}],["REMOVED"]],[2,"ada",null,[{"version":2}],[],["CHANGED"]],[1,"wren",{"revision":1},[{"version":1}],[],["ADDED"]]]`)
		wren.shows(changes, "[0.message,2.message,1.tokenLabel,1.owner.id]", `[null,"Start","laptop","`+wren.ID+`"]`)
		if got := changes.Get("1.message").Str; got != "<b>Why</b>\nnot" {
			t.Errorf("the message is %q", got)
		}
		wren.attempt("putPromptDocument", "PutPromptDocumentInput", "", ambertest.Vars{"slot": "SUMMARIZER", "content": "", "message": "a\x00"}).
			Refused("validation_failed")
		wren.sees(`{ viewer { sequence } }`, "viewer.sequence", "3")
	})
}

// shifted moves a time that the server gave, and spells it in a zone other than UTC.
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
		ada, wren := scribes(t, app)
		eve := scribe{app.Human("eve"), t}
		wren.write("one")
		second := ada.write("two", ambertest.Vars{"owner": wren.ID}).Get("writtenAt").Str
		third := wren.write("two").Get("writtenAt").Str
		wren.write("three")
		eve.write("private", ambertest.Vars{"slot": "PERSONA"})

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
			wren.sees("{ viewer { "+changes+" } }", "viewer.changes.[totalCount,nodes.#.sequence]", want)
			ada.sees("{ "+changes+" }", "changes.[totalCount,nodes.#.sequence]", want)
		}
		ada.sees(`{ changes(changedOnly: true) { totalCount nodes { sequence } } }`, "changes.[totalCount,nodes.#.sequence]", `[3,[4,2,1]]`)
		eve.sees(`{ changes { totalCount nodes { author { handle } } } }`, "changes.[totalCount,nodes.#.author.handle]", `[1,["eve"]]`)
		eve.sees(`{ profile(handle: "wren") { changes { totalCount nodes { id } } } }`, "profile.changes", `{"totalCount":0,"nodes":[]}`)
		scribe{app.Owner, t}.sees(`{ changes { totalCount } }`, "changes.totalCount", "4")
	})
}

func TestAsOfIsRightAcrossADelete(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		wren.write("one")
		wren.write("two")
		wren.erase()
		wren.write("two")
		wren.erase()

		stood := []string{"null", `{"version":1}`, `{"version":2}`, "null", `{"version":3}`, "null"} // after each change
		for _, change := range wren.Must(`{ viewer { changes { nodes { sequence committedAt } } } }`).Get("viewer.changes.nodes").Array() {
			for by, sequence := range map[time.Duration]int64{0: change.Get("sequence").Int(), -time.Nanosecond: change.Get("sequence").Int() - 1} {
				at := shifted(t, change.Get("committedAt").Str, by)
				wren.sees(ofSystemPrompt(fmt.Sprintf("version(asOf: %q) { version }", at)), "viewer.d.version", stood[sequence])
			}
		}
		wren.sees(ofSystemPrompt(`current { id } version(number: 2) { content previous { version } } none: version(number: 4) { id } zero: version(number: 0) { id }`),
			"viewer.d", `{"current":null,"version":{"content":"two","previous":{"version":1}},"none":null,"zero":null}`)
		wren.Refused("bad_request", ofSystemPrompt(`version(number: 1, asOf: "2027-01-01T00:00:00Z") { id }`))
	})
}

func TestTheConfigurationThatStoodAtAMoment(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		wren.write("before any declaration")
		wren.declare(`{"approvalMode": "ASK"}`)
		wren.write("between")
		last := wren.declare(`{"approvalMode": "RULES"}`).Get("change.committedAt").Str

		const ask, rules = `{"revision":1,"configuration":{"approvalMode":"ASK"}}`, `{"revision":2,"configuration":{"approvalMode":"RULES"}}`
		for moment, want := range map[string]string{
			"atSequence: 0": "null", "atSequence: 1": "null", "atSequence: 2": ask, "atSequence: 3": ask, "atSequence: 4": rules, "atSequence: 5": "null",
			`asOf: "2000-01-01T00:00:00Z"`: "null", `asOf: "2999-01-01T00:00:00Z"`: rules,
			fmt.Sprintf("asOf: %q", last): rules, fmt.Sprintf("asOf: %q", shifted(t, last, -time.Microsecond)): ask,
		} {
			wren.sees("{ viewer { configuration("+moment+") { revision configuration { approvalMode } } } }", "viewer.configuration", want)
		}
		wren.Refused("bad_request", `{ viewer { configuration(atSequence: 1, asOf: "2027-01-01T00:00:00Z") { id } } }`)
	})
}

func TestChangedOnlyAndTouching(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		const withTool = `{"approvalMode": "ASK", "toolDefinitions": [{"type": "function", "name": "bash"}]}`
		for _, configuration := range []string{`{"approvalMode": "ASK"}`, `{"approvalMode": "ASK"}`, withTool, withTool, `{}`} {
			wren.declare(configuration)
		}
		for filter, want := range map[string]string{
			`changedOnly: false`: `[5,[5,4,3,2,1]]`, `changedOnly: true`: `[3,[5,3,1]]`,
			`touching: "approval_mode"`: `[2,[5,1]]`, `touching: "approvalMode"`: `[2,[5,1]]`,
			`touching: "tool_definitions"`: `[2,[5,3]]`, `touching: "bash"`: `[2,[5,3]]`,
			`touching: "approval"`: `[0,[]]`, `touching: "%"`: `[0,[]]`, `touching: "\u0000"`: `[0,[]]`,
		} {
			wren.sees("{ viewer { r: configurationRevisions("+filter+") { totalCount nodes { revision } } } }", "viewer.r.[totalCount,nodes.#.revision]", want)
		}

		wren.write("one")
		wren.write("one")
		wren.write("one", ambertest.Vars{"role": "USER"})
		wren.write("two", ambertest.Vars{"role": "USER"})
		wren.write("two", ambertest.Vars{"role": "USER"})
		wren.sees(ofSystemPrompt("versions(changedOnly: true) { totalCount nodes { version } }"), "viewer.d.versions.[totalCount,nodes.#.version]", `[3,[4,3,1]]`)
	})
}

func TestFromATextToTheTurnsThatUsedIt(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		workspace := app.Workspace(wren.Client).ID
		wren.declare(`{}`)
		digest := wren.write("one").Get("digest").Str
		wren.converse(workspace, 2)
		wren.write("two")
		wren.converse(workspace, 1)
		wren.write("one")
		wren.converse(workspace, 1)
		wren.declare(`{"approvalMode": "ASK"}`)

		wren.sees(ofSystemPrompt("versions { nodes { captures { nodes { executions { turn { position } } } } } }"),
			"viewer.d.versions.nodes.#.captures.nodes.#.executions.0.turn.position", `[[1],[1],[2,1]]`)
		wren.sees(`{ viewer { r: configurationRevisions { nodes { captures { totalCount } } } } }`, "viewer.r.nodes.#.captures.totalCount", `[0,4]`)
		byDigest := fmt.Sprintf(`{ executions(documentDigest: %q) { totalCount } }`, digest)
		wren.sees(byDigest, "executions.totalCount", "3")
		scribe{app.Human("eve"), t}.sees(byDigest, "executions.totalCount", "0")
	})
}
