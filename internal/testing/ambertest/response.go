package ambertest

import (
	"cmp"
	"fmt"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"
)

// Response is an answer from either API, or one event of a subscription.
type Response struct {
	Status int
	Header http.Header
	Body   string

	t testing.TB
}

// Get returns what a gjson path finds in the body, such as "data.viewer.handle" or "errors.#.message".
func (r *Response) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Want fails the test unless the response has the status.
func (r *Response) Want(status int) *Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("want status %d, got %s", status, r)
	}
	return r
}

// Errors lists REST's error, or GraphQL's errors and then the userErrors of each payload.
func (r *Response) Errors() []gjson.Result {
	errs := append(r.Get("error").Array(), r.Get("errors").Array()...)
	for payload := range r.Get("data").Values() {
		errs = append(errs, payload.Get("userErrors").Array()...)
	}
	return errs
}

// Code returns the code of the first error; "" if there is none.
func (r *Response) Code() string {
	if errs := r.Errors(); len(errs) > 0 {
		return codeOf(errs[0])
	}
	return ""
}

// Refused fails the test unless the first error has the code, and returns that error.
func (r *Response) Refused(code string) gjson.Result {
	r.t.Helper()
	if code == "" || r.Code() != code {
		r.t.Fatalf("want the refusal %q, got %s", code, r)
	}
	return r.Errors()[0]
}

// String returns the status and the start of the body, for a test's message.
func (r *Response) String() string { return fmt.Sprintf("%d %.2000s", r.Status, r.Body) }

func codeOf(err gjson.Result) string {
	return cmp.Or(err.Get("code").Str, err.Get("extensions.code").Str)
}
