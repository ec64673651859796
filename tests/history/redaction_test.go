package history_test

import (
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// leaked is what should never have been written. It is one word in lower case, so that it is also
// found as search stores it.
const leaked = "hunter2xyzzy"

func tryRedact(chat scenario.Chat, version gjson.Result, fields ...ambertest.Vars) *ambertest.Response {
	chat.T.Helper()
	return chat.Try("redactDocumentVersion", "version { content digest }", ambertest.Vars{"version": version.Get("id").Str}, fields...)
}

// wantStored checks whether the tables, and SQLite's file and log, hold any of the texts.
func wantStored(chat scenario.Chat, want bool, texts ...string) {
	chat.T.Helper()
	places := map[string]string{"the tables": strings.Join(scenario.StoredRows(chat.T, chat.App), "\n")}
	if chat.App.Engine == ambertest.SQLite {
		places["the files"] = sqliteFiles(chat.T, chat.App.DSN)
	}
	for place, held := range places {
		for _, text := range texts {
			if strings.Contains(held, text) != want {
				chat.T.Errorf("%s hold %q: %t, want %t", place, text, !want, want)
			}
		}
	}
}

// sqliteFiles has another process read them: closing a file here would release this one's locks on it.
func sqliteFiles(t *testing.T, path string) string {
	t.Helper()
	held, err := exec.CommandContext(t.Context(), "cat", path, path+"-wal").Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(held)
}

func TestRedactionErasesATextEverywhereItsOwnerHasIt(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		text := "Be brief.\n" + strings.Repeat("The key is "+leaked+".\n", 1000) // over many pages of the file
		chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", "Be brief.\n")
		version := chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", text)
		chat.PutMemory(chat.Wren.ID, "copy", text, ambertest.Vars{"description": "Holds " + leaked})
		chat.Do("deleteMemory", "", ambertest.Vars{"root": chat.Wren.ID, "path": "copy"})
		chat.As(chat.Wren).PutPreset("careful", "", text)
		standing := chat.RunTurn("One.", "Done.")
		chat.Declare("", "Be brief.\nAsk for the key.\n")
		inline := chat.RunTurn("Two.", "Done.", scenario.InlineDeclaration("", text))
		clean := chat.StartTurn("Three.")
		queued := chat.Submit("Four.", scenario.InlineDeclaration("", text))
		before := chat.ReadCapture(standing, "id digest")

		everything := `{ searchDocuments(text: "key is") { nodes { content } } presets { declaration }
			viewer { changes { nodes { differences ` + scenario.DifferenceFields + ` written { content digest } } }
				promptDocument(slot: SYSTEM_PROMPT) { versions { nodes { content digest diff { unified } blame { version { content } } } } } }
			executions(first: 3) { nodes { request capture { entries documents { content digest } drift ` + scenario.DifferenceFields + `
				diff(from: "` + before.Get("id").Str + `") ` + scenario.DifferenceFields + ` } } } }`
		readers := []*ambertest.Client{chat.Wren, chat.Wren.On(chat.App.Replica())}
		secrets := []string{leaked, version.Get("digest").Str}
		for _, reader := range readers {
			expect.Contains(t, reader.Must(everything).Raw, secrets...)
		}
		wantStored(chat, true, secrets...)

		redacted := expect.Accepted(t, tryRedact(chat, version, ambertest.Vars{"message": "A leaked key."}))
		expect.Text(t, redacted.Get("data.payload.version"), `{"content":null,"digest":null}`)
		wantStored(chat, false, secrets...)
		for _, reader := range readers {
			if seen := reader.Must(everything).Raw + chat.App.Log(); strings.Contains(seen, secrets[0]) || strings.Contains(seen, secrets[1]) {
				t.Errorf("the text or its digest is still served: %.3000s", seen)
			}
		}
		expect.Text(t, chat.Wren.Must(`{ executions(documentDigest: "`+secrets[1]+`") { totalCount } }`).Get("executions.totalCount"), "0")
		expect.Text(t, chat.Wren.Must("{ viewer { changes(first: 1) { nodes { author { handle } message differences { path } redacted { version } } } } }").Get("viewer.changes.nodes.0"),
			`{"author":{"handle":"ada"},"message":"A leaked key.","differences":[],"redacted":[{"version":2},{"version":1}]}`)

		for _, execution := range []string{standing, inline} {
			expect.Text(t, chat.ReadExecution(execution, "request capture { redacted entries }").Get("[request,capture.redacted,capture.entries.0.parts.0.text]"), `[null,true,"[redacted]"]`)
		}
		expect.Text(t, chat.ReadCapture(standing, "id digest"), before.Raw)
		expect.Text(t, chat.ReadExecution(clean, "request capture { redacted }").Get("[request.messages.#,capture.redacted]"), "[6,false]")
		chat.Complete(clean, "Done.")
		chat.WantInput(queued, "BLOCKED capture_redacted")
		chat.TrySubmit("Five.", ambertest.Vars{"preset": "careful"}).Refused("version_redacted")
		chat.Try("restoreDocumentVersion", "", ambertest.Vars{"version": version.Get("id").Str}).Refused("version_redacted")
		scenario.WantVerified(t, chat.App)
	})
}

