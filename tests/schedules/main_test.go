// Package schedules_test tests timed inputs and schedules, by moving the clock.
package schedules_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

type vars = ambertest.Vars
