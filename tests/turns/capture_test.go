package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const differenceFields = "{ path kind before after textDiff { unified } }"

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
	runTalk(t, func(t *testing.T, k talk) {
		digest := func(k talk, text string, fields ...ambertest.Vars) string {
			return k.captured(k.exchange(text, "Done.", fields...), "digest").Get("digest").Str
		}
		k.declare(withFunctions("a", "b"), "System.")
		seen := []string{digest(k, "Go.")}
		k.declare(withFunctions("b", "a"), "System.")
		if digest(k.open(), "Go.", ambertest.Vars{"model": spareModel}) != seen[0] || digest(k.open(), "Go.", carrying(withFunctions("a", "b"), "System.")) != seen[0] {
			t.Error("the same prompt and tools have another digest")
		}

		seen = append(seen, digest(k, "Go."), digest(k.open(), "Stop."),
			digest(k.open(), "Go.", ambertest.Vars{"toolNames": []string{"a"}}),
			digest(k.open(), "Go.", ambertest.Vars{"approvalMode": "RULES"}),
			digest(k.open(), "Go.", inlineEntries(`{"role":"USER","text":"Lead."}`)),
			digest(k.open(), "Go.", carrying(withFunctions("a", "b"), "System!")))
		k.remember(k.wren.ID, "note", "Memory.")
		seen = append(seen, digest(k.open(), "Go."))
		if len(slices.Compact(slices.Sorted(slices.Values(seen)))) != len(seen) {
			t.Errorf("different turns share a digest: %v", seen)
		}
	}, onNewYearsDay)
}

func TestADiffShowsWhyTwoTurnsDiffered(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		const skills = `,"kernel_tools":["nexus.skill.load"]`
		k.declare(withFunctions("bash", "read")+skills, "Be brief.\n")
		k.remember(k.wren.ID, "gone", "Old.")
		k.remember(k.wren.ID, "skills/tag", "Tag it.", ambertest.Vars{"description": "Tags."})
		from := k.captured(k.exchange("One.", "Done."), "id").Get("id").Str

		k.declare(withFunctions("bash", "read", "write")+skills, "Be thorough.\n")
		k.do("deleteMemory", "", ambertest.Vars{"root": k.wren.ID, "path": "gone"})
		k.remember(k.wren.ID, "skills/tag", "Tag it.", ambertest.Vars{"description": "Tags a release."})
		second := k.start("Two.", ambertest.Vars{"toolNames": []string{"bash", "write", "skill"}, "approvalMode": "RULES"})

		diff := k.captured(second, `diff(from: "`+from+`") `+differenceFields).Get("diff")
		wantDifferences(t, diff, "ADDED /configuration/tool_definitions/write", "CHANGED /prompt_documents/system_prompt", "REMOVED /tools/read",
			"REMOVED /memory/agent/gone", "CHANGED /memory/agent/skills/tag", "CHANGED /approval_mode")
		wantMention(t, diff.Get("1.textDiff.unified").Str, "-Be brief.\n+Be thorough.\n")
		wantText(t, diff.Get("4.[before,after]"), `[{"content":"Tag it.","description":"Tags."},{"content":"Tag it.","description":"Tags a release."}]`)
		wantText(t, k.read("Capture", from, `diff(from: "`+from+`") { path }`), `{"diff":[]}`)

		bob := k.by(k.app.Human("bob"))
		bob.wren = k.app.Agent(bob.poster, "rook")
		bob.declare("")
		own := bob.captured(bob.open().start("Mine."), "id").Get("id").Str
		bob.poster.Refused("not_found", `{ node(id: "`+own+`") { ... on Capture { diff(from: "`+from+`") { before } } } }`)
	}, onNewYearsDay)
}

func TestDriftShowsTextsOnlyToThoseWhoMayReadTheDocument(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		write := func(edition string) {
			k.declare(withFunctions("tool_"+edition), "System "+edition, "Summarizer "+edition)
			k.writeSlot(k.workspace.ID, "CHARACTER", "Character "+edition)
			k.writeSlot(k.ada.ID, "PERSONA", "Persona "+edition)
			for _, root := range []string{k.id, k.ada.ID} {
				k.remember(root, "note", "Note "+edition)
				k.remember(root, edition, "Once.")
			}
		}
		drift := func(reader talk, execution string) gjson.Result {
			return reader.execution(execution, "capture { drift "+differenceFields+" }").Get("capture.drift")
		}
		write("old")
		standing, inline := k.exchange("Go.", "Done."), k.start("Go.", carrying(withTemplate(`{"type":"slot","slot":"character"}`, ""), "Inline"))
		write("old")
		wantDifferences(t, drift(k, standing))
		write("new")

		shared := []string{
			"ADDED /configuration/tool_definitions/tool_new", "REMOVED /configuration/tool_definitions/tool_old",
			"CHANGED /prompt_documents/system_prompt", "CHANGED /prompt_documents/character",
		}
		wantDifferences(t, drift(k, standing), slices.Concat(shared, []string{
			"CHANGED /prompt_documents/persona", "ADDED /memory/conversation/new", "CHANGED /memory/conversation/note",
			"ADDED /memory/speaker/new", "CHANGED /memory/speaker/note",
		})...)
		wantDifferences(t, drift(k.by(k.wren), standing), slices.Concat(shared, []string{
			"CHANGED /prompt_documents/persona hidden", "ADDED /memory/conversation/new", "CHANGED /memory/conversation/note",
			"CHANGED /memory/speaker/note hidden",
		})...)
		wantDifferences(t, drift(k, inline), "CHANGED /prompt_documents/character")
	})
}

