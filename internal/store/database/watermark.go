package database

import (
	"context"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/internal/base/collect"
)

// PostgreSQL hands out ids before it commits, so a row can appear below one that a reader has already
// passed. So a transaction announces itself before it draws an id, by sharing an advisory lock for each
// topic that its rows concern. No one ever waits on those locks: a reader only looks who holds them.
// SQLite has a single writer, and no such gap.

// announcements is the first half of those locks' keys; any number that nothing else uses would do.
const announcements = "1634558565"

// Concerns adds to the topics under which the rows that tx inserts can be listed. Its locks bring their
// own. A transaction that has none concerns every reader.
func (tx *Tx) Concerns(topics ...Topic) { tx.topics = append(tx.topics, topics...) }

// announcement returns how to write the query that announces tx for its new topics; nil if there is none to run.
func (tx *Tx) announcement() func(*entsql.Builder) {
	if len(tx.topics) == 0 {
		tx.Concerns(everything)
	}
	topics := tx.topics[tx.announced:]
	if tx.announced = len(tx.topics); len(topics) == 0 || tx.in.db.dialect != dialect.Postgres {
		return nil
	}
	return func(b *entsql.Builder) {
		b.WriteString("SELECT count(pg_advisory_xact_lock_shared(" + announcements + ", key)) FROM unnest(")
		array(b, collect.Map(topics, topicKey), "integer").WriteString(") AS key")
	}
}

// topicKey may be the same for two topics, which costs a reader no more than a short wait.
func topicKey(topic Topic) int64 { return int64(crc32.ChecksumIEEE([]byte(topic)) >> 1) }

// Watermark is the highest id that had been committed at one moment.
type Watermark struct {
	ID int64
	// writers are the transactions that might then still have committed a lower one.
	writers []string
}

// ReadWatermark reads the watermark of a table's column, for a reader of the given topics.
func ReadWatermark(ctx context.Context, s *Session, topics []Topic, table, column string) (w Watermark, err error) {
	b := builder(s).WriteString("SELECT (SELECT max(" + column + ") FROM " + table + "), ")
	if s.db.dialect == dialect.Postgres { // pg_locks is read after the statement's snapshot has been taken
		b.WriteString(`(SELECT string_agg(virtualtransaction, ' ') FROM pg_locks WHERE locktype = 'advisory' AND classid = ` + announcements +
			` AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND objid::bigint = ANY(`)
		array(b, collect.Map(append(slices.Clip(topics), everything), topicKey), "bigint").WriteString("))")
	} else {
		b.WriteString("NULL")
	}
	var writers string
	err = s.run(ctx, newStatement(b, []any{&w.ID, &writers}, nil))
	w.writers = strings.Fields(writers)
	return w, err
}

// FinalAt reports whether, by the time of a later watermark or its own, no more rows can appear at or below w.
func (w Watermark) FinalAt(later Watermark) bool {
	return !slices.ContainsFunc(w.writers, func(writer string) bool { return slices.Contains(later.writers, writer) })
}

// committedOnly keeps every row that has been committed so far, and none that could have a late one below it.
// It waits for the transactions under way that concern the topics, and holds no connection meanwhile.
func committedOnly(ctx context.Context, s *Session, topics []Topic, table, column string) (Predicate, error) {
	if s.db.dialect == dialect.SQLite {
		return All(), nil
	}
	id, err := FinalID(ctx, s, topics, table, column)
	return entsql.FieldLTE(column, id), err
}

// FinalID returns the highest id that has been committed, once no late one can appear below it.
func FinalID(ctx context.Context, s *Session, topics []Topic, table, column string) (int64, error) {
	const shortest, longest = time.Millisecond, 100 * time.Millisecond
	start := time.Now()
	mark, err := ReadWatermark(ctx, s, topics, table, column)
	for later, pause := mark, shortest; err == nil && !mark.FinalAt(later); pause = min(2*pause, longest) {
		if time.Since(start) > lockPatience {
			return 0, errLockBusy
		}
		time.Sleep(pause)
		later, err = ReadWatermark(ctx, s, topics, table, column)
	}
	return mark.ID, err
}
