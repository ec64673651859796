package response

import (
	"maps"
	"slices"

	"github.com/tidwall/gjson"
)

// responsesStream gathers the events of the Responses API. Deltas add nothing: the last event
// repeats the whole response.
type responsesStream struct {
	response gjson.Result
	// items stand in for the output, where a gateway leaves it out of the last event.
	items map[int64]raw
}

func newResponsesStream() stream { return &responsesStream{items: map[int64]raw{}} }

func (s *responsesStream) ended() bool { return s.response.IsObject() }

func (s *responsesStream) add(event gjson.Result) error {
	switch event.Get("type").Str {
	case "response.output_item.done":
		if item := event.Get("item"); item.Exists() {
			s.items[event.Get("output_index").Int()] = raw(item.Raw)
		}
		if len(s.items) > maxParts {
			return errTooManyParts
		}
	case "response.completed", "response.incomplete", "response.failed":
		s.response = event.Get("response")
	}
	return nil
}

func (s *responsesStream) document() *object {
	response := objectOf(s.response)
	if output := response.list("output"); len(*output) == 0 {
		for _, index := range slices.Sorted(maps.Keys(s.items)) {
			output.add(s.items[index])
		}
	}
	return response
}
