// Package account holds the use cases for who is in the account and what it can run on: members,
// their tokens, workspaces, executors and the model catalogue.
//
// As in every service, a function that takes a Viewer checks what that viewer may do.
package account

import "github.com/amber-graph/amber/internal/base/fault"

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
