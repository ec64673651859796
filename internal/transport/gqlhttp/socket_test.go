package gqlhttp

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql"
	gqlgen "github.com/99designs/gqlgen/graphql/handler"
	"github.com/coder/websocket"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// budget has room for one large message at a time.
type budget struct {
	turn          chan struct{}
	waiting, held atomic.Int64
}

func newBudget() *budget { return &budget{turn: make(chan struct{}, 1)} }

func newFullBudget() *budget {
	b := newBudget()
	_, _ = b.reserve(context.Background(), 1)
	return b
}

func (b *budget) configure(c *Config) { c.Reserve = b.reserve }

func (b *budget) reserve(ctx context.Context, bytes int64) (Reservation, error) {
	b.waiting.Add(1)
	defer b.waiting.Add(-1)
	select {
	case b.turn <- struct{}{}:
		b.held.Store(bytes)
		return &share{b, bytes}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (b *budget) free() {
	b.held.Store(0)
	<-b.turn
}

type share struct {
	*budget
	bytes int64
}

func (s *share) Shrink(bytes int64) {
	if bytes < s.bytes {
		s.bytes = bytes
		if s.held.Store(bytes); bytes == 0 {
			s.free()
		}
	}
}

func (b *budget) await(t *testing.T, waiting, held int) {
	t.Helper()
	await(t, fmt.Sprintf("%d messages to wait, and %d bytes to be held", waiting, held),
		func() bool { return b.waiting.Load() == int64(waiting) && b.held.Load() == int64(held) })
}

// padded returns an operation's message, with so many bytes.
func padded(id, query string, bytes int) string {
	message := subscribeMessage(id, query, `{"unused":"%s"}`)
	return fmt.Sprintf(message, strings.Repeat("x", bytes-len(message)+len("%s")))
}

const large = wire.SmallBodyBytes + 100

func (c client) expectAnswer(id string) {
	c.Helper()
	c.expect(`{"type":"next","id":"` + id + `","payload":{"data":{"caller":["lark",false]}}}`)
	c.expect(`{"type":"complete","id":"` + id + `"}`)
}

// stall connects, and sends the first half of a large message.
func stall(t *testing.T, address string) client {
	t.Helper()
	var conn io.Writer
	transport := roundTripper(func(r *http.Request) (*http.Response, error) {
		response, err := http.DefaultTransport.RoundTrip(r)
		if err == nil {
			conn = response.Body.(io.Writer)
		}
		return response, err
	})
	c := dialWith(t, address, &websocket.DialOptions{Subprotocols: []string{subprotocol}, HTTPClient: &http.Client{Transport: transport}}).initialise()
	const finalText, maskedLength = 0x81, 0xff
	header := binary.BigEndian.AppendUint64([]byte{finalText, maskedLength}, 2*large)
	if _, err := conn.Write(append(header, make([]byte, 4+large)...)); err != nil {
		t.Fatal(err)
	}
	return c
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestOnlyALargeMessageWaitsForRoom(t *testing.T) {
	room := newFullBudget()
	f := newFixture(room.configure)
	address, _ := listen(t, f)
	c := connect(t, address)
	c.send(padded("small", "{ caller }", wire.SmallBodyBytes))
	c.expectAnswer("small")
	c.send(padded("large", "{ caller }", wire.SmallBodyBytes+1))
	room.await(t, 1, 1)
	equal(t, "admissions", f.admissions.Load(), 2)
	room.free()
	c.expectAnswer("large")
}

func TestAMessageHoldsItsOwnSizeUntilItIsAnswered(t *testing.T) {
	room, answer := newBudget(), make(chan struct{})
	f := newFixture(room.configure, func(c *Config) {
		c.Extensions = []graphql.HandlerExtension{gqlgen.ResponseFunc(func(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
			<-answer
			return next(ctx)
		})}
	})
	address, _ := listen(t, f)
	c := connect(t, address)
	c.send(padded("a", "{ caller }", large))
	c.send(padded("b", "{ caller }", large))
	room.await(t, 1, large)
	close(answer)
	c.expectAnswer("a")
	c.expectAnswer("b")
	room.await(t, 0, 0)
}

func TestEveryLargeMessageGivesItsRoomBack(t *testing.T) {
	spaces := strings.Repeat(" ", large)
	for name, message := range map[string]string{
		"invalid query": padded("a", "{ nope }", large),
		"subscription":  padded("a", waiting, large),
		"ping":          `{"type":"ping"}` + spaces,
		"complete":      `{"type":"complete","id":"a"}` + spaces,
		"no id":         padded("", "{ caller }", large),
		"not JSON":      "{" + spaces,
		"too large":     padded("a", "{ caller }", MaxBodyBytes+2),
	} {
		t.Run(name, func(t *testing.T) {
			room := newFullBudget()
			address, _ := listen(t, newFixture(room.configure))
			c := connect(t, address)
			var talking sync.WaitGroup
			t.Cleanup(talking.Wait)
			talking.Go(func() { c.send(message) })
			talking.Go(func() { _, _ = c.read() }) // to answer a close
			room.await(t, 1, 1)
			room.free()
			room.await(t, 0, 0)
		})
	}
}

func TestASubscriptionLetsGoOfItsMessage(t *testing.T) {
	const count, each = 16, 2 << 20
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // a sync.Pool takes two
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	f := newFixture(newBudget().configure)
	address, _ := listen(t, f)
	c, before := connect(t, address), heap()
	for i := range count {
		c.send(padded(fmt.Sprint(i), waiting, each))
	}
	f.awaitSubscribers(t, count)
	if grown := heap() - before; grown > count*each/4 {
		t.Errorf("%d subscriptions hold %d bytes", count, grown)
	}
}

func TestASocketThatWaitsForRoomOutlivesItsPings(t *testing.T) {
	room := newFullBudget()
	f := newFixture(room.configure)
	f.keepAlive, f.writeTimeout = 200*time.Millisecond, time.Second
	address, _ := listen(t, f)
	var pings atomic.Int32
	c := dialWith(t, address, &websocket.DialOptions{Subprotocols: []string{subprotocol}, OnPingReceived: func(context.Context, []byte) bool {
		if room.waiting.Load() == 1 && pings.Add(1) == 2 { // the first has timed out
			room.free()
		}
		return true
	}}).initialise()
	c.send(padded("a", "{ caller }", large))
	c.expectAnswer("a")
}

func TestAWaitForRoomEndsWithTheSocket(t *testing.T) {
	for name, end := range map[string]func(f *fixture, c client, shutDown func()){
		"shutdown":         func(_ *fixture, c client, shutDown func()) { shutDown(); c.expectClose(websocket.StatusGoingAway) },
		"revocation":       func(f *fixture, c client, _ func()) { f.revoked.Store(true); c.expectClose(closeForbidden) },
		"unanswered close": func(_ *fixture, _ client, shutDown func()) { shutDown() },
		"hang-up":          func(_ *fixture, c client, _ func()) { _ = c.conn.CloseNow() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			room := newFullBudget()
			f := newFixture(room.configure)
			f.keepAlive, f.writeTimeout = 200*time.Millisecond, time.Second
			served := make(chan struct{})
			address, shutDown := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				defer close(served)
				f.ServeHTTP(w, r)
			}))
			c := stall(t, address)
			room.await(t, 1, 1)
			end(f, c, shutDown)
			select {
			case <-served:
			case <-time.After(patience):
				t.Fatal("the socket is still being served")
			}
		})
	}
}

