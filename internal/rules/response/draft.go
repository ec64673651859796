package response

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// draft is JSON that is being put together.
type draft interface{ appendTo(buf []byte) []byte }

func render(d draft) exact.JSON { return d.appendTo(nil) }

// raw is JSON that is finished.
type raw string

func (r raw) appendTo(buf []byte) []byte { return append(buf, r...) }

func quote(s string) raw { return raw(exact.Marshal(s)) }

// text is a string that grows. Its pieces stay escaped, so that a surrogate pair that was split
// between two of them is whole again.
type text struct{ escaped []byte }

func (t *text) add(piece gjson.Result) {
	if piece.Type == gjson.String {
		t.escaped = append(t.escaped, inside(piece)...)
	}
}

func (t *text) appendTo(buf []byte) []byte {
	return append(append(append(buf, '"'), t.escaped...), '"')
}

// inside returns a string or an array without its quotes or brackets.
func inside(value gjson.Result) string { return value.Raw[1 : len(value.Raw)-1] }

type list []draft

func (l *list) add(element draft) { *l = append(*l, element) }

// addAll adds the elements of an array as one run, however many they are.
func (l *list) addAll(array gjson.Result) {
	if array.IsArray() && inside(array) != "" {
		l.add(raw(inside(array)))
	}
}

func (l *list) appendTo(buf []byte) []byte {
	buf = append(buf, '[')
	for i, element := range *l {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = element.appendTo(buf)
	}
	return append(buf, ']')
}

// object keeps its keys in the order that they first came in. The zero value is empty.
type object struct {
	keys   []string
	values map[string]draft
}

func objectOf(from gjson.Result) *object {
	o := &object{}
	o.updateAll(from)
	return o
}

func (o *object) set(key string, value draft) {
	if o.values == nil {
		o.values = map[string]draft{}
	}
	if o.values[key] == nil {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

// update sets a member, except that null and "" replace nothing: in a delta they mean no change.
func (o *object) update(key string, value gjson.Result) {
	if isSet(value) || value.Exists() && o.values[key] == nil {
		o.set(key, raw(value.Raw))
	}
}

func (o *object) updateAll(from gjson.Result) {
	for key, value := range members(from) {
		o.update(key, value)
	}
}

// extend adds a piece to the end of a string. Any other value is an update.
func (o *object) extend(key string, piece gjson.Result) {
	if piece.Type != gjson.String {
		o.update(key, piece)
		return
	}
	reopen(o, key, (*text).add).add(piece)
}

// list returns a member as a list that can be added to.
func (o *object) list(key string) *list { return reopen(o, key, (*list).addAll) }

// child returns a member as an object that can be added to.
func (o *object) child(key string) *object { return reopen(o, key, (*object).updateAll) }

// reopen returns a member as a draft of type D, which fill starts with the value that was there.
func reopen[D any, P interface {
	*D
	draft
}](o *object, key string, fill func(P, gjson.Result)) P {
	member, ok := o.values[key].(P)
	if !ok {
		member = new(D)
		if before, ok := o.values[key].(raw); ok {
			fill(member, gjson.Parse(string(before)))
		}
		o.set(key, member)
	}
	return member
}

func (o *object) remove(key string) {
	delete(o.values, key)
	o.keys = slices.DeleteFunc(o.keys, func(k string) bool { return k == key })
}

func (o *object) appendTo(buf []byte) []byte {
	buf = append(buf, '{')
	for i, key := range o.keys {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf, _ = jsontext.AppendQuote(buf, key) // invalid UTF-8, the only error, becomes U+FFFD
		buf = o.values[key].appendTo(append(buf, ':'))
	}
	return append(buf, '}')
}

// with returns an object in which one member is replaced or added.
func with(from gjson.Result, key string, value draft) gjson.Result {
	o := objectOf(from)
	o.set(key, value)
	return gjson.ParseBytes(render(o))
}
