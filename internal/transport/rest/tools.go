package rest

import (
	"sync"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/capture"
)

var kernelTools = sync.OnceValue(func() pieces { return object("tools", encode(tool.Catalogue())) })

func listTools(*request) (answer, error) { return ok(kernelTools()), nil }

func assembleTools(r *request) (none answer, err error) {
	const runner, conversation = "default_runner_executor_public_id", "conversation_public_id"
	var faults fault.List
	body, err := r.object(&faults, runner, conversation, "configuration")
	if err != nil {
		return none, err
	}
	body.Get(conversation).Text() // only its type is checked: a conversation has no tools of its own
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
