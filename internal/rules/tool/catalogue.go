package tool

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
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
