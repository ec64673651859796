package exchange

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/redact"
)

// Without returns the log packed again, with the placeholder for each request and response that holds
// the needle; false if none does.
func (l Log) Without(n *redact.Needle) (packed string, changed bool) {
	var left Packer
	for _, e := range l.All() {
		was := e
		e.Request, e.Response = n.Text(e.Request), n.Text(e.Response)
		if streamed(e.Response).holds(n) {
			e.Response = prompt.Redacted
		}
		changed = changed || e != was
		left.Add(e)
	}
	if !changed {
		return "", false
	}
	return left.Pack(), true
}

// joined has the strings of a stream's events, each joined to those that stood in the same place of
// the events before. A model writes a secret a few characters to an event.
type joined struct {
	text    []byte
	members map[string]*joined
}

// deepest is how far add descends, which is well past the depth at which any provider streams a text.
const deepest = 12

// streamed joins the strings of a response's events. It assumes no format, so that it also reads a stream
// that is cut short or unknown.
func streamed(response string) *joined {
	all := &joined{}
	for line := range strings.FieldsFuncSeq(response, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if data, ok := strings.CutPrefix(strings.TrimPrefix(line, "\uFEFF"), "data:"); ok {
			all.add(gjson.Parse(data), deepest)
		}
	}
	return all
}

func (j *joined) add(value gjson.Result, depth int) {
	j.text = append(j.text, value.Str...)
	if value.Type != gjson.JSON || depth == 0 {
		return
	}
	if value.IsObject() { // the events of several calls may take turns
		j = j.member(value.Get("index").Raw + " " + value.Get("output_index").Raw)
	}
	value.ForEach(func(key, member gjson.Result) bool {
		j.member(key.Str).add(member, depth-1)
		return true
	})
}

func (j *joined) member(key string) *joined {
	if j.members == nil {
		j.members = map[string]*joined{}
	}
	if j.members[key] == nil {
		j.members[key] = &joined{}
	}
	return j.members[key]
}

func (j *joined) holds(n *redact.Needle) bool {
	for _, member := range j.members {
		if member.holds(n) {
			return true
		}
	}
	return len(j.text) > 0 && n.In(string(j.text))
}
