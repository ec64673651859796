package tools_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const followWork = `subscription { executionChanged { id status request steps { number } } }`

// driveRuntime is a runtime that remembers nothing. Its model calls bash until it has seen five results,
// and then lists them. It stops when the turn completes, or just after it has recorded step lastStep.
func driveRuntime(chat scenario.Chat, transport ambertest.Transport, lastStep int) {
	chat.T.Helper()
	work := chat.Wren.Subscribe(transport, followWork)
	defer work.Close()
	for {
		e := work.Next().Get("executionChanged")
		id, next := e.Get("id").Str, int(e.Get("steps.#").Int())+1
		results := e.Get(`request.messages.#(role=="tool")#.content`)
		switch status := e.Get("status").Str; {
		case status == "COMPLETED":
			return
		case status == "WAITING":
			for call := range chat.Claim(chat.Application).Values() {
				expect.Accepted(chat.T, chat.TryFinish(chat.Application, call, call.Get("arguments.n").Raw))
			}
		case len(results.Array()) == 5:
			chat.Complete(id, results.Raw)
		default:
			expect.Accepted(chat.T, chat.TryRecordStep(scenario.StepInput(id, next, fmt.Sprintf(`bash {"n":%d}`, len(results.Array())+1))))
			if next == lastStep {
				return
			}
		}
	}
}

func TestARuntimeKilledInItsThirdRoundCarriesOn(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		for _, transport := range ambertest.Transports {
			turn := chat.OpenAnother().StartTurn("Count to five.")
			driveRuntime(chat, transport, 3)
			chat.WantStatus(turn, "WAITING")
			chat.App.Restart()
			driveRuntime(chat, transport, 0)
			expect.Text(t, chat.ReadExecution(turn, "answer toolCalls { totalCount }").Get("[answer,toolCalls.totalCount]"), `["[\"1\",\"2\",\"3\",\"4\",\"5\"]",5]`)
		}
	})
}

func TestExecutionChangedIsForThoseWhoManageTheAnswerer(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RunTurn("Settled before.", "Yes.")
		bob := chat.App.Human("bob")
		jay := chat
		jay.Wren = chat.App.Agent(chat.Ada, "jay")
		jay.Declare("")
		stewards, siblings := chat.Ada.Subscribe(ambertest.SSE, followWork), jay.Wren.Subscribe(ambertest.SSE, followWork)
		chat.Application.Subscribe(ambertest.SSE, followWork).Refused("unauthorized")

		turn := chat.As(bob).OpenAnother().StartTurn("Go.")
		expect.Text(t, stewards.Next().Get("executionChanged.[id,status]"), `["`+turn+`","RUNNING"]`)
		chat.RecordCall(turn, `bash {}`)
		expect.Text(t, stewards.Next().Get("executionChanged.status"), "WAITING")
		chat.Claim(chat.Application)
		expect.Text(t, stewards.Next().Get("executionChanged.status"), "WAITING")
		chat.Cancel(turn)
		expect.Text(t, stewards.Next().Get("executionChanged.status"), "CANCELED")

		own := jay.OpenAnother().StartTurn("Go.")
		expect.Text(t, siblings.Next().Get("executionChanged.id"), own)
	})
}

// chaos sends reports that are each well formed, and in no sensible order.
type chaos struct {
	scenario.Chat

	random *rand.Rand
}

func byChance[T any](c chaos, options ...T) T { return options[c.random.IntN(len(options))] }

func (c chaos) look() gjson.Result {
	return c.Ada.Must(`{
		executions(first: 4) { nodes { id turn { id } steps { number } attempts { skipped } } }
		running: executions(status: RUNNING, first: 100) { nodes { id turn { id } steps { number } attempts { skipped } } }
		waiting: executions(status: WAITING, first: 100) { nodes { id toolCalls(first: 100) { nodes { deadline } } } }
		toolCalls(first: 4) { nodes { id } }
		conversations(first: 100) { nodes { id queue { id state } activeExecution { id } } } }`)
}

