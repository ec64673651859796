package prompt

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/media"
)

const (
	fileLeftOut = "[A file was left out to fit the context window.]"
	shortestCut = 64
	// gapBytes is about what the words take that stand for a text's middle.
	gapBytes = 64
)

// Cut shortens a round: each text keeps its head and its tail.
type Cut struct {
	// Bytes is the most that is kept of one text.
	Bytes int `json:"bytes"`
	// Files is how many of its files are kept.
	Files int `json:"files,omitzero"`
}

// CutToFit returns a cut that brings rounds within so many tokens, if any can, and their size under it.
// whole is their size uncut.
func CutToFit(rounds []Round, whole Size, tokens int, count func(string) int, fileTokens func(media.File) int) (Cut, Size) {
	var cut Cut
	forFiles := tokens - min(whole.Tokens, tokens/2)
	for _, file := range whole.Files {
		if forFiles -= fileTokens(file); forFiles < 0 {
			break
		}
		cut.Files, tokens = cut.Files+1, tokens-fileTokens(file)
	}

	var lengths []int
	for i := range rounds {
		lengths = append(lengths, rounds[i].lengths()...)
	}
	kept := func(most int) (bytes int) {
		for _, length := range lengths {
			bytes += min(length, most)
		}
		return bytes
	}
	// Tokens go roughly by bytes, so one or two counts find a cut that fits.
	cut.Bytes = max(slices.Max(lengths), shortestCut)
	for now := whole.Tokens; ; {
		if now > tokens {
			allowed := 0.95 * float64(kept(cut.Bytes)) * float64(tokens) / float64(now)
			cut.Bytes = max(sort.Search(cut.Bytes, func(most int) bool { return float64(kept(most)) > allowed })-1, shortestCut)
		}
		var size Size
		for _, round := range rounds {
			size = size.Plus(cut.apply(round).Size(count))
		}
		if now = size.Tokens; now <= tokens || cut.Bytes == shortestCut {
			return cut, size
		}
	}
}

// lengths are those of the texts that a cut can shorten.
func (r *Round) lengths() []int {
	lengths := []int{len(r.Text), len(r.Feedback), len(r.State.JSON)}
	for _, call := range r.Calls {
		lengths = append(lengths, len(call.Arguments), len(call.Result))
	}
	return lengths
}

func (c Cut) apply(r Round) Round {
	long := func(call Call) bool {
		return c.shortens(len(call.Arguments)) || c.shortens(len(call.Result)) || call.Files != nil
	}
	if len(r.State.JSON) > c.Bytes { // it is signed, and goes back whole or not at all
		r.State.JSON = nil
	}
	r.Text = c.text(r.Text)
	r.Feedback, r.Files = c.message(r.Feedback, r.Files)
	if !slices.ContainsFunc(r.Calls, long) {
		return r
	}
	r.Calls = slices.Clone(r.Calls)
	for i := range r.Calls {
		call := &r.Calls[i]
		if c.shortens(len(call.Arguments)) {
			call.Arguments = exact.Marshal(map[string]string{"shortened_arguments": c.text(string(call.Arguments))})
		}
		call.Result, call.Files = c.message(call.Result, call.Files)
		c.Files -= len(call.Files)
	}
	return r
}

func (c Cut) message(text string, files []media.File) (string, []media.File) {
	if len(files) > c.Files {
		return strings.TrimSpace(c.text(text) + "\n" + fileLeftOut), slices.Clip(files[:c.Files])
	}
	return c.text(text), files
}

func (c Cut) shortens(bytes int) bool { return bytes > c.Bytes+gapBytes }

func (c Cut) text(text string) string {
	if !c.shortens(len(text)) {
		return text
	}
	head, tail := c.Bytes/2, len(text)-c.Bytes/2
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return fmt.Sprintf("%s\n[%d bytes were left out here to fit the context window.]\n%s", text[:head], tail-head, text[tail:])
}