func TestACaptureGivesTheVersionsThatItUsedAndNoMore(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		bob.writeSlot(bob.poster.ID, "PERSONA", "Before.")
		bob.writeSlot(bob.poster.ID, "PERSONA", "Frozen.")
		execution := bob.start("Hi.")
		wantText(t, k.captured(execution, "documents { content document { id } change { id } previous { id } diff { unified } blame { startLine } captures { totalCount } }"),
			`{"documents":[{"content":"Frozen.","document":null,"change":null,"previous":null,"diff":null,"blame":null,"captures":{"totalCount":0}}]}`)
	})
}

func TestFromAVersionARevisionOrADigestToTheTurnsThatRanWithIt(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		k = bob.by(k.ada)
		ids := func(executions ...string) string {
			return "[" + strings.Join(quotedWords(strings.Join(executions, " ")), ",") + "]"
		}
		character := k.writeSlot(k.workspace.ID, "CHARACTER", "Character.")
		version := k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", "Suspect.")
		first, second := k.exchange("Go.", "Done."), bob.exchange("Go.", "Done.")
		k.declare("", "Innocent.")
		third := k.exchange("Go.", "Done.")
		k.declare("", "Suspect.")
		rewritten, inline := k.exchange("Go.", "Done."), k.exchange("Go.", "Done.", carrying("", "Suspect."))

		const captures, executions = "captures { totalCount nodes { executions { id } } }", "captures.nodes.#.executions.0.id"
		wantText(t, k.read("DocumentVersion", version.Get("id").Str, captures).Get(executions), ids(second, first))
		revisions := k.wren.Must("{ viewer { configurationRevisions { nodes { " + captures + " } } } }").Get("viewer.configurationRevisions.nodes")
		wantText(t, revisions.Get("#."+executions), "["+ids(rewritten)+","+ids(third)+","+ids(second, first)+"]")
		byDigest := `{ executions(documentDigest: "` + version.Get("digest").Str + `") { nodes { id } } }`
		wantText(t, k.ada.Must(byDigest).Get("executions.nodes.#.id"), ids(inline, rewritten, second, first))

		wantText(t, bob.poster.Must(byDigest).Get("executions.nodes"), "[]")
		wantText(t, bob.read("DocumentVersion", character.Get("id").Str, captures).Get("captures"), `{"totalCount":0,"nodes":[]}`)
		wantText(t, k.by(k.app.Owner).read("DocumentVersion", version.Get("id").Str, captures).Get("captures.totalCount"), "0")
	})
}

func TestCapturesAreReadInBatches(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		coldRead := func(from, to int) []string {
			for n := from; n < to; n++ {
				k.declare(withFunctions(fmt.Sprint("tool_", n)), fmt.Sprint("System ", n))
				own := k.open()
				own.remember(own.id, "note", fmt.Sprint("Memory ", n))
				own.exchange("One.", "Done.")
				own.exchange("Two.", "Done.", ambertest.Vars{"maxOutputTokens": n + 1})
				own.remember(own.id, "note", "Edited.")
			}
			k.declare("", "Edited.")
			k.app.Restart()
			var page gjson.Result
			statements := k.app.Statements(func() {
				page = k.wren.Must("{ executions { nodes { request } } }")
				k.wren.Must("{ executions { nodes { capture { entries } } } }")
				k.wren.Must("{ executions { nodes { capture { drift { path } } } } }")
			})
			wantText(t, page.Get("executions.nodes.#.request.model|#"), fmt.Sprint(2*to))
			return statements
		}
		if few, many := coldRead(0, 1), coldRead(1, 8); len(few) != len(many) {
			t.Errorf("2 turns took %d statements, and 16 took %d", len(few), len(many))
		}
	})
}
