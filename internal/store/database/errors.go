package database

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"

	"github.com/lib/pq"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// IsUnavailable reports whether err means that the database cannot serve just now: it is
// unreachable, shutting down, overloaded or out of disk. The same request may succeed later.
func IsUnavailable(err error) bool {
	if e := pq.As(err); e != nil {
		switch e.Code.Class() {
		case "08", "40", "53", "57", "58": // connection, rollback, resources, operator, system
			return true
		}
		return e.Code == "25006" // read-only, as during a failover
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		switch e.Code() & 0xff { // the primary result code
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
			return true
		}
		return false
	}
	return isDisconnection(err) || errors.Is(err, errLogInUse)
}

func isDisconnection(err error) bool {
	_, isNetwork := errors.AsType[*net.OpError](err)
	return isNetwork || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func isDeadlock(err error) bool { return pq.As(err, "40P01") != nil }

// noted drops the cache when the connection is lost: the server that comes back may be a standby
// or a restored copy, which lacks rows that were cached and will use their keys again.
func (db *DB) noted(err error) error {
	if err != nil && isDisconnection(err) {
		db.generation.Store(db.newGeneration(0))
	}
	return err
}
