package access

import (
	"iter"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func (fx *fixture) issue(holder who, scope string) *ambertest.Client {
	secret := fx.do(steward, `issueToken(input: {holder: $`+callerNames[holder]+`, scope: `+scope+`})`, "secret").Get("secret").Str
	return fx.app.Client(secret)
}

// readingCallers has, beside each caller, tokens of the narrower scopes: they read all that their holders do.
func (fx *fixture) readingCallers() iter.Seq2[who, *ambertest.Client] {
	if fx.narrow == nil {
		fx.narrow = map[who]*ambertest.Client{steward: fx.issue(steward, "READ"), agent: fx.issue(agent, "RUN")}
	}
	return func(yield func(who, *ambertest.Client) bool) {
		for _, callers := range []map[who]*ambertest.Client{fx.callers, fx.narrow} {
			for caller, client := range callers {
				if !yield(caller, client) {
					return
				}
			}
		}
	}
}

// running has no write to a schedule, which would outlast the token that made it.
var running = strings.Fields(`createConversation submitInput retryInput withdrawInput regenerateTurn cancelExecution
	claimExecutions renewLease recordResponse recordTurn recordStep reportModelFailure completeExecution finishToolCall scoreExecution`)

func TestAScopeTurnsAwayEveryMutationBeyondIt(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		for scope, allowed := range map[string][]string{"READ": nil, "RUN": running} {
			for _, holder := range []who{steward, agent} {
				client := fx.issue(holder, scope)
				for _, field := range fx.schema.Mutation.Fields {
					attempt := writes[field.Name][0]
					if attempt.may == everyExecutor {
						continue
					}
					response := client.GraphQL(fx.fill("mutation { " + field.Name + "(input: {" + attempt.input + "}) { userErrors { code } } }"))
					if refused := strings.Contains(response.Body, "a token of the scope "+scope); refused == slices.Contains(allowed, field.Name) {
						t.Errorf("%s, with a %s token: %s", field.Name, scope, response)
					}
				}
				client.REST(http.MethodGet, "/profile", nil).Want(http.StatusOK)
				client.REST(http.MethodPost, "/tools/assembly", `{"configuration":{}}`).Want(http.StatusOK)
				client.REST(http.MethodPut, "/profile/configuration", `{"configuration":{}}`).Want(http.StatusForbidden)
				client.REST(http.MethodDelete, "/profile/agents/scout", nil).Want(http.StatusForbidden)
				mine := client.Must(fx.fill(`{ node(id: $agent) { ... on Profile { viewerCanWrite viewerPermissions } } }`)).Get("node").Raw
				if mine != `{"viewerCanWrite":false,"viewerPermissions":["READ","READ_TURNS"]}` {
					t.Errorf("with a %s token: %s", scope, mine)
				}
			}
		}
	})
}

func TestARunTokenCannotTurnItsOwnApprovalsOff(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		runtime := fx.issue(agent, "RUN")
		for _, call := range []string{
			`submitInput(input: {conversation: $ann, text: "Hi", executionDeclaration: {configuration: {approvalMode: BYPASS}}})`,
			`submitInput(input: {conversation: $ann, text: "Hi", preset: "plain"})`,
			`submitInput(input: {conversation: $ann, text: "Hi", providerOptions: {seed: 1}})`,
			`regenerateTurn(input: {turn: $turn, executionDeclaration: {configuration: {}}})`,
			`regenerateTurn(input: {turn: $turn, providerOptions: {seed: 1}})`,
		} {
			runtime.Refused("not_authorized", fx.fill("mutation { "+call+" { userErrors { code message } } }"))
		}
		runtime.Must(fx.fill(`mutation { submitInput(input: {conversation: $ann, text: "Hi", maxOutputTokens: 100}) { userErrors { code } } }`))
	})
}
