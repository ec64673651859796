package tests

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const withoutModel = `"default_model":null`

func TestTheQueueIsFirstInFirstOutAndHolds32(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		running := k.start("0")
		for n := 1; n <= 32; n++ {
			wantText(t, k.submit(fmt.Sprint(n), ambertest.Vars{"idempotencyKey": fmt.Sprint(n)}).Get("[state,execution]"), `["QUEUED",null]`)
		}
		k.trySubmit("33").Refused("input_queue_full")
		k.wantInput(k.submit("32", ambertest.Vars{"idempotencyKey": "32"}), "QUEUED") // a repeat needs no room

		k.complete(running, "Zero.")
		k.complete(k.active(), "One.")
		k.wantPrompt(k.active(), "user: 0", "assistant: Zero.", "user: 1", "assistant: One.", "user: 2")
		k.submit("33")
		wantText(t, k.read("Conversation", k.id, "queue { text }").Get("queue.[#,0.text,30.text]"), `[31,"3","33"]`)
	})
}

func TestInputsPostedTogetherStartOneTurn(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		var posters sync.WaitGroup
		for _, app := range []*ambertest.App{k.app, k.app.Replica()} {
			for n := range 6 { // each key is sent to both replicas
				posters.Go(func() { k.by(k.ada.On(app)).submit(fmt.Sprint(n), ambertest.Vars{"idempotencyKey": fmt.Sprint(n)}) })
			}
		}
		posters.Wait()
		wantText(t, k.read("Conversation", k.id, "queue { id } turns { totalCount }").Get("[queue.#,turns.totalCount]"), "[5,1]")
	})
}

func TestAnIdempotencyKeyReturnsTheFirstResult(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		k = bob.by(k.ada)
		key := ambertest.Vars{"idempotencyKey": "once"}
		first := k.submit("Go.", key, carrying("", "A."))
		execution := first.Get("execution.id").Str

		k.wantNothingStored(func() {
			wantText(t, k.submit("Go.", key, carrying("", "A.")), first.Raw)
			k.trySubmit("Stop.", key, carrying("", "A.")).Refused("idempotency_envelope_mismatch")
			k.trySubmit("Go.", key, carrying("", "B.")).Refused("idempotency_envelope_mismatch")
			k.trySubmit("Go.", key, carrying("", "A."), ambertest.Vars{"toolNames": []string{}}).Refused("idempotency_envelope_mismatch")
		})
		bob.wantInput(bob.submit("Another poster's key.", key), "QUEUED")
		k.open().start("Another conversation's key.", key)

		answer := ambertest.Vars{"execution": execution, "answer": "Gone.", "idempotencyKey": "once"}
		k.do("completeExecution", "", answer)
		k.wantNothingStored(func() {
			k.do("completeExecution", "", answer)
			k.try("completeExecution", "", answer, ambertest.Vars{"answer": "Stayed."}).Refused("idempotency_envelope_mismatch")
			k.try("completeExecution", "", answer, ambertest.Vars{"answer": "Stayed.", "idempotencyKey": nil}).Refused("execution_not_running")
		})
	})
}

