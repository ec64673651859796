package main

import (
	"context"
	"fmt"
	"time"
)

// warmRead times a point read with no other traffic.
func warmRead(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	err = r.onKept(ctx, corpusOn[e], func(s *server, c *client) {
		do, err := profileByHandle(s).verify(s)
		c.fail(err)
		verdicts = append(verdicts, under("a warm point read", c.median(2*agents, func(i int) { do(c, i%agents) }), 1, " ms"))
	})
	return verdicts, err
}

// delivery times a tool call's way to an executor that waits for one.
func delivery(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	err = r.onNew(ctx, e, func(s *server, c *client) {
		set := newScene(ctx, s, c, small)
		verdicts = append(verdicts, atMost("a call to a waiting executor", set.deliver(s.address), 10, " ms"))
		if e != postgres {
			return
		}
		c.fail(r.visit(ctx, s.dataset, func(replica *server, _ *client) {
			verdicts = append(verdicts, atMost("a call across two replicas", set.deliver(replica.address), 10, " ms"))
		}))
	})
	return verdicts, err
}

// deliver returns the median time from sending a step until the application, waiting at address, has its call.
func (s *scene) deliver(address string) float64 {
	const (
		rounds = 51
		pause  = 20 * time.Millisecond // for the claim to find the inbox empty
	)
	executor := dial(address)
	execution := s.begin()
	var took []time.Duration
	for step := 1; step <= rounds && s.c.err == nil && executor.err == nil; step++ {
		var call string
		arrived := make(chan time.Time)
		go func() {
			claimed := executor.mutate(s.application.Token, "claimToolCalls", object{"waitSeconds": 5}, "toolCalls { id callId }")
			now := time.Now()
			executor.expect(claimed.Get("toolCalls.0.callId").Str == fmt.Sprintf("call_%d_0", step), "the step's call")
			call = claimed.Get("toolCalls.0.id").Str
			arrived <- now
		}()
		time.Sleep(pause)
		sent := time.Now()
		s.recordStep(execution, step, allowedTool, 1)
		took = append(took, (<-arrived).Sub(sent))
		executor.mutate(s.application.Token, "finishToolCall", object{"toolCall": call, "result": "done"}, "")
	}
	s.c.fail(executor.close())
	return milliseconds(median(took))
}
