package erasure_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// leakOutsideConversations puts the secret in every other place, and then replaces what is in force.
func leakOutsideConversations(chat scenario.Chat) {
	chat.T.Helper()
	runner := chat.App.Executor(chat.Ada, "RUNNER", vars{"displayName": "At " + secret})
	scenario.Announce(runner, `{"tools":[{"name":"read","description":"With `+escaped+`","parameters":{"type":"object"}}],"environment":{"KEY":"`+escaped+`"}}`)
	chat.Declare(withRole(escaped))
	tool := `{"type":"function","function":{"name":"` + secret + `","description":"Use ` + escaped + `."}}`
	chat.Declare(`"approval_mode":"bypass","tool_definitions":[`+tool+`],"runner_executor_public_ids":["`+runner.PublicID+`"],`+
		scenario.WithTemplate(`{"type":"slot","slot":"system_prompt"},{"type":"inline","role":"system","text":"In `+secret+`"},{"type":"memory"}`, `"`+secret+`":"`+secret+`"`),
		"Know "+secret+".")
	chat.PutMemory(chat.Wren.ID, secret, "Plain.", vars{"description": "Of " + secret})
	chat.OpenAnother().RunTurn("Go.", "Done.", vars{"runner": runner.ID, "toolNames": []string{secret}})

	labeled := chat.App.Client(chat.Do("issueToken", "secret", vars{"holder": chat.Wren.ID, "label": "For " + secret}).Get("secret").Str)
	chat.As(labeled).PutDocument(chat.Wren.ID, "SUMMARIZER", "Keep "+secret+".", vars{"message": "Adds " + secret})
	chat.PutDocument(chat.Ada.ID, "PERSONA", "I have "+secret+".")
	chat.Do("putPreset", "", vars{"name": "careful", "message": "With " + secret, "declaration": scenario.GraphQLInput(scenario.Declaration(scenario.WithFunctions(secret), "Preset "+secret))})
	expect.Accepted(chat.T, scenario.REST.PutAgent(chat.Wren, "scout", `{"scope":"instance","description":"Has `+secret+`","display_name":"`+secret+`","configuration":{}}`))

	scenario.AnnounceNames(runner, "read")
	chat.Declare(scenario.WithBash)
	chat.Do("deleteMemory", "", vars{"root": chat.Wren.ID, "path": secret})
	chat.PutDocument(chat.Ada.ID, "PERSONA", "I am Ada.")
	chat.PutPreset("careful", "")
}

func TestRedactionLeavesNoTraceHoweverTheTextCameIn(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		leakOutsideConversations(chat)
		leaky := leakEveryWay(chat)
		leaky.Do("deleteMemory", "", vars{"root": leaky.ID, "path": "notes/" + secret})
		digests := storedDigests(chat, "inputs", "executions", "steps", "rounds", "captures", "tool_calls", "schedules")
		clean := chat.RunTurn("Hello.", "Hi.")
		readers := []*ambertest.Client{chat.Ada, chat.Ada.On(chat.App.Replica())}
		for _, reader := range readers {
			expect.Contains(t, everything(reader), secret, secretFile)
		}

		chat.WantNothingStored(func() { expect.Text(t, dryRun(chat, secret).Get("[current,redaction]"), "[[],null]") })
		count := redact(chat, secret)
		wantStored(chat, false, append(digests, trace, secretFile)...)
		for _, reader := range readers {
			if seen := everything(reader) + chat.App.Log(); strings.Contains(seen, trace) {
				t.Errorf("it is still served: %.300s", seen[max(strings.Index(seen, trace)-200, 0):])
			}
		}
		scenario.WantVerified(t, chat.App)
		expect.Text(t, dryRun(chat, secret).Get("count"), "0")
		expect.Text(t, chat.Ada.Must(`{ redactions { nodes { author { handle } count } } }`).Get("redactions.nodes"), fmt.Sprintf(`[{"author":{"handle":"ada"},"count":%d}]`, count))
		wantRedacted(chat, false, clean)

		next := leaky.StartTurn("And now?")
		request := leaky.NextRequest(next)
		expect.Contains(t, request.Get("messages").Raw, `"content":"[redacted]"`, `"arguments":"{\"command\":\"[redacted]\",\"[redacted]\":1}"`)
		leaky.Complete(next, "Nothing.")
		wantRedacted(chat, false, next)
		scenario.WantVerified(t, chat.App)
	})
}

