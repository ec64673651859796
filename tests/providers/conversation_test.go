package providers_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
	"github.com/amber-graph/amber/internal/testing/standin"
)

const (
	turnsPerConversation = 6
	// maxMoves is far more than a turn needs, so a turn that gets there is stuck.
	maxMoves = 200
	tooLarge = "estimated_input_exceeds_model_limit"
)

func TestNoProviderRefusesARandomConversation(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		fillCatalogue(chat)
		scenario.AnnounceNames(chat.Application, append([]string{stopHook}, toolNames...)...)
		shared := &run{counts: tally{}, reported: map[string]bool{}, replica: chat.App.Replica()}
		ran := 0
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
				ran++
				newConversation(t, chat, shared, seed).play()
			})
		}
		if ran >= usualSeeds {
			shared.counts.wantEveryEvent(t)
		}
	})
}

// run is what the conversations on one engine share.
type run struct {
	counts tally
	// reported has the faults that were shown with their body. Later ones of the kind take a line.
	reported map[string]bool
	// replica has rendered nothing, so what it gives back comes from the database.
	replica *ambertest.App
}

// conversation plays the person, the runtime, the executor and the models, all by one seed.
type conversation struct {
	scenario.Chat
	*run

	seed      int
	random    *rand.Rand
	providers *standin.Server
	// home is the model of most turns, so that replies often go back to the model that made them.
	home     standin.Model
	declared declaration

	// lastAPI is where the last accepted body went, and lastExecution whose it was.
	lastAPI       standin.API
	lastExecution string
	// rounds counts the replies of the turn under way, and calls those of the conversation that called tools.
	rounds, calls int
	// spellings has the name under which each tool was last called.
	spellings map[int]string
	exchanges map[string]exchange // the last with each model
	steps     []sentStep
	steers    []*steer
	// pausing is whether the turn's last reply left a hosted tool unfinished.
	pausing bool
}

func newConversation(t *testing.T, chat scenario.Chat, shared *run, seed int) *conversation {
	chat.T, chat.Ada, chat.Wren, chat.Application = t, chat.Ada.In(t), chat.Wren.In(t), chat.Application.In(t)
	return &conversation{
		Chat: chat.As(chat.Ada).OpenAnother(), run: shared, seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 0)),
		providers: standin.New(), home: models[seed%len(models)], spellings: map[int]string{}, exchanges: map[string]exchange{},
	}
}

func (c *conversation) countIf(happened bool, e event) {
	if happened {
		c.counts[e]++
	}
}

func (c *conversation) play() {
	// A conversation that ends early must leave no call in the executor's inbox for the next.
	defer func() {
		if open := c.ActiveExecution(); open != "" {
			c.Cancel(open)
		}
	}()
	c.declared.stopHook = c.chance(35)
	c.choosePrompt()
	c.chooseTools()
	c.declare()

	last := ""
	for range turnsPerConversation {
		if last != "" {
			c.edit()
		}
		if last != "" && c.chance(12) {
			last = c.regenerate(last)
			continue
		}
		if input := c.Submit(c.words(pick(c, 10, 10, 10, 2000)), c.settings(), c.extras()); input.Get("blockedReason").Str == tooLarge {
			c.Do("withdrawInput", "", ambertest.Vars{"id": input.Get("id").Str}) // its files alone fill the window
			continue
		}
		last = c.finishTurn()
	}
	c.wantStepsAsSent()
	c.wantNoSteerLost()
}

// regenerate answers a turn again. Only one of its answers stays in history, so no reply is expected back after it.
func (c *conversation) regenerate(execution string) string {
	clear(c.exchanges)
	if again := c.TryRegenerate(execution, c.settings()); again.Code() != "" {
		again.Refused(tooLarge) // the capture was made for a larger window
		return execution
	}
	c.counts[regenerated]++
	return c.finishTurn()
}

