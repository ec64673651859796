package declaration_test

import (
	"fmt"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
)

func TestToolsAreLookedThroughOnceWhateverTheSettings(t *testing.T) {
	c := declaration.Configuration{ApprovalMode: approval.ModeAsk}
	for i := range 1000 {
		c.ToolDefinitions = append(c.ToolDefinitions, exact.Text(fmt.Sprintf(`{"name":"t%d","parameters":{"type":"array"}}`, i)))
	}
	tools, _ := c.CheckTools()
	c.UseTools(tools)
	run := 0
	allocations := testing.AllocsPerRun(5, func() {
		run++
		c.FallbackModels = []string{fmt.Sprint("p/m", run)}
		sealed, faults := c.Check(catalogue, nil)
		if got := declaration.Warnings(sealed); faults != nil || len(got) != 11 {
			t.Fatalf("got %q, %v", got, faults)
		}
	})
	if allocations > 200 {
		t.Errorf("a redeclaration of 1,000 tools allocates %.0f times", allocations)
	}
}