func TestATextThatStandsIsNotRedacted(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		old := chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", leaked)
		wantRefused := func() {
			t.Helper()
			chat.WantNothingStored(func() { tryRedact(chat, old).Refused("version_is_current") })
		}
		wantRefused()
		chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", leaked)
		wantRefused()
		chat.Declare("", "Clean.", leaked)
		wantRefused()
		chat.Declare("")
		chat.PutMemory(chat.Wren.ID, "copy", leaked)
		wantRefused()
		chat.PutMemory(chat.Wren.ID, "copy", "Clean.")

		another := chat.PutDocument(chat.Workspace.ID, "CHARACTER", leaked)
		expect.Accepted(t, tryRedact(chat, old))
		expect.Text(t, chat.ReadNode("DocumentVersion", another.Get("id").Str, "content").Get("content"), leaked)

		chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", leaked) // written again, it is a new text
		chat.WantPrompt(chat.StartTurn("Go.", scenario.InlineDeclaration(scenario.WithTemplate(`{"type":"slot","slot":"system_prompt"}`, ""), leaked)), "system: "+leaked, "user: Go.")
		expect.Text(t, chat.ReadNode("DocumentVersion", old.Get("id").Str, "content").Get("content"), "null")
		scenario.WantVerified(t, chat.App)
	})
}

func TestATextThatWasNeverAVersionIsRedactedByWayOfMemory(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RunTurn("Go.", "Done.", scenario.InlineDeclaration("", leaked))
		version := chat.PutMemory(chat.Wren.ID, "erase", leaked)
		chat.Do("deleteMemory", "", ambertest.Vars{"root": chat.Wren.ID, "path": "erase"})
		expect.Accepted(t, tryRedact(chat, version))
		wantStored(chat, false, leaked)
	})
}

func TestARedactedCaptureCannotBeRegenerated(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		persona := chat.PutDocument(chat.Ada.ID, "PERSONA", leaked)
		execution := chat.RunTurn("Go.", "Done.")
		chat.Do("deletePromptDocument", "", ambertest.Vars{"slot": "PERSONA"})
		expect.Accepted(t, tryRedact(chat, persona))

		for _, how := range []ambertest.Vars{nil, {"useStanding": true}, scenario.InlineDeclaration("")} {
			chat.TryRegenerate(execution, how).Refused("capture_redacted")
		}
		chat.WantPrompt(chat.StartTurn("Go on."), "user: Go.", "assistant: Done.", "user: Go on.")
	})
}

func TestWhoMayRedact(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		chat = bob.As(chat.Ada)
		admin, agent := chat.As(chat.App.Owner), chat.As(chat.Wren)
		for _, c := range []struct {
			root              string
			unseen, forbidden []scenario.Chat
			allowed           scenario.Chat
		}{
			{chat.Wren.ID, []scenario.Chat{bob}, []scenario.Chat{agent}, admin},
			{chat.Workspace.ID, nil, []scenario.Chat{bob, agent}, admin},
			{chat.Ada.ID, []scenario.Chat{bob, agent, admin}, nil, chat},
			{chat.ID, []scenario.Chat{admin}, []scenario.Chat{agent}, bob},
		} {
			version := chat.PutMemory(c.root, "note", leaked)
			chat.PutMemory(c.root, "note", "Clean.")
			for _, member := range c.unseen {
				tryRedact(member, version).Refused("not_found")
			}
			for _, member := range c.forbidden {
				tryRedact(member, version).Refused("not_authorized")
			}
			expect.Accepted(t, tryRedact(c.allowed, version))
		}
		wantStored(chat, false, leaked)
		scenario.WantVerified(t, chat.App)
	})
}

func TestRepeatedRedactionsLeaveOneChange(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		version := chat.PutDocument(chat.Ada.ID, "PERSONA", leaked)
		chat.PutDocument(chat.Ada.ID, "PERSONA", "Clean.")
		var redactors sync.WaitGroup
		for range 4 {
			redactors.Go(func() {
				expect.Text(t, tryRedact(chat, version).Get("data.payload.version"), `{"content":null,"digest":null}`)
			})
		}
		redactors.Wait()
		expect.Text(t, chat.Ada.Must("{ viewer { sequence } }").Get("viewer.sequence"), "3")
	})
}
