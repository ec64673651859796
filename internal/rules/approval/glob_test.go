package approval

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestGlobAgreesWithARegularExpression(t *testing.T) {
	translate := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	patterns := rapid.StringOfN(rapid.RuneFrom([]rune("**??aabé\n[")), 0, 8, -1)
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("aaabé\n[*")), 0, 8, -1)
	var samples []string
	for seed := range 200 {
		samples = append(samples, texts.Example(seed))
	}
	for seed := range 1000 {
		pattern := patterns.Example(seed)
		glob, reference := compileGlob(pattern), regexp.MustCompile(`(?s)\A`+translate.Replace(regexp.QuoteMeta(pattern))+`\z`)
		for _, text := range samples {
			if got := glob.matches(text); got != reference.MatchString(text) {
				t.Fatalf("%q on %q: got %v", pattern, text, got)
			}
		}
	}
}

var (
	fortyStars = compileGlob(strings.Repeat("*a", 38) + "*a?b*")
	twentyKB   = strings.Repeat("a", 20_000)
)

// A matcher that backtracks would never finish this.
func TestManyStarsOnALongText(t *testing.T) {
	if fortyStars.matches(twentyKB) || !fortyStars.matches(twentyKB+"b") {
		t.Error("the glob must match only the text that holds a b")
	}
}

func BenchmarkFortyStars(b *testing.B) {
	for b.Loop() {
		fortyStars.matches(twentyKB)
	}
}
