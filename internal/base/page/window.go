// Package page cuts ordered lists into Relay connections. A cursor holds a row's key, not its
// offset, so rows written meanwhile never shift a page.
package page

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
)

// The size of a page.
const (
	DefaultSize = 25
	MaxSize     = 100
)

// Args are a connection's arguments, as a client gave them.
type Args struct {
	First  *int
	After  *string
	Last   *int
	Before *string
}

// Key is what a list is ordered by.
type Key interface{ int64 | string }

// Window is the part of a list that Args ask for.
type Window[K Key] struct {
	// Size is how many rows to return, counted from the window's end if FromEnd.
	Size    int
	FromEnd bool
	// After and Before bound the window in the list's own order, and are themselves left out.
	After, Before *K

	list string
}

// Open checks args against the named list, whose cursors fit no other.
func Open[K Key](list string, args Args) (Window[K], error) {
	w := Window[K]{list: list, Size: *cmp.Or(args.First, args.Last, new(DefaultSize))}
	w.FromEnd = args.Last != nil || args.First == nil && args.Before != nil && args.After == nil
	if args.First != nil && args.Last != nil {
		return w, fault.New(fault.BadRequest, "give first or last, not both")
	}
	if w.Size < 0 || w.Size > MaxSize {
		return w, fault.New(fault.BadRequest, "first and last must be from 0 to %d, not %d", MaxSize, w.Size)
	}
	var err error
	if w.After, err = w.key(args.After); err != nil {
		return w, err
	}
	w.Before, err = w.key(args.Before)
	return w, err
}

// Cursor marks the row of a list that has a key.
func Cursor[K Key](list string, key K) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Append(nil, list+":", key))
}

func (w Window[K]) key(cursor *string) (*K, error) {
	if cursor == nil {
		return nil, nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(*cursor)
	text, ok := strings.CutPrefix(string(decoded), w.list+":")
	var key K
	switch key := any(&key).(type) {
	case *string:
		*key, ok = text, ok && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	case *int64:
		var parseErr error
		*key, parseErr = strconv.ParseInt(text, 10, 64)
		ok = ok && parseErr == nil && *key > 0
	}
	if err != nil || !ok {
		return nil, fault.New(fault.BadRequest, "%s is not a cursor of this connection", fault.Quote(*cursor))
	}
	return &key, nil
}

// Cut makes a page from the rows of a window, read from the end that the window counts from, with
// one row more than its size if there is one.
func Cut[K Key, T any](w Window[K], rows []T, key func(T) K, count Counter) *Of[T] {
	more := len(rows) > w.Size
	rows = rows[:min(len(rows), w.Size)]
	if w.FromEnd {
		slices.Reverse(rows)
	}
	return &Of[T]{
		Nodes:       rows,
		hasNext:     w.Before != nil || more && !w.FromEnd,
		hasPrevious: w.After != nil || more && w.FromEnd,
		cursor:      func(i int) string { return Cursor(w.list, key(rows[i])) },
		count:       count,
	}
}

// Descending pages rows that are all at hand, by falling key.
func Descending[T any](w Window[int64], rows []T, key func(T) int64) *Of[T] {
	within := slices.DeleteFunc(slices.Clone(rows), func(row T) bool {
		return w.After != nil && key(row) >= *w.After || w.Before != nil && key(row) <= *w.Before
	})
	if slices.SortFunc(within, func(a, b T) int { return cmp.Compare(key(a), key(b)) }); !w.FromEnd {
		slices.Reverse(within)
	}
	return Cut(w, within, key, func() (int, error) { return len(rows), nil })
}

// Numbered pages the numbers length…1. A list without gaps needs no query to find or count its rows.
func Numbered(w Window[int64], length int) *Of[int64] {
	newest, oldest := int64(length), int64(1)
	if w.After != nil {
		newest = min(newest, *w.After-1)
	}
	if w.Before != nil {
		oldest = min(*w.Before, newest) + 1
	}
	numbers := make([]int64, max(0, min(newest-oldest+1, int64(w.Size)+1)))
	for i := range numbers {
		numbers[i] = newest - int64(i)
		if w.FromEnd {
			numbers[i] = oldest + int64(i)
		}
	}
	return Cut(w, numbers, Itself, func() (int, error) { return length, nil })
}

// Itself is the key of a row that is only a key.
func Itself[K any](key K) K { return key }
