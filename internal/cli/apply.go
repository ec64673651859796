package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/cli/source"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

type applyCommand struct {
	subject

	File    string  `arg:"" help:"The declaration, as JSON or YAML; - for standard input."`
	DryRun  bool    `help:"Check the file and print the differences, but write nothing."`
	Message *string `short:"m" help:"Why the change is made, for the history."`
	Expect  *int    `placeholder:"SEQUENCE" env:"-" xor:"expect" help:"Refuse unless this is still the agent's latest change."`
	Preset  name    `placeholder:"NAME" xor:"subject,expect" help:"Write this preset, not an agent."`
}

// outcome is what a declaration did, or would do.
type outcome struct {
	differences []declaration.Difference
	warnings    []string
	// written names the change or revision; it is empty after a dry run.
	written string
}

// Run replaces a whole declaration with the file's, or names every mistake in it.
func (c *applyCommand) Run(ctx context.Context, out streams) error {
	file, err := source.Open(c.File)
	if err != nil {
		return listMistakes(out, err)
	}
	warn(out, file.Include())
	apply := c.declare
	if c.Preset != "" {
		apply = c.putPreset
	}
	d, err := c.checkShape(ctx, file)
	if err != nil {
		return listMistakes(out, err)
	}
	done, err := apply(ctx, file, d)
	if err != nil {
		return listMistakes(out, err)
	}
	shown := screenFor(out.stdout)
	shown.differences(done.differences)
	err = shown.flush(out.stdout)
	warn(out, done.warnings)
	if c.DryRun {
		fmt.Fprintln(out.stderr, "Dry run: nothing was written.")
	} else {
		fmt.Fprintf(out.stderr, "Wrote %s.\n", oneLine(done.written))
	}
	return err
}

// check judges the file by the server's own rules. GraphQL would refuse a misshapen input whole, at
// its first fault, and by its own field names.
func check(file *source.File, catalogue *model.Catalogue) (declaration.Declaration, declaration.Checked, fault.List) {
	d, missing := declaration.Read(exact.Tree(file.JSON()))
	checked, faults := d.Check(catalogue, nil)
	return d, checked, missing.Then(faults)
}

// checkShape is check for a file that the server is about to judge: it asks for the catalogue only
// to make a list of mistakes complete, and does without if there is no server.
func (c *applyCommand) checkShape(ctx context.Context, file *source.File) (declaration.Declaration, error) {
	d, _, faults := check(file, model.NewCatalogue(nil))
	found := len(faults)
	faults = slices.DeleteFunc(faults, func(f *fault.Fault) bool { return f.Reason == model.UnknownProvider })
	if namesModels := len(faults) < found; namesModels && file.Judge(faults) != nil {
		if providers, err := c.providers(ctx); err == nil {
			_, _, faults = check(file, model.NewCatalogue(providers))
		}
	}
	return d, file.Judge(faults)
}

func (c *applyCommand) declare(ctx context.Context, file *source.File, d declaration.Declaration) (*outcome, error) {
	agent, err := c.readAgent(ctx, "", &struct{}{})
	if err != nil {
		return nil, err
	}
	input := declarationInput(d)
	input["profile"], input["message"], input["dryRun"], input["expectedSequence"] = agent.ID, c.Message, c.DryRun, c.Expect
	var payload struct {
		Change      change       `json:"change"`
		Differences []difference `json:"differences"`
		Warnings    []string     `json:"warnings"`
	}
	refused, err := c.mutate(ctx, "declareConfiguration", "change { sequence } differences { path kind before after } warnings", input, &payload)
	if err != nil {
		return nil, err
	}
	done := &outcome{warnings: payload.Warnings, written: fmt.Sprintf("change %d of %s", payload.Change.Sequence, agent.Handle)}
	for _, each := range payload.Differences {
		done.differences = append(done.differences, each.parsed())
	}
	return done, refusal(file, refused)
}

func (c *applyCommand) putPreset(ctx context.Context, file *source.File, d declaration.Declaration) (*outcome, error) {
	done, err := c.comparePreset(ctx, file)
	if err != nil || c.DryRun {
		return done, err
	}
	var payload struct {
		Preset struct {
			Revision int `json:"revision"`
		} `json:"preset"`
	}
	input := variables{"name": c.Preset, "declaration": declarationInput(d), "message": c.Message}
	refused, err := c.mutate(ctx, "putPreset", "preset { revision }", input, &payload)
	if err != nil {
		return nil, err
	}
	done.written = fmt.Sprintf("revision %d of the preset %s", payload.Preset.Revision, c.Preset)
	return done, refusal(file, refused)
}

// comparePreset does here what the server does for an agent, since putPreset has neither a dry run
// nor differences.
func (c *applyCommand) comparePreset(ctx context.Context, file *source.File) (*outcome, error) {
	if f := declaration.CheckName(string(c.Preset), nil); f != nil {
		return nil, fmt.Errorf("--preset: %w", f)
	}
	providers, err := c.providers(ctx)
	if err != nil {
		return nil, err
	}
	_, next, faults := check(file, model.NewCatalogue(providers))
	if err := file.Judge(faults); err != nil {
		return nil, err
	}
	var standing declaration.Checked
	stored, err := c.preset(ctx, c.Preset)
	if err == nil && stored != nil && stored.Declaration != nil {
		standing, err = declaration.ParseChecked(*stored.Declaration)
	}
	before, after := standing.PromptDocuments, next.PromptDocuments
	return &outcome{warnings: next.Warnings(), differences: slices.Concat(
		declaration.Differences(standing.Configuration, next.Configuration),
		declaration.SlotDifference(prompt.SystemPrompt, before.SystemPrompt, after.SystemPrompt),
		declaration.SlotDifference(prompt.Summarizer, before.Summarizer, after.Summarizer),
	)}, err
}
