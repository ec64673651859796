package prompt

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const rawEntry = `{"role":"user","parts":[{"type":"text","text":" {{hi}} "}]}`

var badEntries = map[string][]string{
	`null`:                         {"/entries/0"},
	`"hi"`:                         {"/entries/0"},
	`{"role":"tool","parts":[]}`:   {"/entries/0/role", "/entries/0/parts"},
	`{"role":"user","content":""}`: {"/entries/0/content", "/entries/0/parts"},
	`{"role":"user","parts":[1,{"type":"tool_call"}]}`:          {"/entries/0/parts/0", "/entries/0/parts/1/type", "/entries/0/parts/1/text"},
	`{"role":"user","parts":[{"type":"text","text":"\u0000"}]}`: {"/entries/0/parts/0/text"},
	`{"role":"user","parts":[{"type":"text","text":" "}]}`:      {"/entries"},
}

func TestReadEntries(t *testing.T) {
	raw := []exact.JSON{exact.JSON(rawEntry), exact.JSON(rawEntry)}
	entries, faults := ReadEntries(raw, nil)
	wantFaults(t, faults)
	if got, want := string(exact.Marshal(entries)), string(exact.Array(raw)); got != want {
		t.Errorf("read as %s, want %s", got, want)
	}
	for entry, want := range badEntries {
		_, faults := ReadEntries([]exact.JSON{exact.JSON(entry)}, fault.Path{"entries"})
		wantFaults(t, faults, want...)
	}
}

func FuzzReadEntries(f *testing.F) {
	f.Add(rawEntry)
	for entry := range badEntries {
		f.Add(entry)
	}
	f.Fuzz(func(t *testing.T, input string) {
		tree, err := exact.Parse([]byte(input))
		data := tree.JSON()
		if err != nil {
			return
		}
		entries, faults := ReadEntries([]exact.JSON{data}, nil)
		if accepted := len(faults) == 0; accepted != (len(entries) == 1) || accepted && (entries[0].Role == "" || len(entries[0].Parts) == 0) {
			t.Errorf("read %+v with faults %v", entries, faults)
		}
	})
}

func TestEntriesMergeWithoutChangingBlocks(t *testing.T) {
	parts := []Part{{Text: "a"}, {Text: "untouched"}}
	entries := Entries([]Block{
		{Entries: []Entry{{User, parts[:1]}}}, {}, {Entries: []Entry{{User, []Part{{Text: "b"}}}, {Assistant, []Part{{Text: "c"}}}}},
	})
	if diff := cmp.Diff([]Entry{{User, []Part{{Text: "a"}, {Text: "b"}}}, {Assistant, []Part{{Text: "c"}}}}, entries); diff != "" {
		t.Error(diff)
	}
	if parts[1].Text != "untouched" {
		t.Error("merging wrote into a block's array")
	}
}
