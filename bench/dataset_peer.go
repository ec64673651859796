package main

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"time"
)

const peerSchema = peerFolder + "/schema.sql"

// fillPeer copies the corpus into the peer's tables, in the order in which Amber is given it.
// An agent's id is its number, and the stewards come after the agents.
func (r *rig) fillPeer(ctx context.Context, d *dataset) error {
	progress("loading the peer's database")
	schema, err := os.ReadFile(peerSchema)
	if err := errors.Join(err, r.create(ctx, d.store, nil)); err != nil {
		return err
	}
	return postgres.use(r.dsn(d.store), func(db *sql.DB) error {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // does nothing after the commit
		if _, err := tx.ExecContext(ctx, string(schema)); err != nil {
			return err
		}
		for _, table := range peerTables {
			if err := table.copy(ctx, tx); err != nil {
				return err
			}
		}
		return tx.Commit()
	})
}

type peerTable struct {
	columns string
	rows    func(add func(values ...any))
}

var peerTables = []peerTable{
	{"profiles (id, handle, display_name, kind)", func(add func(...any)) {
		for agent := range agents {
			add(agent, agentHandle(agent), agentName(agent), "AGENT")
		}
		for steward := range stewards {
			add(agents+steward, stewardHandle(steward), stewardHandle(steward), "HUMAN")
		}
	}},
	{"documents (id, profile_id, slot, latest)", func(add func(...any)) {
		for agent := range agents {
			for slot, name := range slots {
				add(documentNumber(agent, slot), agent, name, baseVersions)
			}
		}
	}},
	{"versions (document_id, version, role, bytesize, written_at, author_id, content)", func(add func(...any)) {
		for version := 1; version <= baseVersions; version++ {
			for agent := range agents {
				author := agent
				if bySteward(agent, version) {
					author = agents + stewardOf(agent)
				}
				for slot := range slots {
					text := content(agent, slot, version)
					add(documentNumber(agent, slot), version, "SYSTEM", len(text), time.Now(), author, text)
				}
			}
		}
	}},
}

func (t peerTable) copy(ctx context.Context, tx *sql.Tx) error {
	statement, err := tx.PrepareContext(ctx, "COPY "+t.columns+" FROM STDIN")
	if err != nil {
		return err
	}
	add := func(values ...any) {
		if err == nil {
			_, err = statement.ExecContext(ctx, values...)
		}
	}
	t.rows(add)
	add() // no values end the copy
	return errors.Join(err, statement.Close())
}
