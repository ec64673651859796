package model

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	maxRef = 193
	// MaxRefs bounds a list of fallback models or of alternatives.
	MaxRefs = 64
)

// Split cuts a reference, provider/model, at its first slash.
func Split(ref string) (provider, name string, ok bool) {
	provider, name, _ = strings.Cut(ref, "/")
	return provider, name, provider != "" && name != ""
}

// ProviderOf returns the provider that a reference names.
func ProviderOf(ref string) string {
	provider, _, _ := Split(ref)
	return provider
}

// CheckRef refuses what cannot be a reference, whatever the catalogue holds.
func CheckRef(ref string, at fault.Path) *fault.Fault {
	if f := checkWord(ref, maxRef, at); f != nil {
		return f.Because(UnknownModel)
	}
	if _, _, ok := Split(ref); !ok {
		return at.Invalid("%s is not a complete reference; write it as provider/model", fault.Quote(ref)).Because(UnknownModel)
	}
	return nil
}

// CheckRefs is CheckRef for a list.
func CheckRefs(refs []string, at fault.Path) fault.List {
	if len(refs) > MaxRefs {
		return fault.List{at.Invalid("%s lists %d models; the most is %d", at.Name(), len(refs), MaxRefs)}
	}
	var faults fault.List
	for i, ref := range refs {
		faults.Add(CheckRef(ref, at.Index(i)))
	}
	return faults
}
