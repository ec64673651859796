package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/store/database"
)

// How many ids one statement looks at. A content may be a megabyte long.
const (
	rowBatch     = 1000
	contentBatch = 32
)

// invariants are what holds of each row t after every commit. One statement tests a row against
// the others, and so sees them as of one instant even while servers write.
var invariants = []struct{ table, holds, problem string }{
	{
		"owners", `t.sequence = (SELECT COALESCE(MAX(c.sequence), 0) FROM changes c WHERE c.owner_id = t.id)`,
		"its sequence is not that of its last change",
	},
	{"changes", follows("changes", "owner_id", "sequence"), "the change before it is missing"},
	{
		"changes", `t.revision = 0 OR EXISTS (SELECT 1 FROM revisions r
			WHERE r.owner_id = t.owner_id AND r.number = t.revision AND (r.sequence = t.sequence) = t.declared)`,
		"its revision is missing",
	},
	{"revisions", follows("revisions", "owner_id", "number"), "the revision before it is missing"},
	{
		"revisions", `EXISTS (SELECT 1 FROM changes c
			WHERE c.owner_id = t.owner_id AND c.sequence = t.sequence AND c.revision = t.number AND c.declared)`,
		"no change declared it",
	},
	{
		"revisions", `EXISTS (SELECT 1 FROM contents c WHERE c.id = t.content_id AND c.owner_id = t.owner_id AND NOT c.prose)`,
		"its configuration is missing",
	},
	{"versions", follows("versions", "document_id", "number"), "the version before it is missing"},
	{
		"versions", `EXISTS (SELECT 1 FROM contents c WHERE c.id = t.content_id AND c.owner_id = t.owner_id AND (
			t.redacted_in IS NULL AND c.digest = t.digest AND octet_length(c.body) = t.bytesize OR
			t.redacted_in IS NOT NULL AND t.digest IS NULL AND c.body IS NULL))`,
		"it does not match its content",
	},
	{
		"documents", `t.slot <> '' OR t.latest = (SELECT COALESCE(MAX(v.number), 0) FROM versions v WHERE v.document_id = t.id)`,
		"its latest version is missing",
	},
	{"preset_revisions", follows("preset_revisions", "preset_id", "number"), "the revision before it is missing"},
	{
		"presets", `t.revision = (SELECT COALESCE(MAX(r.number), 0) FROM preset_revisions r WHERE r.preset_id = t.id)`,
		"its latest revision is missing",
	},
}

// follows holds of a row that is its parent's first, or whose number leaves no gap.
func follows(table, parent, number string) string {
	return fmt.Sprintf(`t.%[3]s = 1 OR EXISTS (SELECT 1 FROM %[1]s p WHERE p.%[2]s = t.%[2]s AND p.%[3]s = t.%[3]s - 1)`, table, parent, number)
}

// Verify reports each row of history that is damaged or lacks another, and returns how many
// contents it checked against their digests. It reads a batch at a time, and takes no lock.
func (s *Service) Verify(ctx context.Context, report func(problem string)) (contents int, err error) {
	v := &verifier{r: s.r, report: report}
	for _, walk := range []struct {
		table string
		batch int64
		check func(ctx context.Context, after, last int64) error
	}{
		{content.Table, contentBatch, v.digests}, {change.Table, rowBatch, v.heads}, {version.Table, rowBatch, v.writes},
	} {
		if err := v.inBatches(ctx, walk.table, walk.batch, walk.check); err != nil {
			return v.contents, err
		}
	}
	for _, invariant := range invariants {
		statement := `SELECT t.id FROM ` + invariant.table + ` t WHERE t.id > $1 AND t.id <= $2 AND NOT (` + invariant.holds + `) ORDER BY t.id LIMIT 1`
		err := v.inBatches(ctx, invariant.table, rowBatch, func(ctx context.Context, id, last int64) error {
			for {
				if found, err := s.r.Scan(ctx, statement, []any{id, last}, &id); !found || err != nil {
					return err
				}
				v.flag(invariant.table, id, invariant.problem)
			}
		})
		if err != nil {
			return v.contents, err
		}
	}
	return v.contents, nil
}

