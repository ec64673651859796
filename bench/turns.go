package main

import (
	"context"
	"fmt"
)

// manyTurns has an agent with 117 KB of tools and a 13 KB prompt hold a long conversation and a
// short one. Compaction is off, so that every execution is a reply.
func manyTurns(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	const early, late, around = 200, 2000, 15
	err = r.onNew(ctx, e, func(s *server, c *client) {
		token, prompt, tools := s.addAgent(c, agentHandle(0)).Token, prose(0, 0, 13_000), largeTools(0)
		c.mutate(token, "declareConfiguration", object{
			"configuration": object{
				"defaultModel": model, "approvalMode": "ASK", "toolDefinitions": raw(tools), "compactionPolicy": object{"mode": "OFF"},
			},
			"promptDocuments": object{"systemPrompt": object{"content": prompt}},
		}, "")
		short, long := c.openChat(token, s.Workspace, 0), c.openChat(token, s.Workspace, 1)
		short.advance(c, early-around)
		before := s.size(ctx, c)
		text := long.advance(c, late-around)
		overhead := float64(s.size(ctx, c)-before-text) / float64(long.turns)

		freeze := func(t *chat) func(int) {
			return func(int) {
				request := root(t.submit(c)).Get("input.execution.request")
				took := c.took
				c.expect(isRequest(request, prompt, t.input(), tools), "the prompt, the input and the tools")
				t.complete(c)
				c.took = took
			}
		}
		took := c.medians(2*around, freeze(short), freeze(long))
		verdicts = append(verdicts,
			under("a turn's rows and indexes beyond its text", overhead, 2000, " bytes"),
			atMost("freezing turn 2,000", took[1]/took[0], 1.3, "x").noting(fmt.Sprintf("turn 200 (%s ms)", figure(took[1]))))
	})
	return verdicts, err
}

// advance adds whole turns without asking for their requests, and returns the size of their text.
func (t *chat) advance(c *client, turns int) (bytes int) {
	for range turns {
		t.turns++
		submitted := c.mutate(t.token, "submitInput", object{"conversation": t.id, "text": t.input()}, "input { execution { id } }")
		t.execution = submitted.Get("input.execution.id").Str
		t.complete(c)
		bytes += len(t.input()) + len(t.answer())
	}
	return bytes
}

// size is that of all the database's pages, in bytes.
func (s *server) size(ctx context.Context, c *client) (bytes int) {
	query := "SELECT pg_database_size(current_database())"
	if s.engine == sqlite {
		query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
	}
	c.fail(s.queryValue(ctx, query, &bytes))
	return bytes
}
