package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

type diffCommand struct {
	subject

	Slot slot   `arg:"" help:"system_prompt, summarizer or persona."`
	From *int32 `arg:"" optional:"" help:"The older version; 0 is the empty text. By default, the one before the latest."`
	To   *int32 `arg:"" optional:"" help:"The newer version. By default, the latest."`
}

// Run prints a unified patch, which is exact unless it goes to a terminal.
func (c *diffCommand) Run(ctx context.Context, out streams) error {
	from, to, err := c.versions(ctx)
	if err != nil {
		return err
	}
	var found struct {
		Document struct {
			Version struct {
				Diff *struct {
					Unified string `json:"unified"`
				} `json:"diff"`
			} `json:"version"`
		} `json:"promptDocument"`
	}
	const fields = "promptDocument(slot: $slot) { version(number: $to) { diff(from: $from) { unified } } }"
	if _, err := c.read(ctx, "$slot: PromptSlot! $from: Int $to: Int", fields, variables{"slot": c.Slot.enum(), "from": from, "to": to}, &found); err != nil {
		return err
	}
	diff := found.Document.Version.Diff
	if diff == nil {
		return fmt.Errorf("version %d or version %d of %s has been redacted", from, to, c.Slot)
	}
	if diff.Unified == "" {
		fmt.Fprintf(out.stderr, "Versions %d and %d have the same content.\n", from, to)
		return nil
	}
	shown, name := screenFor(out.stdout), strings.ToLower(string(c.Slot))
	shown.line(bold, fmt.Sprintf("--- %s\tversion %d", name, from))
	shown.line(bold, fmt.Sprintf("+++ %s\tversion %d", name, to))
	if shown.terminal {
		shown.hunks("", hunksOf(diff.Unified))
	} else {
		shown.document(hunksOf(diff.Unified))
	}
	return shown.flush(out.stdout)
}

// versions fills in the numbers that were left out, and refuses those that the document lacks.
func (c *diffCommand) versions(ctx context.Context) (from, to int32, err error) {
	var found struct {
		Document struct {
			Versions struct {
				Nodes []struct {
					Version int32 `json:"version"`
				} `json:"nodes"`
			} `json:"versions"`
		} `json:"promptDocument"`
	}
	const fields = "promptDocument(slot: $slot) { versions(first: 1) { nodes { version } } }"
	owner, err := c.read(ctx, "$slot: PromptSlot!", fields, variables{"slot": c.Slot.enum()}, &found)
	if err != nil {
		return 0, 0, err
	}
	if len(found.Document.Versions.Nodes) == 0 {
		return 0, 0, fmt.Errorf("%s has never had a %s", oneLine(owner.Handle), c.Slot)
	}
	latest := found.Document.Versions.Nodes[0].Version
	from, to = *cmp.Or(c.From, new(latest-1)), *cmp.Or(c.To, &latest)
	if from < 0 || from > latest || to < 1 || to > latest {
		return 0, 0, fmt.Errorf("cannot compare version %d with %d: %s has versions 1 to %d", from, to, c.Slot, latest)
	}
	return from, to, nil
}
