package tools_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var servesEveryone = ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}

func TestWhoRegistersAndRemovesExecutors(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		bob, jay := chat.App.Human("bob"), chat.App.Agent(chat.Ada, "jay")
		register := func(c *ambertest.Client, kind string, fields ...ambertest.Vars) *ambertest.Response {
			return chat.As(c).Try("registerExecutor", "", ambertest.Vars{"kind": kind, "displayName": "x"}, fields...)
		}
		register(chat.Wren, "RUNNER").Refused("not_authorized")
		register(chat.Ada, "RUNNER", servesEveryone).Refused("not_authorized")
		register(bob, "APPLICATION", ambertest.Vars{"agent": jay.ID}).Refused("not_authorized")
		register(chat.Ada, "APPLICATION").Refused("not_agent")
		register(jay, "APPLICATION", servesEveryone).Refused("validation_failed")
		register(chat.Wren, "APPLICATION").Refused("name_taken")

		laptop, shared := chat.App.Executor(chat.Ada, "RUNNER"), chat.App.Executor(chat.App.Owner, "TOOL_PROVIDER", servesEveryone)
		for c, kinds := range map[*ambertest.Client]string{
			chat.Ada: `["APPLICATION","RUNNER","TOOL_PROVIDER"]`, chat.Wren: `["APPLICATION","RUNNER","TOOL_PROVIDER"]`,
			jay: `["RUNNER","TOOL_PROVIDER"]`, bob: `["TOOL_PROVIDER"]`, chat.App.Owner: `["TOOL_PROVIDER"]`,
		} {
			expect.Text(t, c.Must(`{ executors { kind } }`).Get("executors.#.kind"), kinds)
		}
		expect.Text(t, chat.As(bob).ReadNode("Executor", laptop.ID, "id"), "null")
		expect.Text(t, chat.As(chat.Application).ReadNode("Executor", laptop.ID, "id"), "null")

		remove := func(c, executor *ambertest.Client) *ambertest.Response {
			return chat.As(c).Try("removeExecutor", "", ambertest.Vars{"id": executor.ID})
		}
		remove(bob, laptop).Refused("not_found")
		remove(chat.Wren, laptop).Refused("not_authorized")
		remove(chat.Ada, shared).Refused("not_authorized")
		expect.Accepted(t, remove(chat.Ada, laptop))
		laptop.REST(http.MethodPut, "/executor/announcement", `{"tools":[]}`).Want(http.StatusUnauthorized)
		expect.Accepted(t, remove(chat.Wren, chat.Application))
		expect.Accepted(t, register(chat.Wren, "APPLICATION"))
	})
}

func TestAnAnnouncementReplacesTheLast(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const read = `{"name":"read","input_schema":{"z":1.0,"a":9007199254740993},"timeout_ms":1000}`
		overREST := func(c *ambertest.Client, tools string) *ambertest.Response {
			return c.REST(http.MethodPut, "/executor/announcement", `{"tools":`+tools+`,"environment":{"os":"linux"}}`)
		}
		overGraphQL := func(c *ambertest.Client, tools string) *ambertest.Response {
			return chat.As(c).Try("announceTools", "", ambertest.Vars{"tools": json.RawMessage(tools), "environment": ambertest.Vars{"os": "linux"}})
		}
		for _, announce := range []func(*ambertest.Client, string) *ambertest.Response{overREST, overGraphQL} {
			scenario.AnnounceNames(chat.Application, "old")
			expect.Accepted(t, announce(chat.Application, "["+read+"]"))
			for tools, reason := range map[string]string{
				`[{"name":"memory_read"}]`: "reserved_namespace", `[{"name":"nexus.human.ask"}]`: "reserved_namespace",
				`[{"name":"a"},{"name":"a"}]`: "duplicate_tool_name", `[{"name":"a","timeout_ms":0}]`: "invalid", `[{}]`: "invalid",
			} {
				expect.Contains(t, announce(chat.Application, tools).Refused("validation_failed").Raw, reason)
			}
			announce(chat.Wren, "[]").Refused("unauthorized")
			expect.Text(t, chat.ReadNode("Executor", chat.Application.ID, "tools environment"), `{"tools":[`+read+`],"environment":{"os":"linux"}}`)
		}
		expect.Text(t, overREST(chat.Application, "[]").Get("executor.[public_id,kind]"), `["`+chat.Application.PublicID+`","application"]`)
		chat.Application.Refused("unauthorized", `{ viewer { id } }`)
	})
}

