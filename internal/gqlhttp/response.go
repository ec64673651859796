package gqlhttp

import (
	"bytes"
	"errors"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
)

// Header values that every response shares.
var (
	noStore      = []string{"no-store"}
	noSniff      = []string{"nosniff"}
	contentTypes = map[string][]string{
		plainJSON:   {plainJSON + "; charset=utf-8"},
		graphqlJSON: {graphqlJSON + "; charset=utf-8"},
		eventStream: {eventStream + "; charset=utf-8"},
	}
)

// statuses holds the codes that have a status of their own under either media type.
var statuses = map[fault.Code]int{
	fault.BadRequest:     http.StatusBadRequest,
	fault.Unauthorized:   http.StatusUnauthorized,
	fault.NotAuthorized:  http.StatusForbidden,
	methodNotAllowed:     http.StatusMethodNotAllowed,
	notAcceptable:        http.StatusNotAcceptable,
	fault.TooLarge:       http.StatusRequestEntityTooLarge,
	unsupportedMediaType: http.StatusUnsupportedMediaType,
	fault.RateLimited:    http.StatusTooManyRequests,
	internal:             http.StatusInternalServerError,
	fault.Unavailable:    http.StatusServiceUnavailable,
}

// reply answers an HTTP request with one JSON response.
type reply struct {
	w         http.ResponseWriter
	mediaType string
}

// refuse answers a request that gave no result.
func (r reply) refuse(errs gqlerror.List) {
	status, ok := statuses[fault.In(errs[0])[0].Code]
	switch {
	case ok:
	case r.mediaType == graphqlJSON:
		status = http.StatusBadRequest
	default:
		status = http.StatusOK
	}
	if status == http.StatusUnauthorized {
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	var later interface{ RetryAfter() time.Duration }
	if errors.As(errs[0], &later) {
		r.w.Header().Set("Retry-After", strconv.Itoa(max(1, int(math.Ceil(later.RetryAfter().Seconds())))))
	}
	r.write(status, &graphql.Response{Errors: errs})
}

// send answers with a result. One that holds nothing, because the caller or the server was in no
// state to be served, is a refusal: clients and proxies act on those statuses.
func (r reply) send(response *graphql.Response) bool {
	if len(response.Errors) > 0 && turnedAway(response.Errors[0]) && allNull(response.Data) {
		r.refuse(response.Errors)
	} else {
		r.write(http.StatusOK, response)
	}
	return true
}

func turnedAway(err error) bool {
	code := fault.In(err)[0].Code
	return code == fault.Unavailable || code == fault.Unauthorized || code == fault.RateLimited
}

func allNull(data []byte) bool {
	for value := range gjson.ParseBytes(data).Values() {
		if value.Type != gjson.Null {
			return false
		}
	}
	return true
}

func (r reply) write(status int, response *graphql.Response) {
	body := newBuffer()
	defer release(body)
	encodeResponse(body, response)
	setContentType(r.w.Header(), r.mediaType)
	r.w.Header()["Content-Length"] = []string{strconv.Itoa(body.Len())}
	r.w.WriteHeader(status)
	_, _ = r.w.Write(body.Bytes()) // it fails only if the client has gone
}

func setContentType(header http.Header, mediaType string) {
	header["Content-Type"] = contentTypes[mediaType]
	header["Cache-Control"] = noStore
	header["X-Content-Type-Options"] = noSniff
}

// encodeResponse wraps the data that gqlgen wrote, without reading it again.
func encodeResponse(out *bytes.Buffer, response *graphql.Response) {
	separator := ""
	member := func(key string, value []byte) {
		out.WriteString(separator)
		out.WriteString(key)
		out.Write(value)
		separator = ","
	}
	out.WriteByte('{')
	if len(response.Errors) > 0 {
		member(`"errors":`, encodeErrors(response.Errors))
	}
	if len(response.Data) > 0 {
		member(`"data":`, response.Data)
	}
	if len(response.Extensions) > 0 {
		member(`"extensions":`, exact.Marshal(response.Extensions))
	}
	out.WriteByte('}')
}

// encodeErrors writes one error for each fault, and nothing that did not come from a fault.
func encodeErrors(errs gqlerror.List) exact.JSON {
	type extensions struct {
		Code   fault.Code `json:"code"`
		Reason string     `json:"reason,omitempty"`
	}
	type shownError struct {
		Message    string              `json:"message"`
		Locations  []gqlerror.Location `json:"locations,omitempty"`
		Path       ast.Path            `json:"path,omitempty"`
		Extensions extensions          `json:"extensions"`
	}
	var shown []shownError
	for _, err := range errs {
		for _, f := range fault.In(err) {
			shown = append(shown, shownError{f.Message, err.Locations, err.Path, extensions{f.Code, f.Reason}})
		}
		if len(shown) >= fault.MaxReported {
			break
		}
	}
	return exact.Marshal(shown)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

func release(buffer *bytes.Buffer) {
	const worthKeeping = 2 << 20
	if buffer.Cap() <= worthKeeping {
		buffer.Reset()
		buffers.Put(buffer)
	}
}
