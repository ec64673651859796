package tool

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
)

// The canonical names of the kernel tools that other code treats specially.
const (
	Ask        = "nexus.human.ask"
	Skill      = "nexus.skill.load"
	Spawn      = "nexus.conversation.spawn"
	ToolSearch = "nexus.tools.search"
	ToolCall   = "nexus.tools.call"
)

// Kernel runs the tools of the catalogue, for one call.
type Kernel interface {
	Messenger
	ReadMemory(context.Context) (any, error)
	WriteMemory(context.Context) (any, error)
	EditMemory(context.Context) (any, error)
	DeleteMemory(context.Context) (any, error)
	ListMemory(context.Context) (any, error)
	GrepMemory(context.Context) (any, error)
	LoadSkill(context.Context) (any, error)
	SearchSessions(context.Context) (any, error)
	ReadSession(context.Context) (any, error)
	SearchTools(context.Context) (any, error)
	ListRunners(context.Context) (any, error)
	ListModels(context.Context) (any, error)
}

// Messenger runs those that start, stop or ask after the turns of a conversation.
type Messenger interface {
	DelegateTask(context.Context) (any, error)
	SpawnSession(context.Context) (any, error)
	SendToSession(context.Context) (any, error)
	SessionStatus(context.Context) (any, error)
	CancelSession(context.Context) (any, error)
}

type handler = func(Kernel, context.Context) (any, error)

// KernelTool is one entry of the kernel catalogue.
type KernelTool struct {
	CanonicalName string     `json:"canonical_name"`
	Name          string     `json:"name"`
	Definition    exact.JSON `json:"definition"`

	// run is nil for ask, which a person answers, and for tool_call, which is unwrapped before anything runs.
	run          handler
	writesMemory bool
	// yields is set for a tool whose names were once free. A user's own tool may have them.
	yields      bool
	description string
	parameters  []parameter
	// earlier are the definitions that past releases gave out, and that clients may have copied.
	earlier []exact.JSON
}

// parameter is one argument of a kernel tool. Its exported fields are its JSON Schema.
type parameter struct {
	name     string
	required bool

	Type        string     `json:"type"`
	Description string     `json:"description"`
	Items       exact.JSON `json:"items,omitzero"`
	Minimum     int        `json:"minimum,omitzero"`
	Maximum     int        `json:"maximum,omitzero"`
	Default     int        `json:"default,omitzero"`
}

// The JSON Schema types that kernel parameters have. An array always holds strings.
const (
	typeString  = "string"
	typeBoolean = "boolean"
	typeInteger = "integer"
	typeArray   = "array"
	typeObject  = "object"
)

const (
	defaultSearchLimit = 5
	maxSearchLimit     = 20
)

// recognize returns the definition, today's or an earlier one, of which copied is a copy; nil if there is none.
func (k *KernelTool) recognize(copied exact.JSON) exact.JSON {
	for _, definition := range append([]exact.JSON{k.Definition}, k.earlier...) {
		if equalJSON(copied, definition) {
			return definition
		}
	}
	return nil
}

func newFunction(name, description string, parameters exact.JSON) object {
	return object{}.with("name", exact.Marshal(name)).with("description", exact.Marshal(description)).with("parameters", parameters)
}

var functionType = exact.JSON(`"function"`)

func nested(function object) object {
	return object{}.with("type", functionType).with("function", function.json())
}

func schema(parameters []parameter) exact.JSON {
	var (
		properties object
		names      []string
	)
	for _, p := range parameters {
		properties = properties.with(p.name, exact.Marshal(p))
		if p.required {
			names = append(names, p.name)
		}
	}
	return exact.Marshal(struct {
		Type       string     `json:"type"`
		Properties exact.JSON `json:"properties"`
		Required   []string   `json:"required,omitempty"`
	}{typeObject, properties.json(), names})
}

// Catalogue lists the kernel tools.
func Catalogue() []KernelTool { return slices.Clone(catalogue) }

// kernelByName holds each kernel tool under both its names.
var kernelByName = func() map[string]*KernelTool {
	byName := map[string]*KernelTool{}
	for i, k := range catalogue {
		byName[k.Name], byName[k.CanonicalName] = &catalogue[i], &catalogue[i]
	}
	return byName
}()

// IsReserved reports whether name is a kernel tool's, callable or canonical, and no other tool may have it.
func IsReserved(name string) bool { return kernelByName[name] != nil && !kernelByName[name].yields }

// kernelTool returns the kernel tool that a function stands for, by its name or as a copy; nil if it is the user's own.
func (f form) kernelTool() *KernelTool {
	k := kernelByName[f.function.get("name").Str]
	if k != nil && k.yields && k.recognize(f.outer.without("defer_loading").json()) == nil {
		return nil
	}
	return k
}
