// Package leases_test tests how work is shared out: leases on executions, and the size of claims.
package leases_test

import (
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

type vars = ambertest.Vars

var claiming = vars{"claim": true}

// claim has the caller lease all that is free.
func claim(chat scenario.Chat, fields ...vars) []gjson.Result {
	chat.T.Helper()
	return chat.Do("claimExecutions", "executions { id lease steps { number } }", vars{"limit": 100}, fields...).Get("executions").Array()
}

// wantClaim checks that a claim gives exactly some executions, each with a lease, and returns the last lease.
func wantClaim(chat scenario.Chat, want ...string) (lease string) {
	chat.T.Helper()
	var got []string
	for _, execution := range claim(chat) {
		if got, lease = append(got, execution.Get("id").Str), execution.Get("lease").Str; lease == "" {
			chat.T.Errorf("%s came without a lease", execution)
		}
	}
	if !slices.Equal(got, want) {
		chat.T.Fatalf("the claim gave %v, want %v", got, want)
	}
	return lease
}

func tryRenew(chat scenario.Chat, execution, lease string, fields ...vars) *ambertest.Response {
	chat.T.Helper()
	return chat.Try("renewLease", "execution { leasedUntil }", vars{"execution": execution, "lease": lease}, fields...)
}

// submit posts an input, and returns its execution, if it has one.
func submit(chat scenario.Chat, fields ...vars) gjson.Result {
	chat.T.Helper()
	return chat.Do("submitInput", "input { execution { id status lease } }", vars{"conversation": chat.ID, "text": "Go."}, fields...).Get("input.execution")
}
