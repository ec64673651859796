package tests

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const (
	instanceAgent  = `{"scope":"instance","description":"Scouts.","configuration":{}}`
	publishedAgent = `{"scope":"steward","description":"Scouts.","configuration":{}}`
)

func listedAgents(c *ambertest.Client) gjson.Result {
	return restGet(c, "/profile/agents").Get("agents")
}

func TestNamedAgentIsAnIdentityWithItsOwnDeclaration(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		ada := app.Human("ada")
		wren := app.Agent(ada, "wren")
		wantAccepted(t, d.putAgent(wren, "scout", `{"scope":"instance","description":"Scouts.","display_name":"The Scout",
			"system_prompt":"Be {{tone}}.","configuration":`+fullConfiguration+`}`))
		wantAccepted(t, d.declare(wren, nexusDeclaration)) // a declaration of its own leaves its named agents alone

		scout := wren.Must(`{ profile(handle: "scout") { publicId sequence kind role steward { handle } tokens { id }
			definition { name scope description declarer { handle } } } }`).Get("profile")
		publicID := scout.Get("publicId").Str
		wantText(t, scout, `{"publicId":"`+publicID+`","sequence":1,"kind":"AGENT","role":"MEMBER","steward":{"handle":"ada"},"tokens":[],`+
			`"definition":{"name":"scout","scope":"INSTANCE","description":"Scouts.","declarer":{"handle":"wren"}}}`)
		wantText(t, listedAgents(wren), `[{"public_id":"`+publicID+`","handle":"scout","kind":"agent","display_name":"The Scout",`+
			`"agent_identifier":"wren/scout","steward_public_id":"`+ada.PublicID+`","scope":"instance","name":"scout","description":"Scouts.",`+
			`"derived_from_public_id":"`+wren.PublicID+`","system_prompt":"Be {{tone}}.","configuration":`+fullConfiguration+`}]`)

		wantAccepted(t, d.putAgent(wren, "scout", publishedAgent))
		wantText(t, listedAgents(wren).Get("#.[public_id,display_name,scope,system_prompt,configuration]"),
			`[["`+publicID+`","scout","steward",null,`+blankConfiguration+`]]`)
		wantText(t, wren.Must(`{ viewer { sequence } }`).Get("viewer.sequence"), "1")
	})
}

func TestDeletedNamedAgentComesBackWithItsHistory(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		other := wren.On(app.Replica())
		d.deleteAgent(wren, "scout").Refused("not_found")
		wantAccepted(t, d.putAgent(wren, "scout", instanceAgent))
		first := listedAgents(other)

		wantAccepted(t, d.deleteAgent(wren, "scout"))
		wantText(t, listedAgents(other), `[]`)
		d.deleteAgent(wren, "scout").Refused("not_found")

		wantAccepted(t, d.putAgent(wren, "scout", instanceAgent)).Want(http.StatusOK)
		wantText(t, listedAgents(other), first.Raw)
		wantText(t, other.Must(`{ profile(handle: "scout") { removedAt sequence } }`).Get("profile"), `{"removedAt":null,"sequence":2}`)
	})
}

func TestNamedAgentsTakeTheNextFreeHandle(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		longest := strings.Repeat("n", 32)
		app.Human("scout")
		app.Human(longest)
		var wg sync.WaitGroup
		for i := range 3 {
			declarer := app.Agent(app.Owner, fmt.Sprint("wren", i))
			for range 2 {
				wg.Go(func() { d.putAgent(declarer, "scout", instanceAgent) })
			}
		}
		wantAccepted(t, d.putAgent(app.Agent(app.Owner, "verbose"), longest, instanceAgent))
		wg.Wait()

		wantText(t, listedAgents(app.Owner).Get("#.[name,handle]"),
			`[["`+longest+`","`+longest[:30]+`-2"],["scout","scout-2"],["scout","scout-3"],["scout","scout-4"]]`)
	})
}

func TestScopeDecidesWhoSeesANamedAgentAndHowLongItStays(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		ada := app.Human("ada")
		wren, sibling, stranger := app.Agent(ada, "wren"), app.Agent(ada, "sibling"), app.Agent(app.Owner, "stranger")
		wantAccepted(t, d.putAgent(wren, "own", instanceAgent))
		wantAccepted(t, d.putAgent(wren, "shared", publishedAgent))
		wantNames := func(c *ambertest.Client, want string) {
			t.Helper()
			wantText(t, listedAgents(c).Get("#.name"), want)
			wantText(t, c.Must(`{ viewer { namedAgents { handle } } }`).Get("viewer.namedAgents.#.handle"), want)
		}
		wantNames(wren, `["own","shared"]`)
		wantNames(ada, `["own","shared"]`)
		wantNames(sibling, `["shared"]`)
		wantNames(stranger, `[]`)
		d.deleteAgent(sibling, "shared").Refused("not_found")
		d.deleteAgent(ada, "shared").Refused("not_agent")
		d.putAgent(ada, "shared", publishedAgent).Refused("not_agent")

		wantAccepted(t, removeMember(ada, wren))
		wantNames(ada, `["shared"]`)
		wantText(t, listedAgents(sibling).Get("#.agent_identifier"), `["wren/shared"]`)
	})
}

