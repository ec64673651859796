package tests

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

var servesEveryone = ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}

func TestWhoRegistersAndRemovesExecutors(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		bob, jay := r.app.Human("bob"), r.app.Agent(r.ada, "jay")
		register := func(c *ambertest.Client, kind string, fields ...ambertest.Vars) *ambertest.Response {
			return r.by(c).try("registerExecutor", "", ambertest.Vars{"kind": kind, "displayName": "x"}, fields...)
		}
		register(r.wren, "RUNNER").Refused("not_authorized")
		register(r.ada, "RUNNER", servesEveryone).Refused("not_authorized")
		register(bob, "APPLICATION", ambertest.Vars{"agent": jay.ID}).Refused("not_authorized")
		register(r.ada, "APPLICATION").Refused("not_agent")
		register(jay, "APPLICATION", servesEveryone).Refused("validation_failed")
		register(r.wren, "APPLICATION").Refused("name_taken")

		laptop, shared := r.app.Executor(r.ada, "RUNNER"), r.app.Executor(r.app.Owner, "TOOL_PROVIDER", servesEveryone)
		for c, kinds := range map[*ambertest.Client]string{
			r.ada: `["APPLICATION","RUNNER","TOOL_PROVIDER"]`, r.wren: `["APPLICATION","RUNNER","TOOL_PROVIDER"]`,
			jay: `["RUNNER","TOOL_PROVIDER"]`, bob: `["TOOL_PROVIDER"]`, r.app.Owner: `["TOOL_PROVIDER"]`,
		} {
			wantText(t, c.Must(`{ executors { kind } }`).Get("executors.#.kind"), kinds)
		}
		wantText(t, r.by(bob).read("Executor", laptop.ID, "id"), "null")
		wantText(t, r.by(r.hands).read("Executor", laptop.ID, "id"), "null")

		remove := func(c, executor *ambertest.Client) *ambertest.Response {
			return r.by(c).try("removeExecutor", "", ambertest.Vars{"id": executor.ID})
		}
		remove(bob, laptop).Refused("not_found")
		remove(r.wren, laptop).Refused("not_authorized")
		remove(r.ada, shared).Refused("not_authorized")
		wantAccepted(t, remove(r.ada, laptop))
		laptop.REST(http.MethodPut, "/executor/announcement", `{"tools":[]}`).Want(http.StatusUnauthorized)
		wantAccepted(t, remove(r.wren, r.hands))
		wantAccepted(t, register(r.wren, "APPLICATION"))
	})
}

func TestAnAnnouncementReplacesTheLast(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		const read = `{"name":"read","input_schema":{"z":1.0,"a":9007199254740993},"timeout_ms":1000}`
		overREST := func(c *ambertest.Client, tools string) *ambertest.Response {
			return c.REST(http.MethodPut, "/executor/announcement", `{"tools":`+tools+`,"environment":{"os":"linux"}}`)
		}
		overGraphQL := func(c *ambertest.Client, tools string) *ambertest.Response {
			return r.by(c).try("announceTools", "", ambertest.Vars{"tools": json.RawMessage(tools), "environment": ambertest.Vars{"os": "linux"}})
		}
		for _, announce := range []func(*ambertest.Client, string) *ambertest.Response{overREST, overGraphQL} {
			announceNames(r.hands, "old")
			wantAccepted(t, announce(r.hands, "["+read+"]"))
			for tools, reason := range map[string]string{
				`[{"name":"memory_read"}]`: "reserved_namespace", `[{"name":"nexus.human.ask"}]`: "reserved_namespace",
				`[{"name":"a"},{"name":"a"}]`: "duplicate_tool_name", `[{"name":"a","timeout_ms":0}]`: "invalid", `[{}]`: "invalid",
			} {
				wantMention(t, announce(r.hands, tools).Refused("validation_failed").Raw, reason)
			}
			announce(r.wren, "[]").Refused("unauthorized")
			wantText(t, r.read("Executor", r.hands.ID, "tools environment"), `{"tools":[`+read+`],"environment":{"os":"linux"}}`)
		}
		wantText(t, overREST(r.hands, "[]").Get("executor"), `{"public_id":"`+r.hands.PublicID+`","kind":"application","display_name":"application"}`)
		r.hands.Refused("unauthorized", `{ viewer { id } }`)
	})
}

