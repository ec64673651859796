package exchange

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/textdiff"
)

// An edit takes so many new bytes, and then copies from the previous request: from where, and how many.
type edit [3]int

// block is the shortest text that is looked for in the middle of the previous request.
const block = 64

// diff returns the edits that make next of previous, and the new bytes that they take. It also finds
// what has moved, as messages do when a date before them changes or the oldest are dropped.
func diff(previous, next string) (edits []edit, added string) {
	prefix := textdiff.SharedPrefix(previous, next)
	suffix := textdiff.SharedSuffix(previous[prefix:], next[prefix:])
	blocks := map[string]int{}
	for at := len(previous) - suffix - block; at >= prefix; at -= block {
		blocks[previous[at:at+block]] = at
	}

	var fresh strings.Builder
	edits = []edit{{0, 0, prefix}}
	rest := next[prefix : len(next)-suffix]
	for at := 0; len(blocks) > 0 && at+block <= len(rest); at++ {
		from, found := blocks[rest[at:at+block]]
		if !found {
			continue
		}
		before, after := textdiff.SharedSuffix(previous[:from], rest[:at]), textdiff.SharedPrefix(previous[from:], rest[at:])
		fresh.WriteString(rest[:at-before])
		edits = append(edits, edit{at - before, from - before, before + after})
		rest, at = rest[at+after:], -1
	}
	fresh.WriteString(rest)
	return append(edits, edit{len(rest), len(previous) - suffix, suffix}), fresh.String()
}

// apply is the reverse of diff. It also returns what is left of added.
func apply(previous string, edits []edit, added string) (next, rest string) {
	parts := make([]string, 0, 2*len(edits))
	for _, e := range edits {
		fresh, from, length := e[0], e[1], e[2]
		parts, added = append(parts, added[:fresh], previous[from:from+length]), added[fresh:]
	}
	return strings.Join(parts, ""), added
}
