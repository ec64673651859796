// Package server_test tests the HTTP server: headers, logs, limits, outages and shutdown.
package server_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
