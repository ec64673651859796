package textdiff

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// searchLimit is how many insertions and deletions lcs follows. Past it, lcs
// calls everything between its two search fronts replaced.
const searchLimit = 100

// An edit replaces old[Start:End] with new[ReplStart:ReplEnd].
type edit = lcs.Diff

// align returns the edits that turn a into b, in order. They are the shortest
// possible up to searchLimit. A longer script is cut at landmarks and searched
// piece by piece, so that scattered edits stay apart while the time stays near
// linear and the result depends on no clock.
func align(a, b []string) []edit {
	whole := search(a, b, 0, 0)
	if cost(whole) < searchLimit {
		return whole
	}
	var pieces []edit
	var next pair
	for _, mark := range append(landmarks(a, b), pair{len(a), len(b)}) {
		pieces = append(pieces, search(a[:mark.a], b[:mark.b], next.a, next.b)...)
		next = pair{mark.a + 1, mark.b + 1}
	}
	if cost(whole) < cost(pieces) {
		return whole
	}
	return pieces
}

// search returns the edits that turn a[i:] into b[j:].
func search(a, b []string, i, j int) []edit {
	for i < len(a) && j < len(b) && a[i] == b[j] {
		i, j = i+1, j+1
	}
	for i < len(a) && j < len(b) && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	switch m, n := len(a)-i, len(b)-j; {
	case m == 0 && n == 0:
		return nil
	case m == 0 || n == 0 || m == 1 && n == 1:
		return []edit{{Start: i, End: len(a), ReplStart: j, ReplEnd: len(b)}}
	}
	edits := lcs.DiffLines(a[i:], b[j:])
	for k, e := range edits {
		edits[k] = edit{Start: e.Start + i, End: e.End + i, ReplStart: e.ReplStart + j, ReplEnd: e.ReplEnd + j}
	}
	return edits
}

// cost counts the insertions and deletions of a script.
func cost(edits []edit) int {
	n := 0
	for _, e := range edits {
		n += e.End - e.Start + e.ReplEnd - e.ReplStart
	}
	return n
}

// A pair is a position in each of two sequences.
type pair struct{ a, b int }

// landmarks returns the longest series of elements that occur once in a, once
// in b, and in the same order in both, as patience diff does.
func landmarks(a, b []string) []pair {
	inA, inB := solePositions(a), solePositions(b)
	var (
		ends     []int                 // ends[n] is where in b the best series of n+1 elements ends
		previous = make([]int, len(b)) // the position in b before each one in its series
	)
	for _, element := range a {
		j, shared := inB[element]
		if !shared || j == repeated || inA[element] == repeated {
			continue
		}
		n, _ := slices.BinarySearch(ends, j)
		if n > 0 {
			previous[j] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, j)
		}
		ends[n] = j
	}
	if len(ends) == 0 {
		return nil
	}
	series := make([]pair, len(ends))
	for n, j := len(ends)-1, ends[len(ends)-1]; n >= 0; n, j = n-1, previous[j] {
		series[n] = pair{inA[b[j]], j}
	}
	return series
}

const repeated = -1

// solePositions maps each element to its position, or to repeated.
func solePositions(elements []string) map[string]int {
	positions := make(map[string]int)
	for i, element := range elements {
		if _, seen := positions[element]; seen {
			i = repeated
		}
		positions[element] = i
	}
	return positions
}
