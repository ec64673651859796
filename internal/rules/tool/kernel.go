package tool

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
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

var memoryPath = required("path", typeString,
	"The document's root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md.")

// catalogue is what clients embed and compare, so a change to any text here refuses their next
// declaration: a released tool changes only by gaining. A stored set knows a kernel tool by its name,
// so a name is never given a new meaning, and a tool that is added must be yielding.
var catalogue = []KernelTool{
	kernel("nexus.graph.delegate_task", "delegate_task", Kernel.DelegateTask, "Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.",
		required("prompt", typeString, "The task, with everything needed to do it. The copy sees nothing of this conversation."),
		optional("model", typeString, "The model to use, as provider/model. Leave it out to use yours."),
		optional("wait", typeBoolean, "If true, the answer is this call's result. Otherwise it arrives later, as a message."),
		optional("tools", typeArray, "The names of those of your tools that the copy may use. Leave it out to allow all.")),
	kernel(Ask, "ask", nil, "Put a question to the people in this conversation, and wait for the answer.",
		required("prompt", typeString, "The question."),
		optional("options", typeArray, "Answers to choose from."),
		optional("multi", typeBoolean, "Whether several options may be chosen.")),
	kernel("nexus.memory.read", "memory_read", Kernel.ReadMemory, "Read a memory document.", memoryPath).gaining(
		parameter{name: "offset", Type: typeInteger, Description: "The first line to return, counting from 1.", Minimum: 1},
		limit("The most lines to return.")),
	kernel("nexus.memory.write", "memory_write", Kernel.WriteMemory, "Create a memory document, or replace all of one.", memoryPath,
		required("content", typeString, "The document's whole text.")).writing(),
	kernel("nexus.memory.edit", "memory_edit", Kernel.EditMemory, "Replace one passage of a memory document.", memoryPath,
		required("old_text", typeString, "The passage, which must occur exactly once."),
		required("new_text", typeString, "What to put in its place.")).writing(),
	kernel("nexus.memory.delete", "memory_delete", Kernel.DeleteMemory, "Delete a memory document.", memoryPath).writing(),
	kernel("nexus.memory.ls", "memory_ls", Kernel.ListMemory, "List memory documents.", memoryPrefix),
	kernel("nexus.memory.grep", "memory_grep", Kernel.GrepMemory, "Find the lines of memory documents that match a pattern.",
		required("pattern", typeString, "A regular expression, in RE2 syntax."), memoryPrefix,
		optional("ignore_case", typeBoolean, "Whether to match in any letter case."),
		limit("The most lines to return.")),
	kernel(Skill, "skill", Kernel.LoadSkill, "Load the full instructions of one of the listed skills.",
		required("name", typeString, "The skill's name, as listed.")),
	kernel("nexus.conversation.search", "session_search", Kernel.SearchSessions, "Search past conversations.",
		required("query", typeString, "The text to look for."),
		limit("The most results to return.")),
	kernel("nexus.conversation.read", "session_read", Kernel.ReadSession, "Read the latest turns of a conversation.",
		required("session_id", typeString, "The conversation's id, as a search gives it."),
		limit("The most turns to return.")),
	kernel(Spawn, "session_spawn", Kernel.SpawnSession, "Open a child conversation and give it a task. It lasts, so you can send it more.",
		required("prompt", typeString, "The task, with everything needed to do it. The child sees nothing of this conversation."),
		optional("agent", typeString, "The name of one of your named agents, to answer in your place."),
		optional("declaration", typeString, "The name of the role that the child takes."),
		optional("label", typeString, "A short name by which to address the child later."),
		optional("wait", typeBoolean, "If true, the answer is in this call's result. Otherwise it arrives later, as a message."),
		optional("model", typeString, "The model to use, as provider/model.")).yielding(),
	kernel("nexus.conversation.send", "session_send", Kernel.SendToSession,
		"Send a message to a conversation. A child's answer comes back as a message. To be woken later, send a timed one to yourself.", addressee,
		required("message", typeString, "The message."),
		optional("steer", typeBoolean, "If true, it joins the turn that is running there, and does not wait for that to end."),
		parameter{name: "deliver_in", Type: typeInteger, Description: "Deliver it after this many seconds.", Minimum: 1},
		optional("deliver_at", typeString, "Deliver it at this time, with its offset: 2030-01-31T09:00:00+01:00.")).yielding(),
	kernel("nexus.conversation.status", "session_status", Kernel.SessionStatus, "Say whether a conversation is running or idle, and what waits there.", addressee).yielding(),
	kernel("nexus.conversation.cancel", "session_cancel", Kernel.CancelSession, "Stop what runs and waits in a conversation below this one. You can still send to it.",
		required("to", typeString, "A child's label, or the id of a conversation below this one.")).yielding(),
	kernel(ToolSearch, "tool_search", Kernel.SearchTools, "Find tools that you may call but have not been shown, with their parameters.",
		required("query", typeString, "A tool's exact name, or words that its name and description must all hold."),
		parameter{name: "limit", Type: typeInteger, Description: "The most tools to return.", Minimum: 1, Maximum: maxSearchLimit, Default: defaultSearchLimit}),
	kernel(ToolCall, "tool_call", nil, "Call a tool that a search has found.",
		required("name", typeString, "The tool's name."),
		required("input", typeObject, "The tool's arguments.")),
	kernel("nexus.runners.list", "runners_list", Kernel.ListRunners, "List the runners that this agent may use, with their environments."),
	kernel("nexus.models.list", "models_list", Kernel.ListModels, "List the models that are available.",
		optional("query", typeString, "Text that a model's reference must hold.")),
}

