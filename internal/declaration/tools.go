package declaration

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"slices"

	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/tool"
)

// CheckedTools is what comes of checking a list of tools. They are nearly all of a declaration, and
// applications send the same ones at every start, so a caller may keep this and hand it back.
type CheckedTools struct {
	set tool.Set
	// opening is the stored configuration as far as the end of its tools, and hashed a hash that has read it.
	opening exact.JSON
	hashed  hash.Cloner
}

// Size is the length of the tools as they are stored.
func (t *CheckedTools) Size() int { return len(t.opening) }

// ToolsKey is the same for two configurations only if they list the same tools, byte for byte.
func (c *Configuration) ToolsKey() (key [sha256.Size]byte) {
	sum := sha256.New()
	var length [8]byte
	for _, definition := range c.ToolDefinitions {
		sum.Write(binary.BigEndian.AppendUint64(length[:0], uint64(len(definition))))
		sum.Write(definition)
	}
	return [sha256.Size]byte(sum.Sum(nil))
}

// CheckTools checks the tools of the configuration that stands at the given path. With faults, it returns the sound ones.
func (c *Configuration) CheckTools(at fault.Path) (*CheckedTools, fault.List) {
	set, faults := tool.Declare(c.ToolDefinitions, at.Key("tool_definitions"))
	opening, hashed := open(set.Definitions()), sha256.New().(hash.Cloner)
	hashed.Write(opening)
	return &CheckedTools{set, opening, hashed}, faults
}

// UseTools spares Check the tools, given those that had no fault under the same ToolsKey.
func (c *Configuration) UseTools(tools *CheckedTools) { c.checkedTools = tools }

// open begins a configuration's JSON with its tools, since marshalling would read them all again.
func open(tools []exact.JSON) exact.JSON {
	return slices.Concat(exact.JSON(`{"tool_definitions":`), exact.Array(tools))
}

// closedBy returns the stored configuration that has these tools, and its digest.
func (t *CheckedTools) closedBy(closing exact.JSON) (stored exact.JSON, digest string) {
	sum, _ := t.hashed.Clone() // SHA-256 always can
	sum.Write(closing)
	return slices.Concat(t.opening, closing), exact.DigestOf(sum)
}
