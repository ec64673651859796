package fault

import (
	"fmt"
	"slices"
	"strings"
)

// A warning is a sentence about input that was accepted. These limits keep an answer's warnings
// short, however large its request was.
const (
	mostQuoted   = 3
	mostWarnings = 10
)

// QuoteSome quotes the first few of a user's texts, and counts the rest.
func QuoteSome(texts []string) string {
	quoted := make([]string, min(len(texts), mostQuoted))
	for i := range quoted {
		quoted[i] = Quote(texts[i])
	}
	list := strings.Join(quoted, ", ")
	if rest := len(texts) - len(quoted); rest > 0 {
		list += fmt.Sprintf(" and %d more", rest)
	}
	return list
}

// FirstWarnings keeps the first few warnings about a subject, such as "tools", and counts the rest.
func FirstWarnings(subject string, warnings []string) []string {
	if len(warnings) <= mostWarnings+1 {
		return warnings
	}
	rest := fmt.Sprintf("%d more warnings about %s are left out", len(warnings)-mostWarnings, subject)
	return slices.Concat(warnings[:mostWarnings], []string{rest})
}
