package main

import (
	"context"
	"fmt"
	"time"
)

// An accountList is a query that spans the account, with a path in its answer and what must stand there.
type accountList struct {
	name, token, query string
	path               string
	want               int
}

// timeLists holds each to a time that a walk through the whole table would pass.
func (c *client) timeLists(among string, lists []accountList) (verdicts []verdict) {
	for _, l := range lists {
		took := c.median(21, func(int) {
			c.expect(c.graphql(l.token, gql(l.query)).Get(l.path).Int() == int64(l.want), fmt.Sprint(l.want, " at ", l.path))
		})
		verdicts = append(verdicts, under(l.name+" among "+among, took, 5, " ms"))
	}
	return verdicts
}

// changeFeed pages and counts the feed of 1,000 agents.
func changeFeed(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	err = r.onKept(ctx, corpusOn[e], func(s *server, c *client) {
		const newest, oldest = `{ changes(first: 25) { nodes { sequence } } }`, `{ changes(last: 25) { nodes { sequence } } }`
		verdicts = c.timeLists("50,000 changes", []accountList{
			{"an admin's newest changes", s.Admin, newest, "nodes.#", 25},
			{"an admin's oldest changes", s.Admin, oldest, "nodes.#", 25},
			{"an admin's count of changes", s.Admin, `{ changes { totalCount } }`, "totalCount", agents * baseVersions},
			{"a steward's newest changes", s.Stewards[0].Token, newest, "nodes.#", 25},
			{"an agent's newest changes", s.Agents[0].Token, newest, "nodes.#", 25},
		})
	})
	return verdicts, err
}

// executionFeed pages the executions of one busy agent, of which only the last few are recent.
func executionFeed(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	const recent = 3
	err = r.onNew(ctx, e, func(s *server, c *client) {
		token := s.addAgent(c, agentHandle(0)).Token
		c.mutate(token, "declareConfiguration", object{"configuration": object{"defaultModel": model}}, "")
		c.openChat(token, s.Workspace, 0).advance(c, copiedTurns)
		c.fail(s.copyConversation(ctx, 100_000/copiedTurns-1))
		since := time.Now().UTC().Format(time.RFC3339Nano)
		c.openChat(token, s.Workspace, 1).advance(c, recent)
		page := func(arguments string) string { return `{ executions(` + arguments + `) { nodes { id } } }` }
		verdicts = c.timeLists("100,000 executions", []accountList{
			{"the newest executions", token, page("first: 25"), "nodes.#", 25},
			{"the executions of the last moments", token, page("since: " + quote(since)), "nodes.#", recent},
			{"the running executions", token, page("status: RUNNING"), "nodes.#", 0},
		})
	})
	return verdicts, err
}

// memoryEdits measures what is stored for a turn after one of 64 documents of its agent's memory has been edited.
func memoryEdits(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	const documents, turns = 64, 300
	err = r.onNew(ctx, e, func(s *server, c *client) {
		agent := s.addAgent(c, agentHandle(0))
		c.mutate(agent.Token, "declareConfiguration", object{"configuration": object{"defaultModel": model, "compactionPolicy": object{"mode": "OFF"}}}, "")
		edit := func(i int) {
			c.mutate(agent.Token, "putMemory", object{"root": agent.ID, "path": fmt.Sprint("notes/", i*37%documents), "content": remark(i)}, "")
		}
		for i := range documents {
			edit(i)
		}
		chat, before := c.openChat(agent.Token, s.Workspace, 0), s.size(ctx, c)
		for i := range turns {
			edit(documents + i)
			chat.advance(c, 1)
		}
		verdicts = append(verdicts, under("an edit of one of 64 memory documents, and a turn", float64(s.size(ctx, c)-before)/turns/1000, 10, " KB"))
	})
	return verdicts, err
}
