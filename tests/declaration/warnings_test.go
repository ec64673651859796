package declaration_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const cutSchema = `{"type":"array","description":"One line","no more.":null}`

var (
	doubtfulFields = `"approval_mode":"rules","tool_definitions":[{"name":"note","parameters":` + cutSchema + `}],` +
		scenario.WithTemplate(`{"type":"inline","role":"system","text":"On {{$topic}}."}`, "")
	doubtful = scenario.Declaration(doubtfulFields, "Hello, {{user.name}}.", "{% if %}")
	// doubts has a part of each warning that doubtful earns.
	doubts = []string{
		`"note" has the type "array"`, `"no more."`, `no allow or ask rule names "note"`,
		`prompt_template has "{{$topic}}"`, `system_prompt has "{{user.name}}"`, `summarizer has "{% if %}"`,
	}
)

// wantWarnings checks that a payload or a REST answer has one warning for each of the parts.
func wantWarnings(t *testing.T, answer gjson.Result, parts ...string) {
	t.Helper()
	warnings := answer.Get("warnings").Array()
	if len(warnings) != len(parts) {
		t.Fatalf("want %q, got %q", parts, warnings)
	}
	for i, part := range parts {
		expect.Contains(t, warnings[i].Str, part)
	}
}

func accepted(t *testing.T, r *ambertest.Response) gjson.Result {
	t.Helper()
	return gjson.Parse(expect.Accepted(t, r).Body)
}

func doubtfulAgent() string {
	return `{"scope":"instance","description":"Scouts.","system_prompt":"Hello, {{user.name}}.","configuration":{` + doubtfulFields + `}}`
}

func TestEveryMutationGivesTheWarningsThatItEarns(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		ada, wren := scenario.NewAuthor(t, chat.Ada), scenario.NewAuthor(t, chat.Wren)
		whole := scenario.GraphQLInput(doubtful)
		for range 2 { // the second time, they are remembered
			wantWarnings(t, wren.Do("declareConfiguration", "warnings", whole), doubts...)
		}
		wantWarnings(t, wren.Do("restoreProfile", "warnings", ambertest.Vars{"sequence": 1}))
		wantWarnings(t, wren.Do("restoreProfile", "warnings", ambertest.Vars{"sequence": 2}), doubts...)
		wantWarnings(t, wren.Do("putPreset", "warnings", ambertest.Vars{"name": "odd", "declaration": whole}), doubts...)
		wantWarnings(t, wren.Do("putNamedAgent", "warnings", scenario.GraphQLInput(doubtfulAgent()), ambertest.Vars{"name": "scout"}), doubts[:5]...)

		const persona = `persona has "{{user.name}}"`
		put := ada.Do("putPromptDocument", "warnings version { id }", ambertest.Vars{"slot": "PERSONA", "content": "I am {{user.name}}."})
		wantWarnings(t, put, persona)
		wantWarnings(t, ada.Do("restoreDocumentVersion", "warnings", ambertest.Vars{"version": put.Get("version.id").Str}), persona)
		wantWarnings(t, ada.Do("restoreProfile", "warnings", ambertest.Vars{"sequence": 1}), persona)

		inline, input := ambertest.Vars{"executionDeclaration": whole}, ambertest.Vars{"conversation": chat.ID, "text": "Hello."}
		posted := wren.Do("submitInput", "warnings input { execution { id turn { id } } }", input, inline)
		wantWarnings(t, posted, doubts...)
		turn := ambertest.Vars{"turn": posted.Get("input.execution.turn.id").Str}
		expect.Text(t, wren.Try("regenerateTurn", "warnings", turn, inline).Get("data.payload.[warnings,userErrors.0.code]"), `[[],"conversation_busy"]`)
		chat.Complete(posted.Get("input.execution.id").Str, "Hi.")
		wantWarnings(t, wren.Do("regenerateTurn", "warnings", turn, inline), doubts...)
		expect.Text(t, wren.Do("submitInput", "warnings", input).Get("warnings"), `[]`)

		runner := scenario.NewAuthor(t, chat.App.Executor(chat.Ada, "RUNNER"))
		announced := runner.Do("announceTools", "warnings", ambertest.Vars{"tools": json.RawMessage(`[{"name":"note","input_schema":` + cutSchema + `}]`)})
		wantWarnings(t, announced, doubts[:2]...)
	})
}

