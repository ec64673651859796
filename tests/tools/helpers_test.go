package tools_test

import (
	"strings"

	"github.com/amber-graph/amber/internal/testing/scenario"
)

// withKernel is scenario.WithBash and the kernel tools with these canonical names, less their "nexus.".
func withKernel(names ...string) string {
	return scenario.WithBash + `,"kernel_tools":["nexus.` + strings.Join(names, `","nexus.`) + `"]`
}