func TestTextIsFoundUnderAnyEscapes(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		for text, arguments := range map[string]string{
			"pa\"ss\\wo/rd\n1":        `{"a":"pa\"ss\\wo\/rd\n1"}`,
			"clé-😀-secrète":           `{"a":"cl\u00E9-\ud83d\ude00-secr\u00e8te"}`,
			"4111111111111111":        `{"card":4111111111111111}`,
			`"user":"ada","pin":1234`: `{"user":"ada","pin":1234}`,
			"three\"levels":           `{"a":` + scenario.Quote(`{"b":`+scenario.Quote(`{"c":"three\"levels"}`)+`}`) + `}`,
		} {
			chat := chat.OpenAnother()
			turn := chat.StartTurn("Go.")
			call := chat.RecordCall(turn, "bash "+arguments)
			chat.Cancel(turn)
			if count := redact(chat, text); count != 1 {
				t.Errorf("%q is found %d times in %s", text, count, arguments)
			}
			if left := chat.ReadCall(call).Get("arguments"); !left.IsObject() || !strings.Contains(left.Raw, `:"[redacted]"`) {
				t.Errorf("%s has become %s", arguments, left)
			}
		}
	})
}

func TestAmbersOwnWordsAreNoTexts(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		leaky := leakEveryWay(chat)
		chat.Declare("")
		for _, word := range []string{"configuration", "approval_mode", "read_write", "selection", "system_prompt", "attempts", "transient", "[redacted]"} {
			if found := dryRun(chat, word); found.Get("count").Int() != 0 {
				t.Errorf("%q is found: %s", word, found)
			}
		}
		redact(chat, "function") // which takes the names of tools with it
		everything(chat.Ada)
		leaky.RunTurn("Go on.", "Done.")
		scenario.WantVerified(t, chat.App)
	})
}

func TestOnlyCapturesThatShowedTheTextAreRedacted(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithTemplate(`{"type":"history","max_entries":2}`, "") + `,"compaction_policy":{"mode":"off"}`)
		before := chat.RunTurn("One.", "Done.")
		answering := chat.RunTurn("Two.", "It is "+secret+".")
		replaying := chat.RunTurn("Three.", "Done.")
		chat.RunTurn("Four.", "Done.")
		beyond := chat.RunTurn("Five.", "Or another-secret.")
		redact(chat, secret)
		wantRedacted(chat, false, before, answering, beyond)
		wantRedacted(chat, true, replaying)
		expect.Text(t, chat.ReadCapture(replaying, "digest").Get("digest"), "")

		redact(chat, "another-secret")
		again := chat.Regenerate(beyond)
		chat.Complete(again, "First-secret.")
		redact(chat, "First-secret")
		later := chat.RunTurn("Six.", "Done.")
		wantRedacted(chat, false, later)
		expect.Contains(t, strings.Join(chat.Prompt(later), "\n"), "user: Five.\nassistant: [redacted]\nuser: Six.")
		scenario.WantVerified(t, chat.App)
	})
}

func TestATurnThatLosesASecondTextTellsThoseThatSawIt(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RunTurn(secret, "another-secret")
		redact(chat, secret)
		between := chat.RunTurn("Two.", "Done.")
		wantRedacted(chat, false, between)
		redact(chat, "another-secret")
		wantRedacted(chat, true, between)
		chat.TryRegenerate(between).Refused("capture_redacted")
		scenario.WantVerified(t, chat.App)
	})
}

