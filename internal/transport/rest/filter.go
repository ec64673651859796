package rest

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
)

// filter reads a query parameter that narrows a list to one of some words; nil if it is absent or empty.
func filter[T ~string](r *request, name string, allowed ...T) (*T, error) {
	word := T(r.URL.Query().Get(name))
	if word == "" {
		return nil, nil
	}
	if !slices.Contains(allowed, word) {
		return nil, fault.New(fault.BadRequest, "%q takes one of %q, not %s", name, allowed, fault.Quote(string(word)))
	}
	return &word, nil
}
