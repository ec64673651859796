// Package release holds labels: names for states in an agent's history, under which its turns run.
package release

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
)

// IsDefault refuses to delete the label that inputs follow.
const IsDefault fault.Code = "label_is_default"

const (
	maxLabels  = 32
	maxTargets = 8
	maxWeight  = 1_000_000
)

// Target is what stood after one change, with its share of a label's turns.
type Target struct {
	Sequence int `json:"sequence"`
	Weight   int `json:"weight"`
}

// Label is a name for one state, or a split between several.
type Label struct {
	Name    string   `json:"name"`
	Targets []Target `json:"targets"`
	Default bool     `json:"default,omitzero"`
	// PreviousSequence is where a rollback leads: the last other state that had the label all to itself.
	PreviousSequence *int `json:"previous,omitzero"`
}

// Check returns every fault of shape in a label.
func (l Label) Check() (faults fault.List) {
	faults.Add(declaration.CheckName(l.Name, fault.Path{"name"}))
	at := fault.Path{"targets"}
	if len(l.Targets) == 0 || len(l.Targets) > maxTargets {
		faults.Add(at.Invalid("a label has 1 to %d targets, not %d", maxTargets, len(l.Targets)))
		return faults
	}
	for i, t := range l.Targets {
		faults.Add(fault.Between(at.Index(i).Key("weight"), t.Weight, 1, maxWeight))
		if slices.ContainsFunc(l.Targets[:i], func(earlier Target) bool { return earlier.Sequence == t.Sequence }) {
			faults.Add(at.Index(i).Key("sequence").Invalid("change %d is listed twice", t.Sequence))
		}
	}
	return faults
}

// Pick returns the sequence that a subject, such as an end user, runs on. No subject gets the heaviest target.
//
// The subject draws a lot for each target, which the weight scales, and takes the highest. So it gets the same
// target every time, and a target whose weight is raised loses no one.
func (l Label) Pick(subject string) int {
	lot := func(t Target) float64 {
		if subject == "" {
			return float64(t.Weight)
		}
		sum := sha256.Sum256(fmt.Append(nil, l.Name, "\n", t.Sequence, "\n", subject))
		uniform := (float64(binary.BigEndian.Uint32(sum[:])) + 0.5) / (1 << 32)
		return float64(t.Weight) / -math.Log(uniform)
	}
	return slices.MaxFunc(l.Targets, func(a, b Target) int { return cmp.Compare(lot(a), lot(b)) }).Sequence
}

// IsSplit reports whether the label has several targets.
func (l Label) IsSplit() bool { return len(l.Targets) > 1 }

// Labels are all of an agent's, by name. They never change: each method returns new ones.
type Labels []Label

// Find returns the label with a name or, given none, the default. It is nil if there is no such label.
func (all Labels) Find(name string) *Label {
	if i := slices.IndexFunc(all, func(l Label) bool { return l.Name == name || name == "" && l.Default }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Follow is Find for a label that has to exist if it is named.
func (all Labels) Follow(name string, field string) (*Label, error) {
	l := all.Find(name)
	if l == nil && name != "" {
		return nil, fault.New(fault.NotFound, "this agent has no label %s; its labels are %q", fault.Quote(name), all.names()).At(field).Because("label_not_found")
	}
	return l, nil
}

func (all Labels) names() []string { return collect.Map(all, func(l Label) string { return l.Name }) }

// With adds a checked label, or moves the one of its name.
func (all Labels) With(next Label) (Labels, error) {
	if old := all.Find(next.Name); old != nil {
		next.PreviousSequence = old.previousAfterMove(next.Targets)
	} else if len(all) == maxLabels {
		return nil, fault.Path{"name"}.Invalid("an agent has at most %d labels: delete one", maxLabels)
	}
	with := Labels{next}
	for _, other := range all {
		if other.Default = other.Default && !next.Default; other.Name != next.Name {
			with = append(with, other)
		}
	}
	slices.SortFunc(with, func(a, b Label) int { return strings.Compare(a.Name, b.Name) })
	return with, nil
}

// previousAfterMove is the label's PreviousSequence once it has moved to the targets.
func (l Label) previousAfterMove(targets []Target) *int {
	candidates := []*int{l.PreviousSequence}
	if !l.IsSplit() {
		candidates = slices.Insert(candidates, 0, &l.Targets[0].Sequence)
	}
	return cmp.Or(slices.DeleteFunc(candidates, func(sequence *int) bool {
		return sequence != nil && len(targets) == 1 && targets[0].Sequence == *sequence
	})...)
}

// Without deletes a label.
func (all Labels) Without(name string) (Labels, error) {
	if f := declaration.CheckName(name, fault.Path{"name"}); f != nil {
		return nil, f
	}
	l, err := all.Follow(name, "name")
	if err != nil {
		return nil, err
	}
	if l.Default {
		return nil, fault.New(IsDefault, "inputs follow %s: first make another label the default, or set its default to false", name).At("name")
	}
	return slices.DeleteFunc(slices.Clone(all), func(l Label) bool { return l.Name == name }), nil
}

// DraftWarnings says, if there is a default label, that an edit does not go live.
func (all Labels) DraftWarnings() []string {
	if l := all.Find(""); l != nil {
		return []string{fmt.Sprintf("this is a draft: inputs follow the label %s, which stays where it is", l.Name)}
	}
	return nil
}

// Differences lists the labels that came, went or moved.
func Differences(before, after Labels) (differences []declaration.Difference) {
	shown := func(l *Label) exact.JSON {
		if l == nil {
			return nil
		}
		return exact.Marshal(struct {
			Targets []Target `json:"targets"`
			Default bool     `json:"default"`
		}{l.Targets, l.Default})
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after).names()))) {
		differences = append(differences, declaration.ValueDifference(fault.Path{"labels", name}, shown(before.Find(name)), shown(after.Find(name)))...)
	}
	return differences
}
