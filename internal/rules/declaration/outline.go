package declaration

import (
	"cmp"
	"hash/maphash"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// Outline has a hash for each of a configuration's tools and other fields. It is enough to tell what the next
// one changes, in a twentieth of the memory. It holds only within one process.
type Outline struct {
	tools    []markedTool[uint64]
	settings []uint64
}

// OutlineOf outlines a sealed configuration, nil being one with nothing declared.
func OutlineOf(c *Configuration) Outline {
	c = cmp.Or(c, &Configuration{})
	return Outline{
		tools:    markTools(c.Tools(), func(d tool.Definition) uint64 { return maphash.String(toolsSeed, string(d.Text)) }),
		settings: collect.Map(settings(), func(f field) uint64 { return maphash.Bytes(toolsSeed, f.encode(c)) }),
	}
}

// Size is about how many bytes it holds.
func (o Outline) Size() int { return 72*len(o.tools) + 8*len(o.settings) }

// Changed names the fields that Differences would find between two configurations, and the tools among them.
func (o Outline) Changed(after Outline) (fieldNames, toolNames []string) {
	for name, sides := range pairTools(o.tools, after.tools) {
		if sides[0] != sides[1] {
			toolNames = append(toolNames, name)
		}
	}
	if toolNames != nil {
		fieldNames = append(fieldNames, fields[0].name)
	}
	for i, f := range settings() {
		if o.settings[i] != after.settings[i] {
			fieldNames = append(fieldNames, f.name)
		}
	}
	return fieldNames, toolNames
}
