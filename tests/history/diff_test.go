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
		wren.WantQuery(scenario.SystemPromptQuery(`current { same: diff(from: 2) { unified hunks { toLine } } none: diff(from: 3) { unified } unset: diff(contextLines: null) { additions } }`),
			"viewer.d.current", `{"same":{"unified":"","hunks":[]},"none":null,"unset":{"additions":1}}`)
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
		wren.Refused("not_found", `{ viewer { configuration { diff(from: 9) { kind } } } }`)
	})
}

func TestBlameNamesTheVersionThatBroughtEachLine(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("a\nb\nc\n")
		wren.PutPrompt("a\nb\nc\n")
		ada.PutPrompt("a\nB\nB\nc\n", ambertest.Vars{"owner": wren.ID})
		wren.PutPrompt("a\nB\nB\nc\nd")
		wren.PutPrompt("")

		const blame, ranges = "blame { startLine endLine version { version author { handle } } }", "blame.#.[startLine,endLine,version.version,version.author.handle]"
		want := []string{
			1: `[[1,3,1,"wren"]]`, 2: `[[1,3,1,"wren"]]`, 3: `[[1,1,1,"wren"],[2,3,3,"ada"],[4,4,1,"wren"]]`,
			4: `[[1,1,1,"wren"],[2,3,3,"ada"],[4,4,1,"wren"],[5,5,4,"wren"]]`, 5: `[]`,
		}
		for _, number := range []int{3, 5, 1, 4, 2} { // a blame builds on whichever earlier one is known
			wren.WantQuery(scenario.SystemPromptQuery(fmt.Sprintf("version(number: %d) { %s }", number, blame)), "viewer.d.version."+ranges, want[number])
		}
		app.Restart()
		wren.WantQuery(scenario.SystemPromptQuery("versions { nodes { "+blame+" } }"), "viewer.d.versions.nodes.1."+ranges, want[4])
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
