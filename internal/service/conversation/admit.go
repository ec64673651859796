package conversation

import (
	"cmp"
	"context"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	// maxText bounds an input's text, an answer, a step's text and a tool's result, in bytes.
	maxText = 1 << 20
	// maxKey bounds an idempotency key and a provider's id for a call, in characters.
	maxKey = 256
)

func checkText(text *string, at ...string) *fault.Fault {
	switch {
	case text == nil:
		return nil
	case len(*text) > maxText:
		return fault.Path(at).Invalid("%s has %d bytes; the most is %d (1 MiB)", fault.Path(at).Name(), len(*text), maxText)
	}
	return fault.Storable(at, *text)
}

func checkKey(key *string) *fault.Fault {
	if key == nil {
		return nil
	}
	return fault.Text(fault.Path{"idempotency_key"}, *key, maxKey)
}

func checkChoice(choice model.Choice) fault.List {
	return choice.Check(nil).Then(provider.CheckOptions(choice.ProviderOptions, fault.Path{"provider_options"}))
}

// precheck refuses what is wrong with a submission whatever the state of things.
func (in Submission) precheck(v *account.Viewer, p place) error {
	if err := mayAddress(v, p.agent); err != nil {
		return err
	}
	if field := in.steering(); field != "" && !v.Manages(p.agent.Party) {
		return account.Forbidden("from outside %s's side, an input holds only text, an idempotency key, tool names and a stricter approval mode",
			p.agent.Handle).At(field)
	}
	faults := checkChoice(in.Choice)
	faults.Add(checkText(in.Text, "text"), checkText(in.Instructions, "instructions"), checkKey(in.IdempotencyKey))
	for i, name := range in.ToolNames {
		faults.Add(tool.CheckName(name, fault.Path{"tool_names"}.Index(i)))
	}
	faults.Add(prompt.DefaultTemplate().CheckInput(in.Inline, nil, nil)...) // it has a block for either position
	faults.Add(checkVariables(in.Variables)...)
	if in.Entries != nil {
		_, misread := prompt.ReadEntries(in.Entries, fault.Path{"entries"})
		faults.Add(misread...)
	}
	switch {
	case in.Entries == nil && strings.TrimSpace(optional.Value(in.Text)) == "":
		faults.Add(fault.Path{"text"}.Invalid("an input needs text or, under the raw mechanism, entries"))
	case in.Entries == nil && in.Instructions != nil:
		faults.Add(fault.Path{"instructions"}.Invalid("instructions go with entries, under the raw mechanism"))
	case in.Entries != nil && (in.Text != nil || len(in.Inline)+len(in.Variables) > 0):
		faults.Add(fault.Path{"entries"}.Invalid("entries are sent as they are, with no text, inline entries or variables beside them"))
	}
	if in.ExecutionDeclaration != nil && in.Preset != nil {
		faults.Add(fault.Path{"preset"}.Invalid("give a declaration or a preset, not both"))
	}
	return faults.Err()
}

func checkVariables(variables []prompt.Variable) (faults fault.List) {
	set := make(map[string]bool, len(variables))
	for i, variable := range variables {
		at := fault.Path{"variables"}.Index(i)
		if set[variable.Name] {
			faults.Add(at.Key("name").Invalid("the variable %s is set twice", fault.Quote(variable.Name)))
		}
		set[variable.Name] = true
		faults.Add(checkText(&variable.Value, at.Key("value")...))
	}
	return faults
}

// steering names a field that would be a way round the steward's rules in an outsider's hands; "" if there is none.
func (in Submission) steering() string {
	for _, field := range []struct {
		name  string
		given bool
	}{
		{"execution_declaration", in.ExecutionDeclaration != nil},
		{"preset", in.Preset != nil},
		{"variables", len(in.Variables) > 0},
		{"inline", len(in.Inline) > 0},
		{"entries", in.Entries != nil},
		{"instructions", in.Instructions != nil},
		{"runner", in.Runner != nil},
		{"reasoning_enabled", in.ReasoningEnabled != nil},
		{"reasoning_effort", in.ReasoningEffort != nil},
		{"model_selection", in.ModelSelection != nil},
		{"fallback_models", in.FallbackModels != nil},
		{"max_output_tokens", in.MaxOutputTokens != nil},
		{"provider_options", in.ProviderOptions != nil},
		{"model", !in.IsZero()},
	} {
		if field.given {
			return field.name
		}
	}
	return ""
}

