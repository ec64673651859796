package main

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"slices"
	"time"
)

const (
	leaked = "sk-bench-0123456789abcdef"
	// copiedTurns is the length of the conversation that is copied.
	copiedTurns = 50
)

// erasing erases a tree of conversations that has 10,000 turns.
func erasing(ctx context.Context, r *rig, e engine) ([]verdict, error) {
	return besideAWriter(ctx, r, e, "erasing 10,000 turns", 10_000, func(s *server, c *client, top string) {
		erased := c.mutate(s.Admin, "eraseConversation", object{"id": top}, "conversation { erasedAt }")
		c.expect(erased.Get("conversation.erasedAt").Str != "", "an erased conversation")
	})
}

// redacting takes a key out of 50,000 inputs and their answers, each of which has it.
func redacting(ctx context.Context, r *rig, e engine) ([]verdict, error) {
	const texts = 100_000
	return besideAWriter(ctx, r, e, "redacting 100,000 texts", texts/2, func(s *server, c *client, _ string) {
		c.patience = time.Hour
		redacted := c.mutate(s.Admin, "redactText", object{"text": leaked, "expectedCount": texts}, "count")
		c.expect(redacted.Get("count").Int() == texts, "every text")
	})
}

// besideAWriter times a removal of the key from so many turns, while the same agent holds another conversation.
func besideAWriter(ctx context.Context, r *rig, e engine, name string, turns int, remove func(s *server, c *client, top string)) (verdicts []verdict, err error) {
	err = r.onNew(ctx, e, func(s *server, c *client) {
		progress("%s on %s", name, e)
		token := s.addAgent(c, agentHandle(0)).Token
		c.mutate(token, "declareConfiguration", object{"configuration": object{"defaultModel": model}}, "")
		top := c.openChat(token, s.Workspace, 0)
		for range copiedTurns {
			top.turns++
			started := c.mutate(token, "submitInput", object{"conversation": top.id, "text": top.input() + leaked}, "input { execution { id } }")
			c.mutate(token, "completeExecution", object{"execution": started.Get("input.execution.id").Str, "answer": leaked + top.answer()}, "")
		}
		c.fail(s.copyConversation(ctx, turns/copiedTurns-1))

		alone := s.writeDuring(c, token, func() { time.Sleep(3 * time.Second) })
		beside := s.writeDuring(c, token, func() { remove(s, c, top.id) })
		took := c.took
		s.expectGone(ctx, c)
		verdicts = []verdict{
			reported(name, took.Seconds(), " s"),
			atMost("the slowest write beside "+name, milliseconds(slices.Max(beside)), 100, " ms").noting(fmt.Sprintf("(of %d; p99 %s ms; alone, %s ms)",
				len(beside), figure(milliseconds(percentile(beside, 99))), figure(milliseconds(slices.Max(alone))))),
			under("memory while "+name, s.mebibytes(residentPeak), 256, " MiB"),
		}
	})
	return verdicts, err
}

// writeDuring runs turns while something else does, and returns how long each of their writes took.
func (s *server) writeDuring(c *client, token string, other func()) (took []time.Duration) {
	writer, done, stopped := dial(s.address), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for t := writer.openChat(token, s.Workspace, 1); ; {
			started := writer.mutate(token, "submitInput", object{"conversation": t.id, "text": t.input()}, "input { execution { id } }")
			took, t.execution = append(took, writer.took), started.Get("input.execution.id").Str
			t.complete(writer)
			took = append(took, writer.took)
			if t.turns++; t.turns == copiedTurns {
				t = writer.openChat(token, s.Workspace, 1)
			}
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	other()
	close(done)
	<-stopped
	c.fail(writer.close())
	return took
}

// copyConversation gives the database's one conversation so many children, each a copy of its rows. No digest
// depends on an id, so they are as Amber would have written them.
func (s *server) copyConversation(ctx context.Context, copies int) error {
	turn := fmt.Sprint(" + n * ", copiedTurns)
	changed := map[string]string{
		"id": "id" + turn, "input_id": "input_id" + turn, "capture_id": "capture_id" + turn, "conversation_id": "1 + n",
		"conversations.id": "1 + n", "public_id": s.engine.numberedUUID("n"), "parent_id": "1", "root_id": "1", "depth": "1", "active_at": "NULL",
	}
	err := s.copyRows(ctx, copies, changed, "conversations", "seats", "inputs", "turns", "captures", "executions")
	if err != nil || s.engine == sqlite {
		return err
	}
	return postgres.use(s.dsn, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "ANALYZE conversations, seats, inputs, turns, captures, executions; CHECKPOINT")
		return err
	})
}

// expectGone looks for the key in the tables, and in SQLite's file and log.
func (s *server) expectGone(ctx context.Context, c *client) {
	var left int
	c.fail(s.queryValue(ctx, `SELECT (SELECT count(*) FROM inputs WHERE text LIKE '%`+leaked+`%') + (SELECT count(*) FROM executions WHERE answer LIKE '%`+leaked+`%')`, &left))
	if s.engine == sqlite {
		for _, file := range []string{s.dsn, s.dsn + "-wal"} {
			data, err := os.ReadFile(file)
			c.fail(err)
			left += bytes.Count(data, []byte(leaked))
		}
	}
	if left > 0 {
		c.fail(fmt.Errorf("%d copies of the key are left", left))
	}
}
