package direct

import (
	"bytes"
	"io"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/base/fault"
)

// MaxResponseBytes bounds a response, which aliases could otherwise fill with one long text many times over.
const MaxResponseBytes = 64 << 20

type object struct {
	fields []graphql.CollectedField
	values []graphql.Marshaler
}

// MarshalGQL writes each alias as it is, since a GraphQL name has nothing to escape. It can only
// fail by panicking, which the transport turns into a refusal.
func (o *object) MarshalGQL(w io.Writer) {
	response := w.(*bytes.Buffer) // gqlgen writes to nothing else
	response.WriteByte('{')
	for i, value := range o.values {
		key := response.AvailableBuffer()
		if i > 0 {
			key = append(key, ',')
		}
		response.Write(append(append(append(key, '"'), o.fields[i].Alias...), `":`...))
		if value.MarshalGQL(w); response.Len() > MaxResponseBytes {
			panic(fault.New(fault.TooLarge, "the response would be over %d MiB: select less, or ask for smaller pages", MaxResponseBytes>>20))
		}
	}
	response.WriteByte('}')
}
