package response

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// stream gathers the events of one format.
type stream interface {
	add(event gjson.Result) error
	// document returns what has come so far, as it would have been sent without streaming.
	document() *object
	// ended reports whether the provider has said that the reply is over.
	ended() bool
}

var errBrokeOff = errors.New("the stream broke off, or is in another format")

// rebuild returns the document that an event stream amounts to, as far as it could be read.
// An error event becomes the document's error.
func rebuild(s stream, body string) (gjson.Result, error) {
	reported, err := feed(s, body)
	document := s.document()
	document.update("error", reported)
	parsed, invalid := parse(string(render(document)))
	return parsed, cmp.Or(err, invalid)
}

// feed adds events to a stream until they run out, or one reports an error, which it returns.
func feed(s stream, body string) (reported gjson.Result, err error) {
	count := 0
	for e := range events(body) {
		count++
		if strings.TrimSpace(e.data) == "[DONE]" {
			break
		}
		// A character may be split between two events, so only the document is held to UTF-8.
		data := exact.JSON(e.data)
		if data.Compact(jsontext.AllowInvalidUTF8(true)) != nil {
			switch {
			case e.name == "error":
				return stringValue(e.data), nil
			case e.unfinished, e.name == "ping":
				continue
			}
			return reported, fmt.Errorf("event %d is not JSON: %s", count, e.data)
		}
		event := gjson.ParseBytes(data)
		err := s.add(event) // even an error may come with the usage
		switch nested := event.Get("error"); {
		case isSet(nested):
			return nested, nil
		case e.name == "error", event.Get("type").Str == "error":
			return event, nil
		case err != nil:
			return reported, err
		}
	}
	switch {
	case count == 0:
		return reported, fmt.Errorf("it has neither JSON nor an event: %s", body)
	case !s.ended():
		return reported, errBrokeOff
	}
	return reported, nil
}

// event is a server-sent event that has data.
type event struct {
	name, data string
	// unfinished is true if no blank line followed: the event was cut, or the body was trimmed.
	unfinished bool
}

// events walks the text of an event stream, as the HTML standard defines it.
func events(body string) iter.Seq[event] {
	return func(yield func(event) bool) {
		var name string
		var data strings.Builder
		dispatch := func(unfinished bool) bool {
			e := event{name, strings.TrimSuffix(data.String(), "\n"), unfinished}
			name = ""
			data.Reset()
			return strings.TrimSpace(e.data) == "" || yield(e)
		}
		for rest := body; rest != ""; {
			var line string
			line, rest = cutLine(rest)
			field, value, _ := strings.Cut(line, ":")
			switch value = strings.TrimPrefix(value, " "); {
			case field == "event":
				name = value
			case field == "data":
				data.WriteString(value)
				data.WriteByte('\n')
			case line == "" && !dispatch(false):
				return
			}
		}
		dispatch(true)
	}
}

// cutLine cuts at the first LF, CR or CRLF.
func cutLine(s string) (line, rest string) {
	end := strings.IndexAny(s, "\r\n")
	switch {
	case end < 0:
		return s, ""
	case strings.HasPrefix(s[end:], "\r\n"):
		return s[:end], s[end+2:]
	}
	return s[:end], s[end+1:]
}
