package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const compactionOff = `"compaction_policy":{"mode":"off"}`

// fill completes the turns "Q1" and "A1" to "Qn" and "An", of about 100 tokens each. Seven fit labSmall beside another such input.
func (k talk) fill(turns int, fields ...ambertest.Vars) {
	k.t.Helper()
	for n := 1; n <= turns; n++ {
		k.exchange(padded(fmt.Sprint("Q", n), 90), fmt.Sprint("A", n), fields...)
	}
}

// overflow fills the conversation on a model with room, and then posts an input for which labSmall has too little.
func (k talk) overflow(turns int, fields ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	k.fill(turns, ambertest.Vars{"model": labLarge})
	return k.submit(padded("Next", 90), fields...)
}

// wantHistory checks which answers an execution replays, and how many turns it says it dropped.
func (k talk) wantHistory(execution, answers string, skipped int) {
	k.t.Helper()
	capture := k.captured(execution, "entries historySkipped")
	wantText(k.t, capture.Get(`[entries.#(role=="assistant")#.parts.0.text,historySkipped]`),
		fmt.Sprintf("[[%s],%d]", strings.Join(quotedWords(answers), ","), skipped))
}

func quotedWords(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		words = append(words, jsonText(word))
	}
	return words
}

// compaction returns the execution under way, which has to be a compaction's.
func (k talk) compaction() string {
	k.t.Helper()
	execution := k.active()
	wantText(k.t, k.execution(execution, "turn { kind prompt poster { id } }").Get("turn"), `{"kind":"COMPACTION","prompt":null,"poster":null}`)
	return execution
}

func TestAHistoryBlockWithABudgetIsCutAndNeverCompacted(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.fill(10)
		execution := k.exchange("Next.", "Done.")
		for limits, want := range map[string]int{
			`"max_entries":3`:                         3,
			`"max_entries":200`:                       8, // all that the window holds
			`"budget":{"max_tokens":250}`:             2,
			`"budget":{"share":0.5}`:                  4,
			`"budget":{"share":0.1,"min_tokens":350}`: 3,
			`"budget":{"share":0.01}`:                 0,
		} {
			declaration := carrying(onSmall + "," + withTemplate(`{"type":"history",`+limits+`}`, ""))
			again := k.regenerate(execution, declaration)
			k.wantHistory(again, strings.Join(strings.Fields("A1 A2 A3 A4 A5 A6 A7 A8 A9 A10")[10-want:], " "), 10-want)
			k.complete(again, "Done.")
			wantText(t, k.estimate("More.", declaration).Get("compactionDue"), "false")
		}
	})
}

func TestModeOffDropsTheOldestTurnsInBlocks(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall + "," + compactionOff)
		var skipped []int64
		for n := 1; n <= 14; n++ {
			execution := k.exchange(padded(fmt.Sprint("Q", n), 90), fmt.Sprint("A", n))
			dropped := k.captured(execution, "historySkipped").Get("historySkipped").Int()
			if first := k.promptOf(execution)[0]; first != fmt.Sprint("user: Q", dropped+1) {
				t.Errorf("turn %d dropped %d turns, and starts with %q", n, dropped, first)
			}
			skipped = append(skipped, dropped)
		}
		if want := []int64{0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 3, 5, 5, 7}; !slices.Equal(skipped, want) {
			t.Errorf("the turns dropped %v, want %v", skipped, want)
		}
	})
}

func TestWithToolsHistoryLeavesRoomForSteps(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.fill(8)
		k.declare(onSmall + "," + withFunctions("a") + "," + withTemplate(`{"type":"history","max_entries":200}`, ""))
		wantText(t, k.estimate("Go.", ambertest.Vars{"toolNames": []string{}}).Get("historySelected"), "8")
		if estimate := k.estimate("Go."); estimate.Get("historySelected").Int() != 7 || estimate.Get("inputTokens").Int() > 875-875/8 {
			t.Errorf("want seven turns and an eighth of 875 tokens free, got %s", estimate.Get("[historySelected,inputTokens]"))
		}
	})
}

