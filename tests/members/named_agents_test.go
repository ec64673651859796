package members_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func listedAgents(c *ambertest.Client) gjson.Result {
	return scenario.GetREST(c, "/profile/agents").Get("agents")
}

func TestNamedAgentIsAnIdentityWithItsOwnDeclaration(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		wren := app.Agent(ada, "wren")
		expect.Accepted(t, api.PutAgent(wren, "scout", `{"scope":"instance","description":"Scouts.","display_name":"The Scout",
			"system_prompt":"Be {{tone}}.","configuration":`+scenario.FullConfiguration+`}`))
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration)) // a declaration of its own leaves its named agents alone

		scout := wren.Must(`{ profile(handle: "scout") { publicId sequence kind role steward { handle } tokens { id }
			definition { name scope description declarer { handle } } } }`).Get("profile")
		publicID := scout.Get("publicId").Str
		expect.Text(t, scout, `{"publicId":"`+publicID+`","sequence":1,"kind":"AGENT","role":"MEMBER","steward":{"handle":"ada"},"tokens":[],`+
			`"definition":{"name":"scout","scope":"INSTANCE","description":"Scouts.","declarer":{"handle":"wren"}}}`)
		expect.Text(t, listedAgents(wren), `[{"public_id":"`+publicID+`","handle":"scout","kind":"agent","display_name":"The Scout",`+
			`"agent_identifier":"wren/scout","steward_public_id":"`+ada.PublicID+`","scope":"instance","name":"scout","description":"Scouts.",`+
			`"derived_from_public_id":"`+wren.PublicID+`","system_prompt":"Be {{tone}}.","configuration":`+scenario.FullConfiguration+`}]`)

		expect.Accepted(t, api.PutAgent(wren, "scout", scenario.PublishedAgent))
		expect.Text(t, listedAgents(wren).Get("#.[public_id,display_name,scope,system_prompt,configuration]"),
			`[["`+publicID+`","scout","steward",null,`+scenario.BlankConfiguration+`]]`)
		expect.Text(t, wren.Must(`{ viewer { sequence } }`).Get("viewer.sequence"), "1")
	})
}

func TestDeletedNamedAgentComesBackWithItsHistory(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		other := wren.On(app.Replica())
		api.DeleteAgent(wren, "scout").Refused("not_found")
		expect.Accepted(t, api.PutAgent(wren, "scout", scenario.InstanceAgent))
		first := listedAgents(other)

		expect.Accepted(t, api.DeleteAgent(wren, "scout"))
		expect.Text(t, listedAgents(other), `[]`)
		api.DeleteAgent(wren, "scout").Refused("not_found")

		expect.Accepted(t, api.PutAgent(wren, "scout", scenario.InstanceAgent)).Want(http.StatusOK)
		expect.Text(t, listedAgents(other), first.Raw)
		expect.Text(t, other.Must(`{ profile(handle: "scout") { removedAt sequence } }`).Get("profile"), `{"removedAt":null,"sequence":2}`)
	})
}

func TestNamedAgentsTakeTheNextFreeHandle(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		longest := strings.Repeat("n", 64)
		app.Human("scout")
		app.Human(longest)
		var wg sync.WaitGroup
		for i := range 3 {
			declarer := app.Agent(app.Owner, fmt.Sprint("wren", i))
			for range 2 {
				wg.Go(func() { api.PutAgent(declarer, "scout", scenario.InstanceAgent) })
			}
		}
		expect.Accepted(t, api.PutAgent(app.Agent(app.Owner, "verbose"), longest, scenario.InstanceAgent))
		wg.Wait()

		expect.Text(t, listedAgents(app.Owner).Get("#.[name,handle]"),
			`[["`+longest+`","`+longest[:62]+`-2"],["scout","scout-2"],["scout","scout-3"],["scout","scout-4"]]`)
	})
}

func TestScopeDecidesWhoSeesANamedAgentAndHowLongItStays(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		wren, sibling, stranger := app.Agent(ada, "wren"), app.Agent(ada, "sibling"), app.Agent(app.Owner, "stranger")
		expect.Accepted(t, api.PutAgent(wren, "own", scenario.InstanceAgent))
		expect.Accepted(t, api.PutAgent(wren, "shared", scenario.PublishedAgent))
		wantNames := func(c *ambertest.Client, want string) {
			t.Helper()
			expect.Text(t, listedAgents(c).Get("#.name"), want)
			expect.Text(t, c.Must(`{ viewer { namedAgents { handle } } }`).Get("viewer.namedAgents.#.handle"), want)
		}
		wantNames(wren, `["own","shared"]`)
		wantNames(ada, `["own","shared"]`)
		wantNames(sibling, `["shared"]`)
		wantNames(stranger, `[]`)
		api.DeleteAgent(sibling, "shared").Refused("not_found")
		api.DeleteAgent(ada, "shared").Refused("not_agent")
		api.PutAgent(ada, "shared", scenario.PublishedAgent).Refused("not_agent")

		expect.Accepted(t, scenario.RemoveMember(ada, wren))
		wantNames(ada, `["shared"]`)
		expect.Text(t, listedAgents(sibling).Get("#.agent_identifier"), `["wren/shared"]`)
	})
}

