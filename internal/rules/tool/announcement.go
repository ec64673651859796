package tool

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// DefaultTimeout is how long a call may take if its tool was announced with no timeout.
const DefaultTimeout = 5 * time.Minute

const maxEnvironmentBytes = 64 << 10

// Announcement is what an executor says it serves. It is stored with exact.Marshal and read back
// with exact.Unmarshal. The zero Announcement serves nothing.
type Announcement struct {
	// Tools are as they were sent.
	Tools []exact.JSON `json:"tools"`
	// Environment is nil if none was announced.
	Environment exact.JSON `json:"environment,omitzero"`
	// Documents are what the executor says it can load, as they were sent. Amber only gives them back.
	Documents []exact.JSON `json:"documents,omitempty"`

	served map[string]served
}

type served struct {
	description string
	schema      exact.JSON
	timeout     time.Duration
	// importable is set for a tool that says enough of itself to be shown to a model.
	importable bool
}

var announcedKeys = slices.Concat([]string{"name", "description", openAISchema, "timeout_ms", "effect_profile"}, foreignKeys)

// ReadAnnouncement reads and checks {tools, environment?, documents?}, reporting its faults through v.
func ReadAnnouncement(v exact.Value) Announcement {
	body := v.Object("tools", "environment", "documents")
	tools := exact.Each(body.Get("tools").Required(), exact.Value.JSON)
	a, faults := NewAnnouncement(tools, body.Get("environment").JSON(), v.Path())
	v.Report(faults...)
	a.Documents = ReadDocuments(body.Get("documents"))
	return a
}

// NewAnnouncement checks tools and an environment that stand below the given path.
func NewAnnouncement(tools []exact.JSON, environment exact.JSON, at fault.Path) (Announcement, fault.List) {
	if f := checkSize(tools, at.Key("tools")); f != nil {
		return Announcement{}, fault.List{f}
	}
	if environment.Kind() == 'n' {
		environment = nil
	}
	a := Announcement{Tools: append([]exact.JSON{}, tools...), Environment: environment}
	a.index()
	faults := checkAnnounced(tools, at.Key("tools"))
	if len(environment) > maxEnvironmentBytes {
		faults.Add(at.Key("environment").Invalid("the environment takes %d bytes; the most is %d", len(environment), maxEnvironmentBytes))
	}
	return a, faults
}

// UnmarshalJSON reads a stored announcement, which is not judged again.
func (a *Announcement) UnmarshalJSON(data []byte) error {
	var faults fault.List
	stored := exact.Read(data, nil, &faults).Open()
	*a = Announcement{Tools: exact.Each(stored.Get("tools"), exact.Value.JSON), Environment: stored.Get("environment").JSON()}
	a.Documents = exact.Each(stored.Get("documents"), exact.Value.JSON)
	if len(faults) > 0 {
		return errors.New("a stored announcement is damaged: " + faults.Error())
	}
	a.index()
	return nil
}

// announcedForm opens an announced tool, which is always flat.
func announcedForm(data exact.JSON) form {
	tool := openJSON(data)
	return form{outer: tool, function: tool}
}

// index finds what each tool serves. It judges nothing.
func (a *Announcement) index() {
	a.served = make(map[string]served, len(a.Tools))
	for _, data := range a.Tools {
		f := announcedForm(data)
		s := served{description: f.get("description").Str, schema: f.schema(), timeout: DefaultTimeout}
		// Under MCP every tool is for a model, and its description is optional.
		s.importable = s.schema != nil && (s.description != "" || f.has(mcpSchema))
		if f.has("timeout_ms") {
			s.timeout = time.Duration(f.get("timeout_ms").Int()) * time.Millisecond
		}
		a.served[f.get("name").Str] = s
	}
}

// checkAnnounced returns the faults of the tools that stand at the given path.
func checkAnnounced(tools []exact.JSON, at fault.Path) fault.List {
	var faults fault.List
	seen := make(map[string]bool, len(tools))
	for i := 0; i < len(tools) && !faults.Full(); i++ {
		var shape, rules fault.List
		at, f := at.Index(i), announcedForm(tools[i])
		tool := exact.Read(tools[i], at, &shape).Required().Open()
		if f.has(mcpSchema) { // servers and later revisions of MCP add keys of their own
			shape.Add(f.checkSpelling(announcedKeys, at)...)
		} else if tool.IsObject() {
			tool = tool.Object(announcedKeys...)
		}
		name := tool.Get("name").Word()
		switch {
		case seen[name] && name != "":
			rules.Add(at.Key("name").Invalid("the name %s is announced twice", fault.Quote(name)).Because(reasonDuplicate))
		case IsReserved(name) && name != kernelByName[Skill].Name: // a runner may serve skills of its own
			rules.Add(at.Key("name").Invalid("%q is a kernel tool's name; announce yours under another", name).Because(reasonReserved))
		default:
			rules.Add(CheckName(name, at.Key("name")))
		}
		seen[name] = true
		tool.Get("description").Text() // these two are read only for their types
		tool.Get("effect_profile").Open()
		rules.Add(f.checkSchema(at))
		rules.Add(fault.AtLeast(at.Key("timeout_ms"), tool.Get("timeout_ms").Int(), 1))
		faults.Add(orBecause(shape.Then(rules), reasonInvalid)...)
	}
	return faults
}

// Serves reports whether the executor serves a name, and how long a call to it may take.
func (a Announcement) Serves(name string) (timeout time.Duration, ok bool) {
	s, ok := a.served[name]
	return s.timeout, ok
}

// Names lists the names that the executor serves, sorted.
func (a Announcement) Names() []string { return slices.Sorted(maps.Keys(a.served)) }
