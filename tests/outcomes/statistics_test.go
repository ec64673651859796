package outcomes_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// recount is what the test knows of a group.
type recount struct {
	executions, failed, tokens, denied, broken int
	latencies                                  []int
	scores                                     []float64
}

func TestStatisticsAgreeWithARecount(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		random, wren := rand.New(rand.NewPCG(1, 2)), chat.As(chat.Wren)
		first, want := map[int]string{}, map[string]*recount{}
		for i := range 60 {
			variant := random.IntN(3)
			chat.Declare(strings.Replace(scenario.WithBash, "bypass", "ask", 1), fmt.Sprint("Prompt ", variant))
			first[variant] = cmp.Or(first[variant], chat.Wren.Must("{ viewer { sequence } }").Get("viewer.sequence").Raw)
			expect.Text(t, chat.Wren.Must("{ viewer { lastChange { firstSequence } } }").Get("viewer.lastChange.firstSequence"), first[variant])
			label, model := []string{"", "red", "blue"}[random.IntN(3)], []string{scenario.UsualModel, "openrouter/moonshotai/kimi-k3"}[random.IntN(2)]
			input := vars{"model": model}
			if label != "" {
				sequence, _ := strconv.Atoi(first[variant])
				chat.Do("setLabel", "", vars{"profile": chat.Wren.ID, "name": label, "targets": []vars{{"sequence": sequence}}})
				input["label"] = label
			}
			if i%20 == 0 {
				chat.App.Advance(24 * time.Hour)
			}
			turn := chat.StartTurn("Hi.", input)
			var one recount
			switch random.IntN(7) {
			case 0:
				wren.Do("reportModelFailure", "", vars{"execution": turn, "attempt": 1, "kind": "BLOCKED"})
				one.failed = 1
			case 1: // the step's usage is unknown, so the execution's is
				chat.TryDecide(chat.Ada, chat.RecordCall(turn, `bash {"command":"ls"}`), false)
				wren.Do("completeExecution", "", vars{"execution": turn, "answer": "No.", "usage": vars{"inputTokens": 9, "latencyMs": 9}})
				one.denied = 1
			case 2:
				chat.Cancel(turn)
			case 3:
				chat.RecordCall(turn, `no_such_tool {}`)
				chat.Cancel(turn)
				one.broken = 1
			default:
				one.tokens, one.latencies = 1+random.IntN(99), []int{1 + random.IntN(999)}
				wren.Do("completeExecution", "", vars{"execution": turn, "answer": "Yes.", "usage": vars{"inputTokens": one.tokens, "latencyMs": one.latencies[0]}})
			}
			if random.IntN(2) == 0 {
				one.scores = []float64{random.Float64()}
				chat.Do("scoreExecution", "", vars{"execution": turn, "name": "good", "value": one.scores[0]})
			}
			read := chat.ReadExecution(turn, "createdAt")
			for _, key := range []string{"DECLARATION " + first[variant], "LABEL " + label, "MODEL " + model, "DAY " + read.Get("createdAt").Str[:10]} {
				r := cmp.Or(want[key], &recount{})
				want[key] = &recount{
					r.executions + 1, r.failed + one.failed, r.tokens + one.tokens, r.denied + one.denied, r.broken + one.broken,
					append(r.latencies, one.latencies...), append(r.scores, one.scores...),
				}
			}
		}
		for _, by := range []string{"DECLARATION", "LABEL", "MODEL", "DAY"} {
			for _, row := range statistics(chat, by+`, since: "2000-01-01T00:00:00Z"`) {
				key := by + " " + row.Get("key").Str
				if want[key] == nil || !want[key].matches(row) {
					t.Errorf("%s: got %s, want %+v", key, row, want[key])
				}
				delete(want, key)
			}
		}
		if len(want) > 0 {
			t.Errorf("groups are missing: %v", want)
		}
		if rows := statistics(chat, `DAY, until: "2000-01-01T00:00:00Z"`); len(rows) > 0 {
			t.Errorf("an empty period has %v", rows)
		}
	})
}

func statistics(chat scenario.Chat, arguments string) []gjson.Result {
	return chat.Wren.Must(`{ viewer { statistics(groupBy: ` + arguments + `) { key executions failed callsDenied callsFailed
		usage { inputTokens outputTokens } latencyP50Ms latencyP95Ms scores { mean count } } } }`).Get("viewer.statistics").Array()
}

func (r *recount) matches(row gjson.Result) bool {
	slices.Sort(r.latencies)
	rank := func(share float64) int { return r.latencies[int(math.Ceil(share*float64(len(r.latencies))))-1] }
	var sum float64
	for _, score := range r.scores {
		sum += score
	}
	return row.Get("[executions,failed,callsDenied,callsFailed,usage.inputTokens,usage.outputTokens,latencyP50Ms,latencyP95Ms,scores.0.count]").Raw ==
		fmt.Sprintf("[%d,%d,%d,%d,%d,null,%d,%d,%d]", r.executions, r.failed, r.denied, r.broken, r.tokens, rank(0.5), rank(0.95), len(r.scores)) &&
		math.Abs(row.Get("scores.0.mean").Num-sum/float64(len(r.scores))) < 1e-9
}
