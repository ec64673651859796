package tool

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// object is a JSON object opened one level deep, to be edited without touching its values' bytes.
type object []member

type member struct {
	key, value gjson.Result
}

// open returns the members of value; none if it is not an object.
func open(value gjson.Result) object {
	if !value.IsObject() {
		return nil
	}
	o := make(object, 0, 4)
	for key, value := range value.ForEach {
		o = append(o, member{key, value})
	}
	return o
}

func openJSON(data exact.JSON) object { return open(gjson.ParseBytes(data)) }

func (o object) index(key string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.key.Str == key })
}

func (o object) get(key string) gjson.Result {
	if i := o.index(key); i >= 0 {
		return o[i].value
	}
	return gjson.Result{}
}

// has reports whether key is there and not null.
func (o object) has(key string) bool { return o.get(key).Type != gjson.Null }

// with returns a copy in which key has the given value: in its old place, else at the end.
func (o object) with(key string, value exact.JSON) object {
	i := o.index(key)
	if i < 0 {
		return append(slices.Clip(o), newMember(key, gjson.ParseBytes(value)))
	}
	o = slices.Clone(o)
	o[i].value = gjson.ParseBytes(value)
	return o
}

func newMember(key string, value gjson.Result) member {
	return member{gjson.Result{Type: gjson.String, Str: key, Raw: string(exact.Marshal(key))}, value}
}

// without returns a copy that lacks the given keys.
func (o object) without(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(m member) bool { return slices.Contains(keys, m.key.Str) })
}

func (o object) json() exact.JSON {
	size := len("{}")
	for _, m := range o {
		size += len(m.key.Raw) + len(m.value.Raw) + len(":,")
	}
	data := append(make(exact.JSON, 0, size), '{')
	for i, m := range o {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(append(data, m.key.Raw...), ':'), m.value.Raw...)
	}
	return append(data, '}')
}
