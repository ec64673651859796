package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

type exportCommand struct {
	subject

	Preset name `placeholder:"NAME" xor:"subject" help:"Print this preset, not an agent's declaration."`
}

// Run prints a declaration as JSON, which unlike YAML keeps every string of a tool as it was written.
func (c *exportCommand) Run(ctx context.Context, out streams) error {
	read := c.standing
	if c.Preset != "" {
		read = c.presetBody
	}
	body, err := read(ctx)
	if err != nil {
		return err
	}
	if err := body.Indent(jsontext.WithIndent("  ")); err != nil {
		return err
	}
	shown := screenFor(out.stdout)
	shown.document(string(body) + "\n")
	return shown.flush(out.stdout)
}

func (c *exportCommand) standing(ctx context.Context) (exact.JSON, error) {
	var answer exact.JSON
	fields := `configuration { configuration { digest` + configurationSelection() + ` } } promptDocuments { slot current { content role } }`
	if _, err := c.readAgent(ctx, fields, &answer); err != nil {
		return nil, err
	}
	var agent struct {
		Revision struct {
			Configuration struct {
				declaration.Configuration
				Digest string
			}
		} `json:"configuration"`
		PromptDocuments []struct {
			Slot    prompt.Slot
			Current *prompt.Draft
		}
	}
	if err := fromGraphQL(answer, &agent); err != nil {
		return nil, err
	}
	// Applying an export that lacks a field would clear that field.
	got := agent.Revision.Configuration
	if got.Digest != "" && got.Digest != got.Configuration.Digest() {
		return nil, errors.New("the configuration holds something that this version of amber does not know; use the server's version")
	}
	drafts := map[prompt.Slot]*prompt.Draft{}
	for _, d := range agent.PromptDocuments {
		drafts[d.Slot] = d.Current
	}
	documents := declaration.Documents{SystemPrompt: drafts[prompt.SystemPrompt], Summarizer: drafts[prompt.Summarizer]}
	return declaration.Declaration{Configuration: got.Configuration, PromptDocuments: documents}.JSON(), nil
}

type preset struct {
	// Declaration is nil if one of its texts has been redacted.
	Declaration *exact.JSON `json:"declaration"`
}

// preset returns nil if the token can read none of that name.
func (c *client) preset(ctx context.Context, called name) (*preset, error) {
	var answer struct {
		Preset *preset `json:"preset"`
	}
	err := c.call(ctx, `query($name: String!) { preset(name: $name) { declaration } }`, variables{"name": called}, &answer)
	return answer.Preset, err
}

func (c *exportCommand) presetBody(ctx context.Context) (exact.JSON, error) {
	switch found, err := c.preset(ctx, c.Preset); {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, fmt.Errorf("there is no preset %q", c.Preset)
	case found.Declaration == nil:
		return nil, fmt.Errorf("a text of the preset %q has been redacted; apply the preset again", c.Preset)
	default:
		return *found.Declaration, nil
	}
}
