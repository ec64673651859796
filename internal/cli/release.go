package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/release"
)

type releaseCommand struct {
	subject

	Name     string   `arg:"" optional:"" help:"The label. Without it, all are listed."`
	Targets  []target `arg:"" optional:"" name:"sequence" help:"The changes to point it at, each as SEQUENCE or SEQUENCE=WEIGHT."`
	Default  *bool    `negatable:"" env:"-" help:"Have inputs that name no label follow this one."`
	Rollback bool     `env:"-" xor:"move" help:"Go back to the last other state that had the label all to itself."`
	Delete   bool     `env:"-" xor:"move" help:"Delete the label."`
	Message  *string  `short:"m" help:"Why the change is made, for the history."`
}

type target release.Target

func (t *target) UnmarshalText(text []byte) error {
	sequence, weight, weighted := strings.Cut(string(text), "=")
	if !weighted {
		weight = "1"
	}
	var badSequence, badWeight error
	t.Sequence, badSequence = strconv.Atoi(sequence)
	if t.Weight, badWeight = strconv.Atoi(weight); badSequence != nil || badWeight != nil {
		return fmt.Errorf("%q is neither a change's number, such as 12, nor one with a weight, such as 12=90", text)
	}
	return nil
}

func (c *releaseCommand) writes() bool {
	return len(c.Targets) > 0 || c.Default != nil || c.Rollback || c.Delete
}

// Validate is called by kong.
func (c *releaseCommand) Validate() error {
	switch {
	case c.Name == "" && c.writes():
		return errors.New("name the label")
	case (c.Rollback || c.Delete) && (len(c.Targets) > 0 || c.Default != nil):
		return errors.New("--rollback and --delete take only the label's name")
	}
	return nil
}

// Run moves a label if it is asked to, and then lists it, or all of them.
func (c *releaseCommand) Run(ctx context.Context, out streams) error {
	agent, labels, err := c.readLabels(ctx)
	if err == nil && c.writes() {
		if err := c.write(ctx, out, agent, labels); err != nil || c.Delete {
			return err
		}
		_, labels, err = c.readLabels(ctx)
	}
	if err != nil {
		return err
	}
	if _, err := labels.Follow(c.Name, "name"); err != nil {
		return errors.New(oneLine(err.Error()))
	}
	if len(labels) == 0 {
		fmt.Fprintf(out.stderr, "%s has no labels.\n", oneLine(agent.Handle))
	}
	shown := screenFor(out.stdout)
	for _, label := range labels {
		if c.Name == "" || c.Name == label.Name {
			shown.label(label)
		}
	}
	return shown.flush(out.stdout)
}

func (c *releaseCommand) readLabels(ctx context.Context) (*profile, release.Labels, error) {
	var found struct {
		Labels release.Labels `json:"labels"`
	}
	agent, err := c.readAgent(ctx, `labels { name default previous: previousSequence targets { sequence weight } }`, &found)
	return agent, found.Labels, err
}

func (c *releaseCommand) write(ctx context.Context, out streams, agent *profile, labels release.Labels) error {
	mutation, input := "setLabel", variables{"profile": agent.ID, "name": c.Name, "message": c.Message}
	if c.Delete {
		mutation = "deleteLabel"
	} else if err := c.addTargets(input, agent, labels); err != nil {
		return err
	}
	var payload struct {
		Change change `json:"change"`
	}
	refused, err := c.mutate(ctx, mutation, "change { sequence }", input, &payload)
	if err := cmp.Or(err, refusal(nil, refused)); err != nil {
		return err
	}
	fmt.Fprintf(out.stderr, "Wrote change %d of %s.\n", payload.Change.Sequence, oneLine(agent.Handle))
	return nil
}

func (c *releaseCommand) addTargets(input variables, agent *profile, labels release.Labels) error {
	input["default"], input["targets"] = c.Default, collect.Map(c.Targets, func(t target) release.Target { return release.Target(t) })
	if len(c.Targets) > 0 {
		return nil
	}
	standing, err := labels.Follow(c.Name, "name")
	if err != nil {
		return errors.New(oneLine(err.Error()))
	}
	input["targets"], input["expectedSequence"] = standing.Targets, agent.Sequence // so that a move since the read is refused
	if c.Rollback {
		if standing.PreviousSequence == nil {
			return fmt.Errorf("%s has no other state to go back to: give a change's number", standing.Name)
		}
		input["targets"] = []release.Target{{Sequence: *standing.PreviousSequence, Weight: 1}}
	}
	return nil
}

func (s *screen) label(l release.Label) {
	words := []string{l.Name}
	for _, t := range l.Targets {
		word := strconv.Itoa(t.Sequence)
		if l.IsSplit() {
			word = fmt.Sprint(t.Sequence, "=", t.Weight)
		}
		words = append(words, word)
	}
	if l.Default {
		words = append(words, "(default)")
	}
	s.line(plain, strings.Join(words, " "))
}
