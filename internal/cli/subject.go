package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/amber-graph/amber/internal/base/exact"
)

// subject is the flags that name a server and a profile on it.
type subject struct {
	client

	Agent name `placeholder:"HANDLE" xor:"subject" help:"Act on this agent, not on the token's own profile."`
}

// name is a flag that chooses what a command acts on.
type name string

// Decode refuses an empty name, so that an unset shell variable does not make a command act on the
// token's own profile.
func (n *name) Decode(ctx *kong.DecodeContext) error {
	if err := ctx.Scan.PopValueInto("name", (*string)(n)); err != nil || *n != "" {
		return err
	}
	return errors.New("the name is empty")
}

// profile is what every command needs to know of its subject.
type profile struct {
	ID     string `json:"id"`
	Handle string `json:"handle"`
	Kind   string `json:"kind"`
	// Sequence is nil if the token may not read the profile's history.
	Sequence *int `json:"sequence"`
}

// read selects fields of the subject into data. parameters declares the variables in them.
func (s *subject) read(ctx context.Context, parameters, fields string, vars variables, data any) (*profile, error) {
	field := "viewer"
	if s.Agent != "" {
		parameters, field, vars["handle"] = parameters+" $handle: String!", "profile(handle: $handle)", s.Agent
	}
	if parameters != "" {
		parameters = "(" + parameters + ")"
	}
	var answer struct {
		Subject exact.JSON `json:"subject"`
	}
	if err := s.call(ctx, fmt.Sprintf("query%s { subject: %s { id handle kind sequence %s } }", parameters, field, fields), vars, &answer); err != nil {
		return nil, err
	}
	var p *profile
	switch err := exact.Unmarshal(answer.Subject, &p); {
	case err != nil:
		return nil, err
	case p == nil:
		return nil, fmt.Errorf("no profile has the handle %q", s.Agent)
	case p.Sequence == nil:
		return nil, fmt.Errorf("this token may not read the configuration or documents of %q", p.Handle)
	}
	return p, exact.Unmarshal(answer.Subject, data)
}

// readAgent is read for what only an agent has.
func (s *subject) readAgent(ctx context.Context, fields string, data any) (*profile, error) {
	p, err := s.read(ctx, "", fields, variables{}, data)
	if err == nil && p.Kind != "AGENT" {
		return nil, errors.New(oneLine(p.Handle) + " is a person, and only an agent has a declaration; name one with --agent HANDLE")
	}
	return p, err
}