// laptop registers a runner of Ada's, which announces two tools that can be imported and one that cannot.
func (r rig) laptop() (runner *ambertest.Client, candidate string) {
	runner = r.app.Executor(r.ada, "RUNNER")
	announceBody(runner, `{"environment":{"cwd":"/src"},"tools":[{"name":"bare"},
		{"name":"bash","description":"Run it there.","input_schema":{"type":"object"}},
		{"name":"read","description":"Read a file.","input_schema":{"required":["path"]}}]}`)
	return runner, `,"runner_executor_public_ids":["` + runner.PublicID + `"]`
}

func TestAssemblyImportsTheSelectedRunnersTools(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		laptop, candidate := r.laptop()
		renamed := fmt.Sprintf("bash__%.6x", sha256.Sum256([]byte(laptop.PublicID+"\x00bash")))
		overGraphQL := func(runner *ambertest.Client) *ambertest.Response {
			return r.wren.GraphQL(`query($runner: ID) { toolAssembly(runner: $runner) { assembly { definitions offered environment } userErrors { code } } }`, ambertest.Vars{"runner": runner.ID})
		}
		overREST := func(runner *ambertest.Client) *ambertest.Response {
			return r.wren.REST(http.MethodPost, "/tools/assembly", ambertest.Vars{"default_runner_executor_public_id": runner.PublicID})
		}
		assemble := func(fields string) gjson.Result {
			r.declare(fields)
			assembly, rest := wantAccepted(t, overGraphQL(laptop)).Get("data.toolAssembly.assembly"), overREST(laptop).Want(http.StatusOK)
			wantText(t, rest.Get("tool_definitions"), assembly.Get("definitions").Raw)
			wantText(t, rest.Get("environment"), assembly.Get("environment").Raw)
			return assembly
		}

		assembly := assemble(withKernel("tools.search") + candidate)
		all := `["bash","` + renamed + `","read","tool_search"]`
		wantText(t, assembly.Get("definitions.#.function.name"), all)
		wantText(t, assembly.Get("definitions.1.route"), `{"kind":"runner","runner_executor_public_id":"`+laptop.PublicID+`","tool_name":"bash"}`)
		wantText(t, assembly.Get("definitions.#.defer_loading"), "[true,true]")
		wantText(t, assembly.Get("environment.runner_candidates.#.environment"), `[{"cwd":"/src"}]`)
		wantText(t, assembly.Get("offered.#.function.name"), all) // the model could find them, but not call them
		wantText(t, assembly.Get("offered.2"), `{"type":"function","function":{"name":"read","description":"Read a file.","parameters":{"required":["path"]},"strict":false}}`)

		wantText(t, assemble(withKernel("tools.search", "tools.call")+candidate).Get("offered.#.function.name"), `["bash","tool_call","tool_search"]`)
		wantText(t, assemble(withBash+candidate+`,"runner_tool_names":["read"]`).Get("definitions.#.function.name"), `["bash","read"]`)
		wantText(t, assemble(withBash+candidate+`,"runner_tool_names":[]`).Get("definitions.#.function.name"), `["bash"]`)

		foreign := r.app.Executor(r.app.Human("bob"), "RUNNER")
		r.declare(withBash + `,"runner_executor_public_ids":["` + foreign.PublicID + `"]`)
		for _, door := range []func(*ambertest.Client) *ambertest.Response{overREST, overGraphQL} {
			door(laptop).Refused("runner_not_declared")
			door(foreign).Refused("runner_not_eligible")
		}
		r.declare(`"approval_mode":"bypass","tool_definitions":[` + routedTool("peek", foreign.PublicID, "{}") + `]`)
		wantText(t, r.submit("Hi.").Get("blockedReason"), "runner_not_eligible")
	})
}

