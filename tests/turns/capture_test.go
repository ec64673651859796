package turns_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// wantDifferences checks each difference's kind and path. One whose texts are withheld ends in "hidden".
func wantDifferences(t *testing.T, differences gjson.Result, want ...string) {
	t.Helper()
	var got []string
	for d := range differences.Values() {
		line := d.Get("kind").Str + " "
		for key := range d.Get("path").Values() {
			line += "/" + key.Str
		}
		if d.Get("[before,after,textDiff]").Raw == "[null,null,null]" {
			line += " hidden"
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("differences (-want +got):\n%s", diff)
	}
}

func TestADigestIsOverWhatATurnRanWith(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		digest := func(chat scenario.Chat, text string, fields ...ambertest.Vars) string {
			return chat.ReadCapture(chat.RunTurn(text, "Done.", fields...), "digest").Get("digest").Str
		}
		chat.Declare(scenario.WithFunctions("a", "b"), "System.")
		seen := []string{digest(chat, "Go.")}
		chat.Declare(scenario.WithFunctions("b", "a"), "System.")
		if digest(chat.OpenAnother(), "Go.", ambertest.Vars{"model": scenario.SpareModel}) != seen[0] || digest(chat.OpenAnother(), "Go.", scenario.InlineDeclaration(scenario.WithFunctions("a", "b"), "System.")) != seen[0] {
			t.Error("the same prompt and tools have another digest")
		}

		seen = append(seen, digest(chat, "Go."), digest(chat.OpenAnother(), "Stop."),
			digest(chat.OpenAnother(), "Go.", ambertest.Vars{"toolNames": []string{"a"}}),
			digest(chat.OpenAnother(), "Go.", ambertest.Vars{"approvalMode": "RULES"}),
			digest(chat.OpenAnother(), "Go.", inlineEntries(`{"role":"USER","text":"Lead."}`)),
			digest(chat.OpenAnother(), "Go.", scenario.InlineDeclaration(scenario.WithFunctions("a", "b"), "System!")))
		chat.PutMemory(chat.Wren.ID, "note", "Memory.")
		seen = append(seen, digest(chat.OpenAnother(), "Go."))
		if len(slices.Compact(slices.Sorted(slices.Values(seen)))) != len(seen) {
			t.Errorf("different turns share a digest: %v", seen)
		}
	}, onNewYearsDay)
}

func TestADiffShowsWhyTwoTurnsDiffered(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const skills = `,"kernel_tools":["nexus.skill.load"]`
		chat.Declare(scenario.WithFunctions("bash", "read")+skills, "Be brief.\n")
		chat.PutMemory(chat.Wren.ID, "gone", "Old.")
		chat.PutMemory(chat.Wren.ID, "skills/tag", "Tag it.", ambertest.Vars{"description": "Tags."})
		from := chat.ReadCapture(chat.RunTurn("One.", "Done."), "id").Get("id").Str

		chat.Declare(scenario.WithFunctions("bash", "read", "write")+skills, "Be thorough.\n")
		chat.Do("deleteMemory", "", ambertest.Vars{"root": chat.Wren.ID, "path": "gone"})
		chat.PutMemory(chat.Wren.ID, "skills/tag", "Tag it.", ambertest.Vars{"description": "Tags a release."})
		second := chat.StartTurn("Two.", ambertest.Vars{"toolNames": []string{"bash", "write", "skill"}, "approvalMode": "RULES"})

		diff := chat.ReadCapture(second, `diff(from: "`+from+`") `+scenario.DifferenceFields).Get("diff")
		wantDifferences(t, diff, "ADDED /configuration/tool_definitions/write", "CHANGED /prompt_documents/system_prompt", "REMOVED /tools/read",
			"REMOVED /memory/agent/gone", "CHANGED /memory/agent/skills/tag", "CHANGED /approval_mode")
		expect.Contains(t, diff.Get("1.textDiff.unified").Str, "-Be brief.\n+Be thorough.\n")
		expect.Text(t, diff.Get("4.[before,after]"), `[{"content":"Tag it.","description":"Tags."},{"content":"Tag it.","description":"Tags a release."}]`)
		expect.Text(t, chat.ReadNode("Capture", from, `diff(from: "`+from+`") { path }`), `{"diff":[]}`)

		bob := chat.As(chat.App.Human("bob"))
		bob.Wren = chat.App.Agent(bob.Caller, "rook")
		bob.Declare("")
		own := bob.ReadCapture(bob.OpenAnother().StartTurn("Mine."), "id").Get("id").Str
		bob.Caller.Refused("not_found", `{ node(id: "`+own+`") { ... on Capture { diff(from: "`+from+`") { before } } } }`)
	}, onNewYearsDay)
}

