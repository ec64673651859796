package history_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// A trigger holds one change between its insert and its commit, while a later one commits.
func TestPollingTheFeedMissesNoChangeThatCommitsLate(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.Postgres))
	slow, quick := app.Agent(app.Owner, "slow"), app.Agent(app.Owner, "quick")
	app.SQL(`CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END'`)
	app.SQL(`CREATE TRIGGER linger AFTER INSERT ON changes FOR EACH ROW WHEN (NEW.message = 'slow') EXECUTE FUNCTION linger()`)
	write := func(agent *ambertest.Client) {
		agent.Must(`mutation($message: String) { putPromptDocument(input: {slot: SUMMARIZER, content: "", message: $message}) { userErrors { code } } }`,
			ambertest.Vars{"message": agent.Handle})
	}
	var (
		seen   []string
		cursor any
	)
	poll := func() {
		feed := app.Owner.Must(`query($cursor: String) { changes(last: 10, before: $cursor) { nodes { message } pageInfo { startCursor } } }`,
			ambertest.Vars{"cursor": cursor}).Get("changes")
		for _, message := range feed.Get("nodes.#.message").Array() {
			seen, cursor = append(seen, message.Str), feed.Get("pageInfo.startCursor").Str
		}
	}

	var writing sync.WaitGroup
	writing.Go(func() { write(slow) })
	app.SQL(`DO 'BEGIN WHILE NOT (SELECT is_called FROM changes_id_seq) LOOP PERFORM pg_sleep(0.01); END LOOP; END'`)
	write(quick)
	poll()
	writing.Wait()
	poll()
	if slices.Sort(seen); !slices.Equal(seen, []string{"quick", "slow"}) {
		t.Errorf("two polls saw %q", seen)
	}
}
