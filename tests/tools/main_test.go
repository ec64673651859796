// Package tools_test tests what happens within a turn: tool calls, approvals, hooks, delegation and
// model failures.
package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