var addressee = required("to", typeString, `A child's label, "self", "parent", or the id of one of those or of a conversation further below.`)

var memoryPrefix = optional("path", typeString, "A root, or a root and a folder, to keep to: agent/notes. Leave it out for all.")

func optional(name, kind, description string) parameter {
	p := parameter{name: name, Type: kind, Description: description}
	if kind == typeArray {
		p.Items = exact.JSON(`{"type":"string"}`)
	}
	return p
}

func required(name, kind, description string) parameter {
	p := optional(name, kind, description)
	p.required = true
	return p
}

func limit(description string) parameter {
	return parameter{name: "limit", Type: typeInteger, Description: description, Minimum: 1}
}

func kernel(canonical, name string, run handler, description string, parameters ...parameter) KernelTool {
	return KernelTool{
		CanonicalName: canonical, Name: name, run: run, description: description, parameters: parameters,
		Definition: nested(newFunction(name, description, schema(parameters))).json(),
	}
}

// gaining adds optional parameters to a tool that was released without them.
func (k KernelTool) gaining(parameters ...parameter) KernelTool {
	k.earlier, k.parameters = append(k.earlier, k.Definition), slices.Concat(k.parameters, parameters)
	k.Definition = nested(newFunction(k.Name, k.description, schema(k.parameters))).json()
	return k
}

// recognize returns the definition, today's or an earlier one, of which copied is a copy; nil if there is none.
func (k *KernelTool) recognize(copied exact.JSON) exact.JSON {
	for _, definition := range append([]exact.JSON{k.Definition}, k.earlier...) {
		if equalJSON(copied, definition) {
			return definition
		}
	}
	return nil
}

// writing marks a tool that writes the memory at its path.
func (k KernelTool) writing() KernelTool {
	k.writesMemory = true
	return k
}

// yielding marks a tool that came after the first release.
func (k KernelTool) yielding() KernelTool {
	k.yields = true
	return k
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

// findKernel looks up a canonical name that stands at the given path.
func findKernel(canonical string, at fault.Path) (*KernelTool, *fault.Fault) {
	k := kernelByName[canonical]
	if k != nil && k.CanonicalName == canonical {
		return k, nil
	}
	if k == nil {
		names := make([]string, 0, 2*len(catalogue))
		for _, k := range catalogue {
			names = append(names, k.CanonicalName, k.Name)
		}
		k = kernelByName[exact.Nearest(canonical, names)]
	}
	return nil, at.Invalid("%s is not the canonical name of a kernel tool; did you mean %q?", fault.Quote(canonical), k.CanonicalName)
}

// CheckKernelTools returns the faults in a list of canonical names to import beside declared.
func CheckKernelTools(names []string, declared Set, at fault.Path) fault.List {
	var faults fault.List
	seen := map[string]bool{}
	for i := 0; i < len(names) && !faults.Full(); i++ {
		k, f := findKernel(names[i], at.Index(i))
		switch {
		case f != nil:
			faults.Add(f.Because(reasonKernelUnknown))
		case seen[k.Name]:
			faults.Add(at.Index(i).Invalid("%q is listed twice", k.CanonicalName).Because(reasonDuplicate))
		case declared.hosts(k.Name):
			faults.Add(at.Index(i).Invalid("%q is the name of a hosted tool in tool_definitions too; keep one of the two", k.Name).Because(reasonDuplicate))
		case declared.redeclares(k):
			faults.Add(at.Index(i).Invalid("%q is in tool_definitions too; keep one of the two", k.Name).Because(reasonDuplicate))
		default:
			seen[k.Name] = true
		}
	}
	return faults
}

// redeclares reports whether s has taken k's name. An alias of k under that name is no duplicate: it replaces the import.
func (s Set) redeclares(k *KernelTool) bool {
	d, ok := s.Get(k.Name)
	return ok && (d.alias == nil || d.Canonical != k.CanonicalName)
}
