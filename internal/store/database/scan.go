package database

import (
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"fmt"
	"reflect"
	"time"
)

// scan stands in for database/sql's Scan, whose conversions take an int through its digits, and a
// named string through a copy.
func scan(columns []driver.Value, dest []any) error {
	for i, column := range columns {
		if err := assign(dest[i], column); err != nil {
			return fmt.Errorf("column %d: %w", i+1, err)
		}
	}
	return nil
}

// assign stores a column where dest points, and a null as the zero value.
func assign(dest any, column driver.Value) error {
	into := reflect.ValueOf(dest).Elem()
	if column == nil {
		into.SetZero()
		return nil
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		return assign(into.Interface(), column)
	}
	switch column := column.(type) {
	case int64:
		if into.CanInt() {
			into.SetInt(column)
			return nil
		}
		if into.Kind() == reflect.Bool { // SQLite has no booleans
			into.SetBool(column != 0)
			return nil
		}
	case string:
		if into.Kind() == reflect.String {
			into.SetString(column)
			return nil
		}
	case []byte:
		if instant, ok := dest.(*time.Time); ok {
			const year2000 = 946_684_800_000_000 // from which PostgreSQL counts microseconds
			*instant = time.UnixMicro(year2000 + int64(binary.BigEndian.Uint64(column))).UTC()
			return nil
		}
	}
	if reflect.TypeOf(column) == into.Type() {
		into.Set(reflect.ValueOf(column))
		return nil
	}
	if scanner, ok := dest.(sql.Scanner); ok {
		return scanner.Scan(column)
	}
	return fmt.Errorf("a %s cannot hold a %T", into.Type(), column)
}
