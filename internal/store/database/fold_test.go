package database_test

import (
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/amber-graph/amber/internal/store/database"
)

// Folded texts are stored, so folding by runs must give what folding the whole text gives.
func FuzzFold(f *testing.F) {
	for _, seed := range []string{"", "Plain ASCII", "STRAßE İstanbul", "E\u0301TÉ", "ΟΔΟΣ ΟΔΟΣ.", "a\xffB\xe2\x82Z", "ǅ\u212aK"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := database.Fold(text), norm.NFC.String(cases.Fold().String(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
