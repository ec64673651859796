package history_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// overtakeASlowWrite has a trigger hold the change "slow" between its insert and its commit, while "quick" commits.
func overtakeASlowWrite(app *ambertest.App, meanwhile func()) {
	slow, quick := app.Agent(app.Owner, "slow"), app.Agent(app.Owner, "quick")
	app.SQL(`CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END'`)
	app.SQL(`CREATE TRIGGER linger AFTER INSERT ON changes FOR EACH ROW WHEN (NEW.message = 'slow') EXECUTE FUNCTION linger()`)
	write := func(agent *ambertest.Client) {
		agent.Must(`mutation($message: String) { putPromptDocument(input: {slot: SUMMARIZER, content: "", message: $message}) { userErrors { code } } }`,
			ambertest.Vars{"message": agent.Handle})
	}
	var writing sync.WaitGroup
	defer writing.Wait()
	writing.Go(func() { write(slow) })
	app.SQL(`DO 'BEGIN WHILE NOT (SELECT is_called FROM changes_id_seq) LOOP PERFORM pg_sleep(0.01); END LOOP; END'`)
	write(quick)
	meanwhile()
}

func TestPollingTheFeedMissesNoChangeThatCommitsLate(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.Postgres))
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
	overtakeASlowWrite(app, poll)
	poll()
	if slices.Sort(seen); !slices.Equal(seen, []string{"quick", "slow"}) {
		t.Errorf("two polls saw %q", seen)
	}
}

func TestTheFeedsSubscriptionMissesNoChangeThatCommitsLate(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.Postgres))
	stream := app.Owner.Subscribe(ambertest.SSE, `subscription { changed { message } }`)
	overtakeASlowWrite(app, func() {})
	if got := []string{stream.Next().Get("changed.message").Str, stream.Next().Get("changed.message").Str}; !slices.Equal(got, []string{"slow", "quick"}) {
		t.Errorf("it heard %q", got)
	}
}

func TestProfilesCanBeOrderedByTheLastChangeThatTheViewerMayRead(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve := scenario.NewAuthor(t, app.Human("eve"))
		finch, crow := scenario.NewAuthor(t, app.Agent(ada.Client, "finch")), scenario.NewAuthor(t, app.Agent(eve.Client, "crow"))
		app.Agent(ada.Client, "idle")
		for _, agent := range []scenario.Author{wren, finch, crow, wren} {
			agent.PutPrompt("text")
		}
		want := func(reader scenario.Author, readable bool, want string) {
			t.Helper()
			reader.WantQuery(fmt.Sprintf(`{ profiles(kind: AGENT, orderBy: LAST_CHANGED, readable: %t) { totalCount nodes { handle lastChange { sequence } } } }`, readable),
				"profiles.[totalCount,nodes.#.[handle,lastChange.sequence]]", want)
		}
		want(ada, true, `[3,[["wren",2],["finch",1],["idle"]]]`)
		want(eve, true, `[1,[["crow",1]]]`)
		want(eve, false, `[4,[["crow",1],["idle"],["finch"],["wren"]]]`) // by age, whenever they changed
		finch.PutPrompt("again")
		want(ada, true, `[3,[["finch",2],["wren",2],["idle"]]]`)
		want(eve, false, `[4,[["crow",1],["idle"],["finch"],["wren"]]]`)
	})
}
