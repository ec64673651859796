package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	entredaction "github.com/amber-graph/amber/ent/redaction"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/redact"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
)

// The bounds of a text to redact. A shorter one would be found by chance.
const minBytes, maxCharacters = 8, 65_536

// maxCurrent bounds the list of what must be replaced first.
const maxCurrent = 100

// Request asks to erase every stored text that holds one.
type Request struct {
	Text          string
	DryRun        bool
	ExpectedCount *int
}

// Findings are how many rows hold a text, and which of them are in force.
type Findings struct {
	Count   int
	Current []*Current
	// Redaction is nil unless they have been erased.
	Redaction *Redaction
}

func (f *Findings) add(current []Current) {
	for _, c := range current {
		listed := slices.ContainsFunc(f.Current, func(other *Current) bool { return c.ID != nil && other.ID != nil && *other.ID == *c.ID })
		if !c.abandoned && !listed && len(f.Current) < maxCurrent {
			f.Current = append(f.Current, &c)
		}
	}
}

// redaction is a run that is under way.
type redaction struct {
	db     *database.Session
	scope  *scope
	needle *redact.Needle
	// id is that of its record.
	id int64
}

func (in Request) check(v *account.Viewer) error {
	if v.Kind != access.Human {
		return account.Forbidden("only a Human redacts")
	}
	var faults fault.List
	if at := (fault.Path{"text"}); len(in.Text) < minBytes {
		faults.Add(at.Invalid("text has %d bytes; it needs %d, or it would be found where it was not meant", len(in.Text), minBytes))
	} else {
		faults.Add(fault.Text(at, in.Text, maxCharacters))
	}
	if faults.Add(fault.AtLeast(fault.Path{"expected_count"}, in.ExpectedCount, 0)); !in.DryRun && in.ExpectedCount == nil {
		faults.Add(fault.Path{"expected_count"}.Invalid("a redaction cannot be undone, so it needs the count that a dry run gave"))
	}
	return faults.Err()
}

// Text erases every text that holds a given one, of all that the viewer may both read and redact. It is for Humans.
// The findings come with a refusal too, if it got as far as looking.
func Text(ctx context.Context, v *account.Viewer, in Request) (*Findings, error) {
	if err := in.check(v); err != nil {
		return nil, err
	}
	s, err := scopeOf(ctx, v)
	if err != nil {
		return nil, err
	}
	r, findings := &redaction{db: v.DB, scope: s, needle: redact.For(in.Text)}, &Findings{}
	for _, t := range slices.Backward(tables) { // a file must be found before what refers to it
		if err := t.survey(ctx, r, findings); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(findings.Current, func(a, b *Current) int { return cmp.Compare(a.Description, b.Description) })
	if in.DryRun {
		return findings, nil
	}
	if len(findings.Current) > 0 {
		return findings, refuseCurrent(*findings.Current[0])
	}
	if err := r.begin(ctx, findings.Count, *in.ExpectedCount); err != nil {
		return findings, err
	}
	if findings.Redaction, err = r.run(ctx); err != nil {
		return nil, err
	}
	findings.Count = findings.Redaction.Count
	return findings, nil
}

// begin records a new run, or takes up the viewer's interrupted one. Nothing of a text is kept, so that one is
// known by its counts: what it has erased and what is found now add up to what it expected.
func (r *redaction) begin(ctx context.Context, found, expected int) error {
	last, err := database.From[ent.Redaction](entredaction.AuthorID(r.scope.viewer.ID), entredaction.FinishedAtIsNil(), database.Descending(entredaction.FieldID)).First(ctx, r.db)
	switch {
	case err != nil:
		return err
	case last != nil && last.Count+found == last.Expected && (expected == last.Expected || expected == found):
		r.id = last.ID
		return nil
	case expected != found:
		return fault.New(fault.Stale, "the count is %d now, not %d: make another dry run", found, expected).At("expected_count")
	}
	return r.db.Write(ctx, []database.Lock{database.AccountLock}, func(tx *database.Tx) error {
		row := &ent.Redaction{AuthorID: r.scope.viewer.ID, Expected: expected, StartedAt: tx.Now()}
		err := tx.Insert(ctx, row)
		r.id = row.ID
		return err
	})
}

func (r *redaction) run(ctx context.Context) (*Redaction, error) {
	passes := tables
	if r.needle.FoundFiles() { // one may be attached again just before it goes, and no request could be written with it
		passes = slices.Concat(tables, tables)
	}
	for _, t := range passes {
		if err := t.redact(ctx, r); err != nil {
			return nil, err
		}
	}
	if err := r.followContents(ctx); err != nil {
		return nil, err
	}
	// No sooner, or the next input would be frozen with what has yet to go.
	if err := turns.FailRedacted(ctx, r.db); err != nil {
		return nil, err
	}
	if err := r.clearDigests(ctx); err != nil {
		return nil, err
	}
	if err := r.db.Scrub(ctx); err != nil {
		return nil, err
	}
	return database.Writing(ctx, r.db, []database.Lock{database.AccountLock}, func(tx *database.Tx) (*Redaction, error) {
		return r.update(ctx, tx, func(row *ent.Redaction) { row.FinishedAt = new(tx.Now()) })
	})
}

// progress counts rows that tx has rewritten.
func (r *redaction) progress(ctx context.Context, tx *database.Tx, rows int) error {
	_, err := r.update(ctx, tx, func(row *ent.Redaction) { row.Count += rows })
	return err
}

// update changes the run's record, and begins the epoch in which no replica has what tx erases.
func (r *redaction) update(ctx context.Context, tx *database.Tx, change func(*ent.Redaction)) (*Redaction, error) {
	row, err := database.From[ent.Redaction](withIDs(r.id)).First(ctx, tx)
	if err != nil {
		return nil, err
	}
	change(row)
	if err := tx.Save(ctx, row); err != nil {
		return nil, err
	}
	return (*Redaction)(row), tx.NextEpoch(ctx)
}
