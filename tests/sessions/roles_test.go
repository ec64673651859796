package sessions_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const roles = `"default_model":"` + scenario.UsualModel + `","delegation_catalog":[
	{"name":"reviewer","description":"Reviews a change.","declaration":{"system_prompt":{"content":"You review."},
		"default_model":"` + scenario.SpareModel + `","approval_mode":"bypass","kernel_tools":["nexus.conversation.spawn","nexus.conversation.send"]}},
	{"name":"writer","description":"Writes it up.","model_mode":"default","declaration":{"system_prompt":"You write.","default_model":"` + scenario.SpareModel + `"}}]`

func TestAWholeAgentIsDeclaredAndReadsBackFitToSendAgain(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		catalogue := scenario.GetREST(chat.Wren, "/tools").Get("tools")
		expect.Text(t, catalogue.Get("#"), "19")
		// Nexus's own agent imports the catalogue, defers the skills, and has a spawn tool under its own words.
		const aliases = `{"name":"skill","canonical":"nexus.skill.load","defer_loading":true},
			{"name":"Agent","canonical":"nexus.conversation.spawn","omit":["agent"],"params":{"subagent_type":{"maps_to":"declaration"},
				"run_in_background":{"maps_to":"wait","invert":true,"description":"Do not wait."}}}`
		copied := strings.Trim(catalogue.Get(`#(name!="skill")#.definition`).Raw, "[]")
		for _, tools := range []string{
			`"kernel_tools":` + catalogue.Get("#.canonical_name").Raw + `,"tool_definitions":[` + aliases + `]`,
			`"tool_definitions":[` + copied + "," + aliases + `]`,
		} {
			chat.Declare(`"approval_mode":"bypass",` + tools + "," + roles)
			read := scenario.GetREST(chat.Wren, "/profile").Get("configuration").Raw
			again := chat.Wren.REST(http.MethodPut, "/profile/configuration", `{"configuration":`+read+`}`).Want(http.StatusOK)
			expect.Text(t, again.Get("configuration"), read)
			expect.Accepted(t, scenario.GraphQL.Declare(chat.Wren, `{"configuration":`+read+`}`))
			expect.Text(t, scenario.GetREST(chat.Wren, "/profile").Get("configuration"), read)

			chat = chat.OpenAnother()
			turn := chat.StartTurn("Go.")
			offered := chat.NextRequest(turn).Get("tools.#.function")
			expect.Text(t, offered.Get("#"), "19") // with the alias, and without the deferred one
			for _, name := range []string{"Agent", "session_spawn"} {
				expect.Contains(t, offered.Get(`#(name=="`+name+`").description`).Str, "- reviewer: Reviews a change.\n- writer: Writes it up.")
			}
			chat.RecordCall(turn, `Agent {"prompt":"Look.","subagent_type":"reviewer","run_in_background":false}`)
			chat.WantStatus(turn, "WAITING")
			expect.Text(t, chat.Said(chat.Newest().ActiveExecution()), `["You review.","Look."]`)
		}
	})
}