func TestATurnKeepsTheRunnersToolsAndEnvironment(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		laptop, candidate := r.laptop()
		r.declare(withKernel("tools.search", "tools.call", "runners.list") + candidate)
		turn := r.start("Look.", ambertest.Vars{"runner": laptop.ID})
		announceBody(laptop, `{"environment":{"cwd":"/elsewhere"},"tools":[{"name":"read"},{"name":"new","description":"New.","input_schema":{}}]}`)

		body := r.nextBody(turn)
		wantText(t, body.Get("messages.#.role"), `["user"]`)
		wantMention(t, body.Get("messages.0.content.0.text").Str, "/src")
		wantText(t, body.Get("tools.#.function.name"), `["bash","runners_list","tool_call","tool_search"]`)
		wantText(t, r.call(turn, `runners_list {}`).Get("result.[selected,runners.0.environment]"), `["`+laptop.PublicID+`",{"cwd":"/src"}]`)
		wantOutcome(t, r.call(turn, `new {}`), "FAILED unknown_tool")
		for _, hidden := range []string{`read {"path":"a"}`, `tool_call {"name":"read","input":{"path":"a"}}`} {
			r.call(turn, hidden)
			wantText(t, r.serve(laptop, `"text"`).Get("[resolvedName,arguments]"), `["read",{"path":"a"}]`)
		}
	})
}

func TestAnInputNarrowsTheTools(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("tools.call", "tools.search"))
		turn := r.start("Hi.", ambertest.Vars{"toolNames": []string{"tool_call", "tool_search"}})
		wantText(t, r.nextBody(turn).Get("tools.#.function.name"), `["tool_call","tool_search"]`)
		wantOutcome(t, r.call(turn, `bash {}`), "FAILED unknown_tool")
		wantOutcome(t, r.call(turn, `tool_call {"name":"bash","input":{}}`), "FAILED unknown_tool")
		wantText(t, r.call(turn, `tool_search {"query":"bash"}`).Get("result"), `{"tools":[]}`)
		r.complete(turn, "Done.")
		wantMention(t, r.trySubmit("Hi.", ambertest.Vars{"toolNames": []string{"zsh"}}).Body, "tool_not_declared")
	})
}

func TestTwoRunnersServeReadUnderDifferentNames(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		disk, web := r.app.Executor(r.ada, "RUNNER"), r.app.Executor(r.ada, "RUNNER")
		announceNames(disk, "read")
		announceNames(web, "read")
		announceNames(r.hands, "read", "read_file")
		tools := []string{routedTool("read_file", disk.PublicID, `{"required":["path"]}`), routedTool("read_page", web.PublicID, `{"required":["url"]}`)}
		r.declare(`"approval_mode":"bypass","tool_definitions":[` + strings.Join(tools, ",") + `]`)
		turn := r.start("Read both.")
		wantText(t, r.nextBody(turn).Get("tools.#.function.parameters.required.0"), `["path","url"]`)

		wantText(t, r.step(turn, `read_file {"path":"a"}`, `read_page {"url":"b"}`).Get("#.authority"), `["RUNNER","RUNNER"]`)
		wantText(t, r.claim(r.hands), "[]")
		wantText(t, r.serve(web, `"page"`).Get("[name,resolvedName,arguments]"), `["read_page","read",{"url":"b"}]`)
		wantText(t, r.serve(disk, `"file"`).Get("[name,resolvedName,arguments]"), `["read_file","read",{"path":"a"}]`)
		wantText(t, r.nextBody(turn).Get(`messages.#(role=="tool")#.content`), `["file","page"]`)

		announceNames(disk, "write")
		wantOutcome(t, r.call(turn, `read_file {}`), "FAILED tool_not_served")
		r.do("removeExecutor", "", ambertest.Vars{"id": web.ID})
		wantOutcome(t, r.call(turn, `read_page {}`), "FAILED runner_not_eligible")
	})
}
