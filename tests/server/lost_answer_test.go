package tests

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// On PostgreSQL a write presumes that nothing has moved since its replica last looked. These tests
// are about what that saves, and about each way in which it can be wrong.

func TestAWarmWriteIsOneStatement(t *testing.T) {
	t.Parallel()
	k := newTalk(t, ambertest.Start(t, ambertest.Database(t, ambertest.Postgres)))
	k.declare(withFunctions("read"), "Be brief.")
	k.exchange("Hello.", "Hi.")
	var execution string
	for _, c := range []struct {
		name string
		do   func()
		// The first statement is always the token's.
		want int
	}{
		{"a turn's start, which also reads its owners", func() { execution = k.start("Again.") }, 3},
		{"its end", func() { k.complete(execution, "Hi again.") }, 2},
		{"a declaration", func() { k.declare(withFunctions("read"), "Be briefer.") }, 2},
	} {
		if statements := k.app.Statements(c.do); len(statements) != c.want {
			t.Errorf("%s took %d statements, not %d:\n%s", c.name, len(statements), c.want, strings.Join(statements, "\n"))
		}
	}
}

func TestAReplicaNoticesWhatAnotherDidToAConversation(t *testing.T) {
	runRig(t, func(_ *testing.T, here rig) {
		other := here.app.Replica()
		there := here
		there.poster, there.wren = here.ada.On(other), here.wren.On(other)

		first := here.start("One.")
		waiting := there.submit("Two.")
		here.complete(first, "1") // it last saw an empty queue
		here.wantInput(waiting, "MATERIALIZED")

		second := here.read("Input", waiting.Get("id").Str, "execution { id }").Get("execution.id").Str
		there.complete(second, "2")
		third := here.start("Three.") // it last saw an open turn

		there.step(third, "nothing {}")
		here.step(third, "nothing {}") // it would refuse any number but 1
		there.complete(third, "3")
		here.wantState(third, "COMPLETED")
		here.wantPrompt(third, "user: One.", "assistant: 1", "user: Two.", "assistant: 2", "user: Three.")
	})
}

func TestEachMutationOfARequestSeesTheOneBefore(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		var fields strings.Builder
		for i, expected := range []int{0, 1, 1, 2} {
			fmt.Fprintf(&fields, `m%d: putPromptDocument(input: {slot: PERSONA, content: "Take %d.", expectedVersion: %d}) {
				version { version } userErrors { code } } `, i, i, expected)
		}
		got := app.Owner.GraphQL("mutation { " + fields.String() + "}").Get("data")
		wantText(t, got.Get("[m0.version.version,m1.version.version,m2.userErrors.0.code,m3.version.version]"), `[1,2,"stale_object",3]`)
	})
}

func TestBothSlotsCanTakeTheSameNewText(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		for _, texts := range [][]string{{"One.", "Two."}, {"The same.", "The same."}, {"Two.", "One."}} {
			k.declare("", texts...)
			k.app.Restart()
			got := k.wren.Must(`{ viewer { promptDocuments { current { content } } } }`).Get("viewer.promptDocuments.#.current.content")
			wantText(t, got, `["`+strings.Join(texts, `","`)+`"]`)
		}
	})
}

func TestAWriteWhoseAnswerIsLostIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	const text = "Said once."
	app := ambertest.Start(t, losingTheAnswerTo(t, ambertest.Database(t, ambertest.Postgres), text))
	writePersona(app.Owner, "First.").Want(200)
	writePersona(app.Owner, text).Want(503)
	wantText(t, restGet(app.Owner, "/profile/prompt_documents/persona").Get("prompt_document.[version,content]"), `[2,"`+text+`"]`)
}

// losingTheAnswerTo puts a proxy before PostgreSQL, which hangs up in place of passing on the answer
// to the first statement that carries text.
func losingTheAnswerTo(t *testing.T, dsn, text string) string {
	address, err := url.Parse(dsn)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	var used atomic.Bool
	relay := func(client net.Conn, host string) {
		defer client.Close()
		server, err := new(net.Dialer).DialContext(t.Context(), "tcp", host)
		if err != nil {
			return
		}
		var doomed atomic.Bool
		go func() {
			defer server.Close()
			_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
				doomed.Store(bytes.Contains(data, []byte(text)) && used.CompareAndSwap(false, true))
				return server.Write(data)
			}), client)
		}()
		_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
			if doomed.Load() {
				return 0, io.ErrClosedPipe
			}
			return client.Write(data)
		}), server)
	}
	go func(host string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client, host)
		}
	}(address.Host)
	address.Host = listener.Addr().String()
	return address.String()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
