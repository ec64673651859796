// Package fault is Amber's one kind of refusal: a code, a message that is safe to show, and the
// field of the input that caused it. Each transport maps it once; any other error is logged and
// shown as internal.
package fault

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Code is the word by which a client tells one refusal from another.
type Code string

// The codes that several packages raise, or that a transport treats specially. A code that belongs to
// one rule is declared beside that rule.
const (
	BadRequest       Code = "bad_request"
	ParameterMissing Code = "parameter_missing"
	Unauthorized     Code = "unauthorized"
	NotAgent         Code = "not_agent"
	NotAuthorized    Code = "not_authorized"
	NotFound         Code = "not_found"
	DocumentNotFound Code = "prompt_document_not_found"
	NameTaken        Code = "name_taken"
	Stale            Code = "stale_object"
	TooLarge         Code = "content_too_large"
	RateLimited      Code = "rate_limited"
	Unavailable      Code = "unavailable"
	Invalid          Code = "validation_failed"
)

// Fault is one reason to refuse a request.
type Fault struct {
	Code Code
	// Reason is more specific than Code, such as unknown_model, where there is one.
	Reason  string
	Field   Path
	Message string
	// Line and Column place it in the field's text, in characters from 1. Both are 0 if it has no place there.
	Line, Column int
}

// New returns a fault that points at no field.
func New(code Code, format string, args ...any) *Fault {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
}

// At points the fault at a field. A long key is cut short, since every fault below it repeats it.
func (f *Fault) At(keys ...string) *Fault {
	f.Field = slices.Clone(keys)
	for i, key := range keys {
		if start, cut := shorten(key); cut {
			f.Field[i] = start + "…"
		}
	}
	return f
}

// After places the fault in a text, right after what comes before it there. The message then opens with that place.
func (f *Fault) After(before string) *Fault {
	f.Line, f.Column = 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	f.Message = fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, f.Message)
	return f
}

// Because sets the fault's Reason, which the message then opens with. Nil stays nil.
func (f *Fault) Because(reason string) *Fault {
	if f == nil {
		return nil
	}
	f.Reason = reason
	f.Message = reason + ": " + f.Message
	return f
}

func (f *Fault) Error() string {
	if len(f.Field) == 0 {
		return f.Message
	}
	return f.Field.Pointer() + ": " + f.Message
}

// MaxReported bounds a List, so that a refusal is never much larger than its request.
const MaxReported = 1000

// List is every fault that was found in one request, in the order of the input.
type List []*Fault

// Add appends faults, leaving out nil ones and those past MaxReported.
func (l *List) Add(faults ...*Fault) {
	for _, f := range faults {
		if f != nil && !l.Full() {
			*l = append(*l, f)
		}
	}
}

// Then returns l followed by the later faults, except those within a field that l already refuses.
// A field of the wrong JSON type reads as empty, and would otherwise be refused again as empty.
func (l List) Then(later List) List {
	all := slices.Clone(l)
	for _, f := range later {
		if !slices.ContainsFunc(l, func(earlier *Fault) bool { return f.Field.Within(earlier.Field) }) {
			all.Add(f)
		}
	}
	return all
}

// Full reports whether the list takes no more faults, so that a long check can stop.
func (l List) Full() bool { return len(l) >= MaxReported }

// Err returns the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "; ")
}

// In returns the faults in err; none if err is not a refusal.
func In(err error) List {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if f, ok := errors.AsType[*Fault](err); ok {
		return List{f}
	}
	return nil
}

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool {
	return slices.ContainsFunc(In(err), func(f *Fault) bool { return f.Code == code })
}

// Quote makes a user's text fit to stand in a message: quoted, escaped and short.
func Quote(text string) string {
	if start, cut := shorten(text); cut {
		return strconv.Quote(start) + "…"
	}
	return strconv.Quote(text)
}

// shorten returns as much of a user's text as a refusal repeats, and reads no further.
func shorten(text string) (start string, cut bool) {
	room := 200 // characters
	for i := range text {
		if room--; room < 0 {
			return text[:i], true
		}
	}
	return text, false
}
