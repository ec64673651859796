// Package scalar reads and writes the schema's custom scalars.
package scalar

import (
	"fmt"
	"io"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/base/exact"
)

// MarshalJSON writes a value of the scalar JSON as it stands. No value is null.
func MarshalJSON(value exact.JSON) graphql.Marshaler {
	if len(value) == 0 {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(value) })
}

// MarshalJSONText is MarshalJSON for a value that is held as a string.
func MarshalJSONText(value exact.Text) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) { _, _ = io.WriteString(w, string(value)) })
}

// UnmarshalJSONText takes a value of the scalar JSON from package gqlhttp, which keeps it as text.
// Anything else has been through a Go map and lost its key order, so it is an error.
func UnmarshalJSONText(value any) (exact.Text, error) {
	text, ok := value.(exact.Text)
	if !ok && value != nil {
		return "", fmt.Errorf("a JSON scalar arrived as %T, not as exact JSON", value)
	}
	return text, nil
}

// UnmarshalJSON is UnmarshalJSONText, but returns a copy that does not keep the request alive.
func UnmarshalJSON(value any) (exact.JSON, error) {
	text, err := UnmarshalJSONText(value)
	if text == "" {
		return nil, err
	}
	return exact.JSON(text), nil
}
