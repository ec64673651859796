// Package resilience puts the server through the faults of production: failovers, frozen replicas,
// lock contention, slow searches, late commits and rented databases. The tests see only the API and
// the database. They assert the order of events, and never how long something took.
package resilience

import (
	"flag"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) {
	// Several tests spend their time waiting for a timeout, so more can run at once than there
	// are cores. The command line is parsed later, and wins.
	_ = flag.Set("test.parallel", "6")
	ambertest.Main(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
