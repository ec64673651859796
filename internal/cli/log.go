package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/page"
)

type logCommand struct {
	subject

	Limit uint `short:"n" default:"20" help:"How many changes to list; 0 for all."`
}

type change struct {
	Sequence    int          `json:"sequence"`
	CommittedAt time.Time    `json:"committedAt"`
	Author      author       `json:"author"`
	TokenLabel  string       `json:"tokenLabel"`
	Message     string       `json:"message"`
	Differences []difference `json:"differences"`
	Written     []versionOf  `json:"written"`
	Redacted    []versionOf  `json:"redacted"`
}

type versionOf struct {
	Version  int      `json:"version"`
	Document document `json:"document"`
}

const (
	versionFields = `{ version document { ... on PromptDocument { slot } } }`
	logFields     = `changes(first: $first, after: $after) { pageInfo { hasNextPage endCursor } nodes {
		sequence committedAt author { handle } tokenLabel message differences { path kind }
		written ` + versionFields + ` redacted ` + versionFields + ` } }`
)

// Run lists the subject's changes, printing each page as it comes.
func (c *logCommand) Run(ctx context.Context, out streams) error {
	var after *string
	for listed := uint(0); ; {
		first := uint(page.MaxSize)
		if c.Limit > 0 {
			first = min(first, c.Limit-listed)
		}
		var found struct {
			Changes struct {
				Nodes    []change `json:"nodes"`
				PageInfo struct {
					HasNextPage bool    `json:"hasNextPage"`
					EndCursor   *string `json:"endCursor"`
				} `json:"pageInfo"`
			} `json:"changes"`
		}
		owner, err := c.read(ctx, "$first: Int $after: String", logFields, variables{"first": first, "after": after}, &found)
		if err != nil {
			return err
		}
		if *owner.Sequence == 0 {
			fmt.Fprintf(out.stderr, "%s has no changes.\n", oneLine(owner.Handle))
		}
		shown := screenFor(out.stdout)
		for _, each := range found.Changes.Nodes {
			shown.change(each)
		}
		listed, after = listed+uint(len(found.Changes.Nodes)), found.Changes.PageInfo.EndCursor
		if err := shown.flush(out.stdout); err != nil || !found.Changes.PageInfo.HasNextPage || listed == c.Limit {
			return err
		}
	}
}

func (s *screen) change(c change) {
	const indent = "    "
	by := c.Author.Handle
	if c.TokenLabel != "" {
		by += " (" + c.TokenLabel + ")"
	}
	s.line(bold, fmt.Sprintf("change %d  %s  %s", c.Sequence, c.CommittedAt.Format(time.RFC3339), by))
	for line := range strings.Lines(c.Message) {
		s.line(plain, indent+"| "+strings.TrimSuffix(line, "\n")) // the bar keeps a message from passing for a difference
	}
	for _, d := range c.Differences {
		detail := ""
		for _, v := range c.Written {
			if slices.Equal(d.Path, []string{"prompt_documents", v.slot()}) {
				detail = fmt.Sprintf(": version %d", v.Version)
			}
		}
		s.heading(indent, d.parsed(), detail)
	}
	for _, v := range c.Redacted {
		s.line(red, fmt.Sprintf("%sredacted version %d of %s", indent, v.Version, v.slot()))
	}
	if len(c.Differences)+len(c.Redacted) == 0 {
		s.line(plain, indent+"no differences")
	}
}

func (v versionOf) slot() string { return strings.ToLower(v.Document.Slot) }
