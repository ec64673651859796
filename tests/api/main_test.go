// Package api_test tests the GraphQL and REST APIs as such: paging, batching, statuses, and their
// documentation.
package api_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }
