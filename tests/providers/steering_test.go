package providers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
	"github.com/amber-graph/amber/internal/testing/standin"
)

// maxSteers lets a conversation end, since one that no round takes becomes a turn, which may be steered in its turn.
const maxSteers = 6

// steer is an input that was posted to join a turn.
type steer struct {
	// mark begins and ends its text, and is in no other.
	id, mark string
	// during is the execution that was open when it was posted.
	during string
	// owed is set once a round of that execution has fallen due which it had to join.
	owed bool
}

func (s *steer) opening() string { return s.mark + "-opens" }
func (s *steer) closing() string { return s.mark + "-closes" }

// maybeSteer sometimes has the poster steer an open execution, and counts that as an event.
func (c *conversation) maybeSteer(execution gjson.Result, percent int, when event) {
	if len(c.steers) == maxSteers || !c.chance(percent) {
		return
	}
	s := &steer{mark: fmt.Sprint("steer", len(c.steers)), during: execution.Get("id").Str}
	fields := ambertest.Vars{"steer": true}
	if c.chance(25) {
		fields["attachments"] = []ambertest.Vars{pick(c, icon, screenshot, banner).attachment()}
		c.counts[steeredWithImage]++
	}
	s.id = c.Submit(s.opening()+" "+c.words(pick(c, 6, 6, 6, 1500))+" "+s.closing(), fields).Get("id").Str
	c.steers = append(c.steers, s)
	c.counts[when]++
	c.countIf(c.pausing, steeredInPause)
}

// steerWaiting may steer an execution whose calls are out.
func (c *conversation) steerWaiting(execution gjson.Result) {
	if execution.Get("toolCalls.nodes.0.origin").Str == "KERNEL" {
		c.maybeSteer(execution, 25, steeredInHook)
	} else {
		c.maybeSteer(execution, 12, steeredInCalls)
	}
}

// steerModelCall may steer an execution whose runtime has yet to report the response.
func (c *conversation) steerModelCall(execution gjson.Result, failed bool) {
	switch {
	case isCompaction(execution):
		c.maybeSteer(execution, 20, steeredInCompaction)
	case failed:
		c.maybeSteer(execution, 25, steeredInOutage)
	case c.pausing:
		c.maybeSteer(execution, 30, steeredInModelCall)
	default:
		c.maybeSteer(execution, 8, steeredInModelCall)
	}
}

// oweSteers notes that all that was posted so far must be in the execution's next request, if it has one.
func (c *conversation) oweSteers(execution gjson.Result) {
	for _, s := range c.steers {
		s.owed = s.owed || s.during == execution.Get("id").Str && !c.pausing && !isCompaction(execution)
	}
}

const steeredTurnFields = "trimmed turn { prompt } steers { input { id } }"

// turnHas reports whether a steer joined an execution, or began its turn.
func turnHas(execution gjson.Result, s *steer) (joined, began bool) {
	joined = slices.ContainsFunc(execution.Get("steers.#.input.id").Array(), func(id gjson.Result) bool { return id.Str == s.id })
	return joined, strings.HasPrefix(execution.Get("turn.prompt").Str, s.opening())
}

// wantSteersOnce checks an accepted request. No steer is in it twice, or before it has left the queue. One that is
// part of this turn, or of an earlier one that is shown, is in it whole unless rounds of that turn have given way.
func (c *conversation) wantSteersOnce(execution gjson.Result, request standin.Request) {
	if len(c.steers) == 0 {
		return
	}
	id, text := execution.Get("id").Str, strings.Join(request.Lines, "\n")
	now := c.As(c.Wren).ReadNode("Conversation", c.ID, "queue { id } turns(first: 100) { nodes { id kind active { "+steeredTurnFields+" } } }")
	for _, s := range c.steers {
		least, most := 0, 1
		joined, began := turnHas(execution, s)
		switch {
		case isCompaction(execution): // which may cut what it sums up
		case began, joined && !execution.Get("trimmed").Bool():
			least = 1
			c.countIf(began, steerAsTurn)
			c.countIf(joined, steerJoined)
			c.countIf(joined && execution.Get("origin").IsObject() && s.during != id, steerRegenerated)
		case joined:
			c.counts[steerTrimmed]++
		case s.owed && s.during == id:
			c.fail(execution, "steer missed", s.mark+" did not join the round that followed it")
		case strings.Contains(now.Get("queue").Raw, `"`+s.id+`"`):
			most = 0
		case inShownHistory(now, execution, s, text):
			least = 1
			c.counts[steerInHistory]++
		}
		if opens, closes := strings.Count(text, s.opening()), strings.Count(text, s.closing()); min(opens, closes) < least || max(opens, closes) > most {
			c.fail(execution, "steer count", fmt.Sprintf("%s opens %d times and closes %d times, want %d to %d", s.mark, opens, closes, least, most))
		}
	}
	for _, s := range c.steers {
		if joined, _ := turnHas(execution.Get("origin"), s); joined {
			if kept, _ := turnHas(execution, s); !kept {
				c.fail(execution, "steer dropped", s.mark+" joined the turn, but not its regeneration")
			}
		}
	}
}