func TestARunningTurnThatLosesATextFailsAndItsQueueMovesOn(t *testing.T) {
	for name, leak := range map[string]func(chat scenario.Chat) (turn string){
		"its input": func(chat scenario.Chat) string { return chat.StartTurn(secret) },
		"its history": func(chat scenario.Chat) string {
			chat.RunTurn("Tell.", secret)
			return chat.StartTurn("Go.")
		},
		"a call that waits": func(chat scenario.Chat) string {
			turn := chat.StartTurn("Go.")
			chat.RecordCall(turn, `bash {"command":"`+secret+`"}`)
			return turn
		},
		"its rules": func(chat scenario.Chat) string {
			return chat.StartTurn("Go.", scenario.InlineDeclaration(scenario.WithBash+`,"approval_rules":[{"tool":"bash","path":"command","match":"*`+secret+`*","verdict":"deny"}]`))
		},
		"an input that joined it": func(chat scenario.Chat) string {
			turn := chat.StartTurn("Go.")
			steer := chat.Submit(secret, vars{"steer": true})
			chat.RecordCall(turn, `bash {}`)
			chat.Serve(chat.Application, `"ok"`)
			chat.WantInput(steer, "STEERED")
			return turn
		},
		"its options": func(chat scenario.Chat) string {
			return chat.Regenerate(chat.RunTurn("Go.", "Done."), vars{"providerOptions": json.RawMessage(`{"user":"` + secret + `"}`)})
		},
		"a description": func(chat scenario.Chat) string {
			chat.PutMemory(chat.Wren.ID, "note", "Plain.", vars{"description": secret})
			defer chat.PutMemory(chat.Wren.ID, "note", "Plain.")
			return chat.StartTurn("Go.")
		},
	} {
		t.Run(name, func(t *testing.T) {
			scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
				turn, other := leak(chat), chat.OpenAnother().StartTurn("Elsewhere.")
				leaky, next := chat.Submit("Again: "+secret), chat.Submit("Next.")
				redact(chat, secret)
				chat.WantStatus(turn, "FAILED capture_redacted")
				chat.WantStatus(other, "RUNNING")
				chat.WantInput(leaky, "WITHDRAWN capture_redacted")
				chat.WantInput(next, "MATERIALIZED")
				expect.Text(t, chat.Claim(chat.Application), "[]")
				wantRedacted(chat, true, turn)
				wantRedacted(chat, false, chat.ActiveExecution())
				wantStored(chat, false, trace)
				scenario.WantVerified(t, chat.App)
			})
		})
	}
}

func TestRedactingAVersionFailsTheTurnThatRunsWithIt(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		version := chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", secret)
		turn, next := chat.StartTurn("Go."), chat.Submit("Next.")
		chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", "Clean.")
		chat.Do("redactDocumentVersion", "", vars{"version": version.Get("id").Str})
		chat.WantStatus(turn, "FAILED capture_redacted")
		chat.WantInput(next, "MATERIALIZED")
	})
}

func TestARedactedConfigurationIsShownButNeverUsed(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		rules := scenario.WithBash + `,"approval_rules":[{"tool":"bash","path":"command","match":"*` + secret + `*","verdict":"deny"}]`
		chat.Declare(rules)
		chat.PutPreset("careful", rules)
		chat.Declare("")
		chat.PutPreset("careful", "")
		running, inline := chat.StartTurn("Go."), vars{"idempotencyKey": "k", "executionDeclaration": scenario.InlineDeclaration(rules)["executionDeclaration"]}
		queued := chat.Submit("Next.", inline)
		envelopes := storedDigests(chat, "inputs")
		redact(chat, secret)
		wantStored(chat, false, envelopes...)
		expect.Text(t, chat.Submit("Next.", inline).Get("id"), queued.Get("id").Str)

		expect.Text(t, chat.Wren.Must(`{ viewer { configuration(atSequence: 3) { configuration { approvalRules { match verdict } } } } }`).Get("viewer.configuration.configuration.approvalRules"),
			`[{"match":"[redacted]","verdict":"DENY"}]`)
		chat.Try("restoreProfile", "", vars{"profile": chat.Wren.ID, "sequence": 3}).Refused("version_redacted")
		expect.Text(t, chat.Ada.Must(`{ preset(name: "careful") { declaration(revision: 1) } }`).Get("preset.declaration"), "null")
		chat.Complete(running, "Done.")
		chat.WantInput(queued, "BLOCKED capture_redacted")

		chat.Declare(rules) // declared again, it is a new configuration
		expect.Status(t, chat.RecordCall(chat.OpenAnother().StartTurn("Go."), `bash {"command":"`+secret+`"}`), "DENIED approval_denied")
		scenario.WantVerified(t, chat.App)
	})
}

