package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// runtime carries requests from Amber to the model, and replies back.
type runtime struct {
	amber    amber
	provider openai.Client
}

// follow gives each open execution a driver, and wakes it whenever the execution changes. The
// subscription starts with those that are open already, which is all the recovery there is.
func (r runtime) follow(ctx context.Context) error {
	type driver struct {
		wake chan struct{}
		stop context.CancelFunc
	}
	type event struct{ ExecutionChanged struct{ ID, Status string } }

	var wg sync.WaitGroup
	defer wg.Wait()
	ctx, stopAll := context.WithCancel(ctx)
	defer stopAll()
	drivers := map[string]driver{}
	return subscribe(ctx, r.amber, `subscription { executionChanged { id status } }`, func(changed event) {
		e := changed.ExecutionChanged
		d, driven := drivers[e.ID]
		switch {
		case e.Status == "RUNNING" && !driven:
			ctx, stop := context.WithCancel(ctx)
			d = driver{make(chan struct{}, 1), stop}
			drivers[e.ID] = d
			wg.Go(func() { r.drive(ctx, e.ID, d.wake) })
		case e.Status == "RUNNING":
			select {
			case d.wake <- struct{}{}:
			default: // it is due to look already
			}
		case e.Status != "WAITING" && driven: // it has settled, so a model call under way is of no use
			d.stop()
			delete(drivers, e.ID)
		}
	})
}

// drive takes a round now, and another each time it is woken.
func (r runtime) drive(ctx context.Context, id string, wake <-chan struct{}) {
	for ctx.Err() == nil {
		persist(ctx, "take a round", func(ctx context.Context) error { return unlessRefused(r.round(ctx, id)) })
		select {
		case <-wake:
		case <-ctx.Done():
		}
	}
}

// unlessRefused drops a refusal, which says that a report came late: someone has cancelled the
// turn, a deadline has passed, or another copy of this program was quicker.
func unlessRefused(err error) error {
	if _, refused := errors.AsType[*refusal](err); refused {
		slog.Info("a report was refused", "error", err)
		return nil
	}
	return err
}

// execution is all that a round needs to know.
type execution struct {
	ID, Status string
	Request    json.RawMessage
	Steps      []struct{ Number int }
	Attempts   []struct{ Skipped bool }
}

// round calls the model once, if that is what the execution waits for, and tells Amber what came of it.
func (r runtime) round(ctx context.Context, id string) error {
	const read = `query($id: ID!) { node(id: $id) { ... on Execution { id status request steps { number } attempts { skipped } } } }`
	var data struct{ Node execution }
	if err := r.amber.query(ctx, read, object{"id": id}, &data); err != nil || data.Node.Status != "RUNNING" {
		return err
	}
	e := data.Node

	// The body goes as Amber wrote it: the SDK's own types would reorder the keys of tool schemas.
	reply, err := r.provider.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{},
		option.WithRequestBody("application/json", []byte(e.Request)))
	if ctx.Err() != nil {
		return ctx.Err() // not the model's fault
	}
	if failed := failureOf(reply, err); failed != nil {
		return r.report(ctx, e, *failed)
	}
	err = r.record(ctx, e, reply.Choices[0].Message)
	if no, ok := errors.AsType[*refusal](err); ok && no.Code != "stale_object" && no.Code != "execution_not_running" {
		return r.report(ctx, e, failure{kind: "TRANSIENT", cause: err}) // the reply is garbled, and the next may not be
	}
	return err
}

// record stores a reply: as a step if it calls tools, and else as the answer.
func (r runtime) record(ctx context.Context, e execution, message openai.ChatCompletionMessage) error {
	if len(message.ToolCalls) == 0 {
		return r.amber.mutate(ctx, "completeExecution", "", object{"execution": e.ID, "answer": message.Content}, nil)
	}
	calls := make([]object, len(message.ToolCalls))
	for i, call := range message.ToolCalls {
		var arguments any = call.Function.Arguments // if they are not JSON, the tool will tell the model so
		if json.Valid([]byte(call.Function.Arguments)) {
			arguments = json.RawMessage(call.Function.Arguments)
		}
		calls[i] = object{"callId": call.ID, "name": call.Function.Name, "arguments": arguments}
	}
	return r.amber.mutate(ctx, "recordStep", "", object{
		"execution": e.ID, "number": len(e.Steps) + 1, "text": message.Content, "toolCalls": calls,
		"providerState": json.RawMessage(message.RawJSON()), // Amber replays the reasoning in it
	}, nil)
}

// report tells Amber of a failure, and waits as long as Amber says. Whether it retries or switches,
// the next round is the same to us: send the request.
func (r runtime) report(ctx context.Context, e execution, f failure) error {
	attempt := 1
	for _, a := range e.Attempts {
		if !a.Skipped {
			attempt++
		}
	}
	var next struct {
		Action       string
		RetryAfterMs int
	}
	input := object{"execution": e.ID, "attempt": attempt, "kind": f.kind, "retryAfterMs": f.retryAfterMs}
	if err := r.amber.mutate(ctx, "reportModelFailure", "action retryAfterMs", input, &next); err != nil {
		return err
	}
	slog.Warn("the model failed", "kind", f.kind, "error", f.cause, "next", next.Action)
	sleep(ctx, time.Duration(next.RetryAfterMs)*time.Millisecond)
	return nil
}

// failure is a failed model call, in Amber's words.
type failure struct {
	kind         string
	cause        error
	retryAfterMs *int
}

// failureOf returns nil for a reply that can be used.
func failureOf(reply *openai.ChatCompletion, err error) *failure {
	if answered, ok := errors.AsType[*openai.Error](err); ok {
		f := &failure{kind: kindOf(answered.StatusCode), cause: err}
		if seconds, err := strconv.ParseUint(answered.Response.Header.Get("Retry-After"), 10, 10); err == nil {
			f.retryAfterMs = new(int(seconds) * 1000)
		}
		return f
	}
	switch {
	case err != nil:
		return &failure{kind: "TRANSIENT", cause: err}
	case len(reply.Choices) == 0:
		return &failure{kind: "TRANSIENT", cause: errors.New("the reply is empty")}
	case reply.Choices[0].FinishReason == "content_filter":
		return &failure{kind: "BLOCKED", cause: errors.New("the provider filtered the reply")}
	case reply.Choices[0].Message.Refusal != "":
		return &failure{kind: "REFUSED", cause: fmt.Errorf("the model declined: %s", reply.Choices[0].Message.Refusal)}
	}
	return nil
}

func kindOf(status int) string {
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return "OVERLOADED"
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusNotFound:
		return "UNAVAILABLE"
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return "REQUEST_ERROR"
	}
	return "TRANSIENT"
}
