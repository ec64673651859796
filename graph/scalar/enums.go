package scalar

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
)

// An enum's value is its REST word in capitals. The empty word is null.
func marshalEnum[T ~string](word T) graphql.Marshaler {
	if word == "" {
		return graphql.Null
	}
	return enum(word)
}

// enum is a word of Amber's own, and so needs no escaping.
type enum string

func (e enum) MarshalGQL(w io.Writer) {
	text := append(spare(w), '"')
	for _, letter := range e {
		text = utf8.AppendRune(text, unicode.ToUpper(letter))
	}
	_, _ = w.Write(append(text, '"'))
}

// unmarshalEnum is only given values that have been checked against the schema.
func unmarshalEnum[T ~string](value any) (T, error) {
	name, err := graphql.UnmarshalString(value)
	return T(strings.ToLower(name)), err
}