func TestRESTGivesWarningsBesideItsAnswer(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, author := scenario.AdaAndWren(t, app)
		wren := author.Client
		declared := accepted(t, scenario.REST.Declare(wren, doubtful))
		wantWarnings(t, declared, doubts...)
		wantWarnings(t, accepted(t, scenario.REST.Declare(wren, declared.Raw)), doubts[:4]...) // the answer has no documents
		wantWarnings(t, accepted(t, scenario.REST.PutAgent(wren, "scout", doubtfulAgent())), doubts[:5]...)

		put := accepted(t, scenario.REST.PutDocument(wren, nil, "summarizer", scenario.DocumentBody("{% if %}")))
		wantWarnings(t, put, doubts[5])
		wantWarnings(t, accepted(t, wren.REST(http.MethodPut, "/profile/prompt_documents/summarizer", put.Raw)), doubts[5])

		announcement := `{"tools":[{"name":"note","input_schema":` + cutSchema + `}]}`
		wantWarnings(t, accepted(t, app.Executor(ada.Client, "RUNNER").REST(http.MethodPut, "/executor/announcement", announcement)), doubts[:2]...)

		ada.PutPrompt("Be kind.", ambertest.Vars{"owner": wren.ID})
		wantWarnings(t, accepted(t, scenario.REST.Declare(wren, scenario.Declaration(""))), "overwrites ada's edit of the system_prompt in change 5")
	})
}

func TestAGoodDeclarationEarnsNoWarning(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		const text = "You are {{agent}}. Answer {\"a\":{\"b\":1}}, with ${{ secrets.X }} and style={{ flex: 1 }}.\n```jinja\n{% if x %}\n```\n"
		wren := app.Agent(app.Owner, "wren")
		for _, body := range []string{`{"configuration":` + scenario.FullConfiguration + `}`, scenario.Declaration(scenario.WithFunctions("read"), text)} {
			expect.Text(t, scenario.Mutate(wren, "declareConfiguration", "warnings", scenario.GraphQLInput(body)).Get("data.payload.warnings"), `[]`)
			expect.Text(t, accepted(t, scenario.REST.Declare(wren, body)).Get("@keys"), `["member","credential","measured_at","configuration"]`)
		}
	})
}

func TestARuleThatCannotDoItsWorkEarnsAWarning(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		const fields = `"approval_mode":"bypass","kernel_tools":["nexus.memory.read"],"lifecycle_hooks":{"turn_start":{"tool":"audit","timeout_ms":1}},
			"tool_definitions":[{"name":"bash","inputSchema":{"properties":{"command":{}}}},{"name":"Save","canonical":"nexus.memory.write","params":{"file":{"maps_to":"path"}}}],
			"approval_rules":[{"tool":"shell","verdict":"deny"},{"tool":"bash","path":"cmd","verdict":"deny"},{"tool":"bash","verdict":"ask"},
				{"tool":"Bash","path":"command","verdict":"deny"},{"tool":"nexus.memory.*","path":"path","verdict":"deny"},
				{"tool":"Save","path":"file","verdict":"deny"},{"tool":"audit","verdict":"ask","origin":"kernel"}]`
		wren := app.Agent(app.Owner, "wren")
		wantWarnings(t, accepted(t, scenario.REST.Declare(wren, scenario.Declaration(fields))),
			`rule 0 matches no tool`, `rule 1 looks at "cmd"`, "rule 2 asks, but approval_mode is bypass")
		wantWarnings(t, accepted(t, scenario.REST.Declare(wren, scenario.Declaration(fields+`,"runner_executor_public_ids":["`+scenario.SomeRunnerID+`"]`))), "rule 2 asks")
	})
}
