package transcript

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// Span is some of an execution's rounds: those that a trim keeps, up to a step whose calls have ended.
type Span struct {
	ExecutionID int64
	Trim        prompt.Trim
	Last        int
	// SentBack is false if it is known that no answer was sent back, and Steered if no input joined.
	SentBack, Steered bool
}

// Span returns all the rounds that the execution's next request shows.
func (e *Execution) Span(w Window) Span {
	return Span{e.ID, w.Trim, e.StepCount, w.SentBack, w.Steered}
}

// Counted is a round with the size that it had when it was recorded.
type Counted struct {
	prompt.Round

	Recorded prompt.Size

	bytes int
}

// A step never changes once its calls have ended.
var (
	wholeSteps   = database.NewCache[node.Key](func(c *Counted) int { return c.bytes })
	emptiedSteps = database.NewCache[node.Key](func(c *Counted) int { return c.bytes })
)

// madeStep is a step whose calls may still be out, with how many it has.
type madeStep struct {
	*Step

	calls int
}

var madeSteps = database.NewCache[node.Key](func(s madeStep) int { return size(s.Text) + len(s.ProviderState) })

// NoteMade and NoteEnded spare the next request from reading back a step that this replica has just recorded.
func (s *Step) NoteMade(tx *database.Tx, calls int) { madeSteps.Put(tx, s.Key(), madeStep{s, calls}) }

// NoteEnded takes those of an execution's calls that are at hand. It does nothing unless they are all of its last step's, and have ended.
func (e *Execution) NoteEnded(tx *database.Tx, calls []*ToolCall) {
	if e.Status == lifecycle.Waiting {
		return
	}
	made, noted := madeSteps.Take(tx, node.KeyOf(e.ID, e.StepCount))
	calls = slices.DeleteFunc(slices.Clone(calls), func(c *ToolCall) bool { return c.Event != "" || c.Step != e.StepCount })
	if !noted || len(calls) != made.calls {
		return
	}
	if counted, err := countedOf(made.Step, calls); err == nil {
		wholeSteps.Put(tx, made.Key(), counted)
	}
}

// stepRounds loads steps as rounds. Unless whole, their long texts stay in the database.
func stepRounds(ctx context.Context, r database.Reader, keys []node.Key, whole bool) (map[node.Key]*Counted, error) {
	cache, steps, calls := wholeSteps, database.From[ent.Step](), database.From[ent.ToolCall](toolcall.Event("")).Only(
		toolcall.FieldID, toolcall.FieldExecutionID, toolcall.FieldStep, toolcall.FieldCallID, toolcall.FieldName, toolcall.FieldStatus,
		toolcall.FieldRawArguments, toolcall.FieldRawResult, toolcall.FieldFailure, toolcall.FieldRawFiles, toolcall.FieldTokens)
	if !whole {
		const worthCutting = 16 * prompt.ShortText
		cache = emptiedSteps
		steps = steps.Instead(prompt.TextLeftOut, step.FieldText, worthCutting).Instead("", step.FieldProviderState, 0)
		calls = calls.Instead(prompt.ArgumentsLeftOut, toolcall.FieldRawArguments, prompt.ShortText).
			Instead(strconv.Quote(prompt.ResultLeftOut), toolcall.FieldRawResult, prompt.ShortText).
			Instead(prompt.ResultLeftOut, toolcall.FieldFailure, worthCutting)
	}
	return cache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Counted, error) {
		made, err := database.Group(ctx, r, calls.Where(database.At(toolcall.FieldExecutionID, toolcall.FieldStep, missing)),
			func(row ent.ToolCall) (node.Key, *ToolCall) {
				return node.KeyOf(row.ExecutionID, row.Step), (*ToolCall)(&row)
			})
		if err != nil {
			return nil, err
		}
		rounds := make(map[node.Key]*Counted, len(missing))
		return rounds, steps.Where(database.At(step.FieldExecutionID, step.FieldNumber, missing)).Each(ctx, r, func(row ent.Step) (err error) {
			key := (*Step)(&row).Key()
			rounds[key], err = countedOf((*Step)(&row), made[key])
			return err
		})
	})
}

func countedOf(s *Step, calls []*ToolCall) (*Counted, error) {
	slices.SortFunc(calls, oldestCallFirst)
	c := &Counted{Round: s.Reply(collect.Map(calls, (*ToolCall).Shown)), Recorded: prompt.Size{Tokens: s.Tokens}, bytes: size(s.Text) + len(s.ProviderState)}
	for i, call := range calls {
		if call.Status.Open() {
			return nil, fmt.Errorf("step %d of execution %d was read while a call of it is open", s.Number, s.ExecutionID)
		}
		c.Recorded = c.Recorded.Plus(prompt.SizeOf(call.Tokens, c.Calls[i].Files))
		c.bytes += 128 + len(call.RawArguments) + len(call.RawResult) + size(call.Failure) + len(call.RawFiles)
	}
	return c, nil
}

// ReadSpans reads the rounds of spans, in order. Those that a span's trim has emptied come without their long texts.
func ReadSpans(ctx context.Context, r database.Reader, spans []Span) (map[Span][]*Counted, error) {
	var emptiedKeys, wholeKeys []node.Key
	for _, s := range spans {
		emptiedKeys = append(emptiedKeys, node.Between(s.ExecutionID, s.Trim.Kept, min(s.Trim.Whole-1, s.Last))...)
		wholeKeys = append(wholeKeys, node.Between(s.ExecutionID, s.Trim.Whole, s.Last)...)
	}
	emptied, err := stepRounds(ctx, r, emptiedKeys, false)
	if err != nil {
		return nil, err
	}
	whole, err := stepRounds(ctx, r, wholeKeys, true)
	if err != nil {
		return nil, err
	}
	between, err := readInterludes(ctx, r, spans)
	found := make(map[Span][]*Counted, len(spans))
	for _, s := range spans {
		rounds := make([]*Counted, 0, s.Last-s.Trim.Kept+1)
		for _, key := range node.Between(s.ExecutionID, s.Trim.Kept, s.Last) {
			if key.Number < s.Trim.Whole {
				rounds = append(rounds, emptied[key])
			} else {
				rounds = append(rounds, whole[key])
			}
		}
		found[s] = s.withInterludes(rounds, between[s.ExecutionID])
	}
	return found, err
}

// ShownRounds reads the rounds of spans as a prompt has them.
func ShownRounds(ctx context.Context, r database.Reader, spans []Span) (map[Span][]prompt.Round, error) {
	found, err := ReadSpans(ctx, r, spans)
	shown := make(map[Span][]prompt.Round, len(found))
	for s, rounds := range found {
		shown[s] = s.Trim.Show(collect.Map(rounds, func(c *Counted) prompt.Round { return c.Round }))
	}
	return shown, err
}
