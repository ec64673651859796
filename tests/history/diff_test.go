package history_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// patched is what the program patch makes of a text.
func patched(t *testing.T, text, patch string) string {
	t.Helper()
	if patch == "" {
		return text
	}
	path := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "patch", "--binary", "--force", "--fuzz=0", path)
	command.Stdin = strings.NewReader(patch)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("patch: %v: %s\n%q", err, output, patch)
	}
	result, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(result)
}

func TestPatchTurnsAnyVersionIntoAnyOther(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("the program patch is not installed")
	}
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "b\r\n", "\n", "\r", "é ", "--- x\n", "@@ -1 +1 @@\n", "\\ No newline\n", "end"}), 0, 24)
	texts := []string{"", "a\r\nb\r\n", "a\r\nb", "", "a", "a\n"} // from version 0, the empty text
	for seed := range 30 {
		texts = append(texts, strings.Join(pieces.Example(seed), ""))
	}
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		for _, text := range texts[1:] {
			wren.PutPrompt(text)
		}
		versions := wren.Must(scenario.SystemPromptQuery(`versions(first: 100) { nodes { version
			previous: diff { unified } far: diff(from: 9, contextLines: 0) { unified } whole: diff(from: 0) { unified } } }`)).Get("viewer.d.versions.nodes").Array()
		if len(versions) != len(texts)-1 {
			t.Fatalf("%d versions were read back", len(versions))
		}
		for _, version := range versions {
			to := int(version.Get("version").Int())
			for alias, from := range map[string]int{"previous": to - 1, "far": 9, "whole": 0} {
				if got := patched(t, texts[from], version.Get(alias+".unified").Str); got != texts[to] {
					t.Errorf("from %q, the patch gives %q; want %q", texts[from], got, texts[to])
				}
			}
		}
	})
}

func TestADiffHasHunksAndChangedWords(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("1\n2\nBe very brief.\n4\n")
		wren.PutPrompt("1\n2\nBe very kind.\n4\n")
		diff := wren.Must(scenario.SystemPromptQuery(`current { diff(contextLines: 1) { additions deletions hunks { fromLine toLine lines { kind text spans { text changed } } } } }`)).
			Get("viewer.d.current.diff")
		wren.WantJSON(diff, "[additions,deletions,hunks.#,hunks.0.fromLine,hunks.0.toLine]", `[1,1,1,2,2]`)
		wren.WantJSON(diff, "hunks.0.lines.#.[kind,text]", `[["CONTEXT","2"],["REMOVED","Be very brief."],["ADDED","Be very kind."],["CONTEXT","4"]]`)
		wren.WantJSON(diff, "hunks.0.lines.2.spans.#.[text,changed]", `[["Be very ",false],["kind",true],[".",false]]`)
		wren.WantQuery(scenario.SystemPromptQuery(`current { same: diff(from: 2) { unified hunks { toLine } } unset: diff(contextLines: null) { additions } }`),
			"viewer.d.current", `{"same":{"unified":"","hunks":[]},"unset":{"additions":1}}`)
		wren.Refused("bad_request", scenario.SystemPromptQuery(`current { diff(contextLines: -1) { unified } }`))
	})
}

func TestConfigurationsDifferByFieldToolAndRule(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.Declare(`{"approvalMode": "ASK", "conversationReach": "SUBTREE", "approvalRules": [{"tool": "a", "verdict": "ALLOW"}],
			"toolDefinitions": [{"type": "function", "name": "a"}, {"type": "function", "name": "b", "parameters": {"x": 1}}]}`)
		declared := wren.Declare(`{"approvalMode": "BYPASS", "approvalRules": [{"tool": "c", "verdict": "DENY"}, {"tool": "a", "verdict": "ALLOW"}],
			"toolDefinitions": [{"type": "function", "name": "c"}, {"type": "function", "name": "b", "parameters": {"x": 1.0}}]}`)

		const want = `[["REMOVED",["configuration","tool_definitions","a"]],["CHANGED",["configuration","tool_definitions","b"]],` +
			`["ADDED",["configuration","tool_definitions","c"]],["CHANGED",["configuration","approval_mode"]],` +
			`["ADDED",["configuration","approval_rules","0"]],["REMOVED",["configuration","conversation_reach"]]]`
		wren.WantJSON(declared, "differences.#.[kind,path]", want)
		wren.WantJSON(declared, "differences.[1.after.parameters,3.before,3.after,5.after]", `[{"x":1.0},"ask","bypass",null]`)
		wren.WantQuery(`{ viewer { configuration { diff { kind path } } } }`, "viewer.configuration.diff.#.[kind,path]", want)
		wren.WantQuery(`{ viewer { changes { nodes { differences { kind path } } } } }`, "viewer.changes.nodes.0.differences.#.[kind,path]", want)
		wren.WantQuery(`{ viewer { configuration { diff(from: 2) { kind } previous { revision previous { id } diff { kind } } } } }`,
			"viewer.configuration.[diff,previous.previous,previous.diff.#.kind]", `[[],null,["ADDED","ADDED","ADDED","ADDED","ADDED"]]`)
	})
}

