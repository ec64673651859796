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

// unavailable is a cause of IsUnavailable that no driver has a code for.
type unavailable struct{ error }

func (u unavailable) Unwrap() error { return u.error }

// deadOnArrival is the loss of a connection before it had been given anything to keep.
type deadOnArrival struct{ error }

func (d deadOnArrival) Unwrap() error { return d.error }

var (
	errOtherServer = unavailable{errors.New("the database has restarted or failed over since this request began")}
	errLockBusy    = unavailable{errors.New("another write has held a lock for too long")}
	errLogInUse    = unavailable{errors.New("a long read keeps SQLite's log from being emptied")}
)

// IsUnavailable reports whether err means that the database cannot serve just now: it is
// unreachable, shutting down, overloaded or out of disk. The same request may succeed later.
func IsUnavailable(err error) bool {
	if _, ok := errors.AsType[unavailable](err); ok || isLockConflict(err) {
		return true
	}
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
	return isHangUp(err) || isTimeout(err)
}

// IsBusy reports whether err means only that another's transaction has been too slow to wait for.
func IsBusy(err error) bool { return errors.Is(err, errLockBusy) }

func isHangUp(err error) bool {
	network, isNetwork := errors.AsType[*net.OpError](err)
	return isNetwork && !network.Timeout() || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func isTimeout(err error) bool {
	network, isNetwork := errors.AsType[*net.OpError](err)
	return isNetwork && network.Timeout()
}

// isLockConflict reports a lock timeout or a deadlock, after which PostgreSQL has kept nothing of the transaction.
func isLockConflict(err error) bool { return pq.As(err, "55P03", "40P01") != nil }
