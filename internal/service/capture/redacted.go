package capture

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (in document) redacted() bool {
	return in.ContentID != 0 && in.text.Body == nil || in.version != nil && in.version.DescriptionRedacted
}

// Redacted reports whether the capture is known to have lost a text, without a look at the turns before it.
func (f *Frozen) Redacted() bool {
	return f.cleared || f.pathsRedacted || f.Post.RedactedEpoch != 0 || f.Configuration.Redacted() || f.senders.Redacted() ||
		f.assembly.imported.Redacted() || f.assembly.environment.Redacted() || slices.ContainsFunc(f.documents, document.redacted)
}

// redactedWith is Redacted, given the turns before it. What they had lost before it was frozen does not count.
func (f *Frozen) redactedWith(e earlier) bool {
	return f.Redacted() || e.redactions() != f.recipe.History.Redactions
}

// RedactedCaptures reports, for each capture, whether it has lost a text: its own, or one of its history.
func RedactedCaptures(ctx context.Context, v *account.Viewer, captures []*Capture) (map[*Capture]bool, error) {
	return redactedAmong(ctx, v.DB, captures)
}

func redactedAmong(ctx context.Context, r database.Reader, captures []*Capture) (map[*Capture]bool, error) {
	opened, err := openAll(ctx, r, captures)
	if err != nil {
		return nil, err
	}
	before, err := pasts(ctx, r, slices.DeleteFunc(collect.Values(opened), (*Frozen).Redacted))
	redacted := make(map[*Capture]bool, len(opened))
	for c, f := range opened {
		redacted[c] = f.redactedWith(before[f])
	}
	return redacted, err
}

// RedactedExecutions reports, for each execution, whether its capture or its model plan has lost a text.
func RedactedExecutions(ctx context.Context, r database.Reader, executions []*transcript.Execution) (map[*transcript.Execution]bool, error) {
	captures, err := database.Follow(ctx, r, executions, func(e *transcript.Execution) int64 { return e.CaptureID }, load)
	if err != nil {
		return nil, err
	}
	lost, err := redactedAmong(ctx, r, collect.Distinct(collect.Values(captures)))
	if err != nil {
		return nil, err
	}
	plans, err := database.Follow(ctx, r, executions, func(e *transcript.Execution) int64 { return e.PlanID }, transcript.Plans.Load)
	redacted := make(map[*transcript.Execution]bool, len(executions))
	for _, e := range executions {
		redacted[e] = lost[captures[e]] || plans[e].Redacted()
	}
	return redacted, err
}
