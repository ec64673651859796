package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestArgumentsThatBreakTheSchemaReachEachKindOfExecutorAsSent(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const (
			schema    = `{"type":"object","properties":{"path":{"type":"string"},"limit":{"type":"integer","default":5}},"required":["path"],"additionalProperties":false}`
			arguments = `{"stray":"{{agent}}","path":7}`
		)
		runner, provider := chat.App.Executor(chat.Ada, "RUNNER"), chat.App.Executor(chat.Ada, "TOOL_PROVIDER")
		executors := map[string]*ambertest.Client{"look": chat.Application, "fetch": provider, "read": runner}
		for name, executor := range executors {
			scenario.Announce(executor, `{"tools":[{"name":"`+name+`","input_schema":`+schema+`}]}`)
		}
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[{"name":"look","parameters":` + schema + `},{"name":"fetch","parameters":` + schema + `},` +
			scenario.RoutedTool("read", runner.PublicID, schema) + `]`)

		turn := chat.StartTurn("Go.")
		for name, executor := range executors {
			for _, sent := range []string{arguments, `{}`} {
				chat.RecordCall(turn, name+" "+sent)
				expect.Text(t, chat.Serve(executor, `"ok"`).Get("arguments"), sent)
			}
		}
	})
}

func TestAnyProviderThatAnnouncesANameTakesItsCallsAndNoOtherDoes(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		provider := func(name string) *ambertest.Client {
			executor := chat.App.Executor(chat.Ada, "TOOL_PROVIDER")
			scenario.AnnounceNames(executor, name)
			return executor
		}
		one, two, other := provider("fetch"), provider("fetch"), provider("store")
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[{"name":"fetch"}]`)

		turn := chat.StartTurn("Go.")
		for _, taker := range []*ambertest.Client{two, two, one, one} {
			expect.Text(t, chat.RecordCall(turn, `fetch {}`).Get("status"), "QUEUED")
			expect.Text(t, chat.Claim(other), "[]")
			chat.Serve(taker, `"ok"`)
		}
	})
}
