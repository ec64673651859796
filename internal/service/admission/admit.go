package admission

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/schedule"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/preset"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Admitted is an input that has yet to be stored, with the declaration that it carries, if any.
type Admitted struct {
	Input   *transcript.Input
	Carried *declaration.Checked
	Source  lifecycle.Source
	Files   []media.Upload
}

// Admit turns a submission that has passed Check into an input.
func (in *Submission) Admit(ctx context.Context, v *account.Viewer, conv conversation.WithAgent) (a Admitted, err error) {
	if a.Source, a.Files = lifecycle.Inline, in.files; in.Preset != nil {
		a.Source = lifecycle.Preset
	}
	if in.ExecutionDeclaration != nil || in.Preset != nil || in.Draft {
		if err := conv.RequireRelease(ctx, v); err != nil {
			return a, err
		}
	}
	var used *transcript.PresetUse
	if a.Carried, used, err = in.declaration(ctx, v); err != nil {
		return a, err
	}
	if a.Input, err = in.admit(ctx, v, conv, a.Carried); err == nil {
		a.Input.Terms.Preset = used
	}
	return a, err
}

// admit makes the input. All that is wrong with it under the declaration that it
// carries is refused, since no edit could mend that. What depends on the standing declaration is
// left until the input is materialized.
func (in *Submission) admit(ctx context.Context, v *account.Viewer, conv conversation.WithAgent, carried *declaration.Checked) (*transcript.Input, error) {
	admitted := &transcript.Input{Input: ent.Input{PosterID: v.ID, Text: in.Text, IdempotencyKey: in.IdempotencyKey}, Terms: in.terms()}
	if admitted.Terms.Managed = in.managedSetting() != ""; in.IdempotencyKey != nil {
		admitted.Envelope = in.Envelope()
	}
	if in.DeliverAt != nil {
		if refusal := schedule.CheckInstant(*in.DeliverAt, v.DB.Now(), fault.Path{"deliver_at"}); refusal != nil {
			return nil, refusal
		}
		admitted.DeliverAt = schedule.Stored(*in.DeliverAt)
	}
	if err := cmp.Or(capture.CheckPresent(conv.Agent), conversation.CheckLabel(ctx, v, conv.Agent, in.Label), in.checkMode(ctx, v, conv, carried)); err != nil {
		return nil, err
	}
	var err error
	if admitted.Terms.RunnerPublicID, err = capture.RunnerPublicID(ctx, v.DB, conv.Agent, in.Runner); err != nil {
		return nil, err
	}
	switch {
	case carried != nil:
		err = capture.CheckTerms(ctx, v.DB, conv.Agent, admitted.Post(), carried.Configuration)
	case in.Model != nil:
		_, err = Plan(ctx, v.DB, in.Choice, nil)
	}
	if err != nil {
		return nil, err
	}
	return admitted, Inherit(ctx, v.DB, conv, &admitted.Terms, carried != nil)
}

// declaration returns the declaration that the submission carries, if any, and the preset that it is from, if any.
func (in *Submission) declaration(ctx context.Context, v *account.Viewer) (*declaration.Checked, *transcript.PresetUse, error) {
	if in.Preset == nil {
		checked, err := CheckInline(ctx, v.DB, in.ExecutionDeclaration)
		return checked, nil, err
	}
	checked, revision, err := preset.Declaration(ctx, v, *in.Preset, in.PresetRevision)
	return &checked, &transcript.PresetUse{Name: *in.Preset, Revision: revision}, err
}

// CheckInline checks a declaration that comes with an input or a regeneration; nil if none does.
func CheckInline(ctx context.Context, r database.Reader, d *declaration.Declaration) (*declaration.Checked, error) {
	if d == nil {
		return nil, nil
	}
	checked, err := declare.Check(ctx, r, *d, fault.Path{"execution_declaration"})
	return &checked, err
}

func (in *Submission) configuration(ctx context.Context, r database.Reader, conv conversation.WithAgent, carried *declaration.Checked) (*declaration.Configuration, error) {
	if carried != nil {
		return carried.Configuration, nil
	}
	return capture.ConfigurationFor(ctx, r, conv.Conversation, conv.Agent, in.terms())
}

// checkMode refuses an approval mode that is looser than the declaration's. If that is tightened
// while the input waits, the stricter of the two holds.
func (in *Submission) checkMode(ctx context.Context, v *account.Viewer, conv conversation.WithAgent, carried *declaration.Checked) error {
	if in.ApprovalMode == "" {
		return nil
	}
	configuration, err := in.configuration(ctx, v.DB, conv, carried)
	if err != nil || in.ApprovalMode.AtLeast(configuration.ApprovalMode) {
		return err
	}
	refusal := fault.Path{"approval_mode"}.Invalid("an input may tighten the approval mode, never loosen it").Because("approval_mode_loosened")
	if !v.Manages(conv.Agent.Party) {
		refusal.Code = fault.NotAuthorized
	}
	return refusal
}

// Plan resolves a choice of model, filling it in from a configuration if one is given.
func Plan(ctx context.Context, r database.Reader, choice model.Choice, c *declaration.Configuration) (model.Plan, error) {
	catalogue, err := directory.Catalogue(ctx, r)
	if err != nil {
		return model.Plan{}, err
	}
	c = cmp.Or(c, &declaration.Configuration{})
	return catalogue.Plan(choice, c.Models())
}
