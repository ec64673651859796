package database

import (
	"context"
	"errors"
	"time"
)

// Tx is a write transaction. It must do nothing slow: its locks keep other writers waiting.
type Tx struct {
	in *Session
	// conn is nil once the transaction has ended.
	conn *connection
	held []Lock
	// sequences has what each lock that advances has advanced to.
	sequences map[lockKey]int
	epoch     int64
	// topics say who may list the rows that it inserts. The first so many have been announced.
	topics    []Topic
	announced int
	committed []func()
}

// Write takes locks and runs work in one transaction, which commits if work returns nil. Work is
// run again if PostgreSQL gave up a wait for a lock, so it must have no effect outside the transaction.
func (s *Session) Write(ctx context.Context, locks []Lock, work func(*Tx) error) error {
	locks = inOrder(locks)
	leave, err := s.db.queues.enter(ctx, locks)
	if err != nil {
		return err
	}
	defer leave()
	var tx *Tx
	err = s.use(ctx, s.db.writes, func(c *connection) error {
		tx = &Tx{in: s, conn: c, sequences: map[lockKey]int{}}
		defer func() { tx.conn = nil }()
		return c.transact(func() error {
			if err := tx.Lock(ctx, locks...); err != nil {
				return err
			}
			return work(tx)
		})
	})
	if err != nil {
		return err
	}
	for _, f := range tx.committed {
		f()
	}
	return nil
}

// Writing is Write for work that has a result, which is dropped unless the transaction commits.
func Writing[T any](ctx context.Context, s *Session, locks []Lock, work func(*Tx) (T, error)) (T, error) {
	var result, none T
	err := s.Write(ctx, locks, func(tx *Tx) (err error) {
		result, err = work(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// Wake tells the watchers of a topic, on every replica, to look again once tx has committed.
func (tx *Tx) Wake(topics ...Topic) {
	tx.onceCommitted(func() { tx.in.db.hub.publish(topics) })
}

// Now reads the clock, to the precision that both engines keep.
func (tx *Tx) Now() time.Time { return tx.in.Now() }

func (tx *Tx) session() *Session { return tx.in }

func (tx *Tx) onceCommitted(f func()) { tx.committed = append(tx.committed, f) }

func (tx *Tx) run(ctx context.Context, st statement) error {
	if tx.conn == nil {
		return errors.New("the transaction has ended")
	}
	return tx.in.db.observe(ctx, st, func() error { return tx.conn.run(ctx, st) })
}
