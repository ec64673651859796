package tests

import (
	"bytes"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/cli"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// leaked is what should never have been written. It is one word in lower case, so that it is also
// found as search stores it.
const leaked = "hunter2xyzzy"

func (k talk) tryRedact(version gjson.Result, fields ...ambertest.Vars) *ambertest.Response {
	k.t.Helper()
	return k.try("redactDocumentVersion", "version { content digest }", ambertest.Vars{"version": version.Get("id").Str}, fields...)
}

// wantVerified runs amber verify on the database.
func wantVerified(t *testing.T, app *ambertest.App) {
	t.Helper()
	var out bytes.Buffer
	if status := cli.Run(t.Context(), []string{"verify", "--database", app.DSN}, &out, &out); status != 0 {
		t.Errorf("amber verify ended with %d: %s", status, &out)
	}
}

// wantStored checks whether the tables, and SQLite's file and log, hold any of the texts.
func (k talk) wantStored(want bool, texts ...string) {
	k.t.Helper()
	places := map[string]string{"the tables": strings.Join(storedRows(k.t, k.app), "\n")}
	if k.app.Engine == ambertest.SQLite {
		places["the files"] = sqliteFiles(k.t, k.app.DSN)
	}
	for place, held := range places {
		for _, text := range texts {
			if strings.Contains(held, text) != want {
				k.t.Errorf("%s hold %q: %t, want %t", place, text, !want, want)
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
	runTalk(t, func(t *testing.T, k talk) {
		text := "Be brief.\n" + strings.Repeat("The key is "+leaked+".\n", 1000) // over many pages of the file
		k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", "Be brief.\n")
		version := k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", text)
		k.remember(k.wren.ID, "copy", text, ambertest.Vars{"description": "Holds " + leaked})
		k.do("deleteMemory", "", ambertest.Vars{"root": k.wren.ID, "path": "copy"})
		k.by(k.wren).putPreset("careful", "", text)
		standing := k.exchange("One.", "Done.")
		k.declare("", "Be brief.\nAsk for the key.\n")
		inline := k.exchange("Two.", "Done.", carrying("", text))
		clean := k.start("Three.")
		queued := k.submit("Four.", carrying("", text))
		before := k.captured(standing, "id digest")

		everything := `{ searchDocuments(text: "key is") { nodes { content } } presets { declaration }
			viewer { changes { nodes { differences ` + differenceFields + ` written { content digest } } }
				promptDocument(slot: SYSTEM_PROMPT) { versions { nodes { content digest diff { unified } blame { version { content } } } } } }
			executions(first: 3) { nodes { request capture { entries documents { content digest } drift ` + differenceFields + `
				diff(from: "` + before.Get("id").Str + `") ` + differenceFields + ` } } } }`
		readers := []*ambertest.Client{k.wren, k.wren.On(k.app.Replica())}
		secrets := []string{leaked, version.Get("digest").Str}
		for _, reader := range readers {
			wantMention(t, reader.Must(everything).Raw, secrets...)
		}
		k.wantStored(true, secrets...)

		redacted := wantAccepted(t, k.tryRedact(version, ambertest.Vars{"message": "A leaked key."}))
		wantText(t, redacted.Get("data.payload.version"), `{"content":null,"digest":null}`)
		k.wantStored(false, secrets...)
		for _, reader := range readers {
			if seen := reader.Must(everything).Raw + k.app.Log(); strings.Contains(seen, secrets[0]) || strings.Contains(seen, secrets[1]) {
				t.Errorf("the text or its digest is still served: %.3000s", seen)
			}
		}
		wantText(t, k.wren.Must(`{ executions(documentDigest: "`+secrets[1]+`") { totalCount } }`).Get("executions.totalCount"), "0")
		wantText(t, k.wren.Must("{ viewer { changes(first: 1) { nodes { author { handle } message differences { path } redacted { version } } } } }").Get("viewer.changes.nodes.0"),
			`{"author":{"handle":"ada"},"message":"A leaked key.","differences":[],"redacted":[{"version":2},{"version":1}]}`)

		for _, execution := range []string{standing, inline} {
			wantText(t, k.execution(execution, "request capture { redacted entries }").Get("[request,capture.redacted,capture.entries.0.parts.0.text]"), `[null,true,"[redacted]"]`)
		}
		wantText(t, k.captured(standing, "id digest"), before.Raw)
		wantText(t, k.execution(clean, "request capture { redacted }").Get("[request.messages.#,capture.redacted]"), "[6,false]")
		k.complete(clean, "Done.")
		k.wantInput(queued, "BLOCKED capture_redacted")
		k.trySubmit("Five.", ambertest.Vars{"preset": "careful"}).Refused("version_redacted")
		k.try("restoreDocumentVersion", "", ambertest.Vars{"version": version.Get("id").Str}).Refused("version_redacted")
		wantVerified(t, k.app)
	})
}

func TestATextThatStandsIsNotRedacted(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		old := k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", leaked)
		wantRefused := func() {
			t.Helper()
			k.wantNothingStored(func() { k.tryRedact(old).Refused("version_is_current") })
		}
		wantRefused()
		k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", leaked)
		wantRefused()
		k.declare("", "Clean.", leaked)
		wantRefused()
		k.declare("")
		k.remember(k.wren.ID, "copy", leaked)
		wantRefused()
		k.remember(k.wren.ID, "copy", "Clean.")

		another := k.writeSlot(k.workspace.ID, "CHARACTER", leaked)
		wantAccepted(t, k.tryRedact(old))
		wantText(t, k.read("DocumentVersion", another.Get("id").Str, "content").Get("content"), leaked)

		k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", leaked) // written again, it is a new text
		k.wantPrompt(k.start("Go.", carrying(withTemplate(`{"type":"slot","slot":"system_prompt"}`, ""), leaked)), "system: "+leaked, "user: Go.")
		wantText(t, k.read("DocumentVersion", old.Get("id").Str, "content").Get("content"), "null")
		wantVerified(t, k.app)
	})
}

func TestATextThatWasNeverAVersionIsRedactedByWayOfMemory(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.exchange("Go.", "Done.", carrying("", leaked))
		version := k.remember(k.wren.ID, "erase", leaked)
		k.do("deleteMemory", "", ambertest.Vars{"root": k.wren.ID, "path": "erase"})
		wantAccepted(t, k.tryRedact(version))
		k.wantStored(false, leaked)
	})
}

