package tool

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const maxDocumentDescription = 1024

// ReadDocuments reads and checks an announcement's [{name, description}], reporting its faults through v.
func ReadDocuments(v exact.Value) []exact.JSON {
	if size := len(v.Source()); size > MaxBytes {
		v.Refuse("the documents take %d bytes as compact JSON; the most is %d (1 MiB)", size, MaxBytes)
		return nil
	}
	seen := map[string]bool{}
	return exact.Each(v, func(entry exact.Value) exact.JSON {
		var shape, rules fault.List
		document, at := entry.Into(&shape).Required().Object("name", "description"), entry.Path()
		name := document.Get("name").Word()
		if seen[name] && name != "" {
			rules.Add(at.Key("name").Invalid("the document %s is announced twice", fault.Quote(name)))
		}
		seen[name] = true
		rules.Add(CheckName(name, at.Key("name")),
			fault.Text(at.Key("description"), document.Get("description").Word(), maxDocumentDescription))
		v.Report(shape.Then(rules)...)
		return entry.JSON()
	})
}

// WithEffectProfile gives an announced tool an empty effect_profile if it has none, for a client that requires one.
func WithEffectProfile(announced exact.JSON) exact.JSON {
	const key = "effect_profile"
	if tool := openJSON(announced); !tool.has(key) {
		return tool.with(key, exact.JSON("{}")).json()
	}
	return announced
}
