package upgrade

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// The release that wrote format2-mcp took a tool with an inputSchema, and sent the model no schema.
// Its captures stay so, while any new one has the schema, with no need to declare again.
func TestOnlyNewCapturesGetAnOldDeclarationsInputSchema(t *testing.T) {
	const schema = `{"type":"object","properties":{"z":{"type":"number"},"a":{"type":"number"}}}`
	eachFixture(t, "../format2-mcp/*.sql", func(t *testing.T, db upgraded) {
		conversation := db.ada.Must(`{ conversations(last: 1) { nodes { id } } }`).Get("conversations.nodes.0.id").Str
		old := db.ada.Must(`{ executions(first: 1) { nodes { turn { id } capture { id } } } }`).Get("executions.nodes.0")
		chat := scenario.Chat{T: t, Caller: db.ada}
		finish := func(execution, want string) {
			t.Helper()
			request := chat.ReadExecution(execution, "request").Get("request")
			expect.Text(t, request.Get(`tools.#(function.name=="sum").function.parameters`), want)
			complete(db.ada, execution)
		}
		regenerate := func(standing bool) string {
			input := ambertest.Vars{"turn": old.Get("turn.id").Str, "useStanding": standing}
			return chat.Do("regenerateTurn", "execution { id }", input).Get("execution.id").Str
		}

		finish(regenerate(false), "")
		renewed := regenerate(true)
		finish(renewed, schema)
		capture := chat.ReadExecution(renewed, `capture { drift { path } diff(from: "`+old.Get("capture.id").Str+`") { path } }`).Get("capture")
		expect.Text(t, capture.Get("drift"), "[]")
		expect.Text(t, capture.Get(`diff.#(path.0=="tools")#.path.1`), `["both","sum"]`)

		for _, terms := range []ambertest.Vars{{}, {"preset": "asker"}} {
			input := ambertest.Vars{"conversation": conversation, "text": "Again."}
			finish(chat.Do("submitInput", "input { execution { id } }", input, terms).Get("input.execution.id").Str, schema)
		}
		db.amber("verify")
	})
}
