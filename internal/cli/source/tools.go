package source

import (
	"errors"

	"github.com/amber-graph/amber/internal/base/fault"
)

var toolsPath = fault.Path{"configuration", "tool_definitions"}

// includeTools replaces each `file: PATH`, in the list of tools or in its place, with that file's tools.
func (f *File) includeTools() {
	list, reached := f.root.find(toolsPath)
	switch {
	case reached < len(toolsPath):
	case namesTools(list):
		list.text, list.children = beginArray, f.toolsOf(list, toolsPath)
	case list.isArray():
		var tools []*value
		for i, entry := range list.children {
			if namesTools(entry) {
				tools = append(tools, f.toolsOf(entry, toolsPath.Index(i))...)
			} else {
				entry.origin = &origin{f.name, toolsPath.Index(i)}
				tools = append(tools, entry)
			}
		}
		list.children = tools
	}
}

// namesTools tells `file: PATH` from a tool, which may have keys of its own.
func namesTools(v *value) bool {
	return v.child(fileKey) != nil && v.child("name") == nil && v.child("function") == nil
}

// toolsOf returns the tools of the file that an entry names; none after a mistake.
func (f *File) toolsOf(entry *value, at fault.Path) []*value {
	named := entry.child(fileKey)
	for _, other := range entry.children {
		if other != named {
			f.note(other.position, at.Key(other.key), "%q stands alone; %s belongs in each tool of that file", fileKey, fault.Quote(other.key))
		}
	}
	tools, err := f.readTools(named)
	if mistakes, ok := errors.AsType[Errors](err); ok {
		f.found = append(f.found, mistakes...)
	} else if err != nil {
		f.note(named.position, at.Key(fileKey), "%v", err)
	}
	return tools
}

func (f *File) readTools(named *value) ([]*value, error) {
	file, err := f.openNamed(named)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	included := &File{name: file.Name(), values: f.values, bytes: f.bytes} // the limits are on all files together
	err = included.read(file)
	if f.values, f.bytes = included.values, included.bytes; err != nil {
		return nil, err
	}
	holder, at := included.root, fault.Path{}
	if result := holder.child("result"); result != nil { // of a JSON-RPC response
		holder, at = result, at.Key("result")
	}
	list := holder
	if tools := holder.child("tools"); tools != nil { // of MCP's tools/list
		list, at = tools, at.Key("tools")
	}
	if !list.isArray() {
		return nil, included.refuse(list.position, `a file of tools holds a list, or an answer to tools/list, which has one under "tools"`)
	}
	if cursor := holder.child("nextCursor"); cursor != nil && !cursor.isNull() {
		f.warn(`%s has a "nextCursor", so it holds only one page of the server's tools`, included.name)
	}
	for i, tool := range list.children {
		tool.origin = &origin{included.name, at.Index(i)}
	}
	f.found = append(f.found, included.found...)
	return list.children, nil
}

// trace returns where the value that a path leads to was written.
func (f *File) trace(path fault.Path) origin {
	if depth := len(toolsPath) + 1; len(path) >= depth {
		if tool, _ := f.root.find(path[:depth]); tool.origin != nil {
			return origin{tool.origin.file, tool.origin.path.Key(path[depth:]...)}
		}
	}
	return origin{f.name, path}
}
