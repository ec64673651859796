package gqlhttp

import (
	"context"
	"errors"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

const (
	tooComplex fault.Code = "query_too_complex"

	// GraphQL clients know these three by Apollo's names.
	parseFailed       fault.Code = "GRAPHQL_PARSE_FAILED"
	validationFailed  fault.Code = "GRAPHQL_VALIDATION_FAILED"
	persistedNotFound fault.Code = "PERSISTED_QUERY_NOT_FOUND"
)

// refusal is a list of one error. Like every error that this package shows, it wraps a fault.
func refusal(code fault.Code, format string, args ...any) gqlerror.List {
	return gqlerror.List{gqlerror.Wrap(fault.New(code, format, args...))}
}

// fromParser gives a code to one of gqlparser's errors, and cuts it short: it may quote the query.
func fromParser(code fault.Code, err *gqlerror.Error) *gqlerror.Error {
	shown := gqlerror.Wrap(fault.New(code, "%.400s", err.Message))
	shown.Locations = err.Locations
	return shown
}

// present makes any error safe to show, keeping its place in the query and the response.
func (e *engine) present(ctx context.Context, err error) *gqlerror.Error {
	var path ast.Path
	var locations []gqlerror.Location
	if placed, ok := errors.AsType[*gqlerror.Error](err); ok {
		path, locations = placed.Path, placed.Locations
	}
	err = wire.Safe(ctx, err, e.explain)
	return &gqlerror.Error{Err: err, Message: fault.In(err)[0].Message, Path: path, Locations: locations}
}

func (e *engine) errors(ctx context.Context, err error) gqlerror.List {
	return gqlerror.List{e.present(ctx, err)}
}