type verifier struct {
	r        *database.Reader
	report   func(string)
	contents int
}

func (v *verifier) flag(table string, id int64, problem string) {
	v.report(fmt.Sprintf("%s row %d: %s", table, id, problem))
}

// inBatches covers the ids that a table has now, so it ends however fast rows are added.
func (v *verifier) inBatches(ctx context.Context, table string, size int64, check func(ctx context.Context, after, last int64) error) error {
	var end int64
	_, err := v.r.Scan(ctx, `SELECT COALESCE(MAX(id), 0) FROM `+table, nil, &end)
	for after := int64(0); after < end && err == nil; after += size {
		err = check(ctx, after, after+size)
	}
	return err
}

func (v *verifier) digests(ctx context.Context, after, last int64) error {
	rows, err := v.r.Content.Query().Where(content.IDGT(after), content.IDLTE(last)).All(ctx)
	v.contents += len(rows)
	for _, row := range rows {
		redacted := row.Prose && row.Body == nil && row.Digest == nil && row.Folded == nil
		if !redacted && (row.Body == nil || exact.Digest([]byte(*row.Body)) != optional.Value(row.Digest)) {
			v.flag(content.Table, row.ID, "its body does not match its digest")
		}
	}
	return err
}

// heads checks that each version that a change names exists. Like writes, it follows only
// references to rows that were committed no later and never go.
func (v *verifier) heads(ctx context.Context, after, last int64) error {
	changes, err := v.changes(ctx, database.All(change.IDGT(after), change.IDLTE(last)))
	if err != nil {
		return err
	}
	keyOf := func(h head) node.Key { return node.KeyOf(h.Document, h.Version) }
	var keys []node.Key
	for _, c := range changes {
		keys = append(keys, collect.Map(c.heads, keyOf)...)
	}
	versions, err := Versions(ctx, v.r, keys)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if c.unreadable || slices.ContainsFunc(c.heads, func(h head) bool { return versions[keyOf(h)] == nil }) {
			v.flag(change.Table, c.id, "a version that stood after it is missing")
		}
	}
	return nil
}

// writes checks that each version of a prompt document is named by the change that wrote it.
func (v *verifier) writes(ctx context.Context, after, last int64) error {
	rows, err := v.r.Version.Query().Where(version.IDGT(after), version.IDLTE(last), version.SlotNEQ("")).All(ctx)
	if err != nil {
		return err
	}
	keys := collect.Map(rows, func(row *ent.Version) node.Key { return node.KeyOf(row.OwnerID, row.Sequence) })
	changes, err := v.changes(ctx, database.At(change.FieldOwnerID, change.FieldSequence, keys))
	if err != nil {
		return err
	}
	written := map[node.Key]bool{}
	for _, c := range changes {
		for _, key := range c.Written() {
			written[key] = true
		}
	}
	for _, row := range rows {
		if !written[node.KeyOf(row.DocumentID, row.Number)] {
			v.flag(version.Table, row.ID, "no change wrote it")
		}
	}
	return nil
}

// suspect is a change as it is stored, which may make no sense.
type suspect struct {
	Change

	id         int64
	unreadable bool
}

func (v *verifier) changes(ctx context.Context, where database.Predicate) ([]*suspect, error) {
	rows, err := v.r.Change.Query().Where(where).Select(change.FieldSequence, change.FieldHeads).All(ctx)
	return collect.Map(rows, func(row *ent.Change) *suspect {
		c := &suspect{Change: Change{Sequence: row.Sequence}, id: row.ID}
		c.unreadable = exact.Unmarshal(exact.JSON(row.Heads), &c.heads) != nil
		return c
	}), err
}
