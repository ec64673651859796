package capture

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// stepShare is the part of a model's limit that history leaves free when there are tools. Without
// it, a turn whose history just fits would have no room for its first tool result.
const stepShare = 8

// fit gives the draft as much history as its model has room for, and a compaction if that is not all.
func (v *view) fit(ctx context.Context, r database.Reader, d *Draft, catalogue *model.Catalogue) (err error) {
	if err := d.material(earlier{}).Check(); err != nil {
		return err
	}
	d.backlog, d.reading = &backlog{}, v.Past.Reading()
	if d.Post.Terms.Entries == nil {
		if d.backlog, err = readBacklog(ctx, r, v.Past, d.Configuration.Template().MostTurns(), v.Counter); err != nil {
			return err
		}
		if d.overflow, err = lastOverflow(ctx, r, v.Past); err != nil {
			return err
		}
	}
	b, count := d.backlog, v.Counter.Count
	fixed := prompt.SizeOf(d.Tools.tokens(v.Counter)+d.render(earlier{}, count).tokens(count), d.Post.Terms.Files)
	fit, err := d.fitHistory(fixed.Total(d.Plan.Route.FileTokens), count)
	if err != nil {
		return err
	}
	kept, skipped := b.costs[len(b.costs)-fit.Keep:], b.live-fit.Keep
	if d.earlier.summary = b.summary; fit.DropSummary { // and with it the turns that it stood for
		d.earlier.summary, skipped = replay{}, v.Past.Last.Replies-fit.Keep
	}
	if d.earlier.replies, err = b.replay(ctx, r, kept); err != nil {
		return err
	}
	if d.earlier.fresh, err = d.freshFrom(ctx, r); err != nil {
		return err
	}
	d.recipe.History = d.earlier.span()
	d.recipe.History.Skipped = skipped
	history := prompt.SizeOf(0, d.earlier.files())
	d.recipe.Tokens, d.recipe.Files = fixed.Tokens+fit.Tokens-history.Total(d.Plan.Route.FileTokens), len(fixed.Files)+len(history.Files)
	if fit.Compact && d.Configuration.Compaction().Mode != declaration.CompactionOff && !v.Past.CompactionFailed() && v.Origin == nil {
		d.Compaction, err = v.compaction(ctx, r, d, fit.Room, catalogue)
	}
	return err
}

// freshFrom returns the position from which the draft's history follows the very prompt that it ran with; 0 if
// none of it does. Some providers refuse their own reasoning once anything before it has changed.
func (d *Draft) freshFrom(ctx context.Context, r database.Reader) (int, error) {
	shown, last := d.earlier.replies, d.backlog.last
	if !slices.ContainsFunc(shown, func(rp *replay) bool { return rp.turn.HasState() }) || shown[len(shown)-1] != last {
		return 0, nil
	}
	before, err := Open(ctx, r, transcript.Active(d.backlog.past.Candidates).CaptureID)
	if err != nil {
		return 0, err
	}
	then, now := before.recipe.History, d.earlier.span()
	if before.redactedWith(d.earlier) || before.isFormat1() || before.Post.Terms.Entries != nil || then.Summary != now.Summary || cmp.Or(then.From, last.position) != now.From || !d.offersAs(before) {
		return 0, nil
	}
	entries := func(f *Frozen, history ...*replay) []prompt.Entry {
		return prompt.Entries(prompt.Assemble(f.material(earlier{replies: history})))
	}
	if !prompt.Continues(entries(&d.Frozen, last), entries(before)) { // the turns before the last are the same in both
		return 0, nil
	}
	return cmp.Or(then.Fresh, last.position), nil
}

func (d *Draft) fitHistory(fixed int, count func(string) int) (prompt.Fit, error) {
	limit, b := d.historyLimit(fixed), d.backlog
	if d.Tools.FunctionCount() > 0 && fixed < limit {
		fixed += min(limit/stepShare, (limit-fixed)/2)
	}
	return d.Configuration.Template().FitHistory(prompt.Budget{
		Limit: limit, Fixed: fixed, Summary: prompt.SummaryTokens(optional.Value(b.summary.turn.Answer), count), Turns: b.costsFor(d.Plan.Route), Live: b.live,
	})
}

// smallestWindow is less than any model takes. An overflow below it had another cause, and a summary made
// to fit it would lose the conversation.
const smallestWindow = 2048

func lastOverflow(ctx context.Context, r database.Reader, past transcript.Past) (model.Overflow, error) {
	if past.Last.Position() == 0 || transcript.Active(past.Candidates).FailureCount == 0 {
		return model.Overflow{}, nil
	}
	plan, err := transcript.Plans.Get(ctx, r, transcript.Active(past.Candidates).PlanID)
	if err != nil || plan.Value.Progress.Overflow.Tokens < smallestWindow {
		return model.Overflow{}, err
	}
	return plan.Value.Progress.Overflow, nil
}

// historyLimit is the model's limit, or less where it counts more than Amber does, or after an overflow. That takes
// room from history alone, and never refuses an input: the estimate errs high, and an overflow may have another cause.
func (d *Draft) historyLimit(fixed int) int {
	limit := d.Plan.TokenLimit()
	if lowered := d.overflow.Limit(d.Plan.Route.Model, d.Plan.Room(d.reading)); lowered != limit && (limit == 0 || fixed <= limit) {
		return max(lowered, fixed)
	}
	return limit
}
