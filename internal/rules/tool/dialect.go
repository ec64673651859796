package tool

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// The keys under which OpenAI, Anthropic and MCP put a tool's schema.
const (
	openAISchema    = "parameters"
	anthropicSchema = "input_schema"
	mcpSchema       = "inputSchema"
)

// foreignKeys are the other dialects' schemas, and what else MCP's tools/list says of a tool that is not for a model.
var foreignKeys = []string{mcpSchema, anthropicSchema, "title", "annotations", "outputSchema", "icons", "execution", "_meta"}

// schemaKey returns the key of the schema in force; "" if there is none. Parameters come first, so
// that a program can pass on a server's tool with a schema of its own making.
func (f form) schemaKey() string {
	for _, key := range [...]string{openAISchema, anthropicSchema, mcpSchema} {
		if f.has(key) {
			return key
		}
	}
	return ""
}

func (f form) schema() exact.JSON {
	if key := f.schemaKey(); key != "" {
		return exact.JSON(f.get(key).Raw)
	}
	return nil
}

func (f form) checkSchema(at fault.Path) *fault.Fault {
	switch key := f.schemaKey(); {
	case key != "" && !f.get(key).IsObject():
		return f.keyAt(at, key).Invalid("%q must be an object", key).Because(reasonInvalid)
	case key == anthropicSchema && f.has(mcpSchema) && !equalJSON(f.schema(), exact.JSON(f.get(mcpSchema).Raw)):
		return f.keyAt(at, mcpSchema).Invalid("%q and %q are two different schemas; keep one", key, mcpSchema).Because(reasonInvalid)
	}
	return nil
}

// plain returns the tool as a turn holds it: a function with its schema under parameters, and none
// of MCP's keys. Requests are rendered from that form alone. A capture may hold a tool that was never
// made plain, and its requests must go on lacking the schema.
func (d Definition) plain() Definition {
	if !d.foreign {
		return d
	}
	tool := d.form.function.without(foreignKeys...).with(openAISchema, d.Parameters())
	if d.form.nested {
		tool = d.form.outer.without(foreignKeys...).with("function", tool.json())
	}
	return defineJSON(tool.json())
}

// Plain reports whether a turn can hold the tools just as they were declared.
func (s Set) Plain() bool {
	return !slices.ContainsFunc(s.definitions, func(d Definition) bool { return d.foreign })
}