func TestWhereLargeChangesDifferCanBeReadWithoutWhatTheyHold(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	wren := app.Agent(app.Owner, "wren")
	const changes = 20
	for i := range changes {
		expect.Accepted(t, scenario.REST.Declare(wren, scenario.ToolsBody(`{"name":"read","description":"`+strings.Repeat(string(rune('a'+i)), 1_000_000)+`"}`)))
	}
	selecting := func(fields string) string {
		return `{ viewer { changes(first: 100) { nodes { differences { ` + fields + ` } } } } }`
	}
	if got := wren.Must(selecting("path kind")).Get(`viewer.changes.nodes.#.differences.0.kind|#`).Int(); got != changes {
		t.Errorf("%d changes have a difference", got)
	}
	wren.Refused("content_too_large", selecting("before after"))
}

func TestADiffTellsALastLineWithNoLineFeedFromOneWith(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("a")
		wren.PutPrompt("a\nb")
		wren.WantQuery(scenario.SystemPromptQuery(`current { diff { hunks { lines { kind text endsLine } } } }`),
			"viewer.d.current.diff.hunks.0.lines.#.[kind,text,endsLine]", `[["REMOVED","a",false],["ADDED","a",true],["ADDED","b",false]]`)
	})
}

func TestADiffMayStartFromWhateverTheViewerCanRead(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		finch := scenario.NewAuthor(t, app.Agent(ada.Client, "finch"))
		wren.Declare(`{"approvalMode": "ASK"}`)
		wren.PutPrompt("Be brief.\n")
		revision := finch.Do("declareConfiguration", "profile { configuration { id } }", ambertest.Vars{"configuration": ambertest.Vars{"approvalMode": "BYPASS"}})
		bases := ambertest.Vars{"version": finch.PutPrompt("Be secret.\n").Get("id").Str, "revision": revision.Get("profile.configuration.id").Str}
		const query = `query($version: ID, $revision: ID) { profile(handle: "wren") { configuration { diff(fromRevision: $revision) { before after } }
			promptDocument(slot: SYSTEM_PROMPT) { current { diff(fromVersion: $version) { hunks { lines { text } } } } } } }`
		const diffs = "profile.[configuration.diff,promptDocument.current.diff.hunks.0.lines.#.text]"

		eve := app.Human("eve")
		ada.Do("setAccess", "", ambertest.Vars{"agent": wren.ID, "member": eve.ID, "permissions": []string{"READ"}})
		for range 3 { // an answer that was kept for ada would go to eve
			ada.WantJSON(ada.Must(query, bases), diffs, `[[{"before":"bypass","after":"ask"}],["Be secret.","Be brief."]]`)
		}
		refused := eve.GraphQL(query, bases)
		ada.WantJSON(refused.Get("@this"), "[errors.#.extensions.code,data.profile]",
			`[["not_found","not_found"],{"configuration":{"diff":null},"promptDocument":{"current":{"diff":null}}}]`)
		wren.Refused("bad_request", `query($version: ID) { viewer { promptDocument(slot: SYSTEM_PROMPT) { current { diff(from: 1, fromVersion: $version) { unified } } } } }`,
			ambertest.Vars{"version": bases["version"]})
	})
}

func TestABadFromIsTheSameErrorEverywhereAndSpoilsNoParent(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		version := chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", "Be brief.").Get("id").Str
		execution := chat.RunTurn("One.", "Done.")
		capture := chat.ReadCapture(execution, "id configurationRevision { id }")
		revision := capture.Get("configurationRevision.id").Str
		for _, c := range []struct{ thing, kind, id, arguments string }{
			{"version", "DocumentVersion", version, `from: 9`},
			{"version", "DocumentVersion", version, `from: -1`},
			{"version", "DocumentVersion", version, `fromVersion: "nonsense"`},
			{"version", "DocumentVersion", version, `fromVersion: "` + revision + `"`},
			{"revision", "ConfigurationRevision", revision, `from: 9`},
			{"revision", "ConfigurationRevision", revision, `fromRevision: "` + version + `"`},
			{"capture", "Capture", capture.Get("id").Str, `from: "` + execution + `"`},
			{"execution", "Execution", execution, `from: "nonsense"`},
		} {
			answer := chat.Wren.GraphQL(fmt.Sprintf(`{ node(id: %q) { id ... on %s { diff(%s) { __typename } } } }`, c.id, c.kind, c.arguments))
			want := fmt.Sprintf(`[{"id":%q,"diff":null},[["not_found","there is no such %s to compare with",["node","diff"]]]]`, c.id, c.thing)
			if got := answer.Get("[data.node,errors.#.[extensions.code,message,path]]").Raw; got != want {
				t.Errorf("%s.diff(%s) gave\n%s, want\n%s", c.kind, c.arguments, got, want)
			}
		}
	})
}
