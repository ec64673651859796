// Package members_test tests people, agents and named agents, and their roles and tokens.
package members_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
