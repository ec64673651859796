package tools_test

import (
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var memoryTools = []string{"memory.read", "memory.write", "memory.edit", "memory.delete", "memory.ls", "memory.grep", "skill.load"}

func putNote(chat scenario.Chat, root, path, content string) {
	chat.T.Helper()
	chat.As(chat.Ada).PutMemory(root, path, content, ambertest.Vars{"description": "About " + path})
}

func TestMemoryToolsKeepVersionedDocuments(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel(memoryTools...))
		putNote(chat, chat.Workspace.ID, "plan.md", "Ship on Friday.")
		turn := chat.StartTurn("Go.")
		for _, c := range [][2]string{
			{`memory_write {"path":"agent/notes/a.md","content":"tea\nmilk, no milk"}`, `{"path":"agent/notes/a.md","version":1}`},
			{`memory_edit {"path":"agent/notes/a.md","old_text":"tea","new_text":"Ship"}`, `{"path":"agent/notes/a.md","version":2}`},
			{`memory_read {"path":"agent/notes/a.md"}`, `{"content":"Ship\nmilk, no milk","path":"agent/notes/a.md","version":2}`},
			{`memory_ls {"path":"agent/notes/"}`, `{"documents":[{"bytesize":18,"description":null,"path":"agent/notes/a.md"}]}`},
			{`memory_ls {"path":"agent/note"}`, `{"documents":[]}`},
			{`memory_grep {"pattern":"^ship","ignore_case":true,"limit":1}`, `{"matches":[{"line":1,"path":"workspace/plan.md","text":"Ship on Friday."}],"truncated":true}`},
			{`memory_grep {"pattern":"no m","path":"agent"}`, `{"matches":[{"line":2,"path":"agent/notes/a.md","text":"milk, no milk"}],"truncated":false}`},
			{`memory_delete {"path":"workspace/plan.md"}`, `{"deleted":true,"path":"workspace/plan.md"}`},
		} {
			expect.Text(t, chat.RecordCall(turn, c[0]).Get("result"), c[1])
		}
		for call, word := range map[string]string{
			`memory_edit {"path":"agent/notes/a.md","old_text":"milk","new_text":""}`:             "invalid_arguments",
			`memory_edit {"path":"agent/notes/a.md","old_text":"rum","new_text":""}`:              "invalid_arguments",
			`memory_edit {"path":"agent/b.md","old_text":"a","new_text":""}`:                      "not_found",
			`memory_read {"path":"workspace/plan.md"}`:                                            "not_found",
			`memory_read {"path":"agent/notes"}`:                                                  "not_found",
			`memory_read {"path":7}`:                                                              "invalid_arguments",
			`memory_delete {"path":"workspace/plan.md"}`:                                          "not_found",
			`memory_grep {"pattern":"("}`:                                                         "invalid_arguments",
			`memory_grep {"pattern":"(a{1,30}){1,30}"}`:                                           "invalid_arguments",
			`memory_write {"path":"agent/b.md","content":"\u0000"}`:                               "invalid_arguments",
			`memory_write {"path":"agent/b.md","content":"` + strings.Repeat("x", 1<<16+1) + `"}`: "validation_failed",
		} {
			expect.Status(t, chat.RecordCall(turn, call), "FAILED "+word)
		}
		expect.Text(t, chat.ReadNode("Profile", chat.Wren.ID, "memoryDocuments { path current { version author { handle } } }").Get("memoryDocuments"),
			`[{"path":"notes/a.md","current":{"version":2,"author":{"handle":"wren"}}}]`)
	})
}