// admit turns a submission into an input. All that is wrong with it under the declaration that it
// carries is refused, since no edit could mend that. What depends on the standing declaration is
// left until the input is materialized.
func (in Submission) admit(ctx context.Context, r *database.Reader, v *account.Viewer, p place, carried *declaration.Checked) (*transcript.Input, error) {
	admitted := &transcript.Input{Input: ent.Input{PosterID: v.ID, Text: in.Text, IdempotencyKey: in.IdempotencyKey}, Terms: in.terms()}
	if in.IdempotencyKey != nil {
		admitted.Envelope = in.envelope()
	}
	if err := cmp.Or(capture.CheckPresent(p.agent), in.checkMode(ctx, r, v, p, carried)); err != nil {
		return nil, err
	}
	var err error
	if admitted.Terms.RunnerPublicID, err = capture.RunnerPublicID(ctx, r, p.agent, in.Runner); err != nil {
		return nil, err
	}
	switch {
	case carried != nil:
		err = capture.CheckTerms(ctx, r, p.agent, admitted.Post(), carried.Configuration)
	case in.Model != nil:
		_, err = plan(ctx, r, in.Choice, nil)
	}
	if err != nil {
		return nil, err
	}
	return admitted, inherit(ctx, r, p, &admitted.Terms)
}

// carry copies a declaration into an input's terms. With none, they are left to the standing one.
func (t *transition) carry(ctx context.Context, p place, terms *transcript.Terms, checked *declaration.Checked, source lifecycle.Source) error {
	if checked == nil {
		terms.Snapshot, terms.Source = nil, ""
		return nil
	}
	snapshot, err := history.TakeSnapshot(ctx, t.tx, p.AnswererID, *checked)
	terms.Snapshot, terms.Source = &snapshot, source
	return err
}

func (in Submission) source() lifecycle.Source {
	if in.Preset != nil {
		return lifecycle.Preset
	}
	return lifecycle.Inline
}

// declaration returns the declaration that the submission carries; nil if it carries none.
func (in Submission) declaration(ctx context.Context, r *database.Reader, v *account.Viewer) (*declaration.Checked, error) {
	if in.Preset == nil {
		return checkInline(ctx, r, in.ExecutionDeclaration)
	}
	checked, err := history.PresetDeclaration(ctx, r, v.HumanID(), *in.Preset)
	return &checked, err
}

func checkInline(ctx context.Context, r *database.Reader, d *declaration.Declaration) (*declaration.Checked, error) {
	if d == nil {
		return nil, nil
	}
	checked, err := history.Check(ctx, r, *d, fault.Path{"execution_declaration"})
	return &checked, err
}

func configurationFor(ctx context.Context, r *database.Reader, p place, carried *declaration.Checked) (*declaration.Configuration, error) {
	if carried != nil {
		return carried.Configuration, nil
	}
	return capture.StandingConfiguration(ctx, r, p.agent)
}

// checkMode refuses an approval mode that is looser than the declaration's. If that is tightened
// while the input waits, the stricter of the two holds.
func (in Submission) checkMode(ctx context.Context, r *database.Reader, v *account.Viewer, p place, carried *declaration.Checked) error {
	if in.ApprovalMode == "" {
		return nil
	}
	configuration, err := configurationFor(ctx, r, p, carried)
	if err != nil || in.ApprovalMode.AtLeast(configuration.ApprovalMode) {
		return err
	}
	refusal := fault.Path{"approval_mode"}.Invalid("an input may tighten the approval mode, never loosen it").Because("approval_mode_loosened")
	if !v.Manages(p.agent.Party) {
		refusal.Code = fault.NotAuthorized
	}
	return refusal
}

// plan resolves a choice of model, filling it in from a configuration if one is given.
func plan(ctx context.Context, r *database.Reader, choice model.Choice, c *declaration.Configuration) (model.Plan, error) {
	catalogue, err := account.Catalogue(ctx, r)
	if err != nil {
		return model.Plan{}, err
	}
	c = cmp.Or(c, &declaration.Configuration{})
	return catalogue.Plan(choice, c.DefaultModel, c.FallbackModels)
}

// inherit holds an input posted to a child conversation to the limits that the child was opened with.
func inherit(ctx context.Context, r *database.Reader, p place, terms *transcript.Terms) error {
	if p.ParentID == 0 {
		return nil
	}
	first, err := database.Only(ctx, r, transcript.Turns, node.KeyOf(p.ID, 1))
	if first == nil {
		return cmp.Or[error](err, fault.Path{"conversation"}.Invalid("this conversation's task never started, so it takes no input"))
	}
	task, err := database.Only(ctx, r, transcript.Posts, first.InputID)
	if err != nil {
		return err
	}
	terms.Lineage = transcript.Lineage{MemoryCap: task.Terms.Lineage.MemoryCap, Subtree: task.Terms.Lineage.Subtree}
	terms.ApprovalMode = terms.ApprovalMode.Tighten(task.Terms.ApprovalMode)
	return nil
}