func TestAMessageThatStallsLosesItsRoom(t *testing.T) {
	room := newFullBudget()
	f := newFixture(room.configure)
	f.messageTimeout, f.keepAlive = time.Millisecond, time.Hour
	address, _ := listen(t, f)
	stall(t, address)
	room.await(t, 1, 1)
	room.free()
	room.await(t, 0, 0)
}

func TestAnIdleSocketClosesForADeadTokenAndNotForAnOutage(t *testing.T) {
	verdicts := make(chan error)
	f := newFixture(func(c *Config) {
		c.CheckToken = func(context.Context, string) error {
			select {
			case err := <-verdicts:
				return err
			case <-t.Context().Done():
				return nil
			}
		}
	})
	f.keepAlive = time.Millisecond
	address, _ := listen(t, f)
	c := connect(t, address)
	check := func(verdict error) {
		select {
		case verdicts <- verdict:
		case <-time.After(patience):
			t.Fatal("the token is not being checked")
		}
	}
	for _, verdict := range []error{nil, errDatabase, fault.New(fault.Unavailable, "down"), context.DeadlineExceeded, nil} {
		check(verdict)
	}
	c.send(`{"type":"ping"}`)
	c.expect(`{"type":"pong"}`)
	check(failure("revoked"))
	c.expectClose(closeForbidden)
	equal(t, "admissions", f.admissions.Load(), 1)
}

func TestAnOperationThatFindsTheTokenDeadClosesTheSocket(t *testing.T) {
	for _, query := range []string{`{ fail(how: "revoked") }`, `subscription { count(to: 0, then: "revoked") }`} {
		f := newFixture(func(c *Config) { c.CheckToken = func(context.Context, string) error { return failure("revoked") } })
		f.keepAlive = time.Hour
		address, _ := listen(t, f)
		c := connect(t, address)
		c.send(subscribeMessage("a", query, ""))
		told, err := c.read()
		for err == nil {
			_, err = c.read()
		}
		equal(t, "told why: "+told, strings.Contains(told, `"code":"unauthorized"`), true)
		equal(t, "close code", websocket.CloseStatus(err), closeForbidden)
	}
}
