package tests

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func (k talk) tryEstimate(text string, fields ...ambertest.Vars) *ambertest.Response {
	k.t.Helper()
	input := ambertest.Vars{"conversation": k.id, "text": text}
	for _, more := range fields {
		maps.Copy(input, more)
	}
	return k.poster.GraphQL(`query($input: SubmitInputInput!) { contextEstimate(input: $input) { userErrors { code message } estimate {
		inputTokens tokenizerExact tokenLimit historySelected historySkipped compactionDue blocks { name tokens empty } entries } } }`, ambertest.Vars{"input": input})
}

func (k talk) estimate(text string, fields ...ambertest.Vars) gjson.Result {
	k.t.Helper()
	return wantAccepted(k.t, k.tryEstimate(text, fields...)).Get("data.contextEstimate.estimate")
}

func TestAnEstimateTakesADeclarationAndWritesNothing(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.putPreset("careful", "", "By preset.")
		k.fill(9)
		k.wantNothingStored(func() {
			wantText(t, k.estimate("Go.", carrying(withFunctions("bash"), "Inline.")).Get("entries.0.parts.0.text"), "Inline.")
			wantText(t, k.estimate("Go.", ambertest.Vars{"preset": "careful"}).Get("entries.0.parts.0.text"), "By preset.")
			wantText(t, k.estimate("Go.", carrying(onSmall)).Get("[compactionDue,historySelected,historySkipped]"), "[true,8,1]")
			k.tryEstimate("Go.", carrying(`"prompt_mechanism":"raw"`)).Refused("estimate_unavailable_under_raw")
			k.tryEstimate(padded("Long", 900), carrying(onSmall)).Refused("estimated_input_exceeds_model_limit")
		})
	})
}

func TestAnEstimateCountsTokensAgainstTheModelsWindow(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		for input, want := range map[string]string{ // the text has two tokens, and its entry costs four
			`{}`:                    "[6,null,false]",
			`{"model":"lab/small"}`: "[6,875,false]",
			`{"model":"lab/gpt-5"}`: "[6,367232,true]",
			`{"model":"lab/small","max_output_tokens":300}`: "[6,700,false]",
		} {
			wantText(t, k.estimate("hello world", graphQLInput(input)).Get("[inputTokens,tokenLimit,tokenizerExact]"), want)
		}
	})
}

// drawDeclaration draws the fields and the system prompt of a talkDeclaration.
func drawDeclaration(t *rapid.T) (fields, systemPrompt string) {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
	blocks := rapid.Permutation([]string{
		`{"type":"memory"}`, `{"type":"skills"}`, `{"type":"inline","role":"developer","text":"On {{date}}, be {{tone}}."}`,
		`{"type":"lead"}`, `{"type":"tail"}`, `{"type":"history"` + pick("", "", `,"max_entries":2`, `,"budget":{"share":0.3}`) + `}`,
	}).Draw(t, "")
	return strings.Join([]string{
		pick(onSmall, onSmall, `"default_model":"`+usualModel+`"`),
		pick(`"approval_mode":"bypass"`, withFunctions("bash"), `"approval_mode":"bypass","kernel_tools":["nexus.skill.load"]`),
		pick(`"compaction_policy":null`, compactionOff),
		pick(`"memory_context_limit":null`, `"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]}`),
		pick(`"prompt_mechanism":"default"`, withTemplate(pick(`{"type":"slot","slot":"persona"},`, "")+
			`{"type":"slot","slot":"system_prompt"},`+strings.Join(blocks, ","), `"tone":"brief"`)),
	}, ","), drawProse(t)
}