func TestNamedAgentFaults(t *testing.T) {
	with := func(fields string) string { return `{"scope":"steward","description":"New.",` + fields + `}` }
	described := func(description string) string {
		return `{"scope":"steward","configuration":{},"description":` + jsonText(description) + `}`
	}
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.putAgent(wren, "scout", described(strings.Repeat("é", 1024))))
		wantUnmoved := watchStanding(wren)
		for _, name := range []string{"scout", "newcomer"} {
			wantFaults(t, d, d.putAgent(wren, name, described(strings.Repeat("é", 1025))), "validation_failed /description")
			wantFaults(t, d, d.putAgent(wren, name, described("two\nlines")), "validation_failed /description")
			wantFaults(t, d, d.putAgent(wren, name, with(`"display_name":"","system_prompt":"{{who}}","configuration":{"default_model":"no/such"}`)),
				"validation_failed /display_name", "validation_failed /configuration/default_model unknown_provider",
				"prompt_document_macro_unknown /system_prompt")
			wantTypeFault(t, d, d.putAgent(wren, name, with(`"system_prompt":{"content":""},"configuration":{}`)), "prompt_document_invalid /system_prompt")
			wantTypeFault(t, d, d.putAgent(wren, name, with(`"create_olny":true,"configuration":{}`)), "validation_failed /create_olny")
			wantTypeFault(t, d, d.putAgent(wren, name, `{"scope":"world","description":"New.","configuration":{}}`), "validation_failed /scope")
			wantTypeFault(t, d, d.putAgent(wren, name, `{"scope":"steward","description":"New."}`), "parameter_missing /configuration")
		}
		createOnly := with(`"create_only":true,"configuration":{}`)
		d.putAgent(wren, "scout", createOnly).Refused("name_taken")
		wantUnmoved(t)

		wantAccepted(t, d.putAgent(wren, "newcomer", createOnly))
	})
}

func TestNamedAgentAnswersWithItsOwnMemoryAndItsDeclarersApplication(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		k := newTalk(t, app)
		wren, runner := k.wren, app.Executor(k.ada, "RUNNER")
		application := app.Executor(wren, "APPLICATION")
		application.REST(http.MethodPut, "/executor/announcement", `{"tools":[{"name":"look"}]}`).Want(http.StatusOK)
		runner.REST(http.MethodPut, "/executor/announcement", `{"tools":[{"name":"read"}]}`).Want(http.StatusOK)
		tools := `[{"name":"look"},` + routedTool("open", runner.PublicID, `{"z":1.0,"a":[]}`) + `]`
		wantAccepted(t, d.putDocument(wren, nil, "system_prompt", draftOf("The declarer's.")))
		wantAccepted(t, d.putAgent(wren, "scout", `{"scope":"instance","description":"Scouts.","display_name":"Scout",
			"system_prompt":"You are {{agent}}.","configuration":{"default_model":"openrouter/z-ai/glm-5.3","approval_mode":"bypass",
			"tool_definitions":`+tools+`}}`))
		scout := wren.Must(`{ profile(handle: "scout") { id } }`).Get("profile.id").Str
		for root, note := range map[string]string{scout: "Its own note.", wren.ID: "The declarer's."} {
			wantAccepted(t, callMutation(wren, "putMemory", "PutMemoryInput", "", ambertest.Vars{"root": root, "path": "note.md", "content": note}))
		}

		execution := k.open(ambertest.Vars{"answerer": scout}).start("Hi.")
		capture := k.execution(execution, "capture { entries tools { definitions } }").Get("capture")
		wantText(t, capture.Get("tools.definitions"), tools)
		entries := capture.Get("entries").Raw
		wantMention(t, entries, "You are Scout.", "Its own note.")
		if strings.Contains(entries, "declarer") {
			t.Errorf("the turn has its declarer's prompt or memory: %s", entries)
		}

		wren.Must(`mutation($execution: ID!) { recordStep(input: {execution: $execution, number: 1, toolCalls: [
			{callId: "1", name: "look", arguments: {}}, {callId: "2", name: "open", arguments: {}}]}) { userErrors { code message } } }`,
			ambertest.Vars{"execution": execution})
		for executor, want := range map[*ambertest.Client]string{application: `["look"]`, runner: `["read"]`} {
			claimed := executor.Must(`mutation { claimToolCalls(input: {limit: 2}) { toolCalls { resolvedName } userErrors { code } } }`)
			wantText(t, claimed.Get("claimToolCalls.toolCalls.#.resolvedName"), want)
		}
	})
}
