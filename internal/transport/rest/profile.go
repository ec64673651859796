package rest

import (
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

type identity struct {
	PublicID    string      `json:"public_id"`
	Handle      string      `json:"handle"`
	Kind        access.Kind `json:"kind"`
	DisplayName string      `json:"display_name"`
}

func identityOf(o *directory.Owner) identity { return identity{o.PublicID, o.Handle, o.Kind, o.Name} }

type profile struct {
	Member struct {
		identity

		Role access.Role `json:"role"`
	} `json:"member"`
	Credential struct {
		Kind      tokenKind `json:"plane"`
		ExpiresAt *seconds  `json:"expires_at"`
	} `json:"credential"`
	MeasuredAt seconds `json:"measured_at"`
}

// undeclared is the configuration of an agent that has never declared one.
var undeclared = new(declaration.Configuration).JSON()

func configurationOf(state history.State) pieces {
	if state.Configuration == nil {
		return pieces{undeclared}
	}
	return pieces{state.Configuration.JSON()}
}

// showProfile prints the viewer's profile and token. me and state may be newer than v, after a write.
func showProfile(v *account.Viewer, me *directory.Owner, state history.State) answer {
	p := profile{MeasuredAt: seconds(v.DB.Now())}
	p.Member.identity, p.Member.Role = identityOf(me), me.Role
	p.Credential.Kind, p.Credential.ExpiresAt = tokenKindOf(v), (*seconds)(v.Token.ExpiresAt)
	body := encode(p)
	if me.Kind == access.Agent {
		body = body.with("configuration", configurationOf(state))
	}
	return ok(body).tagged(sequenceOf(me))
}

// sequenceOf needs a profile that was read with its token, or has just been written.
func sequenceOf(o *directory.Owner) int {
	sequence, _ := o.KnownSequence()
	return sequence
}

func getProfile(r *request) (answer, error) {
	me := r.viewer.Profile
	states, err := timeline.Standing(r.Context(), r.viewer, []*directory.Owner{me})
	return showProfile(r.viewer, me, states[me]), err
}

func putConfiguration(r *request) (none answer, err error) {
	if err := account.RequireAgent(r.viewer.Party); err != nil {
		return none, err
	}
	if err := r.unconditional("If-None-Match"); err != nil {
		return none, err
	}
	expected, err := r.ifMatch(sequenceOf(r.viewer.Profile))
	if err != nil {
		return none, err
	}
	body, err := r.body()
	if err != nil {
		return none, err
	}
	read, missing := declaration.Read(body)
	if missing != nil {
		return none, missing
	}
	declared, err := declare.Configuration(r.Context(), r.viewer, declare.Request{Terms: declare.Terms{ExpectedSequence: expected}, Declaration: read})
	if err != nil {
		return none, err
	}
	warnings, err := declare.Warnings(r.Context(), r.viewer, declared)
	return showProfile(r.viewer, declared.Profile, declared.State).withWarnings(warnings), err
}
