//go:build linux

package soak

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

var (
	oddNumbers = strings.Fields(`0 -1 1 2 -0 1.5 1e400 1e-7 2147483647 -2147483648 2147483648 9223372036854775807 18446744073709551616`)
	oddTexts   = []string{
		`""`, `" "`, `"\u0000"`, `"a\u0000b"`, `"\ud800"`, `"\r\n"`, `"😀\u202e"`, `"İß"`, `"%_\\'"`, `"{{"`, `"{{nobody}}"`, `"../.."`, `"/"`, `"a/"`,
		`"*|?"`, `"-1"`, `"a.0.-1"`, `"0000-00-00T00:00:00Z"`, `"0001-01-01T00:00:00+23:59"`, `"9999-12-31T23:59:59-23:59"`, `"memory_read"`, `"tool_call"`,
		`"` + strings.Repeat("é", 200) + `"`, `"` + strings.Repeat("x", 9000) + `"`, `"` + strings.Repeat("y ", 40_000) + `"`,
	}
	oddShapes = []string{`null`, `true`, `false`, `[]`, `{}`, `[null]`, `[[]]`, `[{}]`, `{"":null}`, `{"a":1,"a":2}`, `7`, `"text"`, nested("[", "", "]", 120)}
)

// mutator spoils requests a little, so that most get past the parser and some past validation.
type mutator struct {
	*rand.Rand

	// ids name real things of every kind, to be given where another is expected.
	ids []string
}

func pick[T any](m mutator, options []T) T { return options[m.IntN(len(options))] }

// text returns a mutant of a JSON text.
func (m mutator) text(t *testing.T, original string) []byte {
	t.Helper()
	var tree any
	succeed(t, json.Unmarshal([]byte(original), &tree))
	for range 1 + m.IntN(2) {
		tree = m.value(tree)
	}
	text := must(json.Marshal(tree))(t)
	if m.IntN(12) == 0 {
		text[m.IntN(len(text))] = byte(m.Uint32())
	}
	return text
}

// value changes one place in a tree, most often a leaf into another of its type.
func (m mutator) value(tree any) any {
	odd := func(options []string) any { return json.RawMessage(pick(m, options)) }
	if m.IntN(12) == 0 {
		return odd(oddShapes)
	}
	switch tree := tree.(type) {
	case map[string]any:
		if len(tree) > 0 {
			if key := pick(m, slices.Sorted(maps.Keys(tree))); m.IntN(6) == 0 {
				delete(tree, key)
			} else {
				tree[key] = m.value(tree[key])
			}
			return tree
		}
	case []any:
		if len(tree) > 0 {
			i := m.IntN(len(tree))
			if m.IntN(5) == 0 {
				return append(tree, tree[i])
			}
			tree[i] = m.value(tree[i])
			return tree
		}
	case string:
		if slices.Contains(m.ids, tree) && m.IntN(4) > 0 {
			return pick(m, m.ids)
		}
		return odd(oddTexts)
	case float64:
		return odd(oddNumbers)
	case bool:
		return !tree
	}
	return odd(oddShapes)
}

// path returns a path, now and then with an odd segment.
func (m mutator) path(original string) string {
	segments := strings.Split(original, "/")
	if m.IntN(4) == 0 {
		segments[1+m.IntN(len(segments)-1)] = pick(m, []string{"%00", "%FF", "a%2Fb", "%F0%9F%98%80", "persona", "0", strings.Repeat("x", 9000)})
	}
	return strings.Join(segments, "/")
}

func (m mutator) condition() []string {
	return []string{pick(m, []string{"If-Match", "If-None-Match"}), pick(m, []string{"", "", "", "", "", "", "*", `"1"`, `"-1"`, `"99999999999"`, `W/"1", "`})}
}

// TestMutatedRequestsNeverFailTheServer leaves the judging to ambertest, which fails a test on a
// 500, an "internal" error, or an error or a panic in the log.
func TestMutatedRequestsNeverFailTheServer(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fixtures := newFixtureServer(t, app)
		fixtures.wantASampleOfEverything()
		random, codes := rand.New(rand.NewPCG(6, 0)), map[string]int{}
		f := fixtures.newFixture()
		for _, sample := range samples {
			if response := f.send(sample, nil); !accepted(response) {
				t.Fatalf("%s was refused unchanged: %s", sample.target, response)
			}
			once := !accepted(f.send(sample, nil)) // if so, each success uses a fixture up
			if once {
				f = fixtures.newFixture()
			}
			for range scaled(6, 300) {
				response := f.send(sample, &mutator{Rand: random})
				if t.Failed() {
					t.Fatalf("%s failed on %.2000s", sample.target, f.sent)
				}
				if codes[response.Code()]++; once && accepted(response) {
					f = fixtures.newFixture()
				}
			}
			f.restore()
		}
		t.Log("answers by code:", codes)
		verify(t, app.DSN)
	})
}

func accepted(response *ambertest.Response) bool {
	return response.Status < 400 && len(response.Errors()) == 0
}
