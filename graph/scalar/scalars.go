package scalar

import (
	"bytes"
	"io"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
)

// MarshalID writes a node's id.
func MarshalID(id node.ID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalID reads a node's id. Text that is no id names nothing, and so reads as not found.
func UnmarshalID(value any) (node.ID, error) {
	text, err := graphql.UnmarshalID(value)
	return node.Parse(text), err
}

// MarshalString writes a text. gqlgen's own takes twice as long over a request body.
func MarshalString(text string) graphql.Marshaler { return quoted(text) }

type quoted string

func (text quoted) MarshalGQL(w io.Writer) {
	if buffer, ok := w.(*bytes.Buffer); ok {
		buffer.Grow(len(text) + len(text)/8) // for escapes
	}
	written, _ := jsontext.AppendQuote(spare(w), text) // invalid UTF-8, the only error, becomes U+FFFD
	_, _ = w.Write(written)
}

// UnmarshalString reads a text.
func UnmarshalString(value any) (string, error) { return graphql.UnmarshalString(value) }

// MarshalInt writes a number. gqlgen's own allocates a function and a string for each.
func MarshalInt(n int) graphql.Marshaler { return integer(n) }

type integer int

func (n integer) MarshalGQL(w io.Writer) { _, _ = w.Write(strconv.AppendInt(spare(w), int64(n), 10)) }

// UnmarshalInt reads a number.
func UnmarshalInt(value any) (int, error) { return graphql.UnmarshalInt(value) }

// MarshalTime writes an instant in UTC, always with six decimals, so that times sort as text.
func MarshalTime(t time.Time) graphql.Marshaler { return instant(t.UnixMicro()) }

type instant int64

// MarshalGQL adds the decimals itself, since package time is only quick with its own layouts.
func (i instant) MarshalGQL(w io.Writer) {
	t := time.UnixMicro(int64(i)).UTC()
	text := t.AppendFormat(append(spare(w), '"'), time.RFC3339)
	point := len(text) - len("Z")
	text = strconv.AppendInt(text[:point], int64(1e6+t.Nanosecond()/1e3), 10) // the 1 keeps the leading zeros
	text[point] = '.'
	_, _ = w.Write(append(text, `Z"`...))
}

// spare returns memory in which to spell a value that is then written to w.
func spare(w io.Writer) []byte {
	if buffer, ok := w.(*bytes.Buffer); ok {
		return buffer.AvailableBuffer()
	}
	return nil
}

// UnmarshalTime reads an instant in RFC 3339 form, to the microsecond.
func UnmarshalTime(value any) (time.Time, error) {
	text, _ := value.(string)
	t, err := time.Parse(time.RFC3339Nano, text)
	if t = t.UTC(); err != nil || t.Year() < 1 || t.Year() > 9999 {
		return t, fault.New(fault.BadRequest, "a Time is a string in RFC 3339 form, such as \"2027-01-02T09:00:00Z\", and %s is not", fault.Quote(text))
	}
	return t.Truncate(time.Microsecond), nil
}
