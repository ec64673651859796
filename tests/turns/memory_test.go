package turns_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func wantMemory(chat scenario.Chat, execution, bindings, contents string) {
	chat.T.Helper()
	capture := chat.ReadCapture(execution, "memoryBindings { scope access } documents { content }")
	var got []string
	for binding := range capture.Get("memoryBindings").Values() {
		got = append(got, binding.Get("scope").Str+":"+binding.Get("access").Str)
	}
	if strings.Join(got, " ") != bindings {
		chat.T.Errorf("the turn has the bindings %v, want %s", got, bindings)
	}
	expect.Text(chat.T, capture.Get("documents.#.content"), contents)
}

func TestATurnHasTheMemoryOfItsRootsNewestFirst(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		chat = bob.As(chat.Ada)
		bob.PutMemory(bob.Caller.ID, "note", "bob")
		chat.PutMemory(chat.OpenAnother().ID, "note", "another conversation")
		chat.PutMemory(chat.Wren.ID, "note", "agent")
		bob.PutMemory(chat.ID, "note", "conversation")
		chat.PutMemory(chat.Ada.ID, "note", "ada")
		chat.PutMemory(chat.Workspace.ID, "note", "workspace")

		wantMemory(chat, chat.RunTurn("Go.", "Done."), "CONVERSATION:READ_WRITE WORKSPACE:READ_WRITE AGENT:READ_WRITE SPEAKER:READ_WRITE",
			`["workspace","ada","conversation","agent"]`)
		wantMemory(chat, bob.RunTurn("Go.", "Done."), "CONVERSATION:READ_WRITE WORKSPACE:READ AGENT:READ", `["workspace","conversation","agent"]`)

		chat.Declare(`"memory_context_limit":{"bindings":[{"name":"user","scope":"user","access":"read"},{"name":"agent","scope":"agent","access":"read_write"}]}`)
		wantMemory(chat, chat.RunTurn("Go.", "Done."), "AGENT:READ_WRITE SPEAKER:READ", `["ada","agent"]`)
		wantMemory(chat, bob.RunTurn("Go.", "Done."), "AGENT:READ", `["agent"]`)
		chat.Declare(`"memory_context_limit":{"bindings":[]}`)
		wantMemory(chat, chat.RunTurn("Go.", "Done."), "", `[]`)
	})
}

func TestTheMemoryBlockNamesWhatIsPast16KiB(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.PutMemory(chat.Wren.ID, "oldest", "x")
		chat.PutMemory(chat.Wren.ID, "older", strings.Repeat("y ", 4<<10))
		chat.PutMemory(chat.Wren.ID, "newest", strings.Repeat("z ", 4<<10))
		execution := chat.StartTurn("Go.")
		expect.Contains(t, chat.Prompt(execution)[0], "<memory agent/newest>", "<memory agent/older>", "Left out for lack of room:\n- agent/oldest | Go.")
		expect.Text(t, chat.ReadCapture(execution, "documents { bytesize }").Get("documents.#.bytesize"), "[8192,8192]")
	})
}

