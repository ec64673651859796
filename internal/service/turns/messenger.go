package turns

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// messenger runs one call to a kernel tool that starts, stops or asks after turns.
type messenger struct {
	*run

	made *transcript.ToolCall
	args tool.Arguments
}

// object is such a tool's result. Its keys are written sorted.
type object = map[string]any

func badArguments(format string, args ...any) error {
	return fault.New(tool.InvalidArguments, format, args...)
}

// text returns an argument that is to become an input.
func (m messenger) text(name string) (string, error) {
	text := m.args.Text(name)
	if strings.TrimSpace(text) == "" || admission.CheckText(&text) != nil {
		return "", badArguments("the %s must be text that is not blank", name)
	}
	return text, nil
}
