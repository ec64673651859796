// Package faulttest compares refusals in tests.
package faulttest

import (
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/fault"
)

// Expect fails the test unless the faults are exactly the wanted ones, in order. Each is spelt as its
// pointer, then its code unless that is validation_failed, then its reason unless that is its code:
// "/default_model unknown_model".
func Expect(t testing.TB, faults fault.List, want ...string) {
	t.Helper()
	got := make([]string, len(faults))
	for i, f := range faults {
		words := []string{f.Field.Pointer()}
		if f.Code != fault.Invalid {
			words = append(words, string(f.Code))
		}
		if f.Reason != "" && f.Reason != string(f.Code) {
			words = append(words, f.Reason)
		}
		got[i] = strings.TrimSpace(strings.Join(words, " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("faults\n got %q\nwant %q\nsaying %v", got, want, faults)
	}
}

// Says fails the test unless err's text holds every one of the fragments.
func Says(t testing.TB, err error, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if err == nil || !strings.Contains(err.Error(), fragment) {
			t.Errorf("the refusal %q does not say %q", err, fragment)
		}
	}
}
