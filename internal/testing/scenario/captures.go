package tests

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// The models that addLab puts in the catalogue. Of its window, labSmall may fill 875 tokens.
const (
	labSmall = "lab/small"
	labLarge = "lab/gpt-5"
	onSmall  = `"default_model":"` + labSmall + `"`
)

func (k talk) addLab(fields ...ambertest.Vars) {
	k.t.Helper()
	k.by(k.app.Owner).do("putModelProvider", "", ambertest.Vars{"name": "lab", "credential": "LAB_KEY", "models": json.RawMessage(`[
		{"name": "tiny", "contextWindow": 480}, {"name": "small", "contextWindow": 1000},
		{"name": "gpt-5", "contextWindow": 400000, "maxOutputTokens": 9000, "reasoningEfforts": ["low", "high"]}]`)}, fields...)
}

// onNewYearsDay stops the clock, for a test that the date goes into.
var onNewYearsDay = ambertest.Configure(func(c *server.Config) {
	c.Clock = func() time.Time { return time.Date(2030, time.December, 31, 23, 30, 0, 0, time.FixedZone("", -3600)) }
})

// padded is a text of about so many tokens.
func padded(text string, tokens int) string { return text + strings.Repeat(" and", tokens) }

// withFunctions is the fields of a configuration that declares functions.
func withFunctions(names ...string) string {
	functions := make([]string, len(names))
	for i, name := range names {
		functions[i] = `{"type":"function","function":{"name":"` + name + `","parameters":{"type":"object"}}}`
	}
	return `"approval_mode":"ask","tool_definitions":[` + strings.Join(functions, ",") + `]`
}

// withTemplate is the fields of a configuration that assembles blocks, then history if they lack it, then the input.
func withTemplate(blocks, variables string) string {
	if !strings.Contains(blocks, `"history"`) {
		blocks = strings.TrimPrefix(blocks+`,{"type":"history"}`, ",")
	}
	return `"prompt_mechanism":"assembly","prompt_template":{"blocks":[` + blocks + `,{"type":"input"}],"variables":{` + variables + `}}`
}

// carrying is the field of an input that brings a talkDeclaration.
func carrying(fields string, texts ...string) ambertest.Vars {
	return ambertest.Vars{"executionDeclaration": graphQLInput(talkDeclaration(fields, texts...))}
}

func (k talk) putPreset(name, fields string, texts ...string) gjson.Result {
	k.t.Helper()
	input := ambertest.Vars{"name": name, "declaration": graphQLInput(talkDeclaration(fields, texts...))}
	return k.do("putPreset", "preset { id revision author { handle } }", input).Get("preset")
}

// writeSlot has the poster write a slot of an owner, and returns the version.
func (k talk) writeSlot(owner, slot, content string, fields ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	return k.do("putPromptDocument", "version { id digest }", ambertest.Vars{"owner": owner, "slot": slot, "content": content}, fields...).Get("version")
}

// remember has the poster write a memory document, and returns the version.
func (k talk) remember(root, path, content string, fields ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	return k.do("putMemory", "version { id version }", ambertest.Vars{"root": root, "path": path, "content": content}, fields...).Get("version")
}

// withGuest opens a conversation that Bob, of another circle, takes part in, and returns it as he sees it.
func (k talk) withGuest() talk {
	k.t.Helper()
	bob := k.app.Human("bob", ambertest.Vars{"displayName": "Bob"})
	return k.open(ambertest.Vars{"participants": []string{bob.ID}}).by(bob)
}

// captured has the runtime read fields of an execution's capture.
func (k talk) captured(execution, selection string) gjson.Result {
	k.t.Helper()
	return k.by(k.wren).execution(execution, "capture { "+selection+" }").Get("capture")
}

// whole reads all that was frozen for an execution.
func (k talk) whole(execution string) string {
	k.t.Helper()
	return k.by(k.wren).execution(execution, `chat: request responses: request(format: OPENAI_RESPONSES) anthropic: request(format: ANTHROPIC_MESSAGES)
		route { model credential } fallbackModels
		capture { id digest frozenAt source instructions entries historySkipped redacted blocks { name tokens empty }
			configuration { digest } documents { id content } memoryBindings { scope access } tools { definitions offered environment } }`).Raw
}

// promptOf returns a line for each entry of an execution's capture: its role, then its parts between bars.
func (k talk) promptOf(execution string) []string {
	k.t.Helper()
	return entryLines(k.captured(execution, "entries").Get("entries"))
}

func entryLines(entries gjson.Result) (lines []string) {
	for entry := range entries.Values() {
		var parts []string
		for part := range entry.Get("parts").Values() {
			parts = append(parts, strings.ReplaceAll(part.Get("text").Str, " and", "")) // without padding
		}
		lines = append(lines, entry.Get("role").Str+": "+strings.Join(parts, " | "))
	}
	return lines
}

func (k talk) wantPrompt(execution string, want ...string) {
	k.t.Helper()
	if diff := cmp.Diff(want, k.promptOf(execution)); diff != "" {
		k.t.Errorf("prompt (-want +got):\n%s", diff)
	}
}

// wantInput checks an input's state and the reason why it was blocked, such as "BLOCKED unknown_model".
func (k talk) wantInput(input gjson.Result, want string) {
	k.t.Helper()
	now := k.read("Input", input.Get("id").Str, "state blockedReason")
	if got := strings.TrimSpace(now.Get("state").Str + " " + now.Get("blockedReason").Str); got != want {
		k.t.Errorf("the input is %s, want %s", got, want)
	}
}

func withID(thing gjson.Result) ambertest.Vars { return ambertest.Vars{"id": thing.Get("id").Str} }

// storedRows reads every row of every table behind the server's back, a line each.
func storedRows(t *testing.T, app *ambertest.App) (lines []string) {
	t.Helper()
	db, err := sql.Open(app.Engine, app.DSN)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	tables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if app.Engine == ambertest.Postgres {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	for _, table := range queryLines(t, db, tables) {
		for _, row := range queryLines(t, db, "SELECT * FROM "+table) {
			if strings.TrimSpace(table) == "conversations" { // its last column is its lock, which a repeat takes too
				row = strings.TrimRight(row, "0123456789 ")
			}
			lines = append(lines, table+": "+row)
		}
	}
	slices.Sort(lines)
	return lines
}

func queryLines(t *testing.T, db *sql.DB, query string) (lines []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = rows.Close() }()
	columns, _ := rows.Columns()
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = new(sql.NullString)
	}
	for rows.Next() && err == nil {
		err = rows.Scan(cells...)
		var line strings.Builder
		for _, cell := range cells {
			fmt.Fprint(&line, cell.(*sql.NullString).String, " ")
		}
		lines = append(lines, line.String())
	}
	if err != nil || rows.Err() != nil {
		t.Fatal(err, rows.Err())
	}
	return lines
}

// wantNothingStored fails the test if do adds, changes or removes any row.
func (k talk) wantNothingStored(do func()) {
	k.t.Helper()
	before := storedRows(k.t, k.app)
	do()
	if diff := cmp.Diff(before, storedRows(k.t, k.app)); diff != "" {
		k.t.Errorf("the tables changed (-before +after):\n%s", diff)
	}
}