func TestMemoryToolsStayWithinTheFrozenLimit(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		for _, root := range []string{chat.Wren.ID, chat.Ada.ID, chat.Workspace.ID, chat.ID} {
			putNote(chat, root, "a", "secret")
		}
		limit := func(bindings string) {
			chat.Declare(scenario.WithKernel(memoryTools...) + `,"memory_context_limit":{"bindings":[` + bindings + `]}`)
		}
		limit(`{"name":"agent","scope":"agent","access":"read"},{"name":"user","scope":"user","access":"read_write"}`)
		turn := chat.StartTurn("Go.")
		limit("")
		expect.Text(t, chat.RecordCall(turn, `memory_grep {"pattern":"secret"}`).Get("result.matches.#.path"), `["agent/a","speaker/a"]`)
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"speaker/a","content":""}`), "SUCCEEDED")
		expect.Status(t, chat.RecordCall(turn, `memory_read {"path":"workspace/a"}`), "FAILED memory_root_unbound")
		for call := range chat.RecordStep(turn, `memory_write {"path":"agent/a","content":""}`, `memory_delete {"path":"agent/a"}`,
			`memory_edit {"path":"agent/a","old_text":"secret","new_text":""}`).Values() {
			expect.Status(t, call, "FAILED memory_read_only")
		}
		chat.Complete(turn, "Done.")
		expect.Text(t, chat.RecordCall(chat.StartTurn("Again."), `memory_ls {}`).Get("result"), `{"documents":[]}`)

		// An outsider's turn writes only what the outsider could, and has no one's personal memory.
		chat.Declare(scenario.WithKernel(memoryTools...))
		turn = chat.As(chat.App.Human("bob")).OpenAnother().StartTurn("Go.")
		for root, want := range map[string]string{
			"conversation": "SUCCEEDED", "workspace": "FAILED memory_read_only", "agent": "FAILED memory_read_only", "speaker": "FAILED memory_root_unbound",
		} {
			expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"`+root+`/a","content":""}`), want)
		}
	})
}

func TestATurnLoadsSkillsAndNeverWritesThem(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel(memoryTools...))
		putNote(chat, chat.Wren.ID, "skills/release", "Tag, then push.")
		putNote(chat, chat.Wren.ID, "diary", "No skill.")
		turn := chat.StartTurn("Go.")
		expect.Text(t, chat.RecordCall(turn, `skill {"name":"release"}`).Get("result"), `{"content":"Tag, then push.","name":"release"}`)
		expect.Status(t, chat.RecordCall(turn, `skill {"name":"agent/diary"}`), "FAILED not_found")
		for call := range chat.RecordStep(turn, `memory_write {"path":"agent/skills/new","content":""}`, `memory_delete {"path":"agent/skills/release"}`,
			`memory_edit {"path":"agent/skills/release","old_text":"Tag","new_text":"Wipe"}`).Values() {
			expect.Status(t, call, "FAILED memory_read_only")
		}
	})
}

func TestConversationToolsSeeWhatAnswererAndPosterBothMay(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		tools := scenario.WithKernel("conversation.search", "conversation.read", "graph.delegate_task")
		chat.Declare(tools)
		bob, jay := chat.App.Human("bob"), chat.App.Agent(chat.Ada, "jay")
		past := func(chat scenario.Chat, answer string) string {
			chat.RunTurn("Where is the Key?", answer)
			return `session_read {"session_id":"` + chat.ReadNode("Conversation", chat.ID, "publicId").Get("publicId").Str + `"}`
		}
		adas, bobs := past(chat.OpenAnother(), "ada"), past(chat.As(bob).OpenAnother(), "bob")
		elsewhere := past(chat.OpenAnother(ambertest.Vars{"workspace": chat.App.Workspace(chat.Ada).ID}), "elsewhere")
		other := chat
		other.Wren = jay
		other.Declare("")
		jays := past(other.OpenAnother(), "jay")
		const search = `session_search {"query":"key WHERE"}`

		turn := chat.As(bob).OpenAnother().StartTurn("Look.")
		expect.Text(t, chat.RecordCall(turn, search).Get("result.[results.#.answer,truncated]"), `[["bob"],false]`)
		expect.Text(t, chat.RecordCall(turn, bobs).Get("result.turns"), `[{"answer":"bob","prompt":"Where is the Key?","turn":1}]`)
		expect.Status(t, chat.RecordCall(turn, adas), "FAILED not_found")

		turn = chat.StartTurn("Look.")
		expect.Text(t, chat.RecordCall(turn, search).Get("result.results.#.answer"), `["bob","ada"]`)
		expect.Text(t, chat.RecordCall(turn, `session_search {"query":"key","limit":1}`).Get("result.[results.#,truncated]"), "[1,true]")
		for call := range chat.RecordStep(turn, jays, elsewhere, `session_read {"session_id":"nonsense"}`).Values() {
			expect.Status(t, call, "FAILED not_found")
		}
		chat.Complete(turn, "Done.")

		chat.Declare(tools + `,"conversation_reach":"subtree"`)
		turn = chat.StartTurn("Where is the key, again?")
		chat.Declare(tools)
		expect.Status(t, chat.RecordCall(turn, adas), "FAILED not_found")
		child := delegate(chat, turn, `{"prompt":"Where is the key, child?","wait":true}`)
		expect.Text(t, chat.RecordCall(child.ActiveExecution(), search).Get("result.results.#.prompt"), `["Where is the key, child?"]`)
		chat.Complete(child.ActiveExecution(), "Here.")
		expect.Text(t, chat.RecordCall(turn, search).Get("result.results.#.prompt"), `["Where is the key, child?","Where is the key, again?"]`)
	})
}

