// Package sessions_test tests steering, roles, and the tools by which turns open and address conversations.
package sessions_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

type vars = ambertest.Vars
