package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
)

// approvalVerdict times the judging of a call in this process, since a request would drown it. Every
// rule names the tool and reads its command, and only the last two cover that, together.
func approvalVerdict(context.Context, *rig) ([]verdict, error) {
	var rules []approval.Rule
	add := func(verdict approval.Verdict, match string) {
		rules = append(rules, approval.Rule{Tool: "start_*|bash", Verdict: verdict, Path: new("command"), Match: &match})
	}
	for i := range 166 {
		add(approval.Deny, fmt.Sprintf("*rm -rf /srv/%d/*", i))
		add(approval.Ask, fmt.Sprintf("git push origin%d*", i))
		add(approval.Allow, fmt.Sprintf("go run ./tool%d *", i))
	}
	add(approval.Allow, "go test *")
	add(approval.Allow, "git commit *")
	policy := approval.Compile(rules)

	var took []float64
	for _, size := range []int{1 << 10, 64 << 10, 1 << 20} {
		call := approval.Call{Name: "bash", Arguments: exact.Marshal(object{"command": chainOf(size)})}
		var runs []float64
		for range max(5, 1<<20/size) {
			began := time.Now()
			if decision := policy.Judge(approval.ModeRules, approval.OriginModel, call); decision.Verdict != approval.Allow {
				return nil, fmt.Errorf("the verdict is %s, not %s", decision.Verdict, approval.Allow)
			}
			runs = append(runs, milliseconds(time.Since(began)))
		}
		took = append(took, median(runs))
	}
	return []verdict{
		under("a verdict of 500 rules on a 1 KB command", took[0], 1, " ms"),
		atMost("a byte of a 1 MiB command, against one of 64 KiB", took[2]/took[1]/16, 1.5, "x").noting(fmt.Sprintf("(%.0f ms in all)", took[2])),
	}, nil
}

// chainOf returns a chain of commands that all differ, of about so many bytes.
func chainOf(size int) string {
	var chain strings.Builder
	for i := 0; chain.Len() < size; i++ {
		fmt.Fprintf(&chain, "go test ./pkg%[1]d/... -run 'A|B' && git commit -m \"Step %[1]d; done\"\n", i)
	}
	return chain.String()
}
