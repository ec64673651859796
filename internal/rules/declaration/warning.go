package declaration

import (
	"slices"

	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Warnings lists what is valid in the declaration, but almost surely not meant.
func (c Checked) Warnings() []string {
	return slices.Concat(Warnings(c.Configuration),
		prompt.Warnings(prompt.SystemPrompt, c.PromptDocuments.SystemPrompt),
		prompt.Warnings(prompt.Summarizer, c.PromptDocuments.Summarizer))
}

// Warnings lists the same of a sealed configuration, which may be nil. One that is declared again
// shares the list, so it must not be changed, and must follow from the configuration alone.
func Warnings(c *Configuration) []string {
	if c == nil {
		return nil
	}
	s := c.sealed()
	s.warned.Do(func() {
		s.warnings = slices.Concat(s.toolWarnings(), hostedWarnings(c), approvalWarnings(c), c.Template().Warnings(), roleWarnings(c))
	})
	return s.warnings
}
