package database

import (
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"reflect"
	"time"

	entsql "entgo.io/ent/dialect/sql"
)

// Each runs a statement, written with $1, $2…, that ent cannot express. It scans each row into dest, and visits it.
func (r *Reader) Each(ctx context.Context, statement string, args, dest []any, visit func()) error {
	return r.conn.each(ctx, statement, args, dest, func() error {
		visit()
		return nil
	})
}

// Scan is Each for at most one row, and reports whether there was one.
func (r *Reader) Scan(ctx context.Context, statement string, args []any, dest ...any) (found bool, err error) {
	err = r.Each(ctx, statement, args, dest, func() { found = true })
	return found, err
}

// Complete ends a statement, after its WHERE or AND, with a predicate on one of its tables. The start takes the given arguments.
func (r *Reader) Complete(start, table string, where Predicate, given ...any) (statement string, args []any) {
	s := entsql.Dialect(r.db.dialect).Select().From(entsql.Table(table))
	where(s)
	b := &entsql.Builder{}
	b.SetDialect(r.db.dialect)
	b.SetTotal(len(given))
	statement, args = b.WriteString(start).Pad().Join(s.P()).Query()
	return statement, append(given, args...)
}

func targetsOf(dest []any) []any {
	targets, scanners := make([]target, len(dest)), make([]any, len(dest))
	for i := range dest {
		targets[i].value, scanners[i] = reflect.ValueOf(dest[i]).Elem(), &targets[i]
	}
	return scanners
}

// target receives a column, and a null as its zero value. It is there because database/sql's own
// conversions take an int through its digits, and a named string through a copy.
type target struct{ value reflect.Value }

func (t *target) Scan(column any) error {
	into := t.value
	if column == nil {
		into.SetZero()
		return nil
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	number, isNumber := column.(int64)
	text, isText := column.(string)
	data, isData := column.([]byte)
	switch {
	case isNumber && into.CanInt():
		into.SetInt(number)
	case isText && into.Kind() == reflect.String:
		into.SetString(text)
	case isData && into.Type() == reflect.TypeFor[time.Time]():
		const year2000 = 946_684_800_000_000 // from which PostgreSQL counts microseconds
		*into.Addr().Interface().(*time.Time) = time.UnixMicro(year2000 + int64(binary.BigEndian.Uint64(data))).UTC()
	case isNumber && into.Kind() == reflect.Bool: // SQLite has no booleans
		into.SetBool(number != 0)
	case reflect.TypeOf(column) == into.Type():
		into.Set(reflect.ValueOf(column))
	default:
		if scanner, ok := reflect.TypeAssert[sql.Scanner](into.Addr()); ok {
			return scanner.Scan(column)
		}
		return fmt.Errorf("a %s cannot hold a %T", into.Type(), column)
	}
	return nil
}
