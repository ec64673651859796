// Package tests drives Amber through its doors, on SQLite and on PostgreSQL.
package tests

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
