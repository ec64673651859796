// Package declaration_test tests what an agent declares: its configuration, tools, prompt documents
// and presets.
package declaration_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