func TestHistoryHolds200TurnsAtTheSameNumberOfStatements(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("bash"), "System.")
		k.remember(k.id, "note", "Memory.")
		var last string
		turn := func() { last = k.exchange("Q", "A") }
		costs := func() (turnWarm, readCold int) {
			turnWarm = len(k.app.Statements(turn))
			k.app.Restart()
			readCold = len(k.app.Statements(func() { k.execution(last, "request") }))
			turn()
			return turnWarm, readCold
		}
		for range 3 {
			turn()
		}
		earlyTurn, earlyRead := costs()
		for range 194 {
			turn()
		}
		if lateTurn, lateRead := costs(); lateTurn != earlyTurn || lateRead != earlyRead {
			t.Errorf("a turn and a cold read took %d and %d statements at turn 4, and %d and %d at turn 200", earlyTurn, earlyRead, lateTurn, lateRead)
		}
		wantText(t, k.captured(last, "entries historySkipped").Get(`[entries.#(role=="assistant")#|#,historySkipped]`), "[200,0]")

		const counts = "[historySelected,historySkipped,compactionDue,tokenLimit]"
		wantText(t, k.estimate("Q", carrying(compactionOff)).Get(counts), "[138,63,false,null]")
		k.submit("Q")
		k.complete(k.compaction(), "Summary.")
		wantText(t, k.captured(k.active(), "entries historySkipped").Get(`[entries.#(role=="assistant")#|#,historySkipped]`), "[100,0]")
	})
}

func TestAKernelCompactionStandsForTheTurnsThatItCovered(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall, "System.", "Keep {{{{decisions}}}}.")
		input := k.overflow(8)
		wantText(t, input.Get("[state,execution]"), `["QUEUED",null]`)
		behind := k.submit("Behind.")

		compaction := k.compaction()
		wantText(t, k.captured(compaction, "instructions documents { content }"), `{"instructions":"Keep {{decisions}}.","documents":[{"content":"Keep {{{{decisions}}}}."}]}`)
		wantText(t, k.execution(compaction, "request").Get("request.[model,messages.#.role,messages.0.content]"), `["small",["system","user"],"Keep {{decisions}}."]`)
		if transcript := k.promptOf(compaction)[0]; !strings.HasPrefix(transcript, "user: <transcript>\n[user]\nQ1\n") || !strings.HasSuffix(transcript, "A5\n\n</transcript>") {
			t.Errorf("want the turns 1 to 5, got %q", transcript)
		}

		k.complete(compaction, "One to five.")
		k.wantInput(input, "MATERIALIZED")
		k.wantInput(behind, "QUEUED")
		k.complete(k.active(), "A9")
		k.app.Restart()
		k.wantPrompt(k.active(), "system: System.", "user: This summary stands for the earlier part of the conversation:\n\nOne to five. | Q6",
			"assistant: A6", "user: Q7", "assistant: A7", "user: Q8", "assistant: A8", "user: Next", "assistant: A9", "user: Behind.")
		k.wantHistory(k.active(), "A6 A7 A8 A9", 0)
	})
}

func TestWhatInstructsACompactionAndWhichModelRunsIt(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall + `,"compaction_policy":{"mode":"kernel","model":"lab/gpt-5","reasoning_effort":"low"},` + withFunctions("bash"))
		k.overflow(8, ambertest.Vars{"modelSelection": ambertest.Vars{"source": "EXPLICIT", "model": labSmall, "constraint": "PROVIDER"}})
		compaction := k.execution(k.compaction(), "request route { model reasoningEffort } modelSelection { constraint } capture { instructions documents { id } }")
		wantMention(t, compaction.Get("capture.instructions").Str, "Write the summary that will replace it")
		wantText(t, compaction.Get("[route,modelSelection.constraint,capture.documents,request.tools]"), `[{"model":"lab/gpt-5","reasoningEffort":"low"},"PROVIDER",[]]`)

		k.declare(onSmall+`,"compaction_policy":{"mode":"delegate","tool_name":"shrink"}`, "", "The standing summarizer.")
		inline := k.open()
		inline.overflow(8, carrying(onSmall, "", "The input's summarizer."))
		wantText(t, k.captured(inline.compaction(), "instructions").Get("instructions"), "The input's summarizer.")

		delegated := k.open()
		delegated.overflow(8)
		turns := k.read("Conversation", delegated.id, "turns { nodes { kind active { capture { documents { id } } } } }")
		wantText(t, turns.Get(`turns.nodes.#(kind=="COMPACTION").active.capture.documents`), "[]")
	})
}

