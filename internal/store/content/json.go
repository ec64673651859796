package content

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/store/database"
)

// Value is stored JSON, parsed.
type Value[T any] struct {
	Value  T
	Digest string
	JSON   exact.JSON
}

// Kind is one kind of stored JSON. Its parsed values are cached by digest, so that a fleet of
// agents with the same tools shares one copy.
type Kind[T any] struct {
	parse  func(exact.JSON) (T, error)
	parsed *database.Cache[string, *Value[T]]
}

// NewKind declares a kind of JSON and how it is read.
func NewKind[T any](parse func(exact.JSON) (T, error)) Kind[T] {
	return Kind[T]{parse, database.NewCache[string](func(v *Value[T]) int { return 3 * len(v.JSON) })}
}

// Decode is how a kind is read whose values were written by exact.Marshal.
func Decode[T any](data exact.JSON) (value T, err error) {
	err = exact.Unmarshal(data, &value)
	return value, err
}

// JSON is never redacted, so its id and its digest stand for each other for good.
var (
	digests = database.NewCache[int64](func(string) int { return 0 })
	ids     = database.NewCache[address](func(int64) int { return 0 })
)

// Load returns values by id.
func (k Kind[T]) Load(ctx context.Context, r database.Reader, keys []int64) (map[int64]*Value[T], error) {
	values := make(map[int64]*Value[T], len(keys))
	var missing []int64
	for _, id := range collect.Distinct(keys) {
		digest, _ := digests.Peek(r, id)
		if values[id], _ = k.parsed.Peek(r, digest); values[id] == nil {
			missing = append(missing, id)
		}
	}
	if len(missing) == 0 {
		return values, nil
	}
	rows, err := database.From[ent.Content](database.In(content.FieldID, missing), content.Prose(false)).All(ctx, r)
	if err != nil {
		return nil, err
	}
	if len(rows) != len(missing) {
		return nil, fmt.Errorf("some of the contents %v are missing", missing)
	}
	for _, row := range rows {
		if values[row.ID], err = k.read(r, row); err != nil {
			return nil, fmt.Errorf("read content %d: %w", row.ID, err)
		}
	}
	return values, nil
}

func (k Kind[T]) read(r database.Reader, row *ent.Content) (*Value[T], error) {
	digests.Put(r, row.ID, *row.Digest)
	return k.parsed.One(r, *row.Digest, func() (*Value[T], error) {
		data := exact.JSON(*row.Body)
		value, err := k.parse(data)
		return &Value[T]{value, *row.Digest, data}, err
	})
}

// Get returns one value; nil for the id 0.
func (k Kind[T]) Get(ctx context.Context, r database.Reader, id int64) (*Value[T], error) {
	return database.Only(ctx, r, k.Load, id)
}

// NewValue gives a value with its JSON the form in which it is stored.
func NewValue[T any](value T, data exact.JSON) *Value[T] {
	return &Value[T]{value, exact.Digest(data), data}
}

// Encode is NewValue for a value that exact.Marshal writes.
func Encode[T any](value T) *Value[T] { return NewValue(value, exact.Marshal(value)) }

// Put stores a value for an owner, unless the owner has it already, and reports whether it was new.
func (v *Value[T]) Put(ctx context.Context, tx *database.Tx, ownerID int64) (id int64, created bool, err error) {
	key := address{Root{OwnerID: ownerID}, v.Digest, false}
	id, err = ids.One(tx, key, func() (int64, error) {
		id, err := key.find(ctx, tx) // first, so as not to send what is there already
		if id == 0 && err == nil {
			id, created, err = key.insert(ctx, tx, nil, string(v.JSON))
		}
		digests.Put(tx, id, v.Digest)
		return id, err
	})
	return id, created, err
}
