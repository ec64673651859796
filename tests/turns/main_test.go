// Package turns_test tests how an input becomes a turn: the queue, prompt assembly, captures and
// compaction.
package turns_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
