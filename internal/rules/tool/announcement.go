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

	served map[string]served
}

type served struct {
	description string
	schema      exact.JSON
	timeout     time.Duration
}

// ReadAnnouncement reads and checks {tools, environment?}, reporting its faults through v.
func ReadAnnouncement(v exact.Value) Announcement {
	body := v.Object("tools", "environment")
	tools := exact.Each(body.Get("tools").Required(), exact.Value.JSON)
	a, faults := NewAnnouncement(tools, body.Get("environment").JSON(), v.Path())
	v.Report(faults...)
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
	faults := a.index(at.Key("tools"))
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
	if len(faults) > 0 {
		return errors.New("a stored announcement is damaged: " + faults.Error())
	}
	_ = a.index(nil) // it was judged when it was announced
	return nil
}

// index finds what each tool serves, and returns the faults that it met on the way.
func (a *Announcement) index(at fault.Path) fault.List {
	var faults fault.List
	a.served = make(map[string]served, len(a.Tools))
	for i := 0; i < len(a.Tools) && !faults.Full(); i++ {
		var shape, rules fault.List
		at := at.Index(i)
		tool := exact.Read(a.Tools[i], at, &shape).Required().Object("name", "description", "input_schema", "timeout_ms")
		name := tool.Get("name").Word()
		if _, twice := a.served[name]; twice && name != "" {
			rules.Add(at.Key("name").Invalid("the name %s is announced twice", fault.Quote(name)).Because(reasonDuplicate))
		} else if IsKernelName(name) {
			rules.Add(at.Key("name").Invalid("%q is a kernel tool's name; announce yours under another", name).Because(reasonReserved))
		} else {
			rules.Add(CheckName(name, at.Key("name")))
		}
		s := served{description: tool.Get("description").Word(), schema: tool.Get("input_schema").JSON(), timeout: DefaultTimeout}
		if s.schema != nil && s.schema.Kind() != '{' {
			rules.Add(at.Key("input_schema").Invalid(`"input_schema" must be an object`))
		}
		if ms := tool.Get("timeout_ms").Int(); ms != nil {
			rules.Add(fault.AtLeast(at.Key("timeout_ms"), ms, 1))
			s.timeout = time.Duration(*ms) * time.Millisecond
		}
		a.served[name] = s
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