func TestAnInheritedDeclarationKeepsItsSummarizer(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.fill(4)
		k.declare(onSmall+`,"approval_mode":"bypass","kernel_tools":["nexus.graph.delegate_task"]`, "A {{conversation_kind}}.", "As it was.")
		parent := k.start("Delegate.")
		k.by(k.wren).do("recordStep", "", ambertest.Vars{
			"execution": parent, "number": 1,
			"toolCalls": []ambertest.Vars{{"callId": "1", "name": "delegate_task", "arguments": ambertest.Vars{"prompt": "Look."}}},
		})
		k.complete(parent, "Started.")
		k.declare(onSmall, "", "As it is now.")

		child := k.wren.Must("{ executions(status: RUNNING) { nodes { id } } }").Get("executions.nodes.0.id").Str
		k.wantPrompt(child, "system: A child.", "user: Look.")
		k.complete(child, padded("Seen", 300))
		wantText(t, k.captured(k.compaction(), "source instructions"), `{"source":"INHERITED","instructions":"As it was."}`)
	})
}

func TestAFailedCompactionActsAsModeOff(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall)
		for _, fail := range []func(compaction string){
			func(compaction string) { wantText(t, k.complete(compaction, " ").Get("failure"), "empty_summary") },
			func(compaction string) { k.do("cancelExecution", "", ambertest.Vars{"id": compaction}) },
			func(compaction string) {
				k.do("reportModelFailure", "", ambertest.Vars{"execution": compaction, "attempt": 1, "kind": "REQUEST_ERROR"})
			},
		} {
			own := k.open()
			own.overflow(8)
			fail(own.compaction())
			own.wantHistory(own.active(), "A2 A3 A4 A5 A6 A7 A8", 1)

			own.complete(own.active(), "A9")
			own.submit("The next input tries again.")
			wantMention(t, k.promptOf(own.compaction())[0], "[user]\nQ1\n")
		}

		k.declare(onSmall + `,"compaction_policy":{"mode":"kernel","model":"lab/tiny"}`)
		k.addLab(ambertest.Vars{"models": []ambertest.Vars{{"name": "small", "contextWindow": 1000}, {"name": "gpt-5"}}})
		k.wantHistory(k.overflow(8).Get("execution.id").Str, "A2 A3 A4 A5 A6 A7 A8", 1) // no model is left to run it
	})
}

func TestCompactionsRepeatUntilHistoryFits(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall+`,"compaction_policy":{"mode":"kernel","model":"lab/tiny"}`, "", "Shorten.")
		k.overflow(12)

		first := k.compaction()
		k.complete(first, "One to four.")
		second := k.compaction()
		wantMention(t, k.promptOf(second)[0], "conversation:\n\nOne to four.\n\n[user]\nQ5\n")
		k.complete(second, "One to eight.")

		k.wantHistory(k.active(), "A9 A10 A11 A12", 0)
		wantMention(t, k.promptOf(k.active())[0], "conversation:\n\nOne to eight. | Q9")
		k.tryRegenerate(second).Refused("turn_not_last")
	})
}

func TestASummaryThatDoesNotFitCountsAsTheTurnsThatItCovered(t *testing.T) {
	runTalk(t, func(_ *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall)
		k.overflow(8)
		k.complete(k.compaction(), padded("Too long", 900))
		k.wantHistory(k.active(), "A6 A7 A8", 5)
	})
}

func TestAnInputCanBeWithdrawnWhileItWaitsForACompaction(t *testing.T) {
	runTalk(t, func(_ *testing.T, k talk) {
		k.addLab()
		k.declare(onSmall)
		k.do("withdrawInput", "", withID(k.overflow(8)))
		k.complete(k.compaction(), "One to five.")
		k.wantHistory(k.start("Instead."), "A6 A7 A8", 0)
	})
}