func TestWhatIsInForceMustBeReplacedFirst(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions(secret), secret)
		chat.PutMemory(chat.ID, "key", secret)
		chat.PutMemory(chat.Workspace.ID, secret, "Plain.")
		chat.PutMemory(chat.Ada.ID, "note", "Plain.", vars{"description": secret})
		chat.PutPreset("careful", "", secret)
		scenario.AnnounceNames(chat.Application, secret)
		found := dryRun(chat, secret)
		expect.Text(t, found.Get("current.#.description"), `["the announcement of the executor \"application\"","the configuration of wren",`+
			`"the memory \"`+secret+`\" of the workspace \"Studio\"","the memory \"key\" of a conversation","the memory \"note\" of ada","the preset careful","the system_prompt of wren"]`)
		for id := range found.Get("current.#.id").Values() {
			expect.Text(t, chat.Ada.Must(`query($id: ID!) { node(id: $id) { id } }`, vars{"id": id.Str}).Get("node.id"), id.Str)
		}
		chat.WantNothingStored(func() { tryRedact(chat, secret, found.Get("count").Int()).Refused("version_is_current") })

		admin := chat.As(chat.App.Owner)
		admin.Do("putModelProvider", "", vars{"name": "lab", "baseUrl": "https://lab.test/a-key-in-the-path", "models": []vars{}})
		expect.Text(t, dryRun(admin, "a-key-in-the-path").Get("current"), `[{"id":null,"description":"the model provider lab"}]`)
	})
}

func TestWhatARemovedAgentLeftIsRedacted(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		body := func(text string) string {
			return `{"scope":"instance","description":"Scouts.","system_prompt":"` + text + `",` + scenario.ConfigurationBody(scenario.WithFunctions(text) + `,"default_model":"` + scenario.UsualModel + `"`)[1:]
		}
		expect.Accepted(t, scenario.REST.PutAgent(chat.Wren, "scout", body(secret)))
		scout := chat.Wren.Must(`{ viewer { namedAgents { id } } }`).Get("viewer.namedAgents.0.id").Str
		chat.PutMemory(scout, "key", secret)
		expect.Accepted(t, scenario.REST.DeleteAgent(chat.Wren, "scout"))
		redact(chat, secret)
		wantStored(chat, false, trace)

		expect.Accepted(t, scenario.REST.PutAgent(chat.Wren, "scout", body("clean")))
		back := chat.OpenAnother(vars{"answerer": scout})
		back.WantPrompt(back.StartTurn("Go."), "system: clean", "user: Go.")
		scenario.WantVerified(t, chat.App)
	})
}

func TestRedactionLooksOnlyAtWhatTheCallerMayReadAndRedact(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		admin := chat.As(chat.App.Owner)
		bob.RunTurn("In a turn: "+secret, "Done.")
		chat.RunTurn("Go.", "Done.", scenario.InlineDeclaration("", "Inline: "+secret))
		chat.As(chat.Wren).PutPreset("careful", "", "Preset: "+secret)
		chat.As(chat.Wren).PutPreset("careful", "")
		for _, slot := range [][2]string{{chat.Wren.ID, "SYSTEM_PROMPT"}, {chat.Ada.ID, "PERSONA"}} {
			chat.PutDocument(slot[0], slot[1], slot[1]+": "+secret)
			chat.PutDocument(slot[0], slot[1], "Clean.")
		}
		chat.As(chat.Wren).Try("redactText", "", vars{"text": secret, "dryRun": true}).Refused("not_authorized")
		if got := fmt.Sprint(redact(bob, secret), redact(admin, secret)); got != "0 1" {
			t.Errorf("a guest and an admin redact %s texts, want only the admin the agent's version", got)
		}
		wantStored(chat, false, "SYSTEM_PROMPT: "+secret)
		wantStored(chat, true, "In a turn: "+secret, "Inline: "+secret, "Preset: "+secret, "PERSONA: "+secret)
		expect.Text(t, chat.Wren.Must(`{ viewer { changes(first: 1) { nodes { author { id } redacted { version } } } } }`).Get("viewer.changes.nodes.0.[author.id,redacted.#]"),
			`["`+admin.Caller.ID+`",1]`)
		redact(chat, secret)
		wantStored(chat, false, trace)
		for caller, want := range map[*ambertest.Client]string{chat.Wren: "0", bob.Caller: "1", admin.Caller: "3"} {
			expect.Text(t, caller.Must(`{ redactions { totalCount } }`).Get("redactions.totalCount"), want)
		}
	})
}

