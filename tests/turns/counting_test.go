package turns_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// Under its lock a transition only guesses at the tokens of a long text, a quarter of its bytes. These
// texts are on the other side of the limit from their guesses.
func TestLongTextsAreCountedBetweenTwoTransactions(t *testing.T) {
	for name, cacheBytes := range map[string]int64{"cached": 64 << 20, "uncached": 0} {
		t.Run(name, func(t *testing.T) {
			scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
				expect.Accepted(t, scenario.PutModelProvider(chat.App.Owner, `{"name":"lab","credential":"KEY","models":[{"name":"medium","context_window":20000}]}`))
				chat.Declare(`"default_model":"lab/medium"`)
				for text, want := range map[string]string{
					strings.Repeat("1a", 15_000):           "BLOCKED estimated_input_exceeds_model_limit",
					strings.Repeat(" information", 15_000): "MATERIALIZED",
				} {
					chat := chat.OpenAnother()
					statements := chat.App.Statements(func() { chat.WantInput(chat.Submit(text), want) })
					if n := strings.Count(strings.Join(statements, "\n"), "INSERT INTO inputs"); n != 2 {
						t.Errorf("want a transaction that guesses and one that knows, got %d", n)
					}
					if got := chat.ReadNode("Conversation", chat.ID, "queue { id } turns { totalCount }"); got.Get("queue.#").Int()+got.Get("turns.totalCount").Int() != 1 {
						t.Errorf("want one input, got %s", got)
					}
				}
			}, ambertest.Configure(func(c *server.Config) { c.CacheBytes = cacheBytes }))
		})
	}
}
