// Package history_test tests how changes are recorded, read, compared, followed, restored and
// redacted.
package history_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
