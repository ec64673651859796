package declaration

import (
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// checkOffered refuses more tools than the default model can be sent. What a runner brings, and
// which model an input names, is known only when a turn starts.
func (c *Configuration) checkOffered(declared tool.Set, route model.Route, at fault.Path) *fault.Fault {
	hosted := len(declared.Hosted(model.ProviderOf(route.Model), nil))
	if route.CheckTools(declared.FunctionCount()+len(c.KernelTools)+hosted) == nil {
		return nil
	}
	tools, err := tool.Assemble(declared, c.KernelTools, nil, nil)
	if err != nil { // the kernel tools have been refused already
		return nil
	}
	if f := route.CheckTools(tools.OfferedLen() + hosted); f != nil {
		return f.At(at...)
	}
	return nil
}
