package database

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Write is a write to one row that a transaction has yet to send. Writes wait for its next statement
// or its commit, and then go to PostgreSQL together, since a round trip costs as much as a row.
type Write struct {
	// spell writes the statement, without its RETURNING.
	spell func(*speller)
	// row names the row if it may exist already. One statement cannot write a row twice.
	row string
	// id receives the row's id.
	id   *int64
	sent func()
}

// Then sets what to do once the write has been sent, and its row has an id.
func (w *Write) Then(sent func()) { w.sent = sent }

// Insertion is the write of a new row.
type Insertion struct {
	Write

	columns []string
	// values point into the row, or at the id of an earlier write.
	values         []any
	from, conflict string
}

// Insert queues a row, which is stored as it stands when it is sent. Its id then goes to *id, unless that is nil.
func (t *Table[T]) Insert(tx *Tx, row *T, id *int64) *Insertion {
	in := &Insertion{Write: Write{id: id}, columns: t.columns, values: t.Addresses(row)}
	if t.columns[0] == "id" { // ent lists it first
		in.columns, in.values = in.columns[1:], in.values[1:]
	}
	in.spell = func(s *speller) {
		s.text("INSERT INTO ", t.name, " (", strings.Join(in.columns, ", "), ") SELECT ").value(in.values[0])
		for _, value := range in.values[1:] {
			s.text(", ").value(value)
		}
		s.text(in.from, " WHERE ").condition().text(in.conflict)
	}
	tx.enqueue(&in.Write)
	return in
}

// Referring makes a column hold the id of another row, even of one that is still queued.
func (in *Insertion) Referring(column string, id *int64) *Insertion {
	in.values[slices.Index(in.columns, column)] = id
	return in
}

// OrFind takes the row that has the same unique columns, if there is one. key must be the same for rows that have.
func (in *Insertion) OrFind(key string, unique ...string) *Insertion {
	in.row = key
	in.conflict = " ON CONFLICT (" + strings.Join(unique, ", ") + ") DO UPDATE SET " + unique[0] + " = excluded." + unique[0] // DO NOTHING gives no id
	return in
}

// Columns are the new values of a row's columns.
type Columns map[string]any

// Update queues new values for columns of one row, a nil pointer as null. ent's builders can set or
// clear a column but not either, and would make a different statement for each combination.
func (tx *Tx) Update(table string, id int64, columns Columns) {
	tx.enqueue(&Write{row: table + strconv.FormatInt(id, 10), spell: func(s *speller) {
		before := "UPDATE " + table + " SET "
		for _, column := range slices.Sorted(maps.Keys(columns)) {
			s.text(before, column, " = ").value(columns[column])
			before = ", "
		}
		s.text(" WHERE id = ").value(id).text(" AND ").condition()
	}})
}

func (tx *Tx) enqueue(w *Write) {
	if w.id == nil {
		w.id = new(int64)
	}
	tx.queued = append(tx.queued, w)
}

// maxTogether keeps statements short, and so few enough to stay prepared.
const maxTogether = 8

// together counts the queued writes that the next statement can make.
func (tx *Tx) together() int {
	most := min(len(tx.queued), maxTogether)
	if !tx.db.isRemote() { // SQLite has no write in a WITH, and no use for one
		most = min(most, 1)
	}
	for i, w := range tx.queued[:most] {
		if w.row != "" && slices.ContainsFunc(tx.queued[:i], func(earlier *Write) bool { return earlier.row == w.row }) {
			return i
		}
	}
	return most
}