func (c *conversation) edit() {
	switch c.random.IntN(8) {
	case 0:
		c.choosePrompt()
		c.counts[editedPrompt]++
	case 1:
		c.chooseTools()
		c.counts[editedTools]++
	default:
		return
	}
	c.declare()
}

// settings returns an input's choice of model, and how that is to answer.
func (c *conversation) settings() ambertest.Vars {
	model := c.home
	if c.chance(25) {
		model = pick(c, models...)
	}
	settings := ambertest.Vars{"model": reference(model), "fallbackModels": []string{reference(pick(c, models...))}}
	switch {
	case c.chance(15):
		settings["reasoningEnabled"] = false
	case c.chance(60):
		settings["reasoningEnabled"] = true
	}
	if len(model.Efforts) > 0 && c.chance(30) {
		settings["reasoningEffort"] = pick(c, model.Efforts...)
	}
	c.countIf(settings["reasoningEnabled"] != nil || settings["reasoningEffort"] != nil, reasoningSet)
	if c.chance(20) {
		settings["maxOutputTokens"] = pick(c, 800, 2000, model.MaxOutput)
	}
	if c.chance(40) {
		settings["providerOptions"] = ambertest.Vars{"stream": true}
	}
	return settings
}

// extras returns what only a new input can have.
func (c *conversation) extras() ambertest.Vars {
	extras := ambertest.Vars{}
	if c.calls > 0 && c.chance(12) {
		extras["toolNames"] = []string{}
		c.counts[noTools]++
	}
	if c.chance(20) {
		extras["attachments"] = []ambertest.Vars{pick(c, usualFiles...).attachment(), pick(c, usualFiles...).attachment()}[:pick(c, 1, 2)]
		c.counts[attachedFile]++
	}
	return extras
}

const executionFields = `id status round requestText route { model format baseUrl } turn { id kind }
	toolCalls(first: 10) { nodes { id status origin } } origin { steers { input { id } } } ` + steeredTurnFields

// finishTurn drives a turn, any compaction before it and any steer that it leaves, until the conversation is idle.
// It returns the last turn's execution.
func (c *conversation) finishTurn() (id string) {
	var previous gjson.Result
	for range maxMoves {
		execution := c.As(c.Wren).ReadNode("Conversation", c.ID, "activeExecution { "+executionFields+" }").Get("activeExecution")
		if previous.Exists() && previous.Get("id").Str != execution.Get("id").Str {
			c.leave(previous)
		}
		previous = execution
		switch {
		case !execution.IsObject() && id == "":
			c.T.Fatalf("the input did not start: %s", c.ReadNode("Conversation", c.ID, "queue { state blockedReason blockedMessage }"))
		case !execution.IsObject():
			return id
		case !isCompaction(execution):
			id = execution.Get("id").Str
		}
		switch running := execution.Get("status").Str == "RUNNING"; {
		case c.rounds > 0 && c.chance(4):
			c.cancel(execution)
		case running:
			c.callModel(execution)
		default:
			c.steerWaiting(execution)
			c.oweSteers(execution)
			c.serveCalls(execution)
		}
	}
	c.T.Fatalf("the turn did not end in %d moves", maxMoves)
	return ""
}

// leave forgets what held only while an execution was open.
func (c *conversation) leave(execution gjson.Result) {
	c.rounds, c.pausing = 0, false
	regenerated := execution.Get("origin").IsObject()
	maps.DeleteFunc(c.exchanges, func(_ string, e exchange) bool { return regenerated || !e.lasts })
}

func isCompaction(execution gjson.Result) bool { return execution.Get("turn.kind").Str == "COMPACTION" }

// cancel ends a turn while its open calls are waiting, or already with their executor.
func (c *conversation) cancel(execution gjson.Result) {
	if c.chance(50) {
		c.Claim(c.Application)
	}
	c.Cancel(execution.Get("id").Str)
	c.countIf(execution.Get("status").Str == "WAITING", cancelledCalls)
}