// inShownHistory reports whether a steer is part of an earlier turn that a request shows with all its rounds.
func inShownHistory(conversation, execution gjson.Result, s *steer, request string) bool {
	return slices.ContainsFunc(conversation.Get("turns.nodes").Array(), func(turn gjson.Result) bool {
		active := turn.Get("active")
		joined, began := turnHas(active, s)
		return (joined || began) && turn.Get("id").Str != execution.Get("turn.id").Str &&
			!active.Get("trimmed").Bool() && strings.Contains(request, active.Get("turn.prompt").Str)
	})
}

// wantNoSteerLost wants each steer, in the end, to be part of exactly one turn.
func (c *conversation) wantNoSteerLost() {
	turns := c.As(c.Wren).ReadNode("Conversation", c.ID, "turns(first: 100) { nodes { candidates { "+steeredTurnFields+" } } }").Get("turns.nodes").Array()
	for _, s := range c.steers {
		count := 0
		for _, turn := range turns {
			if slices.ContainsFunc(turn.Get("candidates").Array(), func(e gjson.Result) bool { joined, began := turnHas(e, s); return joined || began }) {
				count++
			}
		}
		if count != 1 {
			c.T.Errorf("%s is part of %d turns, and is %s", s.mark, count, c.ReadNode("Input", s.id, "state blockedReason"))
		}
	}
}

// Claude may begin a search and call a tool in one reply. It runs the search once it has the tool's result, but
// only if the user says nothing in between. So a steer has to wait, as it does after a pause.
func TestASteerWaitsForASearchThatWasBegunBesideACall(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		fillCatalogue(chat)
		scenario.AnnounceNames(chat.Application, "lookup")
		chat.Declare(`"default_model":"anthropic/claude-sonnet-5","approval_mode":"bypass","tool_definitions":[` + function(0, "lookup", plainSchema) + "," + hostedTools[0] + "]")
		id, providers := chat.StartTurn("Where is the parcel?"), standin.New()
		round := func(reply standin.Reply) (request standin.Request, response standin.Response) {
			due := chat.As(chat.Wren).ReadExecution(id, "round requestText")
			response = providers.Post(standin.Anthropic, due.Get("requestText").Str, func(r standin.Request) standin.Reply {
				request = r
				return reply
			})
			if len(response.Refusals) > 0 {
				t.Fatal(response.Refusals)
			}
			chat.As(chat.Wren).Do("recordResponse", "", ambertest.Vars{"execution": id, "round": due.Get("round").Int(), "status": response.Status, "body": response.Body})
			return request, response
		}
		finishCall := func() {
			chat.As(chat.Application).Do("finishToolCall", "", ambertest.Vars{"toolCall": chat.Claim(chat.Application).Get("0.id").Str, "result": "Late."})
		}
		calls := []standin.Call{{Name: "lookup", Arguments: "{}"}}

		first, begun := round(standin.Reply{Search: true, Pause: true, Calls: calls})
		const words = "And the invoice?"
		chat.Submit(words, ambertest.Vars{"steer": true})
		finishCall()
		second, _ := round(standin.Reply{Calls: calls})
		if _, whole := cutPrefix(second.Lines, slices.Concat(first.Lines, begun.Lines)); !whole {
			t.Errorf("the reply\n  %s\nwent back as\n  %s", brief(begun.Lines), brief(second.Lines[len(first.Lines):]))
		}
		finishCall()
		third, _ := round(standin.Reply{Text: "Both are late."})
		if count := strings.Count(strings.Join(third.Lines, "\n"), words); count != 1 {
			t.Errorf("once the search has ended the request has the steer %d times, want once", count)
		}
	})
}