// report makes one move. The harness fails the test on an internal error; a refusal is fine.
func (c chaos) report(seen gjson.Result) {
	none := gjson.Parse(`{"id":"` + c.ID + `","turn":{"id":"` + c.ID + `"}}`)
	some := func(path string) gjson.Result { return byChance(c, append(seen.Get(path).Array(), none)...) }
	e, call := some(byChance(c, "running.nodes", "running.nodes", "executions.nodes")), some("toolCalls.nodes")
	id, slip := e.Get("id").Str, byChance(c, 1, 1, 1, 1, 0, 2)
	calls := []string{
		`bash {"safe":1}`, `bash {}`, `bash {"evil":1}`, `zsh {}`, `ask {"prompt":"?"}`, `memory_write {"path":"agent/a","content":"x"}`,
		`delegate_task {"prompt":"Go."}`, `delegate_task {"prompt":"Go.","wait":true}`, `tool_call {"name":"ask","input":{}}`,
	}
	results := []string{letItStand, letItStand, letItStand, sendItBack, `"text"`}
	switch c.random.IntN(20) {
	case 0, 1:
		poster := c.Chat
		poster.ID = some("conversations.nodes").Get("id").Str
		poster.TrySubmit("Go.")
	case 2, 3, 4, 5, 6:
		c.TryRecordStep(scenario.StepInput(id, int(e.Get("steps.#").Int())+slip, byChance(c, calls...), byChance(c, calls...)), ambertest.Vars{"claim": byChance(c, true, false)})
	case 7, 8:
		c.As(c.Wren).Try("completeExecution", "", ambertest.Vars{"execution": id, "answer": byChance(c, "Done.", ""), "idempotencyKey": byChance[any](c, nil, "k")})
	case 9:
		tryReportFailure(c.Chat, id, int(e.Get("attempts.#").Int())+slip, byChance(c, "TRANSIENT", "REFUSED", "BLOCKED"))
	case 10, 11, 12, 13:
		for claimed := range c.Claim(c.Application).Values() {
			if c.random.IntN(4) > 0 {
				c.TryFinish(c.Application, claimed, byChance(c, results...))
			}
		}
	case 14, 15:
		c.TryFinish(byChance(c, c.Application, c.Wren, c.Ada), call, byChance(c, results...))
	case 16:
		c.TryDecide(c.Ada, call, byChance(c, true, true, false))
	case 17:
		c.Try("cancelExecution", "", ambertest.Vars{"id": some("executions.nodes").Get("id").Str})
	case 18:
		c.As(c.Wren).Try("regenerateTurn", "", ambertest.Vars{"turn": e.Get("turn.id").Str})
	case 19:
		c.App.Advance(byChance(c, 2*time.Minute, 10*time.Minute, 25*time.Hour))
	}
}

// wantAlive checks that whatever waits, waits on something that has a deadline.
func (c chaos) wantAlive(seen gjson.Result) {
	for e := range seen.Get("waiting.nodes").Values() {
		if !e.Get(`toolCalls.nodes.#(deadline%"2*")`).Exists() {
			c.T.Fatalf("an execution waits for nothing: %s", e)
		}
	}
	for k := range seen.Get("conversations.nodes").Values() {
		if k.Get("queue.0.state").Str == "QUEUED" && !k.Get("activeExecution.id").Exists() {
			c.T.Fatalf("an input waits in an idle conversation: %s", k)
		}
	}
}

func TestRandomReportsNeverWedgeAConversation(t *testing.T) {
	for seed, hooks := range []string{"", stopHook, startHook + "," + stopHook} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
				chat.Declare(`"approval_mode":"ask","tool_definitions":[` + scenario.BashTool + `],"lifecycle_hooks":{` + hooks + `},"fallback_models":["` + scenario.SpareModel + `"],
					"kernel_tools":["nexus.human.ask","nexus.memory.write","nexus.graph.delegate_task","nexus.tools.call"],
					"approval_rules":[{"tool":"ask|memory_write|delegate_task","verdict":"allow"},
						{"tool":"bash","path":"safe","verdict":"allow"},{"tool":"bash","path":"evil","verdict":"deny"}]`)
				c := chaos{chat, rand.New(rand.NewPCG(uint64(seed), 1))} //nolint:gosec // seeded on purpose
				chat.StartTurn("Go.")
				for range 120 {
					seen := c.look()
					c.wantAlive(seen)
					c.report(seen)
				}

				// Time alone clears it all.
				for days := 0; c.look().Get("[running.nodes,waiting.nodes].@flatten.#").Int() > 0; days++ {
					if days == 100 {
						t.Fatalf("still busy: %s", c.look())
					}
					chat.App.Advance(24 * time.Hour)
				}
				chat.Declare("")
				expect.Status(t, chat.Complete(chat.StartTurn("Still there?"), "Yes."), "COMPLETED")
			})
		})
	}
}
