package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

var memoryTools = []string{"memory.read", "memory.write", "memory.edit", "memory.delete", "memory.ls", "memory.grep", "skill.load"}

func (r rig) putNote(root, path, content string) {
	r.t.Helper()
	r.by(r.ada).do("putMemory", "", ambertest.Vars{"root": root, "path": path, "content": content, "description": "About " + path})
}

func TestMemoryToolsKeepVersionedDocuments(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel(memoryTools...))
		r.putNote(r.workspace.ID, "plan.md", "Ship on Friday.")
		turn := r.start("Go.")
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
			wantText(t, r.call(turn, c[0]).Get("result"), c[1])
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
			wantOutcome(t, r.call(turn, call), "FAILED "+word)
		}
		wantText(t, r.read("Profile", r.wren.ID, "memoryDocuments { path current { version author { handle } } }").Get("memoryDocuments"),
			`[{"path":"notes/a.md","current":{"version":2,"author":{"handle":"wren"}}}]`)
	})
}

func TestMemoryToolsStayWithinTheFrozenLimit(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		for _, root := range []string{r.wren.ID, r.ada.ID, r.workspace.ID, r.id} {
			r.putNote(root, "a", "secret")
		}
		limit := func(bindings string) {
			r.declare(withKernel(memoryTools...) + `,"memory_context_limit":{"bindings":[` + bindings + `]}`)
		}
		limit(`{"name":"agent","scope":"agent","access":"read"},{"name":"user","scope":"user","access":"read_write"}`)
		turn := r.start("Go.")
		limit("")
		wantText(t, r.call(turn, `memory_grep {"pattern":"secret"}`).Get("result.matches.#.path"), `["agent/a","speaker/a"]`)
		wantOutcome(t, r.call(turn, `memory_write {"path":"speaker/a","content":""}`), "SUCCEEDED")
		wantOutcome(t, r.call(turn, `memory_read {"path":"workspace/a"}`), "FAILED memory_root_unbound")
		for call := range r.step(turn, `memory_write {"path":"agent/a","content":""}`, `memory_delete {"path":"agent/a"}`,
			`memory_edit {"path":"agent/a","old_text":"secret","new_text":""}`).Values() {
			wantOutcome(t, call, "FAILED memory_read_only")
		}
		r.complete(turn, "Done.")
		wantText(t, r.call(r.start("Again."), `memory_ls {}`).Get("result"), `{"documents":[]}`)

		// An outsider's turn writes only what the outsider could, and has no one's personal memory.
		r.declare(withKernel(memoryTools...))
		turn = r.by(r.app.Human("bob")).open().start("Go.")
		for root, want := range map[string]string{
			"conversation": "SUCCEEDED", "workspace": "FAILED memory_read_only", "agent": "FAILED memory_read_only", "speaker": "FAILED memory_root_unbound",
		} {
			wantOutcome(t, r.call(turn, `memory_write {"path":"`+root+`/a","content":""}`), want)
		}
	})
}

func TestATurnLoadsSkillsAndNeverWritesThem(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel(memoryTools...))
		r.putNote(r.wren.ID, "skills/release", "Tag, then push.")
		r.putNote(r.wren.ID, "diary", "No skill.")
		turn := r.start("Go.")
		wantText(t, r.call(turn, `skill {"name":"release"}`).Get("result"), `{"content":"Tag, then push.","name":"release"}`)
		wantOutcome(t, r.call(turn, `skill {"name":"agent/diary"}`), "FAILED not_found")
		for call := range r.step(turn, `memory_write {"path":"agent/skills/new","content":""}`, `memory_delete {"path":"agent/skills/release"}`,
			`memory_edit {"path":"agent/skills/release","old_text":"Tag","new_text":"Wipe"}`).Values() {
			wantOutcome(t, call, "FAILED memory_read_only")
		}
	})
}

