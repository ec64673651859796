package rest

import (
	"sync"

	"github.com/amber-graph/amber/internal/access"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/tool"
)

var kernelTools = sync.OnceValue(func() pieces { return object("tools", encode(tool.Catalogue())) })

func listTools(*request) (answer, error) { return ok(kernelTools()), nil }

type executor struct {
	PublicID    string              `json:"public_id"`
	Kind        access.ExecutorKind `json:"kind"`
	DisplayName string              `json:"display_name"`
}

func (s *shim) announce(r *request) (none answer, err error) {
	var faults fault.List
	body, err := r.object(new(fault.List), "tools", "environment") // ReadAnnouncement reports the unknown keys
	if err != nil {
		return none, err
	}
	if body.Get("tools").Into(&faults).WithCode(fault.ParameterMissing).Required(); faults != nil {
		return none, faults
	}
	announcement := tool.ReadAnnouncement(body.Into(&faults))
	if faults != nil {
		return none, faults
	}
	e, err := s.Account.Announce(r.Context(), r.viewer, announcement)
	if err != nil {
		return none, err
	}
	return ok(object("executor", encode(executor{e.PublicID, e.Kind, e.DisplayName}))), nil
}
