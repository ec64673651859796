// Package account holds the use cases for who is in the account and what it can run on: members,
// their tokens, workspaces, executors and the model catalogue.
//
// Like the other use-case packages, it offers doors a Service whose methods take the caller and
// check access, and offers other use cases plain functions that take a Reader or a Tx and do not.
package account

import (
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/store/database"
)

// Service runs the account's use cases.
type Service struct {
	db      *database.DB
	viewers *database.Gatherer[string, *Viewer]
}

// NewService returns the use cases over db.
func NewService(db *database.DB) *Service {
	s := &Service{db: db}
	s.viewers = database.NewGatherer(s.readViewers)
	return s
}

// The longest name and token label, in characters.
const maxName = 128

// NotFound refuses an id that names nothing the caller may see, in the same words whether or not it exists.
func NotFound(thing string, field ...string) *fault.Fault {
	return fault.New(fault.NotFound, "there is no such %s", thing).At(field...)
}

// Forbidden refuses a write to something that the caller may see.
func Forbidden(format string, args ...any) *fault.Fault {
	return fault.New(fault.NotAuthorized, format, args...)
}