func TestASkillIsListedOnlyWhenItCanBeLoaded(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		skill := ambertest.Vars{"root": chat.Wren.ID, "path": "skills/release", "content": "Tag, then push."}
		scenario.WantFaults(t, scenario.GraphQL, chat.Try("putMemory", "", skill), "validation_failed /description")
		chat.Do("putMemory", "", skill, ambertest.Vars{"description": "Cuts a release."})
		chat.WantPrompt(chat.OpenAnother().StartTurn("Go."), "user: Go.")

		const listed = "user: When one of these skills fits the task, load it by name with the skill tool.\n\n- release (agent): Cuts a release. | Go."
		chat.Declare(`"approval_mode":"bypass","kernel_tools":["nexus.skill.load"]`)
		chat.WantPrompt(chat.OpenAnother().StartTurn("Go."), listed)
		chat.WantPrompt(chat.OpenAnother().StartTurn("Go.", ambertest.Vars{"toolNames": []string{}}), "user: Go.")
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[{"name":"Skill","canonical":"nexus.skill.load"}]`)
		chat.WantPrompt(chat.OpenAnother().StartTurn("Go."), listed)
	})
}

func TestMemoryIsVersionedLikeAPromptDocument(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		note := ambertest.Vars{"root": chat.Wren.ID, "path": "notes/today.md"}
		put := func(content string, expected int) *ambertest.Response {
			return chat.Try("putMemory", "version { version }", note, ambertest.Vars{"content": content, "expectedVersion": expected})
		}
		expect.Accepted(t, put("One.\r\n", 0))
		put("Lost.", 0).Refused("stale_object")
		expect.Accepted(t, put("Two.", 1))
		before := chat.RunTurn("Go.", "Done.")
		chat.Do("deleteMemory", "", note)
		chat.Try("deleteMemory", "", note).Refused("not_found")
		expect.Text(t, chat.ReadCapture(chat.StartTurn("Go."), "documents { content }").Get("documents"), `[]`)
		expect.Text(t, chat.ReadCapture(before, "documents { content }").Get("documents.#.content"), `["Two."]`)
		expect.Accepted(t, put("Three.", 0))

		agent := chat.ReadNode("Profile", chat.Wren.ID, "sequence memoryDocuments { versions { nodes { version content role change { id } } } }")
		expect.Text(t, agent.Get("[sequence,memoryDocuments.0.versions.nodes.#.@values]"), `[1,[[3,"Three.",null,null],[2,"Two.",null,null],[1,"One.\r\n",null,null]]]`)
	})
}

func TestTheBoundsOfMemory(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		put := func(path, content string) *ambertest.Response {
			return chat.Try("putMemory", "", ambertest.Vars{"root": chat.ID, "path": path, "content": content})
		}
		scenario.WantFaults(t, scenario.GraphQL, put("big", strings.Repeat("a", 64<<10+1)), "validation_failed /content")
		scenario.WantFaults(t, scenario.GraphQL, put("../out", ""), "validation_failed /path")
		expect.Accepted(t, put("big", strings.Repeat("a", 64<<10)))

		var writers sync.WaitGroup
		for writer := range 4 {
			writers.Go(func() {
				for n := range 17 {
					put(fmt.Sprint(writer, "/", n), "")
				}
			})
		}
		writers.Wait()
		expect.Text(t, chat.ReadNode("Conversation", chat.ID, "memoryDocuments { id }").Get("memoryDocuments.#"), "64")
		put("more", "").Refused("memory_full")
		expect.Accepted(t, put("big", "A rewrite needs no room."))
		chat.Do("deleteMemory", "", ambertest.Vars{"root": chat.ID, "path": "big"})
		expect.Accepted(t, put("more", ""))
	})
}

func TestMemoryIsForThoseWhoMayReadAndWriteItsRoot(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.As(chat.App.Human("bob"))
		for root, want := range map[string][2]string{
			chat.ID: {"not_found", "null"}, chat.Wren.ID: {"not_authorized", "null"}, chat.Ada.ID: {"not_authorized", "null"},
			chat.Workspace.ID: {"not_authorized", `{"content":"Ours."}`},
		} {
			version := chat.PutMemory(root, "note", "Ours.")
			bob.Try("putMemory", "", ambertest.Vars{"root": root, "path": "note", "content": "Mine."}).Refused(want[0])
			bob.Try("deleteMemory", "", ambertest.Vars{"root": root, "path": "note"}).Refused(want[0])
			expect.Text(t, bob.ReadNode("DocumentVersion", version.Get("id").Str, "content"), want[1])
		}
		expect.Text(t, chat.As(chat.Wren).ReadNode("Profile", chat.Ada.ID, "memoryDocuments { id }").Get("memoryDocuments"), "[]")
		expect.Text(t, bob.ReadNode("Workspace", chat.Workspace.ID, "memoryDocuments { id }").Get("memoryDocuments.#"), "1")
	})
}
