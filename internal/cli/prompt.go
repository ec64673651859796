package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// slot is a command's argument that names one of a profile's prompt documents.
type slot string

// Validate lets kong refuse a word that is no slot of a profile.
func (s slot) Validate() error {
	if f := fault.OneOf(fault.Path{"slot"}, prompt.Slot(strings.ToLower(string(s))), prompt.SystemPrompt, prompt.Summarizer, prompt.Persona); f != nil {
		return errors.New(f.Message)
	}
	return nil
}

func (s slot) enum() string { return strings.ToUpper(string(s)) }

type author struct {
	Handle string `json:"handle"`
}

type document struct {
	Slot    string `json:"slot"`
	Current struct {
		Version   int       `json:"version"`
		Role      string    `json:"role"`
		Content   *string   `json:"content"`
		Bytesize  int       `json:"bytesize"`
		WrittenAt time.Time `json:"writtenAt"`
		Author    author    `json:"author"`
	} `json:"current"`
}

type promptShowCommand struct {
	subject

	Slot slot `arg:"" optional:"" help:"system_prompt, summarizer or persona. Without it, list the documents."`
}

// Run prints a document's content, byte for byte unless to a terminal, or lists the documents.
func (c *promptShowCommand) Run(ctx context.Context, out streams) error {
	if c.Slot == "" {
		return c.list(ctx, out)
	}
	var found struct {
		Document document `json:"promptDocument"`
	}
	owner, err := c.read(ctx, "$slot: PromptSlot!", "promptDocument(slot: $slot) { current { content } }", variables{"slot": c.Slot.enum()}, &found)
	if err != nil {
		return err
	}
	if found.Document.Current.Content == nil {
		return fmt.Errorf("%s has no %s", oneLine(owner.Handle), c.Slot)
	}
	shown := screenFor(out.stdout)
	shown.document(*found.Document.Current.Content)
	return shown.flush(out.stdout)
}

func (c *promptShowCommand) list(ctx context.Context, out streams) error {
	var found struct {
		Documents []document `json:"promptDocuments"`
	}
	owner, err := c.read(ctx, "", "promptDocuments { slot current { version role bytesize writtenAt author { handle } } }", variables{}, &found)
	if err != nil {
		return err
	}
	if len(found.Documents) == 0 {
		fmt.Fprintf(out.stderr, "%s has no prompt documents.\n", oneLine(owner.Handle))
		return nil
	}
	table := tabwriter.NewWriter(out.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SLOT\tROLE\tVERSION\tBYTES\tWRITTEN\tAUTHOR")
	for _, d := range found.Documents {
		v := d.Current
		fmt.Fprintln(table, oneLine(fmt.Sprintf("%s\t%s\t%d\t%d\t%s\t%s",
			strings.ToLower(d.Slot), strings.ToLower(v.Role), v.Version, v.Bytesize, v.WrittenAt.Format(time.RFC3339), v.Author.Handle)))
	}
	return table.Flush()
}