func TestARoleAnswersItsChildForGood(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions()+","+roles, "Wren's own.")
		chat.PutNamedAgent("scout", "")
		turn := chat.StartTurn("Go.")
		for _, choice := range []string{``, `,"declaration":"judge"`, `,"agent":"scout"`, `,"agent":"scout","declaration":"writer"`} {
			expect.Contains(t, chat.RecordCall(turn, `session_spawn {"prompt":"Look."`+choice+`}`).Get("failure").Str, "invalid_arguments", "reviewer", "writer")
		}
		ranOn := func(c scenario.Chat, want string) {
			t.Helper()
			e := chat.ReadExecution(c.ActiveExecution(), "request route { model } capture { source }")
			expect.Text(t, e.Get("[request.messages.0.content,route.model,capture.source]"), want)
		}
		ranOn(chat.Spawn(turn, `{"prompt":"Look.","declaration":"writer"}`), `["You write.","`+scenario.SpareModel+`","ROLE"]`)
		const reviewing = `["You review.","` + scenario.UsualModel + `","ROLE"]`
		child := chat.Spawn(turn, `{"prompt":"Look.","declaration":"reviewer","label":"r"}`)
		ranOn(child, reviewing)

		chat.Declare(scenario.WithSessions()+`,"delegation_catalog":[]`, "Changed.")
		expect.Status(t, chat.RecordCall(child.ActiveExecution(), `session_spawn {"prompt":"Look."}`), "FAILED invalid_arguments")
		ranOn(chat.Spawn(child.ActiveExecution(), `{"prompt":"Look.","declaration":"writer"}`), `["You write.","`+scenario.SpareModel+`","ROLE"]`)
		chat.Complete(child.ActiveExecution(), "Fine.")
		chat.Succeed(turn, `session_send {"to":"r","message":"Again."}`)
		ranOn(child, reviewing)
		chat.Complete(child.ActiveExecution(), "Fine.")
		child.StartTurn("From a person.")
		ranOn(child, reviewing)

		expect.Contains(t, chat.RecordCall(chat.OpenAnother().StartTurn("Go."), `session_spawn {"prompt":"Look."}`).Get("failure").Str, "no role")
		scenario.WantVerified(t, chat.App)
	})
}

func TestABadRoleIsRefusedAtItsPlace(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Human("ada"), "wren")
		role := func(name, declaration string) string {
			return `{"name":"` + name + `","description":"Does it.","declaration":` + declaration + `}`
		}
		body := scenario.ConfigurationBody(`"delegation_catalog":[` + strings.Join([]string{
			role("Bad Name", `{}`), role("a", `[]`), role("a", `{"delegation_catalog":[]}`), role("b", `{"prompt_mechanism":"raw"}`),
			role("c", `{"default_model":"acme/none"}`), role("d", `{"system_prompt":{"content":"{{nope}}"}}`), role("e", `{"system_text":"x"}`),
		}, ",") + `]`)
		const at = "validation_failed /configuration/delegation_catalog/"
		scenario.WantFaults(t, api, api.Declare(wren, body), at+"0/name", at+"1/declaration", at+"2/declaration/delegation_catalog", at+"2/name",
			at+"3/declaration/prompt_mechanism", at+"4/declaration/default_model unknown_provider",
			"prompt_document_macro_unknown /configuration/delegation_catalog/5/declaration/system_prompt/content", at+"6/declaration/system_text")
	})
}

func TestRolesThatNoToolCanSpawnEarnAWarning(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		expect.Contains(t, scenario.REST.Declare(chat.Wren, scenario.Declaration(roles)).Get("warnings").Raw, "nexus.conversation.spawn")
		expect.Text(t, scenario.REST.Declare(chat.Wren, scenario.Declaration(scenario.WithSessions()+","+roles)).Get("warnings.0"), "")
	})
}

func TestAUsersToolUnderANewKernelNameStaysTheUsers(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		scenario.AnnounceNames(chat.Application, "session_send", "session_cancel")
		const own = `"approval_mode":"bypass","tool_definitions":[{"type":"function","function":{"name":"session_send"}},
			{"name":"session_status","canonical":"nexus.memory.ls"}]`
		chat.Declare(own + `,"lifecycle_hooks":{"stop":{"tool":"session_cancel","timeout_ms":60000,"max_continuations":0}}`)
		chat.App.Restart()
		turn := chat.StartTurn("Go.")
		expect.Text(t, chat.Succeed(turn, `session_status {}`), `{"documents":[]}`)
		chat.RecordCall(turn, `session_send {"anything":1}`)
		expect.Text(t, chat.Serve(chat.Application, `"ok"`).Get("name"), "session_send")

		scenario.WantFaults(t, scenario.REST, scenario.REST.Declare(chat.Wren, scenario.Declaration(own+`,"kernel_tools":["nexus.conversation.send","nexus.conversation.status"]`)),
			"validation_failed /configuration/kernel_tools/0 duplicate_tool_name", "validation_failed /configuration/kernel_tools/1 duplicate_tool_name")
	})
}
