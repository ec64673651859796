// Package exact handles JSON whose key order and number spelling matter. The order of a tool
// schema's keys changes what a model writes, so such JSON never passes through a Go map.
package exact

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/fault"
)

// JSON is one valid, compact JSON value. Its zero value stands for no value.
type JSON = jsontext.Value

// Text is JSON held as a string, so that it can share a request's memory where JSON must be a copy.
type Text string

// MarshalJSON writes the text as the value that it is.
func (t Text) MarshalJSON() ([]byte, error) { return []byte(t), nil }

// UnmarshalJSON keeps a value's text.
func (t *Text) UnmarshalJSON(data []byte) error {
	*t = Text(data)
	return nil
}

// MaxDepth is how deeply arrays and objects may nest.
const MaxDepth = 128

// Parse checks untrusted bytes, which it may overwrite, and returns them as a compact tree. A leading
// byte-order mark is accepted. A repeated key, invalid UTF-8 and a lone surrogate are refused, never repaired.
func Parse(data []byte) (Node, error) {
	value := JSON(bytes.TrimPrefix(data, []byte("\uFEFF")))
	o := &outline{text: string(value)}
	end := o.scan(0)
	if o.deepest > MaxDepth { // jsontext's own limit is fixed at 10,000
		return Node{}, fault.New(fault.BadRequest, "the JSON nests more than %d levels deep", MaxDepth)
	}
	if !o.spaced && end == len(value) && value.IsValid() {
		return o.root(), nil
	}
	if err := value.Compact(jsontext.AllowDuplicateNames(false), jsontext.AllowInvalidUTF8(false)); err != nil {
		return Node{}, syntaxFault(err)
	}
	return Tree(value), nil
}

func syntaxFault(err error) *fault.Fault {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok, errors.Is(err, io.ErrUnexpectedEOF):
		return fault.New(fault.BadRequest, "not valid JSON: it ends too early")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fault.New(fault.BadRequest, "not valid JSON: the key %s is repeated at %s",
			fault.Quote(syntax.JSONPointer.LastToken()), fault.Quote(string(syntax.JSONPointer)))
	}
	return fault.New(fault.BadRequest, "not valid JSON: %v, at byte %d", syntax.Err, syntax.ByteOffset)
}

// Marshal encodes one of Amber's own values, with JSON fields as they stand and map keys sorted.
// Only a type that JSON cannot express makes it fail, so it panics instead of returning an error.
func Marshal(value any) JSON {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.PreserveRawStrings(true),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		panic(err)
	}
	return data
}

// Unmarshal decodes what Marshal wrote.
func Unmarshal(data JSON, into any) error {
	return json.Unmarshal(data, into, jsontext.AllowDuplicateNames(true))
}

// Array joins values into a JSON array without reading them again.
func Array[V JSON | Text](values []V) JSON {
	return AppendArray(make(JSON, 0, ArraySize(values)), values)
}

// ArraySize is enough room for an Array.
func ArraySize[V JSON | Text](values []V) int {
	size := len("[]") + len(values)
	for _, value := range values {
		size += len(value)
	}
	return size
}

// AppendArray is Array at the end of other JSON.
func AppendArray[V JSON | Text](to JSON, values []V) JSON {
	to = append(to, '[')
	for i, value := range values {
		if i > 0 {
			to = append(to, ',')
		}
		to = append(to, value...)
	}
	return append(to, ']')
}

// Digest names bytes by their SHA-256.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}