func TestARedactionNeedsALongTextAndTheRightCount(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RunTurn(secret, secret)
		chat.WantNothingStored(func() {
			scenario.WantFaults(t, scenario.GraphQL, chat.Try("redactText", "", vars{"text": "hunter2"}), "validation_failed /text", "validation_failed /expected_count")
			scenario.WantFaults(t, scenario.GraphQL, tryRedact(chat, secret+"\x00", -1), "validation_failed /text", "validation_failed /expected_count")
			stale := tryRedact(chat, secret, 1)
			expect.Contains(t, stale.Refused("stale_object").Get("message").Str, "2 now, not 1")
			expect.Text(t, stale.Get("data.payload.[count,redaction]"), "[2,null]")
			tryRedact(chat, strings.ToUpper(secret), 2).Refused("stale_object")
		})
	})
}

func TestAnInterruptedRedactionFinishesWhenAskedAgain(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		leakOutsideConversations(chat)
		leaky := leakEveryWay(chat)
		leaky.Do("deleteMemory", "", vars{"root": leaky.ID, "path": "notes/" + secret})
		running := leaky.StartTurn("Go on.")
		count := dryRun(chat, secret).Get("count").Int()
		expect.Accepted(t, interruptEach(chat, func() *ambertest.Response { return tryRedact(chat, secret, count) }))
		expect.Text(t, chat.Ada.Must(`{ redactions { nodes { count } } }`).Get("redactions.nodes"), fmt.Sprintf(`[{"count":%d}]`, count))
		chat.WantStatus(running, "FAILED capture_redacted")
		wantStored(chat, false, trace, secretFile)
		scenario.WantVerified(t, chat.App)
	})
}

func TestASummaryIsRedactedLikeAnAnswer(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.As(chat.App.Owner).Do("putModelProvider", "", vars{"name": "lab", "credential": "KEY", "models": []vars{{"name": "small", "contextWindow": 1301}}})
		long := strings.Repeat(" and", 90)
		for range 9 {
			chat.RunTurn("Go"+long, "Done.")
		}
		chat.Declare(`"default_model":"lab/small"`)
		chat.Submit("Next" + long)
		compaction := chat.ActiveExecution()
		expect.Text(t, chat.ReadExecution(compaction, "turn { kind }").Get("turn.kind"), "COMPACTION")
		chat.Complete(compaction, "They said "+secret+".")
		summarized := chat.ActiveExecution()
		chat.Complete(summarized, "Done.")

		redact(chat, secret)
		wantRedacted(chat, false, compaction)
		wantRedacted(chat, true, summarized)
		expect.Contains(t, chat.NextRequest(chat.StartTurn("More.")).Raw, "[redacted]")
		wantStored(chat, false, trace)
		scenario.WantVerified(t, chat.App)
	})
}

func TestTheSweeperFailsATurnThatAnInterruptedRedactionLeft(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn(secret)
		events := chat.Wren.Subscribe(ambertest.SSE, `subscription { executionChanged { status } }`)
		expect.Text(t, events.Next().Get("executionChanged.status"), "RUNNING")
		chat.App.ExpectFailures()
		var rewritten atomic.Bool
		chat.App.OnStatement(func(statement string) {
			if strings.HasPrefix(statement, "UPDATE inputs") {
				rewritten.Store(true)
			} else if strings.Contains(statement, "steps") && rewritten.Swap(false) {
				panic("the server dies here")
			}
		})
		tryRedact(chat, secret, 1).Refused("internal")
		expect.Text(t, events.Next().Get("executionChanged.status"), "FAILED")
		chat.WantStatus(turn, "FAILED capture_redacted")
	})
}

func TestAnEndUsersOrAPresetsNameMustGoFirst(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		openFor(chat, chat.Wren.ID, secret, "A note.")
		chat.Do("putPreset", "", vars{"name": secret, "declaration": vars{"configuration": vars{}}})
		expect.Text(t, dryRun(chat, secret).Get("current.#.description"), `["the name of the end user \"`+secret+`\"","the preset `+secret+`"]`)
		tryRedact(chat, secret, 2).Refused("version_is_current")

		expect.Accepted(t, tryEraseEndUser(chat, chat.Wren.ID, secret))
		chat.Do("deletePreset", "", vars{"name": secret})
		redact(chat, secret)
		wantStored(chat, false, trace)
		scenario.WantVerified(t, chat.App)
	})
}
