package server_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAWriteWhoseAnswerIsLostIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	const text = "Said once."
	app := ambertest.Start(t, losingTheAnswerTo(t, ambertest.Database(t, ambertest.Postgres), text))
	writePersona(app.Owner, "First.").Want(200)
	writePersona(app.Owner, text).Want(503)
	expect.Text(t, scenario.GetREST(app.Owner, "/profile/prompt_documents/persona").Get("prompt_document.[version,content]"), `[2,"`+text+`"]`)
}

// losingTheAnswerTo puts a proxy before PostgreSQL, which hangs up in place of passing on the answer
// to the commit of the first transaction that carries text.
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
		var carried, doomed atomic.Bool
		go func() {
			defer server.Close()
			_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
				carried.CompareAndSwap(false, bytes.Contains(data, []byte(text)))
				doomed.Store(carried.Load() && bytes.Contains(data, []byte("COMMIT")) && used.CompareAndSwap(false, true))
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