func drawProse(t *rapid.T) string {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"{{agent}}", "{{user}}", "{{{{date}}}}", "é", "\r\n", " ", `"<\`, "word"}), 0, 6).Draw(t, "")
	return strings.Join(words, "")
}

// generatedTurn is an edit, an input, and the way in which its turn ends.
type generatedTurn struct {
	edit   func(k talk)
	text   string
	fields []ambertest.Vars
	end    func(k talk, execution string) (last string)
}

var generatedTurns = rapid.Custom(func(t *rapid.T) (turn generatedTurn) {
	fields, prose := drawDeclaration(t)
	path := rapid.SampledFrom([]string{"a", "b", "skills/c"}).Draw(t, "")
	turn.edit = rapid.SampledFrom([]func(talk){
		func(k talk) { k.declare(fields, prose, "Shorten.") },
		func(k talk) { k.declare(fields) },
		func(k talk) { k.writeSlot(k.ada.ID, "PERSONA", prose, ambertest.Vars{"role": "USER"}) },
		func(k talk) { k.writeSlot(k.workspace.ID, "CHARACTER", prose) },
		func(k talk) {
			k.remember(k.wren.ID, path, prose, ambertest.Vars{"description": fmt.Sprint(len(prose))})
		},
		func(k talk) { k.remember(k.id, path, prose, ambertest.Vars{"description": "Its own."}) },
	}).Draw(t, "")
	turn.text = padded("Q"+drawProse(t), rapid.SampledFrom([]int{0, 80, 160, 240}).Draw(t, ""))
	turn.fields = []ambertest.Vars{
		rapid.SampledFrom([]ambertest.Vars{nil, nil, carrying(drawDeclaration(t)), {"preset": "careful"}}).Draw(t, ""),
		rapid.SampledFrom([]ambertest.Vars{
			nil, inlineEntries(`{"role":"DEVELOPER","text":"Lead."}`), inlineEntries(`{"role":"USER","text":"Tail.","position":"TAIL"}`),
		}).Draw(t, ""),
	}
	turn.end = rapid.SampledFrom([]func(talk, string) string{
		func(k talk, execution string) string { return k.complete(execution, "A"+prose).Get("id").Str },
		func(k talk, execution string) string {
			return k.do("cancelExecution", "execution { id }", ambertest.Vars{"id": execution}).Get("execution.id").Str
		},
		func(k talk, execution string) string {
			k.complete(execution, "A")
			return k.complete(k.regenerate(execution, carrying(fields, prose)), "B").Get("id").Str
		},
	}).Draw(t, "")
	return turn
})

func TestAnEstimateEqualsItsCaptureWhichNeverChanges(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.addLab()
		k.putPreset("careful", onSmall, "By preset.")
		frozen, compactions, cut := map[string]string{}, 0, 0
		for seed := range 36 {
			if seed%18 == 0 {
				k = k.open()
			}
			turn := generatedTurns.Example(seed)
			turn.edit(k)
			estimate := k.estimate(turn.text, turn.fields...)
			for ; estimate.Get("compactionDue").Bool(); compactions++ { // withdrawn meanwhile, so that it can be estimated again
				k.do("withdrawInput", "", withID(k.submit(turn.text, turn.fields...)))
				compaction := k.compaction()
				frozen[compaction] = k.whole(compaction)
				k.complete(compaction, fmt.Sprint("Summary ", seed))
				estimate = k.estimate(turn.text, turn.fields...)
			}
			if limit := estimate.Get("tokenLimit").Int(); limit > 0 && estimate.Get("inputTokens").Int() > limit {
				t.Errorf("seed %d: over the limit: %s", seed, estimate)
			}
			execution := k.start(turn.text, turn.fields...)
			const compared = "[entries,blocks,historySkipped]"
			wantText(t, k.captured(execution, "entries blocks { name tokens empty } historySkipped").Get(compared), estimate.Get(compared).Raw)
			cut += min(1, int(estimate.Get("historySkipped").Int()))
			frozen[execution] = k.whole(execution)
			if last := turn.end(k, execution); last != execution {
				frozen[last] = k.whole(last)
			}
		}
		if compactions == 0 || cut == 0 {
			t.Errorf("the seeds led to %d compactions and %d cut histories: want some of each", compactions, cut)
		}

		wantUnchanged := func(when string) {
			for execution, before := range frozen {
				if after := k.whole(execution); after != before {
					t.Fatalf("a capture changed %s:\n%s\n%s", when, before, after)
				}
			}
		}
		wantUnchanged("with the later edits")
		k.app.Restart()
		wantUnchanged("with a restart")
		k.app.Restart(ambertest.Configure(func(c *server.Config) { c.CacheBytes = 0 }))
		wantUnchanged("without the cache")
		wantVerified(t, k.app)
	}, onNewYearsDay)
}
