package capture

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// This file keeps a turn within what the turns that led to it could do.

// Rules are those by which a turn's calls are judged.
type Rules struct {
	ApprovalMode  approval.Mode   `json:"approval_mode"`
	ApprovalRules []approval.Rule `json:"approval_rules,omitempty"`
	// Tightened is set if the turn's input made the mode stricter than it was declared.
	Tightened bool `json:"tightened,omitzero"`

	policy func() *approval.Policy
}

func (a *Rules) equal(b *Rules) bool { return bytes.Equal(exact.Marshal(a), exact.Marshal(b)) }

// senders has the rules of the turns that led to one, each once.
type senders struct {
	Rules []*Rules `json:"senders"`
}

var senderLists = content.NewKind(func(stored exact.JSON) (senders, error) {
	list, err := content.Decode[senders](stored)
	for _, rules := range list.Rules {
		rules.policy = sync.OnceValue(func() *approval.Policy { return approval.Compile(rules.ApprovalRules) })
	}
	return list, err
})

// SenderRules returns the rules that hold beside the capture's own.
func (f *Frozen) SenderRules() []*Rules { return optional.Value(f.senders).Value.Rules }

// allRules returns the capture's own rules, and then its senders'.
func (f *Frozen) allRules() []*Rules {
	own := &Rules{f.ApprovalMode(), f.Configuration.ApprovalRules, f.tightened(), f.Configuration.Policy}
	return append([]*Rules{own}, f.SenderRules()...)
}

// Judge decides a call by the capture's own rules and by its senders'. The strictest verdict wins.
func (f *Frozen) Judge(origin approval.Origin, calls ...approval.Call) approval.Decision {
	decision := f.Configuration.Policy().Judge(f.ApprovalMode(), origin, calls...)
	for _, rules := range f.SenderRules() {
		if theirs := rules.policy().Judge(rules.ApprovalMode, origin, calls...); theirs.Verdict.Beats(decision.Verdict) {
			reason := "the rules of a turn that led to this one do not allow this call"
			if theirs.Verdict == approval.Ask {
				reason = "the rules of a turn that led to this one ask for approval"
			}
			decision = approval.Decision{Verdict: theirs.Verdict, Reason: cmp.Or(theirs.Reason, &reason)}
		}
	}
	return decision
}

// Limit adds all that holds for the capture to the limits of an input for a conversation.
func (f *Frozen) Limit(ctx context.Context, tx *database.Tx, to *transcript.Conversation, l *transcript.Lineage) error {
	earlier, err := senderLists.Get(ctx, tx, l.Rules)
	if err != nil {
		return err
	}
	if earlier.Redacted() {
		return fault.New(Redacted, "a rule that holds in that conversation has been redacted")
	}
	var list senders
	for _, rules := range slices.Concat(optional.Value(earlier).Value.Rules, f.allRules()) {
		allowsAll := rules.ApprovalMode == approval.ModeBypass && len(rules.ApprovalRules) == 0
		if !allowsAll && !slices.ContainsFunc(list.Rules, rules.equal) {
			list.Rules = append(list.Rules, rules)
		}
	}
	if list.Rules != nil {
		l.Rules, _, err = content.Encode(list).PutFor(ctx, tx, to.User(true))
	}
	l.MemoryCap = prompt.NarrowMemory(append([]prompt.MemoryBinding{}, f.Bindings...), l.MemoryCap)
	l.Subtree = l.Subtree || f.Subtree()
	l.Agents = slices.DeleteFunc(collect.Distinct(slices.Concat(l.Agents, f.Post.Terms.Lineage.Agents, []int64{f.AgentID})),
		func(id int64) bool { return id == to.AnswererID })
	return err
}

// Takes reports whether an input may join the capture's turn: it is the same poster's, and the turn is within its limits.
func (f *Frozen) Takes(ctx context.Context, r database.Reader, post *transcript.Post) (bool, error) {
	terms, limits := post.Terms, post.Terms.Lineage
	if !terms.Steer || post.PosterID != f.Post.PosterID || post.RedactedEpoch != 0 || f.Kind != lifecycle.Reply || f.isFormat1() {
		return false, nil
	}
	asked, err := senderLists.Get(ctx, r, limits.Rules)
	own := f.allRules()
	lacks := func(rules *Rules) bool { return !slices.ContainsFunc(own, rules.equal) }
	return !asked.Redacted() && !slices.ContainsFunc(optional.Value(asked).Value.Rules, lacks) &&
		f.ApprovalMode().AtLeast(terms.ApprovalMode) &&
		slices.Equal(prompt.NarrowMemory(f.Bindings, limits.MemoryCap), f.Bindings) &&
		(f.Subtree() || !limits.Subtree) && holdsAll(f.Post.Terms.Lineage.Agents, limits.Agents) &&
		(terms.ToolNames == nil || holdsAll(terms.ToolNames, f.Tools.Names())), err
}

func holdsAll[T comparable](all, some []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}
