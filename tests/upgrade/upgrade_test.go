// Package upgrade opens a database of each stored format. Each folder of testdata has a query and,
// for each engine, a dump and what the server that wrote it answered. Never edit that of a release.
//
//	ENGINE.sql       the dump
//	ENGINE.json      the answer to query.graphql
//	ENGINE.requests  from format 2 on, a line for each body sent to a model: the execution, the
//	                 step, the provider's format, and the body's bytes or their SHA-256
package upgrade

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

func TestAnOldDatabaseReadsAsItDid(t *testing.T) {
	eachFixture(t, "*.json", func(t *testing.T, db upgraded) {
		answer := db.ada.Must(db.file("query.graphql")).Get("@pretty").Raw
		if diff := cmp.Diff(db.file(db.engine+".json"), answer); diff != "" {
			t.Errorf("it no longer reads as it did (-then +now):\n%s", diff)
		}
		dump := db.file(db.engine + ".sql")
		captures := strings.Count(dump, `INSERT INTO "captures" `) + strings.Count(dump, "INSERT INTO public.captures ")
		if report := db.amber("verify"); !strings.Contains(report, fmt.Sprintf("captures: %d)", captures)) {
			t.Errorf("the dump has %d captures, and verify says %q", captures, report)
		}
	})
}

func TestOldRequestsReadBackByteForByte(t *testing.T) {
	eachFixture(t, "*.requests", func(t *testing.T, db upgraded) {
		for line := range strings.Lines(db.file(db.engine + ".requests")) {
			fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 4)
			execution, step, format, want := fields[0], fields[1], fields[2], fields[3]
			query := fmt.Sprintf(`{ node(id: %q) { ... on Execution { request(step: %s, format: %s) } } }`, execution, step, format)
			body := db.ada.Must(query).Get("node.request").Raw
			if body != want && fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(body))) != want {
				t.Errorf("%s\nthen: %s\n now: %s", query, want, body)
			}
		}
	})
}

func TestAnOldConversationGoesOn(t *testing.T) {
	eachFixture(t, "*.sql", func(t *testing.T, db upgraded) {
		settleOpenTurns(db.ada)
		db.ada.REST("PUT", "/profile/prompt_documents/persona", `{"prompt_document": {"content": "Still Ada."}}`).Want(200)

		oldest := db.ada.Must(`{ conversations(last: 1) { nodes { id turns(last: 1) { nodes { prompt } } } } }`).Get("conversations.nodes.0")
		execution := db.ada.Must(`mutation($id: ID!) {
			submitInput(input: {conversation: $id, text: "Anything new?"}) { input { execution { id capture { entries } } } userErrors { code } }
		}`, ambertest.Vars{"id": oldest.Get("id").Str}).Get("submitInput.input.execution")
		var texts []string
		for text := range execution.Get("capture.entries.#.parts.#.text|@flatten").Values() {
			texts = append(texts, text.Str)
		}
		for _, want := range []string{"Still Ada.", oldest.Get("turns.nodes.0.prompt").Str, "Anything new?"} {
			if !slices.Contains(texts, want) {
				t.Errorf("the new turn's prompt lacks %q: %q", want, texts)
			}
		}
		complete(db.ada, execution.Get("id").Str)
		db.amber("verify")
	})
}

// settleOpenTurns completes the executions that wait for a model, and cancels those that wait for a tool.
func settleOpenTurns(steward *ambertest.Client) {
	for {
		open := steward.Must(`{ running: executions(status: RUNNING) { nodes { id } } waiting: executions(status: WAITING) { nodes { id } } }`)
		switch running, waiting := open.Get("running.nodes.0.id"), open.Get("waiting.nodes.0.id"); {
		case running.Exists():
			complete(steward, running.Str)
		case waiting.Exists():
			steward.Must(`mutation($id: ID!) { cancelExecution(input: {id: $id}) { userErrors { code } } }`, ambertest.Vars{"id": waiting.Str})
		default:
			return
		}
	}
}

func complete(steward *ambertest.Client, execution string) {
	steward.Must(`mutation($id: ID!) { completeExecution(input: {execution: $id, answer: "Done."}) { userErrors { code } } }`, ambertest.Vars{"id": execution})
}
