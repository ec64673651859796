package tool

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// ReadArguments returns a call's arguments as an object. Some providers send them as JSON text in a
// string, which is empty if there are none. Anything else is InvalidArguments.
func ReadArguments(sent exact.JSON) (exact.JSON, error) {
	if sent.Kind() == '{' {
		return sent, nil
	}
	const refusal = "the call was not run: its arguments must be a JSON object"
	if sent.Kind() != '"' {
		return nil, fault.New(InvalidArguments, refusal)
	}
	text := gjson.ParseBytes(sent).Str
	if strings.TrimSpace(text) == "" {
		return exact.JSON("{}"), nil
	}
	arguments, err := exact.Parse([]byte(text))
	if err != nil {
		return nil, fault.New(InvalidArguments, refusal+": %s", fault.In(err)[0].Message)
	}
	if !arguments.IsObject() {
		return nil, fault.New(InvalidArguments, refusal)
	}
	return arguments.JSON(), nil
}
