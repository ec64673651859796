package prompt

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/amber-graph/amber/internal/base/fault"
)

// MaxMemoryDocuments is the most documents that one root holds.
const MaxMemoryDocuments = 64

const (
	maxMemoryPathBytes  = 255
	maxDescriptionRunes = 1024
	skillsFolder        = "skills/"
)

// MemoryScope says whose memory a turn reads or writes.
type MemoryScope string

// The roots: the conversation's, the workspace's, the answerer's and that of the poster's person.
const (
	ScopeConversation MemoryScope = "conversation"
	ScopeWorkspace    MemoryScope = "workspace"
	ScopeAgent        MemoryScope = "agent"
	ScopeSpeaker      MemoryScope = "speaker"
)

// MemoryAccess is what a turn may do in a root.
type MemoryAccess string

// The kinds of access.
const (
	AccessRead      MemoryAccess = "read"
	AccessReadWrite MemoryAccess = "read_write"
)

// MemoryBinding gives a turn access to one root.
type MemoryBinding struct {
	Scope  MemoryScope  `json:"scope"`
	Access MemoryAccess `json:"access"`
}

// Canonical resolves "user", which a limit may write for ScopeSpeaker.
func (s MemoryScope) Canonical() MemoryScope {
	if s == "user" {
		return ScopeSpeaker
	}
	return s
}

// Check judges the binding that stands at at in a memory limit.
func (b MemoryBinding) Check(at fault.Path) fault.List {
	var faults fault.List
	faults.Add(
		checkOneOf(b.Scope.Canonical(), []MemoryScope{ScopeConversation, ScopeWorkspace, ScopeAgent, ScopeSpeaker}, fault.Invalid, at.Key("scope")),
		checkOneOf(b.Access, []MemoryAccess{AccessRead, AccessReadWrite}, fault.Invalid, at.Key("access")),
	)
	return faults
}

// NarrowMemory keeps the bindings that limit lists, read-only where either says so. A nil limit is
// no cap; an empty one leaves nothing, and gives an empty result that is not nil.
func NarrowMemory(bindings, limit []MemoryBinding) []MemoryBinding {
	if limit == nil {
		return bindings
	}
	narrowed := []MemoryBinding{}
	for _, binding := range bindings {
		kept := false
		for _, bound := range limit {
			if bound.Scope.Canonical() != binding.Scope.Canonical() {
				continue
			}
			if kept = true; bound.Access != AccessReadWrite {
				binding.Access = AccessRead
			}
		}
		if kept {
			narrowed = append(narrowed, binding)
		}
	}
	return narrowed
}

// SkillName returns the name of the skill at a memory path, if the path is under skills/.
func SkillName(path string) (name string, ok bool) { return strings.CutPrefix(path, skillsFolder) }

// SkillPath returns the memory path of the skill called name.
func SkillPath(name string) string { return skillsFolder + name }

// CheckMemoryPath judges a memory path, which stands at at. It returns nil for a good one.
func CheckMemoryPath(path string, at fault.Path) *fault.Fault {
	switch {
	case len(path) > maxMemoryPathBytes:
		return at.Invalid("a path has at most %d bytes, not %d", maxMemoryPathBytes, len(path))
	case path == "." || !fs.ValidPath(path):
		return at.Invalid(`%s is not a clean relative path such as "notes/today.md": no part may be empty, "." or ".."`, fault.Quote(path))
	case !isOneLine(path) || strings.Contains(path, `\`):
		return at.Invalid("the path %s holds a backslash or a control character", fault.Quote(path))
	case slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return part != strings.TrimSpace(part) }):
		return at.Invalid("a part of the path %s starts or ends with white space", fault.Quote(path))
	}
	return nil
}

// CheckMemory judges a memory document whose path, content and description stand under at. An empty
// description is none.
func CheckMemory(path, content, description string, at fault.Path) fault.List {
	var faults fault.List
	faults.Add(
		CheckMemoryPath(path, at.Key("path")),
		checkText(content, fault.Invalid, at.Key("content")),
		checkSize(len(content), fault.Invalid, at.Key("content")),
	)
	if _, skill := SkillName(path); skill && isBlank(description) {
		faults.Add(at.Key("description").Invalid("a document under %s needs a description, which tells the model when to load it", skillsFolder))
	} else if !isOneLine(description) || utf8.RuneCountInString(description) > maxDescriptionRunes {
		faults.Add(at.Key("description").Invalid("a description is one line of at most %d characters", maxDescriptionRunes))
	}
	return faults
}

// TrimDescription drops the line break that YAML's > and | leave at the end of a one-line description.
func TrimDescription(description string) string { return strings.TrimRight(description, "\r\n") }

func isOneLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
