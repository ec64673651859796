package tests

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// tryRegenerate asks for another answer to the turn of an execution.
func (k talk) tryRegenerate(execution string, fields ...ambertest.Vars) *ambertest.Response {
	k.t.Helper()
	turn := k.execution(execution, "turn { id }").Get("turn.id").Str
	return k.try("regenerateTurn", "execution { id }", ambertest.Vars{"turn": turn}, fields...)
}

// regenerate is tryRegenerate that has to succeed, and returns the new execution's id.
func (k talk) regenerate(execution string, fields ...ambertest.Vars) string {
	k.t.Helper()
	return wantAccepted(k.t, k.tryRegenerate(execution, fields...)).Get("data.payload.execution.id").Str
}

var useStanding = ambertest.Vars{"useStanding": true}

func TestRegenerationReusesTheCaptureWhateverHasBeenEdited(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(withFunctions("bash"), "As it was.")
		first := k.exchange("Go.", "First.", ambertest.Vars{"model": labLarge, "reasoningEffort": "high", "maxOutputTokens": 100})
		k.declare("", "As it is now.")

		second := k.regenerate(first)
		if was, is := k.whole(first), k.whole(second); was != is {
			t.Errorf("the second candidate runs with something else:\n%s\n%s", was, is)
		}
		k.complete(second, "Second.")
		third := k.regenerate(first, ambertest.Vars{"model": spareModel})
		again := k.execution(third, "origin { id } request capture { executions { id } }")
		wantText(t, again.Get("origin.id"), second)
		wantText(t, again.Get("capture.executions.#.id"), `["`+first+`","`+second+`","`+third+`"]`)
		wantText(t, again.Get("request.{model,max_completion_tokens,reasoning_effort}"), `{"model":"moonshotai/kimi-k3","max_completion_tokens":100}`)
	})
}

func TestTheOldAnswerStaysActiveUntilANewOneCompletes(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		first := k.exchange("Go.", "First.")
		wantActive := func(answer string) {
			t.Helper()
			wantText(t, k.execution(first, "turn { active { answer } }").Get("turn.active.answer"), answer)
			wantText(t, k.estimate("And?").Get("entries.1.parts.0.text"), answer)
		}
		canceled := k.regenerate(first)
		wantActive("First.")
		k.do("cancelExecution", "", ambertest.Vars{"id": canceled})
		wantActive("First.")

		third := k.regenerate(first)
		k.wantInput(k.submit("And?"), "QUEUED")
		k.complete(third, "Third.")
		k.wantPrompt(k.active(), "user: Go.", "assistant: Third.", "user: And?")
		wantText(t, k.execution(first, "turn { candidates { status } }").Get("turn.candidates.#.status"), `["COMPLETED","CANCELED","COMPLETED"]`)
	})
}

func TestANewCaptureKeepsThePersonaAndMemoryAsFirstFrozen(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		write := func(edition string) {
			k.declare("", "System "+edition)
			k.writeSlot(k.workspace.ID, "CHARACTER", "Character "+edition)
			k.writeSlot(k.ada.ID, "PERSONA", "Persona "+edition)
			k.remember(k.wren.ID, "note", "Memory "+edition)
		}
		write("1")
		k.exchange("Earlier.", "Noted.")
		first := k.exchange("Go.", "First.", carrying("", "Carried"))
		write("2")
		k.remember(k.wren.ID, "later", "Memory 3")

		bare := k.regenerate(first, carrying(withTemplate(`{"type":"slot","slot":"system_prompt"}`, ""), "Bare"))
		k.complete(bare, "Second.")
		standing := k.by(k.wren).regenerate(first, useStanding)

		k.app.Restart()
		k.wantPrompt(bare, "system: Bare", "user: Earlier.", "assistant: Noted.", "user: Go.")
		wantText(t, k.captured(bare, "source").Get("source"), "INLINE")
		wantText(t, k.captured(standing, "source documents { content }").Get("[source,documents.#.content]"), `["STANDING",["System 2","Character 2","Persona 1","Memory 1"]]`)
	})
}

func TestWhatARegenerationRefuses(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		earlier := k.exchange(padded("Long", 900), "Noted.")
		last := k.start("Go.")
		k.tryRegenerate(last).Refused("conversation_busy")
		k.complete(last, "Done.")
		small := ambertest.Vars{"model": labSmall}

		k.wantNothingStored(func() {
			k.tryRegenerate(earlier).Refused("turn_not_last")
			k.tryRegenerate(last, small).Refused("estimated_input_exceeds_model_limit")
			k.tryRegenerate(last, useStanding, carrying("")).Refused("validation_failed")
			k.tryRegenerate(last, carrying(withoutModel, "A text that is new.")).Refused("model_selection_missing")
			k.try("regenerateTurn", "", ambertest.Vars{"turn": last}).Refused("not_found")
		})

		key := ambertest.Vars{"idempotencyKey": "again"}
		refrozen := k.regenerate(last, small, useStanding, key)
		k.wantHistory(refrozen, "", 1) // it waits for no compaction
		if repeat := k.regenerate(last, small, useStanding, key); repeat != refrozen {
			t.Error("the same key started another candidate")
		}
		k.tryRegenerate(last, key).Refused("idempotency_envelope_mismatch")
	})
}
