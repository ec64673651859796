package admission

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// This file admits what is posted for someone who is not there: by a turn, or when its time has come.

// CheckPoster refuses an input that its poster could not post now.
func CheckPoster(ctx context.Context, r database.Reader, conv conversation.WithAgent, in *transcript.Input) error {
	poster, err := database.Only(ctx, r, directory.Owners, in.PosterID)
	if err != nil {
		return err
	}
	if err := capture.CheckPresent(conv.Agent, poster); err != nil {
		return err
	}
	switch {
	case !conv.Admits(poster.ID):
		return account.Forbidden("%s takes no part in that conversation", poster.Handle)
	case !poster.CanUse(conv.Agent.Party):
		return account.Forbidden("%s answers only its steward and their agents, and so not %s", conv.Agent.Handle, poster.Handle)
	case in.Terms.Managed && !poster.Manages(conv.Agent.Party):
		return account.Forbidden("%s does not manage %s, and so may not choose how it runs", poster.Handle, conv.Agent.Handle)
	}
	return nil
}

// Scheduled returns what a schedule submits at each occurrence.
func Scheduled(s *transcript.Schedule) *Submission {
	settings := s.Settings()
	return &Submission{Text: &s.Prompt, Choice: settings.Choice, Label: settings.Label, ToolNames: settings.ToolNames, ApprovalMode: settings.ApprovalMode}
}

// Occurrence returns the input of a schedule's next run, unless its creator could not post that now.
func Occurrence(ctx context.Context, r database.Reader, conv conversation.WithAgent, s *transcript.Schedule) (*transcript.Input, error) {
	submission := Scheduled(s)
	in := &transcript.Input{Input: ent.Input{PosterID: s.CreatorID, Text: submission.Text}, Terms: submission.terms()}
	in.Terms.Managed = submission.managedSetting() != ""
	err := cmp.Or(CheckPoster(ctx, r, conv, in), Inherit(ctx, r, conv, &in.Terms, false))
	in.Terms.Lineage.Schedule = s.ID
	return in, err
}
