// Package wire is the HTTP that GraphQL and REST have in common: how a body is read, how an answer
// is sent, and which status and headers go with a refusal.
package wire

import (
	"bytes"
	"errors"
	"net/http"
	"strconv"

	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	// MaxBodyBytes bounds a request body.
	MaxBodyBytes = 8 << 20
	// SmallBodyBytes is the largest body that never waits for room: it takes about as much memory as
	// its connection does anyway.
	SmallBodyBytes = 64 << 10
)

// ReadBody appends r's body to into. One that says it is too large is refused unread.
func ReadBody(w http.ResponseWriter, r *http.Request, into *bytes.Buffer) error {
	return readUpTo(w, r, into, MaxBodyBytes, "8 MiB")
}

// ReadSmallBody is ReadBody for a route that needs no token, and so reserves no room.
func ReadSmallBody(w http.ResponseWriter, r *http.Request, into *bytes.Buffer) error {
	return readUpTo(w, r, into, SmallBodyBytes, "64 KiB")
}

func readUpTo(w http.ResponseWriter, r *http.Request, into *bytes.Buffer, limit int64, inWords string) error {
	if r.ContentLength <= limit {
		_, err := into.ReadFrom(http.MaxBytesReader(w, r.Body, limit))
		if err == nil {
			return nil
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); !tooLarge {
			return fault.New(fault.BadRequest, "the body did not arrive whole")
		}
	}
	return fault.New(fault.TooLarge, "the body is larger than %s", inWords)
}

// Header values that every response shares.
var (
	noStore = []string{"no-store"}
	noSniff = []string{"nosniff"}
)

// SetContentType sets the headers of a response that no one may cache or take for another type.
func SetContentType(header http.Header, contentType string) {
	header["Content-Type"] = []string{contentType}
	header["Cache-Control"] = noStore
	header["X-Content-Type-Options"] = noSniff
}

// Send writes a whole response.
func Send(w http.ResponseWriter, status int, contentType string, body []byte) {
	SetContentType(w.Header(), contentType)
	w.Header()["Content-Length"] = []string{strconv.Itoa(len(body))}
	w.WriteHeader(status)
	_, _ = w.Write(body) // it fails only if the client has gone
}
