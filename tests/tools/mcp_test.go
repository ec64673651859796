package tools_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const (
	sumSchema = `{"type":"object","properties":{"z":{"maximum":9007199254740993},"a":{"default":1.0}},"$schema":"http://json-schema.org/draft-07/schema#"}`
	// sumTool has every key of MCP's tools/list.
	sumTool = `{"name":"sum","title":"Sum","description":"Adds.","inputSchema":` + sumSchema + `,"outputSchema":{"type":"object"},` +
		`"annotations":{"readOnlyHint":true},"icons":[{"src":"data:,"}],"execution":{"taskSupport":"forbidden"},"_meta":{"a/b":1}}`
	withSum = `"approval_mode":"bypass","tool_definitions":[` + sumTool + `]`
)

// wantSumOffered checks that each format's request has sum's schema, and nothing else of MCP's.
func wantSumOffered(chat scenario.Chat, execution string) {
	chat.T.Helper()
	const named = `"name":"sum","description":"Adds.",`
	for format, want := range map[string]string{
		"OPENAI_CHAT":        `[{"type":"function","function":{` + named + `"parameters":` + sumSchema + `,"strict":false}}]`,
		"OPENAI_RESPONSES":   `[{"type":"function",` + named + `"parameters":` + sumSchema + `,"strict":false}]`,
		"ANTHROPIC_MESSAGES": `[{` + named + `"input_schema":` + sumSchema + `}]`,
	} {
		expect.Text(chat.T, chat.As(chat.Ada).ReadExecution(execution, "request(step: 1, format: "+format+")").Get("request.tools"), want)
	}
}

func TestAnMCPToolIsDeclaredAsItIsListed(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		chat := scenario.NewChat(t, app)
		configuration := `"configuration":{"default_model":"` + scenario.UsualModel + `",` + withSum + `}`
		expect.Accepted(t, api.Declare(chat.Wren, "{"+configuration+"}"))
		expect.Text(t, chat.Wren.Must(`{ viewer { configuration { configuration { toolDefinitions } } } }`).Get("viewer.configuration.configuration.toolDefinitions"), "["+sumTool+"]")
		wantSumOffered(chat, chat.RunTurn("Add.", "Done."))

		expect.Accepted(t, api.PutAgent(chat.Wren, "adder", `{"scope":"instance","description":"Adds.",`+configuration+`}`))
		adder := chat.Ada.Must(`{ profiles(first: 20) { nodes { id definition { name } } } }`).Get(`profiles.nodes.#(definition.name=="adder").id`).Str
		named := chat.OpenAnother(ambertest.Vars{"answerer": adder})
		wantSumOffered(named, named.StartTurn("Add."))

		refusal := api.Declare(chat.Wren, scenario.ToolsBody(`{"name":"sum","inputschema":`+sumSchema+`}`))
		scenario.WantFaults(t, api, refusal, "validation_failed /configuration/tool_definitions/0/inputschema invalid")
		expect.Contains(t, refusal.Body, `did you mean \"inputSchema\"?`)
		scenario.WantVerified(t, app)
	})
}

func TestAnInputMayCarryMCPTools(t *testing.T) {
	scenario.RunToolChat(t, func(_ *testing.T, chat scenario.Chat) {
		chat.PutPreset("adder", withSum)
		wantSumOffered(chat, chat.RunTurn("Add.", "Done.", ambertest.Vars{"preset": "adder"}))
		wantSumOffered(chat, chat.RunTurn("Again.", "Done.", scenario.InlineDeclaration(withSum)))
	})
}

func TestAnMCPToolIsFoundCalledAndAnswered(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		scenario.Announce(chat.Application, `{"tools":[`+sumTool+`]}`)
		chat.Declare(withSum + `,"kernel_tools":["nexus.tools.search"]`)
		execution := chat.StartTurn("Add.")
		found := chat.ReadCall(chat.RecordCall(execution, `tool_search {"query":"sum"}`))
		expect.Text(t, found.Get("result.tools.0.parameters"), sumSchema)

		chat.RecordCall(execution, `sum {"z":1,"a":2}`)
		expect.Text(t, chat.Serve(chat.Application, `"3"`).Get("[resolvedName,arguments]"), `["sum",{"z":1,"a":2}]`)
		expect.Text(t, chat.NextRequest(execution).Get("messages.@reverse.0.content"), "3")
	})
}

func TestARunnersMCPToolsAreImported(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const tools = `[` + sumTool + `,{"name":"skill","effect_profile":{"kind":"read_only","destructive":false}}]`
		runner := chat.App.Executor(chat.Ada, "RUNNER")
		wantKept := func() { expect.Text(t, chat.ReadNode("Executor", runner.ID, "tools").Get("tools"), tools) }
		runner.REST(http.MethodPut, "/executor/announcement", `{"tools":`+tools+`}`).Want(http.StatusOK)
		wantKept()
		scenario.AnnounceNames(runner, "other")
		chat.As(runner).Do("announceTools", "", ambertest.Vars{"tools": json.RawMessage(tools)})
		chat.App.Restart() // so that the announcement is read from its row
		wantKept()

		chat.Declare(`"approval_mode":"bypass","runner_executor_public_ids":["` + runner.PublicID + `"]`)
		execution := chat.StartTurn("Add.", ambertest.Vars{"runner": runner.ID})
		wantSumOffered(chat, execution)
		chat.RecordCall(execution, `sum {"z":1}`)
		expect.Text(t, chat.Serve(runner, `"1"`).Get("resolvedName"), "sum")
	})
}
