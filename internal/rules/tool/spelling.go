package tool

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// lookalikes resemble a known key, but are words of their own. MCP's Python SDK calls _meta meta.
var lookalikes = []string{"meta", "icon", "executor"}

// checkSpelling refuses each key that looks like a known one which the tool lacks. Any other is its
// author's own: description_fr beside description is no slip.
func (f form) checkSpelling(known []string, at fault.Path) fault.List {
	var faults fault.List
	check := func(o object, at fault.Path) {
		unknown := o.unknown(known)
		if unknown == nil {
			return
		}
		lacking := collect.GroupBy(slices.DeleteFunc(slices.Clone(known), f.has), letters)
		for i := 0; i < len(unknown) && !faults.Full(); i++ {
			faults.Add(checkKey(unknown[i], lacking, at))
		}
	}
	if check(f.outer, at); f.nested {
		check(f.function, f.functionAt(at))
	}
	return faults
}

// unknown lists the keys that have a value, and are neither known nor lookalikes.
func (o object) unknown(known []string) (keys []string) {
	for _, m := range o {
		if m.value.Type != gjson.Null && !slices.Contains(known, m.key.Str) && !slices.Contains(lookalikes, m.key.Str) {
			keys = append(keys, m.key.Str)
		}
	}
	return keys
}

// checkKey refuses a key that misspells one of the given ones, which are grouped by their letters.
func checkKey(key string, known map[string][]string, at fault.Path) *fault.Fault {
	var meant []string
	typed := letters(key)
	for word, keys := range known {
		if misspells(typed, word) {
			meant = append(meant, keys...)
		}
	}
	if meant == nil {
		return nil
	}
	slices.Sort(meant) // so that a tie always falls the same way
	return at.Key(key).Invalid("unknown key %s; did you mean %q?", fault.Quote(key), exact.Nearest(key, meant)).Because(reasonInvalid)
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// letters is what snake_case, camelCase and kebab-case spellings of a key have in common.
func letters(key string) string { return strings.ToLower(separators.Replace(key)) }

// misspells reports whether typed is word, but for a slip. A word of up to four letters allows no
// edit, since "game" is not a misspelt "name"; one of up to eight allows one, and a longer one two.
func misspells(typed, word string) bool {
	edits := min((len(word)-1)/4, 2)
	if len(typed) < len(word)-edits || len(typed) > len(word)+edits {
		return false
	}
	return swaps(typed, word) || levenshtein.ComputeDistance(typed, word) <= edits
}

// swaps reports whether typed is word with two neighbouring letters exchanged.
func swaps(typed, word string) bool {
	if len(typed) != len(word) {
		return false
	}
	for i := range len(word) - 1 {
		if typed[i] != word[i] {
			return typed[i] == word[i+1] && typed[i+1] == word[i] && typed[i+2:] == word[i+2:]
		}
	}
	return false
}