func TestNamedAgentFaults(t *testing.T) {
	with := func(fields string) string { return `{"scope":"steward","description":"New.",` + fields + `}` }
	described := func(description string) string {
		return `{"scope":"steward","configuration":{},"description":` + scenario.Quote(description) + `}`
	}
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.PutAgent(wren, "scout", described(strings.Repeat("é", 1024))))
		wantUnmoved := scenario.WatchProfile(wren)
		for _, name := range []string{"scout", "newcomer"} {
			scenario.WantFaults(t, api, api.PutAgent(wren, name, described(strings.Repeat("é", 1025))), "validation_failed /description")
			scenario.WantFaults(t, api, api.PutAgent(wren, name, described("two\nlines")), "validation_failed /description")
			scenario.WantFaults(t, api, api.PutAgent(wren, name, with(`"display_name":"","system_prompt":"{{who}}","configuration":{"default_model":"no/such"}`)),
				"validation_failed /display_name", "validation_failed /configuration/default_model unknown_provider",
				"prompt_document_macro_unknown /system_prompt")
			scenario.WantTypeFault(t, api, api.PutAgent(wren, name, with(`"system_prompt":{"content":""},"configuration":{}`)), "prompt_document_invalid /system_prompt")
			scenario.WantTypeFault(t, api, api.PutAgent(wren, name, with(`"create_olny":true,"configuration":{}`)), "validation_failed /create_olny")
			scenario.WantTypeFault(t, api, api.PutAgent(wren, name, `{"scope":"world","description":"New.","configuration":{}}`), "validation_failed /scope")
			scenario.WantTypeFault(t, api, api.PutAgent(wren, name, `{"scope":"steward","description":"New."}`), "parameter_missing /configuration")
		}
		createOnly := with(`"create_only":true,"configuration":{}`)
		api.PutAgent(wren, "scout", createOnly).Refused("name_taken")
		wantUnmoved(t)

		expect.Accepted(t, api.PutAgent(wren, "newcomer", createOnly))
	})
}

func TestNamedAgentAnswersWithItsOwnMemoryAndItsDeclarersApplication(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		chat := scenario.NewChat(t, app)
		wren, runner := chat.Wren, app.Executor(chat.Ada, "RUNNER")
		application := app.Executor(wren, "APPLICATION")
		application.REST(http.MethodPut, "/executor/announcement", `{"tools":[{"name":"look"}]}`).Want(http.StatusOK)
		runner.REST(http.MethodPut, "/executor/announcement", `{"tools":[{"name":"read"}]}`).Want(http.StatusOK)
		tools := `[{"name":"look"},` + scenario.RoutedTool("open", runner.PublicID, `{"z":1.0,"a":[]}`) + `]`
		expect.Accepted(t, api.PutDocument(wren, nil, "system_prompt", scenario.DocumentBody("The declarer's.")))
		expect.Accepted(t, api.PutAgent(wren, "scout", `{"scope":"instance","description":"Scouts.","display_name":"Scout",
			"system_prompt":"You are {{agent}}.","configuration":{"default_model":"openrouter/z-ai/glm-5.3","approval_mode":"bypass",
			"tool_definitions":`+tools+`}}`))
		scout := wren.Must(`{ profile(handle: "scout") { id } }`).Get("profile.id").Str
		for root, note := range map[string]string{scout: "Its own note.", wren.ID: "The declarer's."} {
			expect.Accepted(t, scenario.Mutate(wren, "putMemory", "", ambertest.Vars{"root": root, "path": "note.md", "content": note}))
		}

		execution := chat.OpenAnother(ambertest.Vars{"answerer": scout}).StartTurn("Hi.")
		capture := chat.ReadExecution(execution, "capture { entries tools { definitions } }").Get("capture")
		expect.Text(t, capture.Get("tools.definitions"), tools)
		entries := capture.Get("entries").Raw
		expect.Contains(t, entries, "You are Scout.", "Its own note.")
		if strings.Contains(entries, "declarer") {
			t.Errorf("the turn has its declarer's prompt or memory: %s", entries)
		}

		wren.Must(`mutation($execution: ID!) { recordStep(input: {execution: $execution, number: 1, toolCalls: [
			{callId: "1", name: "look", arguments: {}}, {callId: "2", name: "open", arguments: {}}]}) { userErrors { code message } } }`,
			ambertest.Vars{"execution": execution})
		for executor, want := range map[*ambertest.Client]string{application: `["look"]`, runner: `["read"]`} {
			claimed := executor.Must(`mutation { claimToolCalls(input: {limit: 2}) { toolCalls { resolvedName } userErrors { code } } }`)
			expect.Text(t, claimed.Get("claimToolCalls.toolCalls.#.resolvedName"), want)
		}
	})
}
