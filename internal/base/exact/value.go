package exact

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/fault"
)

// Value is one value in a user's JSON. Reading it as the wrong type reports a fault there and gives
// the zero value, so one pass finds every fault. Absent and null both read as the zero value.
type Value struct {
	node   Node
	path   fault.Path
	code   fault.Code
	faults *fault.List
}

// Read starts reading JSON that stands at path in its input, reporting into faults.
func Read(data JSON, path fault.Path, faults *fault.List) Value { return Tree(data).Read(path, faults) }

// Read starts reading a node that stands at path in its input, reporting into faults.
func (n Node) Read(path fault.Path, faults *fault.List) Value {
	return Value{node: n, path: path, code: fault.Invalid, faults: faults}
}

// WithCode makes the faults at and below v carry code in place of validation_failed.
func (v Value) WithCode(code fault.Code) Value {
	v.code = code
	return v
}

// Into makes the faults at and below v go to another list.
func (v Value) Into(faults *fault.List) Value {
	v.faults = faults
	return v
}

// Path is where v stands.
func (v Value) Path() fault.Path { return v.path }

// Refuse reports a fault at v.
func (v Value) Refuse(format string, args ...any) *fault.Fault {
	f := fault.New(v.code, format, args...).At(v.path...)
	v.faults.Add(f)
	return f
}

// Report adds faults that a rule has found to those of the reading.
func (v Value) Report(faults ...*fault.Fault) { v.faults.Add(faults...) }

// Present reports whether v is there and not null.
func (v Value) Present() bool { return v.node.Type != gjson.Null }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v.node.IsObject() }

// IsEmpty reports whether v is absent, null, [] or {}.
func (v Value) IsEmpty() bool { return !v.Present() || v.node.Raw == "[]" || v.node.Raw == "{}" }

// Required reports a fault if v is absent or null.
func (v Value) Required() Value {
	if !v.Present() {
		v.Refuse("%s is required", v.path.Name())
	}
	return v
}

// JSON returns v as it was written, or nil if it is absent or null.
func (v Value) JSON() JSON {
	if !v.Present() {
		return nil
	}
	return v.node.JSON()
}

// Source returns v as it was written, without a copy: keeping it keeps the whole input.
func (v Value) Source() Text { return Text(v.node.Raw) }

// Text reads a string; nil if there is none.
func (v Value) Text() *string {
	if !v.expect(v.node.Type == gjson.String, "a string") {
		return nil
	}
	return new(strings.Clone(v.node.Str)) // a clone, so that a short name does not keep a large body alive
}

// Word reads a string; "" if there is none.
func (v Value) Word() string {
	if text := v.Text(); text != nil {
		return *text
	}
	return ""
}

// Enum reads a word of an enumeration; "" if there is none. As that stands for absence, an empty
// string is refused here. Whether the word is a known one is for the caller's rules to say.
func Enum[T ~string](v Value) T {
	word := v.Word()
	if word == "" && v.node.Type == gjson.String {
		v.Refuse("%s must not be empty", v.path.Name())
	}
	return T(word)
}

// Words reads an array of strings; nil if there is none.
func (v Value) Words() []string { return Each(v, func(v Value) string { return v.Required().Word() }) }

// Bool reads true or false; nil if there is neither.
func (v Value) Bool() *bool {
	if !v.expect(v.node.IsBool(), "true or false") {
		return nil
	}
	return new(v.node.Bool())
}

// Float reads a number; nil if there is none.
func (v Value) Float() *float64 {
	if !v.expect(v.node.Type == gjson.Number, "a number") {
		return nil
	}
	return new(v.node.Num)
}

// Int reads a whole number of 32 bits, however it is written; nil if there is none.
func (v Value) Int() *int {
	n := v.node.Num
	if !v.expect(v.node.Type == gjson.Number && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32, "a 32-bit whole number") {
		return nil
	}
	return new(int(n))
}

// MaxElements bounds an array that Each reads, so that a body of millions is refused quickly.
const MaxElements = 100_000

// Each reads every element of an array; nil if there is no array.
func Each[T any](v Value, read func(Value) T) []T {
	if !v.expect(v.node.IsArray(), "an array") {
		return nil
	}
	// Only a long text can hold that many, so the usual array is not walked twice.
	if len(v.node.Raw) > 2*MaxElements && v.node.Get("#").Int() > MaxElements {
		v.Refuse("%s has more than %d elements", v.path.Name(), MaxElements)
		return nil
	}
	elements := []T{}
	for node := range v.node.Elements() {
		elements = append(elements, read(v.child(strconv.Itoa(len(elements)), node)))
	}
	return elements
}

// Members walks an object in the order it was written.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.expect(v.IsObject(), "an object") {
			return
		}
		for key, node := range v.node.Members() {
			if !yield(key, v.child(key, node)) {
				return
			}
		}
	}
}

// Object is a Value whose keys have been checked.
type Object struct {
	Value
	members map[string]Value
}

// Object reads an object that has no keys but the known ones. An unknown key is refused with the
// nearest known one, since a misspelt key would silently clear a field. One with an empty value is
// ignored: it cannot have meant anything.
func (v Value) Object(known ...string) Object { return v.ObjectIgnoring(nil, known...) }

// ObjectIgnoring is Object, but passes over some more keys whatever they hold.
func (v Value) ObjectIgnoring(ignored []string, known ...string) Object {
	members := make(map[string]Value, len(known))
	for key, member := range v.Members() {
		switch {
		case slices.Contains(known, key):
			members[key] = member
		case !member.IsEmpty() && !slices.Contains(ignored, key) && !v.faults.Full():
			member.Refuse("unknown key %s; did you mean %q?", fault.Quote(key), Nearest(key, known))
		}
	}
	return Object{Value: v, members: members}
}

// Open reads an object that may have any keys.
func (v Value) Open() Object { return Object{Value: v, members: maps.Collect(v.Members())} }

// Get returns the member called key, which may be absent.
func (o Object) Get(key string) Value {
	if member, ok := o.members[key]; ok {
		return member
	}
	absent := o.child(key, Node{})
	if o.Present() && !o.IsObject() {
		return absent.Into(&fault.List{}) // o has been refused, so a missing member is not worth a second fault
	}
	return absent
}

// Nearest returns the known word that is the fewest edits from word. known must not be empty.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word[:min(len(word), 128)])
	return slices.MinFunc(known, func(a, b string) int {
		return levenshtein.ComputeDistance(word, a) - levenshtein.ComputeDistance(word, b)
	})
}

func (v Value) child(key string, node Node) Value {
	return Value{node: node, path: v.path.Key(key), code: v.code, faults: v.faults}
}

func (v Value) expect(ok bool, want string) bool {
	if !ok && v.Present() {
		v.Refuse("%s must be %s", v.path.Name(), want)
	}
	return ok
}
