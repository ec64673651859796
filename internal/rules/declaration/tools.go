package declaration

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// CheckedTools is what comes of checking a list of tools. They are nearly all of a declaration, and
// applications send the same ones at every start, so a caller may keep this and hand it back.
type CheckedTools struct {
	sent     []exact.Text
	set      tool.Set
	warnings func() []string
	// last is the configuration that was last made with them, which the next one most likely is too.
	last atomic.Pointer[storedForm]
}

func newCheckedTools(set tool.Set) *CheckedTools {
	return &CheckedTools{set: set, warnings: sync.OnceValue(set.Warnings)}
}

// Size is the length of the tools as they were sent.
func (t *CheckedTools) Size() (size int) {
	for _, definition := range t.sent {
		size += len(definition)
	}
	return size
}

var toolsSeed = maphash.MakeSeed()

// ToolsHash is the same for configurations that list the same tools, within one process.
func (c *Configuration) ToolsHash() (hash uint64) {
	for _, definition := range c.ToolDefinitions {
		hash = maphash.Comparable(toolsSeed, [2]uint64{hash, maphash.String(toolsSeed, string(definition))})
	}
	return hash
}

// CheckTools checks the tools by themselves, to be kept for UseTools. The result refers to nothing of c.
func (c *Configuration) CheckTools() (*CheckedTools, error) {
	tools, faults := c.checkTools(nil)
	tools.sent = collect.Map(c.ToolDefinitions, func(text exact.Text) exact.Text { return exact.Text(strings.Clone(string(text))) })
	return tools, faults.Err()
}

// checkTools checks the tools of the configuration that stands at the given path. With faults, it returns the valid ones.
func (c *Configuration) checkTools(at fault.Path) (*CheckedTools, fault.List) {
	set, faults := tool.Declare(c.ToolDefinitions, at.Key("tool_definitions"))
	return newCheckedTools(set), faults
}

// UseTools lets Check skip the tools if they are byte for byte the given ones, which must be valid.
func (c *Configuration) UseTools(tools *CheckedTools) {
	if slices.Equal(c.ToolDefinitions, tools.sent) {
		c.checkedTools = tools
	}
}

// storedWith returns the stored form of the configuration that has these tools and the given settings.
func (t *CheckedTools) storedWith(settings []byte) *storedForm {
	stored := t.last.Load()
	if stored == nil || !bytes.Equal(stored.settings(), settings) {
		stored = newStoredForm(join(t.set.Definitions(), settings), func() []byte { return settings })
		t.last.Store(stored)
	}
	return stored
}
