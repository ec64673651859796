package prompt

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNarrowMemory(t *testing.T) {
	bindings := []MemoryBinding{{ScopeConversation, AccessReadWrite}, {ScopeWorkspace, AccessRead}, {ScopeSpeaker, AccessReadWrite}}
	for name, test := range map[string]struct{ limit, want []MemoryBinding }{
		"no cap":          {nil, bindings},
		"no memory":       {[]MemoryBinding{}, []MemoryBinding{}},
		"never widens":    {[]MemoryBinding{{ScopeWorkspace, AccessReadWrite}, {ScopeAgent, AccessReadWrite}}, bindings[1:2]},
		"user is speaker": {[]MemoryBinding{{"user", AccessReadWrite}}, bindings[2:]},
		"read wins":       {[]MemoryBinding{{"user", AccessRead}, {ScopeSpeaker, AccessReadWrite}}, []MemoryBinding{{ScopeSpeaker, AccessRead}}},
	} {
		if diff := cmp.Diff(test.want, NarrowMemory(bindings, test.limit)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestMemoryBindingCheck(t *testing.T) {
	wantFaults(t, MemoryBinding{"user", AccessRead}.Check(nil))
	wantFaults(t, MemoryBinding{"team", "write"}.Check(nil), "/scope", "/access")
}

func TestCheckMemory(t *testing.T) {
	for _, path := range []string{"a", "notes/2027 plan.md", ".hidden", "日記/一.md", "skills", strings.Repeat("a", 255)} {
		wantFaults(t, CheckMemory(path, strings.Repeat("x", MaxDocumentBytes), "", nil))
	}
	for _, path := range []string{"", ".", "..", "/a", "a/", "a//b", "a/../b", "./a", `a\b`, "a\nb", "a\x00", "\xff", "a /b", strings.Repeat("a", 256)} {
		wantFaults(t, CheckMemory(path, "", "", nil), "/path")
	}
	for _, content := range []string{"\x00", strings.Repeat("x", MaxDocumentBytes+1)} {
		wantFaults(t, CheckMemory("a", content, "", nil), "/content")
	}
	wantFaults(t, CheckMemory(SkillPath("review"), "", strings.Repeat("é", 1024), nil))
	for _, description := range []string{"", " ", "two\nlines", "two\u2028lines", strings.Repeat("é", 1025)} {
		wantFaults(t, CheckMemory(SkillPath("review"), "", description, nil), "/description")
	}
}

func TestPickMemory(t *testing.T) {
	kept, leftOut := PickMemory([]int{16385, 16000, 385, 384, 1, 0}, func(size int) int { return size })
	if !slices.Equal(kept, []int{16000, 384, 0}) || !slices.Equal(leftOut, []int{16385, 385, 1}) {
		t.Errorf("kept %v and left out %v", kept, leftOut)
	}
}
