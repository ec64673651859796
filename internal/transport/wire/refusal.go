package wire

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
)

// The codes that only a transport raises.
const (
	Internal             fault.Code = "internal"
	MethodNotAllowed     fault.Code = "method_not_allowed"
	NotAcceptable        fault.Code = "not_acceptable"
	UnsupportedMediaType fault.Code = "unsupported_media_type"
)

var statuses = map[fault.Code]int{
	fault.BadRequest:       http.StatusBadRequest,
	fault.ParameterMissing: http.StatusBadRequest,
	fault.Unauthorized:     http.StatusUnauthorized,
	fault.NotAgent:         http.StatusForbidden,
	fault.NotAuthorized:    http.StatusForbidden,
	fault.NotFound:         http.StatusNotFound,
	fault.DocumentNotFound: http.StatusNotFound,
	MethodNotAllowed:       http.StatusMethodNotAllowed,
	NotAcceptable:          http.StatusNotAcceptable,
	fault.NameTaken:        http.StatusConflict,
	fault.Stale:            http.StatusPreconditionFailed,
	fault.TooLarge:         http.StatusRequestEntityTooLarge,
	UnsupportedMediaType:   http.StatusUnsupportedMediaType,
	fault.RateLimited:      http.StatusTooManyRequests,
	Internal:               http.StatusInternalServerError,
	fault.Unavailable:      http.StatusServiceUnavailable,
}

// Refuse sets the headers that go with err, which must hold a fault, and returns the status of its
// first code, or otherwise if that has none of its own. An error with a RetryAfter() time.Duration
// method sets Retry-After.
func Refuse(header http.Header, err error, otherwise int) int {
	status, ok := statuses[fault.In(err)[0].Code]
	if !ok {
		status = otherwise
	}
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	var later interface{ RetryAfter() time.Duration }
	if errors.As(err, &later) {
		header.Set("Retry-After", strconv.Itoa(max(1, int(math.Ceil(later.RetryAfter().Seconds())))))
	}
	return status
}

// Safe returns err if it holds a fault, and else a fault that gives nothing away: the one that
// present, if there is one, makes of it, or an internal error.
func Safe(ctx context.Context, err error, present func(context.Context, error) *fault.Fault) error {
	if len(fault.In(err)) > 0 {
		return err
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return fault.New(fault.Unavailable, "the request was cancelled")
	}
	if present != nil {
		if f := present(ctx, err); f != nil {
			return f
		}
	}
	return fault.New(Internal, "internal error")
}

// Recovered turns a panic into an error that is logged and not shown. The exception is a bare
// fault, which is how a marshaler refuses, having no error to return.
func Recovered(_ context.Context, value any) error {
	if f, ok := value.(*fault.Fault); ok {
		return f
	}
	return fmt.Errorf("panic: %v\n%s", value, debug.Stack())
}
