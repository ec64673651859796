package tool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
)

// The codes with which a call fails before it is judged. Their messages are written for the model.
const (
	Unknown          fault.Code = "unknown_tool"
	InvalidArguments fault.Code = "invalid_arguments"
)

// maxWrappers is how many times tool_call may wrap one call.
const maxWrappers = 4

// Resolved is the tool that a call comes down to.
type Resolved struct {
	// Definition is the tool called, or the one that tool_call wraps.
	Definition Definition
	// Name is what it runs as: a route's tool_name, a kernel tool's canonical name, else its own.
	Name string
	// Arguments are what it runs with.
	Arguments exact.JSON
	// Calls are what approval must judge. A tool_call wrapper is not among them, so that a rule which
	// allows the wrapper does not allow all that it can wrap.
	Calls []approval.Call

	// sent are the arguments before an alias mapped them.
	sent exact.JSON
}

// Resolve follows a model's call through tool_call, an alias and a route. It fails with Unknown, or
// with InvalidArguments if a tool_call does not say what it wraps.
func (s Set) Resolve(name string, arguments exact.JSON) (Resolved, error) {
	for range maxWrappers + 1 {
		d, ok := s.Get(name)
		if !ok {
			return Resolved{}, fault.New(Unknown, "there is no tool called %s", fault.Quote(name))
		}
		r := d.resolve(arguments)
		if d.Canonical != ToolCall {
			return r, nil
		}
		wrapped, err := r.KernelArguments()
		if err != nil {
			return Resolved{}, err
		}
		name, arguments = wrapped.Text("name"), exact.JSON(wrapped.given.get("input").Raw)
	}
	return Resolved{}, fault.New(InvalidArguments, "the call is wrapped more than %d times; name the tool itself", maxWrappers)
}

func (d Definition) resolve(arguments exact.JSON) Resolved {
	r := Resolved{Definition: d, Arguments: arguments, sent: arguments}
	if d.alias != nil {
		arguments, r.Arguments = d.translate(arguments)
	}
	names := d.Names()
	r.Name = names[len(names)-1]
	r.Calls = []approval.Call{{Name: d.Name, Arguments: arguments}}
	for _, name := range names[1:] {
		r.Calls = append(r.Calls, approval.Call{Name: name, Arguments: r.Arguments})
	}
	return r
}

// Arguments are a kernel call's checked arguments, by the catalogue's names. One that was left out
// reads as the zero value.
type Arguments struct {
	given object
}

// Has reports whether an argument was given, and not as null.
func (a Arguments) Has(name string) bool { return a.given.has(name) }

// Text returns a string argument.
func (a Arguments) Text(name string) string { return a.given.get(name).Str }

// Bool returns a boolean argument.
func (a Arguments) Bool(name string) bool { return a.given.get(name).Bool() }

// Int returns an integer argument.
func (a Arguments) Int(name string) int { return int(a.given.get(name).Num) }

// List returns an array argument; nil if it was left out.
func (a Arguments) List(name string) []string {
	if !a.Has(name) {
		return nil
	}
	list := []string{}
	for element := range a.given.get(name).Values() {
		list = append(list, element.Str)
	}
	return list
}

// KernelArguments checks a call to a kernel tool against the catalogue. A refusal is InvalidArguments,
// and names every argument at fault as the model knows it.
func (r Resolved) KernelArguments() (Arguments, error) {
	d := r.Definition
	k := kernelByName[d.Canonical]
	if k == nil {
		return Arguments{}, fault.New(Unknown, "%s is not a kernel tool", fault.Quote(d.Name))
	}
	arguments := gjson.ParseBytes(r.Arguments)
	if !arguments.IsObject() && arguments.Type != gjson.Null {
		return Arguments{}, fault.New(InvalidArguments, "the arguments of %s must be a JSON object", fault.Quote(d.Name))
	}
	given := open(arguments)
	var problems []string
	for _, p := range k.parameters {
		if problem := p.problem(given.get(p.name)); problem != "" {
			problems = append(problems, fault.Quote(d.ownName(p.name))+" "+problem)
		}
	}
	if d.Name == k.Name { // an alias by another name stands in for a foreign tool, and drops what that one took
		problems = append(problems, d.strayArguments(k, openJSON(r.sent))...)
	}
	if len(problems) > 0 {
		return Arguments{}, fault.New(InvalidArguments, "%s was not run: %s", fault.Quote(d.Name), strings.Join(problems, "; "))
	}
	return Arguments{given}, nil
}

// strayArguments names the first few arguments that d has no parameter for, and then those that it has.
// To ignore one would let the model believe that it had been honoured.
func (d Definition) strayArguments(k *KernelTool, sent object) (problems []string) {
	const most = 5
	known := collect.Map(k.parameters, func(p parameter) string { return p.name })
	if d.alias != nil {
		known = slices.Sorted(maps.Keys(d.alias))
	}
	for _, argument := range sent {
		if argument.value.Type != gjson.Null && !slices.Contains(known, argument.key.Str) && len(problems) < most {
			problems = append(problems, fault.Quote(argument.key.Str)+" is not a parameter")
		}
	}
	if problems == nil {
		return nil
	}
	return append(problems, "it takes "+cmp.Or(strings.Join(known, ", "), "none"))
}

// Run has k run a call to a kernel tool. The result is nil for one that has no handler.
func (r Resolved) Run(ctx context.Context, k Kernel) (any, error) {
	if run := kernelByName[r.Definition.Canonical].run; run != nil {
		return run(k, ctx)
	}
	return nil, nil
}

// WritesMemory reports whether the call is to a kernel tool that writes the memory at its path.
func (r Resolved) WritesMemory() bool {
	k := kernelByName[r.Definition.Canonical]
	return k != nil && k.writesMemory
}

// problem says what is wrong with the value given for p, or "".
func (p parameter) problem(value gjson.Result) string {
	want, ok := p.fits(value)
	switch {
	case value.Type == gjson.Null && p.required:
		return "is required, as " + want
	case value.Type == gjson.Null:
		return ""
	case !ok:
		return "must be " + want
	case !value.IsObject() && slices.ContainsFunc(value.Array(), func(v gjson.Result) bool { return strings.ContainsRune(v.Str, 0) }):
		return "must not contain the character U+0000"
	}
	return ""
}

func (p parameter) fits(value gjson.Result) (want string, ok bool) {
	switch p.Type {
	case typeBoolean:
		return "true or false", value.IsBool()
	case typeObject:
		return "an object", value.IsObject()
	case typeArray:
		return "an array of strings", value.IsArray() &&
			!slices.ContainsFunc(value.Array(), func(element gjson.Result) bool { return element.Type != gjson.String })
	case typeInteger:
		most, n := p.Maximum, value.Num
		if most == 0 {
			most = math.MaxInt32
		}
		return fmt.Sprintf("a whole number from %d to %d", p.Minimum, most),
			value.Type == gjson.Number && n == math.Trunc(n) && n >= float64(p.Minimum) && n <= float64(most)
	}
	return "a string", value.Type == gjson.String
}
