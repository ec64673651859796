package prompt

import (
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
)

// Warnings lists what is valid in a slot's document, but almost surely not meant. draft may be nil.
func Warnings(slot Slot, draft *Draft) []string {
	if draft == nil {
		return nil
	}
	return warnOfTags(string(slot), foreignTags(draft.Content))
}

// Warnings lists what is valid in the template's own text, but almost surely not meant.
func (t *Template) Warnings() []string {
	var tags []string
	for _, block := range t.blocks {
		tags = append(tags, foreignTags(block.text)...)
	}
	return warnOfTags("prompt_template", tags)
}

func warnOfTags(where string, tags []string) []string {
	if len(tags) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the %s has %s, which would reach the model as text: a macro is one word in double braces; put backticks around what is meant as text",
		where, fault.QuoteSome(collect.Distinct(tags)))}
}

// The tags of Jinja, Liquid, Handlebars, Semantic Kernel and Go's templates, but no macro, and nothing
// that JSON or a program's own braces spell. None holds a brace, which keeps the search linear.
const (
	tagWord   = `[\pL_][\pL\pN\pM_]*`
	tagStep   = `(?:[.-]` + tagWord + `|\[[^{}\[\]]+\])`
	tagFilter = `(?:\s*\|\s*` + tagWord + `[^{}]*)`

	statementTag = `%[-+]?\s*[a-z_]{2,}\b[^{}]*%\}`                                                                      // {% if x %}
	sectionTag   = `\{[#/]` + tagWord + `(?:[\s.][^{}]*)?\}\}`                                                           // {{#each items}}
	valueTag     = `\{-?\s*(?:[$.]` + tagWord + `|` + tagWord + tagStep + `)` + tagStep + `*` + tagFilter + `?\s*-?\}\}` // {{$topic}}, {{user.name}}
	filterTag    = `\{-?\s*` + tagWord + tagFilter + `\}\}`                                                              // {{user | upper}}
)

var (
	foreignTag = regexp.MustCompile(`\{(?:` + statementTag + `|` + sectionTag + `|` + valueTag + `|` + filterTag + `)`)
	codeFence  = regexp.MustCompile("^(?:(`{3,})[^`]*$|(~{3,}))")
	codeSpan   = regexp.MustCompile("`+[^`]+`+")
)

// foreignTags finds the tags of other template languages. Those in Markdown's code are taken to be
// what the prompt is about, and so is GitHub's ${{ secrets.X }}.
func foreignTags(text string) (tags []string) {
	if !foreignTag.MatchString(text) {
		return nil
	}
	for line := range outsideCode(text) {
		for _, at := range foreignTag.FindAllStringIndex(line, -1) {
			if !strings.HasSuffix(line[:at[0]], "$") {
				tags = append(tags, line[at[0]:at[1]])
			}
		}
	}
	return tags
}

// outsideCode yields the lines of Markdown that are in no fenced block, less their code spans.
func outsideCode(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		fence := ""
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if fence != "" {
				if strings.HasPrefix(line, fence) {
					fence = ""
				}
			} else if opened := codeFence.FindStringSubmatch(line); opened != nil {
				fence = opened[1] + opened[2]
			} else if !yield(codeSpan.ReplaceAllString(line, "``")) {
				return
			}
		}
	}
}