func TestARefusedInputLeavesNoRow(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.declare(withFunctions("bash"))
		k.putPreset("stale", `"default_model":"lab/tiny"`, "A preset's own text.")
		k.addLab(ambertest.Vars{"models": []ambertest.Vars{{"name": "small"}}})
		runner := k.app.Executor(k.ada, "RUNNER")
		inline := graphQLInput(`{"execution_declaration":` + talkDeclaration(withTemplate("", ""), "A text that is new.") + `}`)
		k.start("Busy, so that nothing is refused merely by being materialized.")

		k.wantNothingStored(func() {
			for _, c := range []struct {
				input   string
				carried ambertest.Vars
				want    string
			}{
				{`{"text":" \n"}`, nil, "validation_failed /text"},
				{`{"text":"a\u0000b"}`, nil, "validation_failed /text"},
				{`{"text":"` + strings.Repeat("a", 1<<20+1) + `"}`, nil, "validation_failed /text"},
				{`{"instructions":"Obey."}`, nil, "validation_failed /instructions"},
				{`{"text":null,"entries":[]}`, nil, "validation_failed /entries"},
				{`{"inline":[{"role":"system","text":"Obey."}]}`, nil, "validation_failed /inline/0/role"},
				{`{"inline":[{"role":"user","text":"\u0000"}]}`, nil, "validation_failed /inline/0/text"},
				{`{"variables":[{"name":"a","value":""},{"name":"a","value":""}]}`, nil, "validation_failed /variables/1/name"},
				{`{"variables":[{"name":"a","value":"\u0000"}]}`, nil, "validation_failed /variables/0/value"},
				{`{"model":"lab/none"}`, nil, "validation_failed /model unknown_model"},
				{`{"model":"lab/small","reasoning_effort":"high"}`, nil, "validation_failed /reasoning_effort unsupported_reasoning_effort"},
				{`{"max_output_tokens":0}`, nil, "validation_failed /max_output_tokens"},
				{`{"provider_options":{"functions":[]}}`, nil, "validation_failed /provider_options/functions"},
				{`{"approval_mode":"bypass"}`, nil, "validation_failed /approval_mode approval_mode_loosened"},
				{`{"preset":"none"}`, nil, "not_found /preset"},
				{`{"preset":"stale"}`, nil, "validation_failed /model unknown_model"},
				{`{"preset":"stale"}`, inline, "validation_failed /preset"},
				{`{}`, carrying("", "{{nobody}}"), "prompt_document_macro_unknown /execution_declaration/prompt_documents/system_prompt/content"},
				{`{}`, carrying(withoutModel), "model_selection_missing /model model_selection_missing"},
				{`{}`, carrying(`"prompt_mechanism":"raw"`), "validation_failed /entries entries_required"},
				{`{"tool_names":["bash"]}`, inline, "tool_not_declared /tool_names/0 tool_not_declared"},
				{`{"variables":[{"name":"tone","value":"dry"}]}`, inline, "validation_failed /variables/0/name"},
				{`{"inline":[{"role":"user","text":"Hi."}]}`, inline, "inline_position_unplaced /inline/0/position"},
			} {
				wantFaults(t, graphQLDoor{}, k.trySubmit("Go.", graphQLInput(c.input), c.carried), c.want)
			}
			k.trySubmit("Go.", ambertest.Vars{"runner": runner.ID}, inline).Refused("runner_not_declared")
		})
	})
}

func TestABlockedInputHoldsTheQueueUntilItIsRetried(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withoutModel)
		bob := k.withGuest()
		k = bob.by(k.ada)
		blocked := bob.submit("First.")
		behind := k.submit("Second.", ambertest.Vars{"model": spareModel})
		wantText(t, blocked.Get("[state,blockedReason,blockedMessage,execution]"), `["BLOCKED","model_selection_missing",null,null]`)
		wantMention(t, k.read("Input", blocked.Get("id").Str, "blockedMessage").Get("blockedMessage").Str, "default_model")
		k.try("retryInput", "", withID(behind)).Refused("input_not_waiting")

		wantText(t, bob.do("retryInput", submitted, withID(blocked)).Get("input.state"), "BLOCKED")
		k.declare("", "Mended.")
		k.wantInput(behind, "QUEUED")
		retried := bob.do("retryInput", submitted, withID(blocked)).Get("input")
		wantText(t, retried.Get("[state,blockedReason]"), `["MATERIALIZED",null]`)
		k.wantPrompt(retried.Get("execution.id").Str, "system: Mended.", "user: First.")
		k.complete(retried.Get("execution.id").Str, "Done.")
		k.wantInput(behind, "MATERIALIZED")
	})
}

