package response

import (
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// parse checks JSON and compacts it. Half a character, which a limit can leave at the end of a
// text, becomes U+FFFD: the reply has been paid for.
func parse(json string) (gjson.Result, error) {
	node, err := exact.Parse([]byte(json))
	if err != nil {
		if mended := exact.JSON(json); mended.Format(jsontext.AllowInvalidUTF8(true)) == nil {
			node, err = exact.Parse(mended)
		}
	}
	return node.Result, err
}

func stringValue(s string) gjson.Result { return gjson.ParseBytes(exact.Marshal(s)) }

// isSet reports whether a value is there, and neither null nor "".
func isSet(value gjson.Result) bool { return value.Type != gjson.Null && value.Raw != `""` }

// first returns the value at the first of the paths that is set.
func first(parent gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := parent.Get(path); isSet(value) {
			return value
		}
	}
	return gjson.Result{}
}

// elements walks an array, and nothing else.
func elements(array gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if array.IsArray() {
			array.ForEach(func(_, element gjson.Result) bool { return yield(element) })
		}
	}
}

// members walks an object, and nothing else.
func members(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if object.IsObject() {
			object.ForEach(func(key, value gjson.Result) bool { return yield(key.Str, value) })
		}
	}
}

// joined returns the strings that the parts of one type have under key, as one.
func joined(parts gjson.Result, partType, key string) string {
	var all strings.Builder
	for part := range elements(parts) {
		if part.Get("type").Str == partType {
			all.WriteString(part.Get(key).Str)
		}
	}
	return all.String()
}
