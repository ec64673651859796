package main

import (
	"context"
	"fmt"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
)

// approvalVerdict times the judging of a call in this process, since a request would drown it. Every
// rule names the tool, and only the last one matches its arguments.
func approvalVerdict(context.Context, *rig) ([]verdict, error) {
	const count, batches, batch = 500, 31, 200
	rules := make([]approval.Rule, count)
	for i := range rules {
		rules[i] = approval.Rule{Tool: "start_*|bash", Verdict: approval.Deny, Path: new("command"), Match: new(fmt.Sprintf("*rm -rf /srv/%d/*", i))}
	}
	rules[count-1].Verdict, rules[count-1].Match = approval.Allow, new("go test *")
	policy := approval.Compile(rules)
	call := approval.Call{Name: "bash", Arguments: exact.JSON(`{"command":"go test ./... && rm -rf build","timeout":30}`)}

	var microseconds []float64
	for range batches {
		began := time.Now()
		for range batch {
			if decision := policy.Judge(approval.ModeRules, approval.OriginModel, call); decision.Verdict != approval.Allow {
				return nil, fmt.Errorf("the verdict is %s, not %s", decision.Verdict, approval.Allow)
			}
		}
		microseconds = append(microseconds, 1000*milliseconds(time.Since(began))/batch)
	}
	return []verdict{under("a verdict over 500 rules", median(microseconds), 50, " µs")}, nil
}
