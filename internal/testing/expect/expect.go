// Package expect has the assertions that the tests of both APIs share.
package expect

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// Status checks the status of a call or an execution and then, if it has one, the first word of its failure.
func Status(t *testing.T, of gjson.Result, want string) {
	t.Helper()
	word, _, _ := strings.Cut(of.Get("failure").Str, ":")
	if got := strings.TrimSpace(of.Get("status").Str + " " + word); got != want {
		t.Errorf("want %s, got %.1000s", want, of)
	}
}

// Accepted ends the test if REST or GraphQL refused the request.
func Accepted(t *testing.T, r *ambertest.Response) *ambertest.Response {
	t.Helper()
	if r.Status >= http.StatusMultipleChoices || len(r.Errors()) > 0 {
		t.Fatalf("want success, got %s", r)
	}
	return r
}

// Contains checks that a message has each of the words.
func Contains(t *testing.T, message string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(message, word) {
			t.Errorf("want %q in %.2000q", word, message)
		}
	}
}

// Text compares a value's text, which for an array or an object is its JSON as it was sent.
func Text(t *testing.T, got gjson.Result, want string) {
	t.Helper()
	text := got.Raw
	if got.Type == gjson.String {
		text = got.Str
	}
	if text != want {
		t.Errorf("got  %.2000s\nwant %.2000s", text, want)
	}
}
