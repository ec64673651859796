package response

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// maxParts is far more than a model writes, and keeps a body of tiny parts from filling memory.
const maxParts = 10_000

var errTooManyParts = fmt.Errorf("it has more than %d parts", maxParts)

// part is one of Chat's tool calls, Responses' items or Anthropic's blocks.
type part struct {
	json gjson.Result
	// call is nil if the part is not one for the runtime to make.
	call *Call
	// open is true if the part may be unfinished, should the reply have met a limit.
	open bool
}

// readParts reads each element of an array.
func readParts(array gjson.Result, read func(json gjson.Result, last bool) part) ([]part, error) {
	var all []gjson.Result
	for element := range elements(array) {
		if !element.IsObject() {
			return nil, errors.New("a part of it is not an object")
		}
		if all = append(all, element); len(all) > maxParts {
			return nil, errTooManyParts
		}
	}
	parts := make([]part, len(all))
	for i, json := range all {
		parts[i] = read(json, i == len(all)-1)
	}
	return parts, nil
}

// newCall reads a call. Some servers send as an object the arguments that should be a string.
func newCall(id, name, arguments gjson.Result) *Call {
	return &Call{ID: id.Str, Name: name.Str, Arguments: arguments.String()}
}

// withoutCut leaves out what a limit cut, and then the reasoning that nothing follows, which no
// provider takes back. Arguments that parse prove nothing: some close the brackets of a cut call.
func withoutCut(parts []part) []part {
	parts = slices.DeleteFunc(parts, func(p part) bool {
		return p.open || p.call != nil && p.call.Arguments != "" &&
			!exact.JSON(p.call.Arguments).IsValid(jsontext.AllowDuplicateNames(true))
	})
	for len(parts) > 0 && parts[len(parts)-1].isReasoning() {
		parts = parts[:len(parts)-1]
	}
	return parts
}

func (p part) isReasoning() bool {
	kind := p.json.Get("type").Str
	return p.call == nil && (kind == "reasoning" || kind == "thinking" || kind == "redacted_thinking")
}

// answer returns a reply whose State is the array of its parts. A call has its id under idKey.
func answer(text string, parts []part, idKey string, stop StopReason) Response {
	tellApart(parts, idKey)
	response := Response{Text: text, Stop: stop}
	var state list
	for _, p := range parts {
		state.add(raw(p.json.Raw))
		if p.call == nil {
			continue
		}
		if p.call.Name == "" {
			return unreadable(errors.New("a call names no tool"))
		}
		// The calls decide, not the provider's reason: Gemini streams them and then says "stop".
		response.Calls, response.Stop = append(response.Calls, *p.call), CalledTools
	}
	response.State = render(&state)
	return response
}

// tellApart gives a new id to each call that has none, or that of an earlier call.
func tellApart(parts []part, idKey string) {
	owners := map[string]*Call{}
	for _, p := range slices.Backward(parts) {
		if p.call != nil && p.call.ID != "" {
			owners[p.call.ID] = p.call
		}
	}
	serial := 0
	for i, p := range parts {
		if p.call == nil || owners[p.call.ID] == p.call {
			continue
		}
		for taken := true; taken; _, taken = owners[p.call.ID] {
			serial++
			p.call.ID = "call_" + strconv.Itoa(serial)
		}
		parts[i].json = with(p.json, idKey, quote(p.call.ID))
	}
}
