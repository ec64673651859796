package rest

import (
	"sync"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
)

var kernelTools = sync.OnceValue(func() pieces { return object("tools", encode(tool.Catalogue())) })

func listTools(*request) (answer, error) { return ok(kernelTools()), nil }

func (s *shim) assembleTools(r *request) (none answer, err error) {
	const runner = "default_runner_executor_public_id"
	var faults fault.List
	body, err := r.object(&faults, runner, "configuration")
	if err != nil {
		return none, err
	}
	in := capture.AssemblyRequest{RunnerPublicID: body.Get(runner).Text()}
	if given := body.Get("configuration"); given.IsObject() {
		in.Configuration = new(declaration.ReadConfiguration(given))
	} else if given.Present() {
		return none, fault.New(fault.ParameterMissing, `"configuration" must be an object, or be left out`).At("configuration")
	}
	tools, err := capture.ToolAssembly(r.Context(), r.viewer, in)
	if faults != nil {
		return none, faults.Then(fault.In(err))
	}
	if err != nil {
		return none, err
	}
	return ok(object("tool_definitions", pieces{exact.Array(tools.Definitions())}).with("environment", pieces{tools.Environment})), nil
}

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
	e, err := account.Announce(r.Context(), r.viewer, announcement)
	if err != nil {
		return none, err
	}
	return ok(object("executor", encode(executor{e.PublicID, e.Kind, e.DisplayName}))), nil
}
