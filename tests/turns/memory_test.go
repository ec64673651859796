package tests

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func (k talk) wantMemory(execution, bindings, contents string) {
	k.t.Helper()
	capture := k.captured(execution, "memoryBindings { scope access } documents { content }")
	var got []string
	for binding := range capture.Get("memoryBindings").Values() {
		got = append(got, binding.Get("scope").Str+":"+binding.Get("access").Str)
	}
	if strings.Join(got, " ") != bindings {
		k.t.Errorf("the turn has the bindings %v, want %s", got, bindings)
	}
	wantText(k.t, capture.Get("documents.#.content"), contents)
}

func TestATurnHasTheMemoryOfItsRootsNewestFirst(t *testing.T) {
	runTalk(t, func(_ *testing.T, k talk) {
		bob := k.withGuest()
		k = bob.by(k.ada)
		bob.remember(bob.poster.ID, "note", "bob")
		k.remember(k.open().id, "note", "another conversation")
		k.remember(k.wren.ID, "note", "agent")
		bob.remember(k.id, "note", "conversation")
		k.remember(k.ada.ID, "note", "ada")
		k.remember(k.workspace.ID, "note", "workspace")

		k.wantMemory(k.exchange("Go.", "Done."), "CONVERSATION:READ_WRITE WORKSPACE:READ_WRITE AGENT:READ_WRITE SPEAKER:READ_WRITE",
			`["workspace","ada","conversation","agent"]`)
		k.wantMemory(bob.exchange("Go.", "Done."), "CONVERSATION:READ_WRITE WORKSPACE:READ AGENT:READ", `["workspace","conversation","agent"]`)

		k.declare(`"memory_context_limit":{"bindings":[{"name":"user","scope":"user","access":"read"},{"name":"agent","scope":"agent","access":"read_write"}]}`)
		k.wantMemory(k.exchange("Go.", "Done."), "AGENT:READ_WRITE SPEAKER:READ", `["ada","agent"]`)
		k.wantMemory(bob.exchange("Go.", "Done."), "AGENT:READ", `["agent"]`)
		k.declare(`"memory_context_limit":{"bindings":[]}`)
		k.wantMemory(k.exchange("Go.", "Done."), "", `[]`)
	})
}

func TestTheMemoryBlockNamesWhatIsPast16KiB(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.remember(k.wren.ID, "oldest", "x")
		k.remember(k.wren.ID, "older", strings.Repeat("y ", 4<<10))
		k.remember(k.wren.ID, "newest", strings.Repeat("z ", 4<<10))
		execution := k.start("Go.")
		wantMention(t, k.promptOf(execution)[0], "<memory agent/newest>", "<memory agent/older>", "Left out for lack of room:\n- agent/oldest | Go.")
		wantText(t, k.captured(execution, "documents { bytesize }").Get("documents.#.bytesize"), "[8192,8192]")
	})
}

func TestASkillIsListedOnlyWhenItCanBeLoaded(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		skill := ambertest.Vars{"root": k.wren.ID, "path": "skills/release", "content": "Tag, then push."}
		wantFaults(t, graphQLDoor{}, k.try("putMemory", "", skill), "validation_failed /description")
		k.do("putMemory", "", skill, ambertest.Vars{"description": "Cuts a release."})
		k.wantPrompt(k.open().start("Go."), "user: Go.")

		const listed = "user: When one of these skills fits the task, load it by name with the skill tool.\n\n- release (agent): Cuts a release. | Go."
		k.declare(`"approval_mode":"bypass","kernel_tools":["nexus.skill.load"]`)
		k.wantPrompt(k.open().start("Go."), listed)
		k.wantPrompt(k.open().start("Go.", ambertest.Vars{"toolNames": []string{}}), "user: Go.")
		k.declare(`"approval_mode":"bypass","tool_definitions":[{"name":"Skill","canonical":"nexus.skill.load"}]`)
		k.wantPrompt(k.open().start("Go."), listed)
	})
}

func TestMemoryIsVersionedLikeAPromptDocument(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		note := ambertest.Vars{"root": k.wren.ID, "path": "notes/today.md"}
		put := func(content string, expected int) *ambertest.Response {
			return k.try("putMemory", "version { version }", note, ambertest.Vars{"content": content, "expectedVersion": expected})
		}
		wantAccepted(t, put("One.\r\n", 0))
		put("Lost.", 0).Refused("stale_object")
		wantAccepted(t, put("Two.", 1))
		before := k.exchange("Go.", "Done.")
		k.do("deleteMemory", "", note)
		k.try("deleteMemory", "", note).Refused("not_found")
		wantText(t, k.captured(k.start("Go."), "documents { content }").Get("documents"), `[]`)
		wantText(t, k.captured(before, "documents { content }").Get("documents.#.content"), `["Two."]`)
		wantAccepted(t, put("Three.", 0))

		agent := k.read("Profile", k.wren.ID, "sequence memoryDocuments { versions { nodes { version content role change { id } } } }")
		wantText(t, agent.Get("[sequence,memoryDocuments.0.versions.nodes.#.@values]"), `[1,[[3,"Three.",null,null],[2,"Two.",null,null],[1,"One.\r\n",null,null]]]`)
	})
}

func TestTheBoundsOfMemory(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		put := func(path, content string) *ambertest.Response {
			return k.try("putMemory", "", ambertest.Vars{"root": k.id, "path": path, "content": content})
		}
		wantFaults(t, graphQLDoor{}, put("big", strings.Repeat("a", 64<<10+1)), "validation_failed /content")
		wantFaults(t, graphQLDoor{}, put("../out", ""), "validation_failed /path")
		wantAccepted(t, put("big", strings.Repeat("a", 64<<10)))

		var writers sync.WaitGroup
		for writer := range 4 {
			writers.Go(func() {
				for n := range 17 {
					put(fmt.Sprint(writer, "/", n), "")
				}
			})
		}
		writers.Wait()
		wantText(t, k.read("Conversation", k.id, "memoryDocuments { id }").Get("memoryDocuments.#"), "64")
		put("more", "").Refused("memory_full")
		wantAccepted(t, put("big", "A rewrite needs no room."))
		k.do("deleteMemory", "", ambertest.Vars{"root": k.id, "path": "big"})
		wantAccepted(t, put("more", ""))
	})
}

func TestMemoryIsForThoseWhoMayReadAndWriteItsRoot(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.by(k.app.Human("bob"))
		for root, want := range map[string][2]string{
			k.id: {"not_found", "null"}, k.wren.ID: {"not_authorized", "null"}, k.ada.ID: {"not_authorized", "null"},
			k.workspace.ID: {"not_authorized", `{"content":"Ours."}`},
		} {
			version := k.remember(root, "note", "Ours.")
			bob.try("putMemory", "", ambertest.Vars{"root": root, "path": "note", "content": "Mine."}).Refused(want[0])
			bob.try("deleteMemory", "", ambertest.Vars{"root": root, "path": "note"}).Refused(want[0])
			wantText(t, bob.read("DocumentVersion", version.Get("id").Str, "content"), want[1])
		}
		wantText(t, k.by(k.wren).read("Profile", k.ada.ID, "memoryDocuments { id }").Get("memoryDocuments"), "[]")
		wantText(t, bob.read("Workspace", k.workspace.ID, "memoryDocuments { id }").Get("memoryDocuments.#"), "1")
	})
}