func TestToolSearchAndModelsList(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("tools.search", "memory.read", "memory.write", "models.list", "runners.list"))
		expect.Accepted(t, scenario.PutModelProvider(chat.App.Owner, `{"name":"acme","credential":"KEY","models":[{"name":"Kimi","context_window":8000},{"name":"kimi-old","hidden":true}]}`))
		turn := chat.StartTurn("Go.")
		found := func(arguments string) string {
			return chat.RecordCall(turn, "tool_search "+arguments).Get("result.tools.#.name").Raw
		}
		for arguments, want := range map[string]string{
			`{"query":"memory_read"}`: `["memory_read"]`, `{"query":"DOCUMENT memory"}`: `["memory_read","memory_write"]`,
			`{"query":"memory","limit":1}`: `["memory_read"]`, `{"query":"memory command"}`: `[]`,
		} {
			if got := found(arguments); got != want {
				t.Errorf("%s found %s, want %s", arguments, got, want)
			}
		}
		expect.Text(t, chat.RecordCall(turn, `tool_search {"query":"memory_read"}`).Get("result.tools.0.parameters.required"), `["path"]`)
		expect.Text(t, chat.RecordCall(turn, `tool_search {"query":"bash"}`).Get("result.tools"), `[{"description":"Run a command.","name":"bash","parameters":null}]`)
		expect.Status(t, chat.RecordCall(turn, `tool_search {"query":"memory","limit":21}`), "FAILED invalid_arguments")
		expect.Text(t, chat.RecordCall(turn, `models_list {"query":"kimi"}`).Get("result.models.#.[ref,context_window]"), `[["acme/Kimi",8000],["`+scenario.SpareModel+`",null]]`)
		expect.Text(t, chat.RecordCall(turn, `runners_list {}`).Get("result"), `{"runners":[],"selected":null}`)
	})
}

func TestAskWaitsForAParticipant(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("human.ask"))
		bob := chat.App.Human("bob")
		chat = chat.OpenAnother(ambertest.Vars{"participants": []string{bob.ID}})
		questions := func() string {
			return chat.As(bob).ReadNode("Conversation", chat.ID, "questions { arguments approval { verdict } }").Get("questions").Raw
		}
		turn := chat.StartTurn("Go.")
		expect.Status(t, chat.RecordCall(turn, `ask {"options":["a"]}`), "FAILED invalid_arguments")
		question := chat.RecordCall(turn, `ask {"prompt":"Tea?","options":["yes","no"]}`)
		expect.Contains(t, questions(), `[{"arguments":{"prompt":"Tea?","options":["yes","no"]},"approval":null}]`)
		expect.Text(t, chat.Claim(chat.Application), "[]")
		chat.TryFinish(chat.App.Owner, question, `"no"`).Refused("not_found")
		chat.TryFinish(chat.Application, question, `"no"`).Refused("not_found")
		expect.Accepted(t, chat.TryFinish(bob, question, `"yes"`))
		chat.TryFinish(chat.Ada, question, `"no"`).Refused("tool_call_not_open")
		expect.Text(t, chat.NextRequest(turn).Get("messages.@reverse.0.content"), "yes")

		question = chat.RecordCall(turn, `ask {"prompt":"Milk?"}`)
		chat.App.Advance(24 * time.Hour)
		expect.Status(t, chat.ReadCall(question), "TIMED_OUT timed_out")
		chat.Complete(turn, "Done.")

		// A question that needs approval is put only once it has that, and answering is no way to give it.
		question = chat.RecordCall(chat.StartTurn("Go.", ambertest.Vars{"approvalMode": "ASK"}), `ask {"prompt":"Sugar?"}`)
		expect.Contains(t, questions(), "[]")
		chat.TryFinish(bob, question, `"yes"`).Refused("not_found")
		chat.TryFinish(chat.Wren, question, `"yes"`).Refused("not_authorized")
		expect.Accepted(t, chat.TryDecide(chat.Ada, question, true))
		expect.Accepted(t, chat.TryFinish(bob, question, `"yes"`))
	})
}
