package prompt

import (
	"slices"

	"github.com/amber-graph/amber/internal/rules/media"
)

// Size is what a part of a prompt costs. Its files are listed, since each provider counts them in its own way.
type Size struct {
	Tokens int          `json:"tokens,omitzero"`
	Files  []media.File `json:"files,omitempty"`
}

// SizeOf keeps no more of the files than counting needs.
func SizeOf(tokens int, files []media.File) Size {
	size := Size{Tokens: tokens}
	for _, file := range files {
		file.Digest, file.Name = "", ""
		size.Files = append(size.Files, file)
	}
	return size
}

// Plus returns both sizes together.
func (s Size) Plus(more Size) Size {
	if len(more.Files) == 0 {
		return Size{s.Tokens + more.Tokens, s.Files}
	}
	return Size{s.Tokens + more.Tokens, slices.Concat(s.Files, more.Files)}
}

// Total is the tokens of the text and of the files.
func (s Size) Total(fileTokens func(media.File) int) int {
	total := s.Tokens
	for _, file := range s.Files {
		total += fileTokens(file)
	}
	return total
}

// entryOverhead is about what a provider spends on the role and delimiters of a message or a call.
const entryOverhead = 4

// Tokens is what the block costs.
func (b Block) Tokens(count func(string) int) int { return EntryTokens(b.Entries, count) }

// EntryTokens is what entries cost apart from their files: their text, and a little for each entry, call and result.
func EntryTokens(entries []Entry, count func(string) int) int {
	total := entryOverhead * len(entries)
	for _, entry := range entries {
		for i := range entry.Parts {
			switch part := &entry.Parts[i]; part.Type {
			case TextPart:
				total += count(part.Text)
			case ToolCallPart:
				total += entryOverhead + count(part.Name) + count(string(part.Arguments))
			case ToolResultPart:
				total += entryOverhead + count(part.Text)
			case ProviderStatePart:
				total += max(len(part.State)-part.Repeated, 0) / 4 // mostly ciphertext, which the model never sees as tokens
			}
		}
	}
	return total
}