func TestConversationToolsSeeWhatAnswererAndPosterBothMay(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		tools := withKernel("conversation.search", "conversation.read", "graph.delegate_task")
		r.declare(tools)
		bob, jay := r.app.Human("bob"), r.app.Agent(r.ada, "jay")
		past := func(k talk, answer string) string {
			k.exchange("Where is the Key?", answer)
			return `session_read {"session_id":"` + k.read("Conversation", k.id, "publicId").Get("publicId").Str + `"}`
		}
		adas, bobs := past(r.open(), "ada"), past(r.by(bob).open(), "bob")
		elsewhere := past(r.open(ambertest.Vars{"workspace": r.app.Workspace(r.ada).ID}), "elsewhere")
		other := r.talk
		other.wren = jay
		other.declare("")
		jays := past(other.open(), "jay")
		const search = `session_search {"query":"key WHERE"}`

		turn := r.by(bob).open().start("Look.")
		wantText(t, r.call(turn, search).Get("result.[results.#.answer,truncated]"), `[["bob"],false]`)
		wantText(t, r.call(turn, bobs).Get("result.turns"), `[{"answer":"bob","prompt":"Where is the Key?","turn":1}]`)
		wantOutcome(t, r.call(turn, adas), "FAILED not_found")

		turn = r.start("Look.")
		wantText(t, r.call(turn, search).Get("result.results.#.answer"), `["bob","ada"]`)
		wantText(t, r.call(turn, `session_search {"query":"key","limit":1}`).Get("result.[results.#,truncated]"), "[1,true]")
		for call := range r.step(turn, jays, elsewhere, `session_read {"session_id":"nonsense"}`).Values() {
			wantOutcome(t, call, "FAILED not_found")
		}
		r.complete(turn, "Done.")

		r.declare(tools + `,"conversation_reach":"subtree"`)
		turn = r.start("Where is the key, again?")
		r.declare(tools)
		wantOutcome(t, r.call(turn, adas), "FAILED not_found")
		child := r.delegate(turn, `{"prompt":"Where is the key, child?","wait":true}`)
		wantText(t, r.call(child.active(), search).Get("result.results.#.prompt"), `["Where is the key, child?"]`)
		r.complete(child.active(), "Here.")
		wantText(t, r.call(turn, search).Get("result.results.#.prompt"), `["Where is the key, child?","Where is the key, again?"]`)
	})
}

func TestToolSearchAndModelsList(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("tools.search", "memory.read", "memory.write", "models.list", "runners.list"))
		wantAccepted(t, putModelProvider(r.app.Owner, `{"name":"acme","credential":"KEY","models":[{"name":"Kimi","context_window":8000},{"name":"kimi-old","hidden":true}]}`))
		turn := r.start("Go.")
		found := func(arguments string) string {
			return r.call(turn, "tool_search "+arguments).Get("result.tools.#.name").Raw
		}
		for arguments, want := range map[string]string{
			`{"query":"memory_read"}`: `["memory_read"]`, `{"query":"DOCUMENT memory"}`: `["memory_read","memory_write"]`,
			`{"query":"memory","limit":1}`: `["memory_read"]`, `{"query":"memory command"}`: `[]`,
		} {
			if got := found(arguments); got != want {
				t.Errorf("%s found %s, want %s", arguments, got, want)
			}
		}
		wantText(t, r.call(turn, `tool_search {"query":"memory_read"}`).Get("result.tools.0.parameters.required"), `["path"]`)
		wantText(t, r.call(turn, `tool_search {"query":"bash"}`).Get("result.tools"), `[{"description":"Run a command.","name":"bash","parameters":null}]`)
		wantOutcome(t, r.call(turn, `tool_search {"query":"memory","limit":21}`), "FAILED invalid_arguments")
		wantText(t, r.call(turn, `models_list {"query":"kimi"}`).Get("result.models.#.[ref,context_window]"), `[["acme/Kimi",8000],["`+spareModel+`",null]]`)
		wantText(t, r.call(turn, `runners_list {}`).Get("result"), `{"runners":[],"selected":null}`)
	})
}

func TestAskWaitsForAParticipant(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("human.ask"))
		bob := r.app.Human("bob")
		r.talk = r.open(ambertest.Vars{"participants": []string{bob.ID}})
		questions := func() string {
			return r.by(bob).read("Conversation", r.id, "questions { arguments approval { verdict } }").Get("questions").Raw
		}
		turn := r.start("Go.")
		wantOutcome(t, r.call(turn, `ask {"options":["a"]}`), "FAILED invalid_arguments")
		question := r.call(turn, `ask {"prompt":"Tea?","options":["yes","no"]}`)
		wantMention(t, questions(), `[{"arguments":{"prompt":"Tea?","options":["yes","no"]},"approval":null}]`)
		wantText(t, r.claim(r.hands), "[]")
		r.tryFinish(r.app.Owner, question, `"no"`).Refused("not_found")
		r.tryFinish(r.hands, question, `"no"`).Refused("not_found")
		wantAccepted(t, r.tryFinish(bob, question, `"yes"`))
		r.tryFinish(r.ada, question, `"no"`).Refused("tool_call_not_open")
		wantText(t, r.nextBody(turn).Get("messages.@reverse.0.content"), "yes")

		question = r.call(turn, `ask {"prompt":"Milk?"}`)
		r.app.Advance(24 * time.Hour)
		wantOutcome(t, r.reread(question), "TIMED_OUT timed_out")
		r.complete(turn, "Done.")

		// A question that needs approval is put only once it has that, and answering is no way to give it.
		question = r.call(r.start("Go.", ambertest.Vars{"approvalMode": "ASK"}), `ask {"prompt":"Sugar?"}`)
		wantMention(t, questions(), "[]")
		r.tryFinish(bob, question, `"yes"`).Refused("not_found")
		r.tryFinish(r.wren, question, `"yes"`).Refused("not_authorized")
		wantAccepted(t, r.tryDecide(r.ada, question, true))
		wantAccepted(t, r.tryFinish(bob, question, `"yes"`))
	})
}
