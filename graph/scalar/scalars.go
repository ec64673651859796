package scalar

import (
	"io"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/node"
)

// MarshalID writes a node's id.
func MarshalID(id node.ID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalID reads a node's id. Text that is no id names nothing, and so reads as not found.
func UnmarshalID(value any) (node.ID, error) {
	text, err := graphql.UnmarshalID(value)
	return node.Parse(text), err
}

// MarshalTime writes an instant in UTC, always with six decimals, so that times sort as text.
func MarshalTime(t time.Time) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) {
		const layout = `"2006-01-02T15:04:05.000000Z"`
		_, _ = w.Write(t.UTC().AppendFormat(make([]byte, 0, len(layout)), layout))
	})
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