// addLaptop registers a runner of Ada's, which announces two tools that can be imported and one that cannot.
func addLaptop(chat scenario.Chat) (runner *ambertest.Client, candidate string) {
	runner = chat.App.Executor(chat.Ada, "RUNNER")
	scenario.Announce(runner, `{"environment":{"cwd":"/src"},"tools":[{"name":"bare"},
		{"name":"bash","description":"Run it there.","input_schema":{"type":"object"}},
		{"name":"read","description":"Read a file.","input_schema":{"required":["path"]}}]}`)
	return runner, `,"runner_executor_public_ids":["` + runner.PublicID + `"]`
}

func TestAssemblyImportsTheSelectedRunnersTools(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		laptop, candidate := addLaptop(chat)
		renamed := fmt.Sprintf("bash__%.6x", sha256.Sum256([]byte(laptop.PublicID+"\x00bash")))
		overGraphQL := func(runner *ambertest.Client) *ambertest.Response {
			return chat.Wren.GraphQL(`query($runner: ID) { toolAssembly(runner: $runner) { assembly { definitions offered environment } userErrors { code } } }`, ambertest.Vars{"runner": runner.ID})
		}
		overREST := func(runner *ambertest.Client) *ambertest.Response {
			return chat.Wren.REST(http.MethodPost, "/tools/assembly", ambertest.Vars{"default_runner_executor_public_id": runner.PublicID})
		}
		assemble := func(fields string) gjson.Result {
			chat.Declare(fields)
			assembly, rest := expect.Accepted(t, overGraphQL(laptop)).Get("data.toolAssembly.assembly"), overREST(laptop).Want(http.StatusOK)
			expect.Text(t, rest.Get("tool_definitions"), assembly.Get("definitions").Raw)
			expect.Text(t, rest.Get("environment"), assembly.Get("environment").Raw)
			return assembly
		}

		assembly := assemble(scenario.WithKernel("tools.search") + candidate)
		all := `["bash","` + renamed + `","read","tool_search"]`
		expect.Text(t, assembly.Get("definitions.#.function.name"), all)
		expect.Text(t, assembly.Get("definitions.1.route"), `{"kind":"runner","runner_executor_public_id":"`+laptop.PublicID+`","tool_name":"bash"}`)
		expect.Text(t, assembly.Get("definitions.#.defer_loading"), "[true,true]")
		expect.Text(t, assembly.Get("environment.runner_candidates.#.environment"), `[{"cwd":"/src"}]`)
		expect.Text(t, assembly.Get("offered.#.function.name"), all) // the model could find them, but not call them
		expect.Text(t, assembly.Get("offered.2"), `{"type":"function","function":{"name":"read","description":"Read a file.","parameters":{"required":["path"]},"strict":false}}`)

		expect.Text(t, assemble(scenario.WithKernel("tools.search", "tools.call")+candidate).Get("offered.#.function.name"), `["bash","tool_call","tool_search"]`)
		expect.Text(t, assemble(scenario.WithBash+candidate+`,"runner_tool_names":["read"]`).Get("definitions.#.function.name"), `["bash","read"]`)
		expect.Text(t, assemble(scenario.WithBash+candidate+`,"runner_tool_names":[]`).Get("definitions.#.function.name"), `["bash"]`)

		foreign := chat.App.Executor(chat.App.Human("bob"), "RUNNER")
		chat.Declare(scenario.WithBash + `,"runner_executor_public_ids":["` + foreign.PublicID + `"]`)
		for _, assembleAs := range []func(*ambertest.Client) *ambertest.Response{overREST, overGraphQL} {
			assembleAs(laptop).Refused("runner_not_declared")
			assembleAs(foreign).Refused("runner_not_eligible")
		}
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[` + scenario.RoutedTool("peek", foreign.PublicID, "{}") + `]`)
		expect.Text(t, chat.Submit("Hi.").Get("blockedReason"), "runner_not_eligible")
	})
}

func TestATurnKeepsTheRunnersToolsAndEnvironment(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		laptop, candidate := addLaptop(chat)
		chat.Declare(scenario.WithKernel("tools.search", "tools.call", "runners.list") + candidate)
		turn := chat.StartTurn("Look.", ambertest.Vars{"runner": laptop.ID})
		scenario.Announce(laptop, `{"environment":{"cwd":"/elsewhere"},"tools":[{"name":"read"},{"name":"new","description":"New.","input_schema":{}}]}`)

		body := chat.NextRequest(turn)
		expect.Text(t, body.Get("messages.#.role"), `["user"]`)
		expect.Contains(t, body.Get("messages.0.content.0.text").Str, "/src")
		expect.Text(t, body.Get("tools.#.function.name"), `["bash","runners_list","tool_call","tool_search"]`)
		expect.Text(t, chat.RecordCall(turn, `runners_list {}`).Get("result.[selected,runners.0.environment]"), `["`+laptop.PublicID+`",{"cwd":"/src"}]`)
		expect.Status(t, chat.RecordCall(turn, `new {}`), "FAILED unknown_tool")
		for _, hidden := range []string{`read {"path":"a"}`, `tool_call {"name":"read","input":{"path":"a"}}`} {
			chat.RecordCall(turn, hidden)
			expect.Text(t, chat.Serve(laptop, `"text"`).Get("[resolvedName,arguments]"), `["read",{"path":"a"}]`)
		}
	})
}

func TestAnInputNarrowsTheTools(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("tools.call", "tools.search"))
		turn := chat.StartTurn("Hi.", ambertest.Vars{"toolNames": []string{"tool_call", "tool_search"}})
		expect.Text(t, chat.NextRequest(turn).Get("tools.#.function.name"), `["tool_call","tool_search"]`)
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "FAILED unknown_tool")
		expect.Status(t, chat.RecordCall(turn, `tool_call {"name":"bash","input":{}}`), "FAILED unknown_tool")
		expect.Text(t, chat.RecordCall(turn, `tool_search {"query":"bash"}`).Get("result"), `{"tools":[]}`)
		chat.Complete(turn, "Done.")
		expect.Contains(t, chat.TrySubmit("Hi.", ambertest.Vars{"toolNames": []string{"zsh"}}).Body, "tool_not_declared")
	})
}

func TestTwoRunnersServeReadUnderDifferentNames(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		disk, web := chat.App.Executor(chat.Ada, "RUNNER"), chat.App.Executor(chat.Ada, "RUNNER")
		scenario.AnnounceNames(disk, "read")
		scenario.AnnounceNames(web, "read")
		scenario.AnnounceNames(chat.Application, "read", "read_file")
		tools := []string{scenario.RoutedTool("read_file", disk.PublicID, `{"required":["path"]}`), scenario.RoutedTool("read_page", web.PublicID, `{"required":["url"]}`)}
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[` + strings.Join(tools, ",") + `]`)
		turn := chat.StartTurn("Read both.")
		expect.Text(t, chat.NextRequest(turn).Get("tools.#.function.parameters.required.0"), `["path","url"]`)

		expect.Text(t, chat.RecordStep(turn, `read_file {"path":"a"}`, `read_page {"url":"b"}`).Get("#.authority"), `["RUNNER","RUNNER"]`)
		expect.Text(t, chat.Claim(chat.Application), "[]")
		expect.Text(t, chat.Serve(web, `"page"`).Get("[name,resolvedName,arguments]"), `["read_page","read",{"url":"b"}]`)
		expect.Text(t, chat.Serve(disk, `"file"`).Get("[name,resolvedName,arguments]"), `["read_file","read",{"path":"a"}]`)
		expect.Text(t, chat.NextRequest(turn).Get(`messages.#(role=="tool")#.content`), `["file","page"]`)

		scenario.AnnounceNames(disk, "write")
		expect.Status(t, chat.RecordCall(turn, `read_file {}`), "FAILED tool_not_served")
		chat.Do("removeExecutor", "", ambertest.Vars{"id": web.ID})
		expect.Status(t, chat.RecordCall(turn, `read_page {}`), "FAILED runner_not_eligible")
	})
}
