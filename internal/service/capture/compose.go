package capture

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/tokens"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Order is an input that is to be frozen.
type Order struct {
	Conversation *transcript.Conversation
	Past         transcript.Past
	Post         *transcript.Post
	Now          time.Time
	Counter      Counter
	// Declaration is for an estimate, which stores no snapshot. A draft that has one cannot be stored.
	Declaration *declaration.Checked
	// Origin is set for a regeneration, which takes the poster's persona and memory from it.
	Origin *Frozen
}

// Draft is a capture that has been composed and not stored, with the plan that it was sized for.
type Draft struct {
	Frozen

	Plan model.Plan
	// Compaction is set if history does not fit: it should run first, and this draft stands only if it fails.
	Compaction *Draft

	earlier earlier
	last    *replay
	// overflow is the last turn's, if its provider found it too long.
	overflow model.Overflow
}

// Compose works out what an input runs with, from one consistent view, and writes nothing. A refusal
// says why the input cannot be materialized.
func Compose(ctx context.Context, r database.Reader, order Order) (*Draft, error) {
	view, err := look(ctx, r, order)
	if err != nil {
		return nil, err
	}
	if err := CheckPresent(view.agent, view.poster, view.speaker); err != nil {
		return nil, err
	}
	d := view.draft(lifecycle.Reply)
	catalogue, err := directory.Catalogue(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := d.equip(ctx, r, view.agent, catalogue); err != nil {
		return nil, err
	}
	if err := view.gather(ctx, r, d); err != nil {
		return nil, err
	}
	return d, view.fit(ctx, r, d, catalogue)
}

// CheckPresent refuses a turn one of whose profiles has been removed.
func CheckPresent(profiles ...*directory.Owner) error {
	for _, profile := range profiles {
		if profile.RemovedAt != nil {
			return fault.New(fault.NotFound, "%s has been removed from the account", profile.Handle).Because("profile_removed")
		}
	}
	return nil
}

// CheckTerms judges an input against the configuration that it would run under, as Compose will.
func CheckTerms(ctx context.Context, r database.Reader, agent *directory.Owner, post *transcript.Post, c *declaration.Configuration) error {
	catalogue, err := directory.Catalogue(ctx, r)
	if err != nil {
		return err
	}
	d := Draft{Frozen: Frozen{Kind: lifecycle.Reply, Configuration: c, Post: post}}
	return d.equip(ctx, r, agent, catalogue)
}

// equip gives the draft the model and the tools that its input asks of its configuration.
func (d *Draft) equip(ctx context.Context, r database.Reader, agent *directory.Owner, catalogue *model.Catalogue) (err error) {
	terms, c := d.Post.Terms, d.Configuration
	if err := checkForm(terms, c); err != nil {
		return err
	}
	if d.Plan, err = catalogue.Plan(terms.Choice, c.DefaultModel, c.FallbackModels); err != nil {
		return err
	}
	if d.assembly, err = assemble(ctx, r, agent, c, terms.RunnerPublicID); err != nil {
		return err
	}
	d.Tools, err = d.assembly.tools(r, c, d.toolNames())
	return err
}

func checkForm(terms transcript.Terms, c *declaration.Configuration) error {
	switch raw := c.Mechanism() == prompt.MechanismRaw; {
	case raw && terms.Entries == nil:
		return fault.Path{"entries"}.Invalid("under the raw mechanism an input carries entries, not text").Because("entries_required")
	case !raw && terms.Entries != nil:
		return fault.Path{"entries"}.Invalid("only the raw mechanism takes entries: send text").Because("entries_not_allowed")
	}
	return c.Template().CheckInput(terms.Inline, terms.Variables, nil).Err()
}

// stepShare is the part of a model's limit that history leaves free when there are tools. Without
// it, a turn whose history just fits would have no room for its first tool result.
const stepShare = 8

// fit gives the draft as much history as its model has room for, and a compaction if that is not all.
func (v *view) fit(ctx context.Context, r database.Reader, d *Draft, catalogue *model.Catalogue) error {
	if err := d.material(earlier{}).Check(); err != nil {
		return err
	}
	var b backlog
	if d.Post.Terms.Entries == nil {
		var err error
		if b, err = readBacklog(ctx, r, v.Past); err != nil {
			return err
		}
		if d.overflow, err = lastOverflow(ctx, r, v.Past); err != nil {
			return err
		}
	}
	// Most prompts fit with room to spare, which their bytes show without the tokenizer.
	fit, err := d.fitHistory(b, d.Tools.bound(v.Counter, d.historyLimit(0)), b.bounds(), countBytes)
	if err != nil || fit.DropSummary || fit.Keep < max(b.live, len(b.replies)) {
		if fit, err = d.fitHistory(b, d.Tools.tokens(v.Counter), b.costs(v.Counter), v.Counter.Count); err != nil {
			return err
		}
	}
	d.last, d.earlier = b.last, earlier{b.summary, b.replies[len(b.replies)-fit.Keep:]}
	skipped := b.live - fit.Keep
	if fit.DropSummary { // and with it the turns that it stood for
		d.earlier.summary, skipped = replay{}, v.Past.Last.Replies-fit.Keep
	}
	d.recipe.History = d.earlier.span()
	d.recipe.History.Skipped = skipped
	if fit.Compact && d.Configuration.Compaction().Mode != declaration.CompactionOff && !v.Past.CompactionFailed() && v.Origin == nil {
		d.Compaction, err = v.compaction(r, d, b, fit.Room, catalogue)
	}
	return err
}

func (d *Draft) fitHistory(b backlog, tools int, turns []prompt.TurnCost, count func(string) int) (prompt.Fit, error) {
	fixed := tools + d.render(earlier{}, count).tokens(count)
	limit := d.historyLimit(fixed)
	if d.Tools.Len() > 0 && fixed < limit {
		fixed += min(limit/stepShare, (limit-fixed)/2)
	}
	return d.Configuration.Template().FitHistory(prompt.Budget{
		Limit: limit, Fixed: fixed, Summary: prompt.SummaryTokens(b.summaryText(), count), Turns: turns, Live: b.live,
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

// historyLimit is the model's limit, or less after an overflow. That takes room from history alone,
// and never refuses an input: the provider may have been wrong, or the cause another.
func (d *Draft) historyLimit(fixed int) int {
	limit := d.Plan.TokenLimit()
	if lowered := d.overflow.Limit(d.Plan.Route.Model, limit); lowered != limit && (limit == 0 || fixed <= limit) {
		return max(lowered, fixed)
	}
	return limit
}

// compaction composes the turn that summarizes the oldest of the backlog; nil if no model can run it.
func (v *view) compaction(r database.Reader, reply *Draft, b backlog, room int, catalogue *model.Catalogue) (*Draft, error) {
	policy := v.configuration.Compaction()
	d := v.draft(lifecycle.Compaction)
	choice := model.Choice{
		Model: cmp.Or(policy.Model, &reply.Plan.Route.Model), ReasoningEnabled: policy.ReasoningEnabled, ReasoningEffort: policy.ReasoningEffort,
		ModelSelection: v.Post.Terms.Choice.ModelSelection, // no fallback may see the history that the input's constraint keeps from it
	}
	var err error
	if d.Plan, err = catalogue.Plan(choice, nil, reply.Plan.FallbackModels); err != nil {
		return nil, nil //nolint:nilerr // a compaction that cannot run acts as mode off
	}
	if d.Tools, err = d.assembly.tools(r, v.configuration, d.toolNames()); err != nil {
		return nil, err
	}
	if summarizer, ok := v.slots[prompt.Summarizer]; ok && d.reads(prompt.Summarizer) {
		d.documents = []document{summarizer}
	}
	if d.Redacted() {
		return nil, nil
	}
	count := v.Counter.Count
	d.overflow = reply.overflow
	transcriptRoom := prompt.RoomLeft(d.historyLimit(0), count(*d.Instructions()))
	covered := prompt.CoverTurns(b.costs(v.Counter), room, prompt.RoomLeft(transcriptRoom, count(b.summaryText())))
	d.last, d.earlier = b.last, earlier{b.summary, slices.Clip(b.replies[:covered])}
	d.recipe.Values, d.recipe.History = prompt.Values{}, d.earlier.span()
	d.recipe.History.Room, d.recipe.History.Skipped = transcriptRoom, b.live-len(b.replies)
	return d, nil
}

// Estimate is the prompt that an input would get, and its size.
type Estimate struct {
	*Rendering

	TokenizerExact                  bool
	TokenLimit                      *int
	HistorySelected, HistorySkipped int
	CompactionDue                   bool
}

// Estimate writes out the draft.
func (d *Draft) Estimate(counter Counter) *Estimate {
	e := &Estimate{
		Rendering: d.rendering(d.earlier, counter), TokenizerExact: tokens.Exact(d.Plan.Route.Model),
		HistorySelected: len(d.earlier.replies), HistorySkipped: d.HistorySkipped(), CompactionDue: d.Compaction != nil,
	}
	if limit := d.Plan.TokenLimit(); limit > 0 {
		e.TokenLimit = &limit
	}
	return e
}
