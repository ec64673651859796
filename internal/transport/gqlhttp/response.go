package gqlhttp

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// reply answers an HTTP request with one JSON response.
type reply struct {
	w         http.ResponseWriter
	mediaType string
}

// refuse answers a request that gave no result.
func (r reply) refuse(errs gqlerror.List) {
	otherwise := http.StatusOK
	if r.mediaType == graphqlJSON {
		otherwise = http.StatusBadRequest
	}
	r.write(wire.Refuse(r.w.Header(), errs[0], otherwise), &graphql.Response{Errors: errs})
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
	body := buffers.Get()
	defer buffers.Put(body)
	encodeResponse(body, response)
	buffers.Put(bytes.NewBuffer(response.Data)) // for recycling: gqlgen made it for this response alone
	wire.Send(r.w, status, r.mediaType+inUTF8, body.Bytes())
}

// recycling has gqlgen write its data into the bytes of an earlier reply. Its own buffer starts
// empty, and doubling it would allocate three times the response.
func recycling(rootFields graphql.RootFieldMiddleware) graphql.RootFieldMiddleware {
	return func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
		value := rootFields(ctx, next)
		if value == graphql.Null || value == graphql.RequiredNull {
			return value
		}
		return graphql.WriterFunc(func(w io.Writer) {
			data, spare := w.(*bytes.Buffer), buffers.Get()
			if spare.Cap() > data.Cap() {
				spare.Write(data.Bytes())
				*data, *spare = *spare, *data
			} else {
				buffers.Put(spare)
			}
			value.MarshalGQL(data)
		})
	}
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
	const envelopeBytes = 256
	out.Grow(len(response.Data) + envelopeBytes) // or the closing brace would double a large buffer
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