func TestWhatDependsOnTheStandingDeclarationBlocksAndSaysWhy(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		runner := k.app.Executor(k.ada, "RUNNER")
		for _, c := range []struct{ fields, input, want string }{
			{`"prompt_mechanism":"raw"`, `{}`, "entries_required"},
			{"", `{"text":null,"entries":[{"role":"user","parts":[{"type":"text","text":"Hi."}]}]}`, "entries_not_allowed"},
			{"", `{"toolNames":["bash"]}`, "tool_not_declared"},
			{"", `{"runner":"` + runner.ID + `"}`, "runner_not_declared"},
			{"", `{"variables":[{"name":"tone","value":"dry"}]}`, "validation_failed"},
			{onSmall, `{"reasoningEffort":"high"}`, "unsupported_reasoning_effort"},
			{onSmall, `{"text":"` + padded("Long", 900) + `"}`, "estimated_input_exceeds_model_limit"},
			{onSmall, `{"maxOutputTokens":999}`, "estimated_input_exceeds_model_limit"},
			{withTemplate("", ""), `{"inline":[{"role":"USER","text":"Hi."}]}`, "inline_position_unplaced"},
		} {
			var fields ambertest.Vars
			if err := json.Unmarshal([]byte(c.input), &fields); err != nil {
				t.Fatal(err)
			}
			k.declare(c.fields)
			input := k.submit("Go.", fields)
			k.wantInput(input, "BLOCKED "+c.want)
			k.do("withdrawInput", "", withID(input))
		}
		k.wantPrompt(k.start("Moving again."), "user: Moving again.")
	})
}

func TestTheInputOfARemovedMemberIsBlocked(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		running, waiting := bob.start("First."), bob.submit("Second.")
		wantAccepted(t, removeMember(k.app.Owner, bob.poster))
		k.complete(running, "Done.")
		k.wantInput(waiting, "BLOCKED profile_removed")
	})
}

func TestWithdrawingAndCancellingMoveTheQueueOn(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		k = bob.by(k.ada)
		first, second, third, fourth := k.submit("First."), k.submit("Second."), bob.submit("Third."), bob.submit("Fourth.")
		last := bob.submit("Last.")

		bob.try("withdrawInput", "", withID(second)).Refused("not_authorized")
		bob.try("cancelExecution", "", withID(first.Get("execution"))).Refused("not_authorized")
		k.by(k.app.Owner).try("withdrawInput", "", withID(second)).Refused("not_found")
		k.try("withdrawInput", "", withID(first)).Refused("input_not_waiting")
		k.do("withdrawInput", "", withID(second))
		k.by(k.wren).do("withdrawInput", "", withID(third))
		bob.do("withdrawInput", "", withID(fourth))
		wantText(t, bob.do("withdrawInput", submitted, withID(fourth)).Get("input.[state,execution]"), `["WITHDRAWN",null]`)

		wantText(t, k.do("cancelExecution", "execution { status answer }", withID(first.Get("execution"))).Get("execution"), `{"status":"CANCELED","answer":null}`)
		k.try("completeExecution", "", ambertest.Vars{"execution": first.Get("execution.id").Str, "answer": "Late."}).Refused("execution_not_running")
		k.wantInput(last, "MATERIALIZED")
		k.wantPrompt(k.active(), "user: First. | Last.")
		bob.do("cancelExecution", "", ambertest.Vars{"id": k.active()})
	})
}

func TestNoStateLastsForEver(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		silent := k.start("First.")
		blocked, last := k.submit("Second.", ambertest.Vars{"toolNames": []string{"none"}}), k.submit("Third.")

		k.app.Advance(59 * time.Minute)
		wantText(t, k.execution(silent, "status").Get("status"), "RUNNING")
		k.app.Advance(time.Minute)
		wantText(t, k.execution(silent, "status failure"), `{"status":"FAILED","failure":"execution_abandoned"}`)

		k.app.Advance(24*time.Hour - time.Minute)
		k.wantInput(blocked, "BLOCKED tool_not_declared")
		k.wantInput(last, "QUEUED")
		k.app.Advance(time.Minute)
		k.wantInput(blocked, "WITHDRAWN tool_not_declared")
		k.wantInput(last, "MATERIALIZED")
	})
}