func TestDriftShowsTextsOnlyToThoseWhoMayReadTheDocument(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		write := func(edition string) {
			chat.Declare(scenario.WithFunctions("tool_"+edition), "System "+edition, "Summarizer "+edition)
			chat.PutDocument(chat.Workspace.ID, "CHARACTER", "Character "+edition)
			chat.PutDocument(chat.Ada.ID, "PERSONA", "Persona "+edition)
			for _, root := range []string{chat.ID, chat.Ada.ID} {
				chat.PutMemory(root, "note", "Note "+edition)
				chat.PutMemory(root, edition, "Once.")
			}
		}
		drift := func(reader scenario.Chat, execution string) gjson.Result {
			return reader.ReadExecution(execution, "capture { drift "+scenario.DifferenceFields+" }").Get("capture.drift")
		}
		write("old")
		standing, inline := chat.RunTurn("Go.", "Done."), chat.StartTurn("Go.", scenario.InlineDeclaration(scenario.WithTemplate(`{"type":"slot","slot":"character"}`, ""), "Inline"))
		write("old")
		wantDifferences(t, drift(chat, standing))
		write("new")

		shared := []string{
			"ADDED /configuration/tool_definitions/tool_new", "REMOVED /configuration/tool_definitions/tool_old",
			"CHANGED /prompt_documents/system_prompt", "CHANGED /prompt_documents/character",
		}
		wantDifferences(t, drift(chat, standing), slices.Concat(shared, []string{
			"CHANGED /prompt_documents/persona", "ADDED /memory/conversation/new", "CHANGED /memory/conversation/note",
			"ADDED /memory/speaker/new", "CHANGED /memory/speaker/note",
		})...)
		wantDifferences(t, drift(chat.As(chat.Wren), standing), slices.Concat(shared, []string{
			"CHANGED /prompt_documents/persona hidden", "ADDED /memory/conversation/new", "CHANGED /memory/conversation/note",
			"CHANGED /memory/speaker/note hidden",
		})...)
		wantDifferences(t, drift(chat, inline), "CHANGED /prompt_documents/character")
	})
}

func TestACaptureGivesTheVersionsThatItUsedAndNoMore(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		bob.PutDocument(bob.Caller.ID, "PERSONA", "Before.")
		bob.PutDocument(bob.Caller.ID, "PERSONA", "Frozen.")
		execution := bob.StartTurn("Hi.")
		expect.Text(t, chat.ReadCapture(execution, "documents { content document { id } change { id } previous { id } diff { unified } blame { startLine } captures { totalCount } }"),
			`{"documents":[{"content":"Frozen.","document":null,"change":null,"previous":null,"diff":null,"blame":null,"captures":{"totalCount":0}}]}`)
	})
}

func TestFromAVersionARevisionOrADigestToTheTurnsThatRanWithIt(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		chat = bob.As(chat.Ada)
		ids := func(executions ...string) string {
			return "[" + strings.Join(quotedWords(strings.Join(executions, " ")), ",") + "]"
		}
		character := chat.PutDocument(chat.Workspace.ID, "CHARACTER", "Character.")
		version := chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", "Suspect.")
		first, second := chat.RunTurn("Go.", "Done."), bob.RunTurn("Go.", "Done.")
		chat.Declare("", "Innocent.")
		third := chat.RunTurn("Go.", "Done.")
		chat.Declare("", "Suspect.")
		rewritten, inline := chat.RunTurn("Go.", "Done."), chat.RunTurn("Go.", "Done.", scenario.InlineDeclaration("", "Suspect."))

		const captures, executions = "captures { totalCount nodes { executions { id } } }", "captures.nodes.#.executions.0.id"
		expect.Text(t, chat.ReadNode("DocumentVersion", version.Get("id").Str, captures).Get(executions), ids(inline, rewritten, second, first))
		revisions := chat.Wren.Must("{ viewer { configurationRevisions { nodes { captures(exact: true) { nodes { executions { id } } } } } } }").Get("viewer.configurationRevisions.nodes")
		expect.Text(t, revisions.Get("#."+executions), "["+ids(rewritten)+","+ids(third)+","+ids(second, first)+"]")
		byDigest := `{ executions(documentDigest: "` + version.Get("digest").Str + `") { nodes { id } } }`
		expect.Text(t, chat.Ada.Must(byDigest).Get("executions.nodes.#.id"), ids(inline, rewritten, second, first))

		expect.Text(t, bob.Caller.Must(byDigest).Get("executions.nodes"), "[]")
		expect.Text(t, bob.ReadNode("DocumentVersion", character.Get("id").Str, captures).Get("captures"), `{"totalCount":0,"nodes":[]}`)
		expect.Text(t, chat.As(chat.App.Owner).ReadNode("DocumentVersion", version.Get("id").Str, captures).Get("captures.totalCount"), "0")
	})
}

func TestCapturesAreReadInBatches(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		coldRead := func(from, to int) []string {
			for n := from; n < to; n++ {
				chat.Declare(scenario.WithFunctions(fmt.Sprint("tool_", n)), fmt.Sprint("System ", n))
				own := chat.OpenAnother()
				own.PutMemory(own.ID, "note", fmt.Sprint("Memory ", n))
				own.RunTurn("One.", "Done.")
				own.RunTurn("Two.", "Done.", ambertest.Vars{"maxOutputTokens": n + 1})
				own.PutMemory(own.ID, "note", "Edited.")
			}
			chat.Declare("", "Edited.")
			chat.App.Restart()
			var page gjson.Result
			statements := chat.App.Statements(func() {
				page = chat.Wren.Must("{ executions { nodes { request } } }")
				chat.Wren.Must("{ executions { nodes { capture { entries } } } }")
				chat.Wren.Must("{ executions { nodes { capture { drift { path } } } } }")
			})
			expect.Text(t, page.Get("executions.nodes.#.request.model|#"), fmt.Sprint(2*to))
			return statements
		}
		if few, many := coldRead(0, 1), coldRead(1, 8); len(few) != len(many) {
			t.Errorf("2 turns took %d statements, and 16 took %d", len(few), len(many))
		}
	})
}