func TestARedactedCaptureCannotBeRegenerated(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		persona := k.writeSlot(k.ada.ID, "PERSONA", leaked)
		execution := k.exchange("Go.", "Done.")
		k.do("deletePromptDocument", "", ambertest.Vars{"slot": "PERSONA"})
		wantAccepted(t, k.tryRedact(persona))

		for _, how := range []ambertest.Vars{nil, useStanding, carrying("")} {
			k.tryRegenerate(execution, how).Refused("capture_redacted")
		}
		k.wantPrompt(k.start("Go on."), "user: Go.", "assistant: Done.", "user: Go on.")
	})
}

func TestWhoMayRedact(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		k = bob.by(k.ada)
		admin, agent := k.by(k.app.Owner), k.by(k.wren)
		for _, c := range []struct {
			root              string
			unseen, forbidden []talk
			allowed           talk
		}{
			{k.wren.ID, []talk{bob}, []talk{agent}, admin},
			{k.workspace.ID, nil, []talk{bob, agent}, admin},
			{k.ada.ID, []talk{bob, agent, admin}, nil, k},
			{k.id, []talk{admin}, []talk{agent}, bob},
		} {
			version := k.remember(c.root, "note", leaked)
			k.remember(c.root, "note", "Clean.")
			for _, member := range c.unseen {
				member.tryRedact(version).Refused("not_found")
			}
			for _, member := range c.forbidden {
				member.tryRedact(version).Refused("not_authorized")
			}
			wantAccepted(t, c.allowed.tryRedact(version))
		}
		k.wantStored(false, leaked)
		wantVerified(t, k.app)
	})
}

func TestRepeatedRedactionsLeaveOneChange(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		version := k.writeSlot(k.ada.ID, "PERSONA", leaked)
		k.writeSlot(k.ada.ID, "PERSONA", "Clean.")
		var redactors sync.WaitGroup
		for range 4 {
			redactors.Go(func() {
				wantText(t, k.tryRedact(version).Get("data.payload.version"), `{"content":null,"digest":null}`)
			})
		}
		redactors.Wait()
		wantText(t, k.ada.Must("{ viewer { sequence } }").Get("viewer.sequence"), "3")
	})
}
