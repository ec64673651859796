package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// withAndWithoutCache runs a scenario twice on each engine.
func withAndWithoutCache(t *testing.T, test func(t *testing.T, app *ambertest.App)) {
	t.Helper()
	t.Run("cached", func(t *testing.T) { ambertest.Run(t, test) })
	t.Run("uncached", func(t *testing.T) {
		ambertest.Run(t, test, ambertest.Configure(func(c *server.Config) { c.CacheBytes = 0 }))
	})
}

// agentsWithHistory gives ada agents that have each declared both documents some times over.
func agentsWithHistory(t *testing.T, app *ambertest.App, agents, versions int) scenario.Author {
	t.Helper()
	ada := scenario.NewAuthor(t, app.Human("ada"))
	for i := range agents {
		agent := scenario.NewAuthor(t, app.Agent(ada.Client, fmt.Sprint("agent-", i)))
		for version := range versions {
			text := ambertest.Vars{"content": fmt.Sprintf("%d\n%d\n", i, version)}
			agent.Declare(fmt.Sprintf(`{"fallbackModels": ["a/%d"]}`, version), ambertest.Vars{"promptDocuments": ambertest.Vars{"systemPrompt": text, "summarizer": text}})
		}
	}
	return ada
}

// coldAndWarm returns the statements of a query on a server that has just started, and then again.
func coldAndWarm(app *ambertest.App, reader scenario.Author, query, path, want string) (cold, warm []string) {
	reader.T.Helper()
	app.Restart()
	read := func() { reader.WantQuery(query, path, want) }
	return app.Statements(read), app.Statements(read)
}

func TestAHundredProfilesTakeAsManyStatementsAsOne(t *testing.T) {
	// Fields that run side by side and read one table would race to fill a cold cache, and the count
	// would depend on who won. So each selection follows one edge at a time.
	const author = "author { handle steward { handle tokens { id } } }"
	selections := []string{
		`promptDocuments { slot current { content ` + author + ` } }`,
		`promptDocuments { versions(first: 2) { totalCount nodes { content ` + author + ` } } }`,
		`promptDocuments { current { previous { change { ` + author + ` } } } }`,
		`promptDocuments { current { diff { unified } } }`,
		`changes(first: 2) { totalCount nodes { written { document { id } } } }`,
		`changes(first: 2) { nodes { differences { path } } }`,
		`configurationRevisions(first: 2) { nodes { diff { path } } }`,
		`configurationRevisions(first: 2) { nodes { captures(first: 1) { totalCount } } }`,
		`promptDocuments { versions(first: 2, changedOnly: true) { totalCount nodes { ` + author + ` } } }`,
		`changes(last: 2, since: "2000-01-01T00:00:00Z") { totalCount edges { node { ` + author + ` } } }`,
		`configurationRevisions(first: 2, touching: "fallbackModels") { totalCount nodes { revision } }`,
		`configuration(asOf: "2999-01-01T00:00:00Z") { revision }`,
		`promptDocument(slot: SUMMARIZER) { version(asOf: "2999-01-01T00:00:00Z") { content } }`,
		`tokens { id }`, `memoryDocuments { path }`, `namedAgents { id }`, `application { id }`,
	}
	withAndWithoutCache(t, func(t *testing.T, app *ambertest.App) {
		ada := agentsWithHistory(t, app, 100, 2)
		for _, selection := range selections {
			statements := func(profiles int) (cold, warm []string) {
				query := fmt.Sprintf("{ profiles(kind: AGENT, first: %d) { nodes { %s } } }", profiles, selection)
				return coldAndWarm(app, ada, query, "profiles.nodes.#", fmt.Sprint(profiles))
			}
			oneCold, oneWarm := statements(1)
			manyCold, manyWarm := statements(100)
			if len(oneCold) == 0 || len(manyCold) != len(oneCold) || len(manyWarm) != len(oneWarm) {
				t.Errorf("%s: one profile takes %d statements cold and %d warm, a hundred %d and %d",
					selection, len(oneCold), len(oneWarm), len(manyCold), len(manyWarm))
			}
		}
	})
}

func TestAHistoryPageTakesAtMostSixStatements(t *testing.T) {
	const query = `{ profiles(kind: AGENT, first: 20) { nodes { handle promptDocuments { slot
		versions(first: 10) { totalCount nodes { version role content writtenAt author { handle displayName } } } } } } }`
	withAndWithoutCache(t, func(t *testing.T, app *ambertest.App) {
		ada := agentsWithHistory(t, app, 20, 11)
		cold, warm := coldAndWarm(app, ada, query, "profiles.nodes.#.promptDocuments.#.versions.nodes.#.author.handle|@flatten|@flatten|#", "400")
		t.Logf("%d statements cold, %d warm", len(cold), len(warm))
		for _, statements := range [][]string{cold, warm} {
			if len(statements) == 0 || len(statements) > 6 {
				t.Errorf("it took %d statements:\n%.4000s", len(statements), strings.Join(statements, "\n"))
			}
		}
	})
}

func TestWarmWritesTakeFewStatements(t *testing.T) {
	t.Parallel()
	chat := scenario.NewChat(t, ambertest.Start(t, ambertest.Database(t, ambertest.Postgres)))
	chat.Declare(scenario.WithFunctions("read"), "Be brief.")
	chat.RunTurn("Hello.", "Hi.")
	var execution string
	for _, c := range []struct {
		name string
		do   func()
		// The first statement is always the token's.
		want int
	}{
		{"a turn's start: a lock, three reads and four rows", func() { execution = chat.StartTurn("Again.") }, 9},
		{"its end: a lock, the execution read and saved, its rounds for statistics, and the queue", func() { chat.Complete(execution, "Hi again.") }, 6},
		{"a declaration: a lock, the text, and the rest together", func() { chat.Declare(scenario.WithFunctions("read"), "Be briefer.") }, 4},
	} {
		if statements := chat.App.Statements(c.do); len(statements) != c.want {
			t.Errorf("%s took %d statements, not %d:\n%s", c.name, len(statements), c.want, strings.Join(statements, "\n"))
		}
	}
}

func TestARoundTakesAsFewStatementsLateInATurnAsEarly(t *testing.T) {
	t.Parallel()
	chat := scenario.NewChat(t, ambertest.Start(t, ambertest.Database(t, ambertest.Postgres)))
	chat.Declare(scenario.WithFunctions("read")+`,"approval_rules":[{"tool":"read","verdict":"allow"}]`, "Be brief.")
	scenario.AnnounceNames(chat.App.Executor(chat.Wren, "APPLICATION"), "read")
	runtime := chat.As(chat.Wren)
	execution := runtime.StartTurn("Read it all.", ambertest.Vars{"claim": true})
	const reply = `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"id":"c%d","function":{"name":"read","arguments":"{}"}}]}}]}`
	for round := 1; round <= 30; round++ {
		statements := chat.App.Statements(func() {
			call := runtime.Do("recordResponse", "step { toolCalls { id status arguments } }",
				ambertest.Vars{"execution": execution, "round": round, "claim": true, "body": fmt.Sprintf(reply, round)}).Get("step.toolCalls.0.id").Str
			runtime.Do("finishToolCall", "toolCall { execution { round requestText } }", ambertest.Vars{"toolCall": call, "result": "A page."})
		})
		// The reply: token, lock, execution, executors, three writes. The result: token, lock, execution, calls, two writes.
		if want := 13; round > 1 && len(statements) != want {
			t.Fatalf("round %d took %d statements, not %d:\n%s", round, len(statements), want, strings.Join(statements, "\n"))
		}
	}
}
