package gqlhttp

import (
	"cmp"
	"context"
	"fmt"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// engine takes a request to its responses, the same way for every transport. It builds gqlgen's
// operation context itself, because gqlgen's way of doing so turns variables into maps.
type engine struct {
	schema    *ast.Schema
	documents *documents
	costs     *costModel
	explain   func(context.Context, error) *fault.Fault

	executor   *executor.Executor
	mutators   []graphql.OperationContextMutator
	fields     graphql.FieldMiddleware
	rootFields graphql.RootFieldMiddleware
}

func newEngine(config Config) *engine {
	schema := config.Schema.Schema()
	e := &engine{
		schema:    schema,
		documents: newDocuments(schema),
		costs:     newCostModel(schema, config.Costs, cmp.Or(config.MaxCost, DefaultMaxCost)),
		explain:   config.Present,
		executor:  executor.New(config.Schema),
	}
	e.executor.SetErrorPresenter(e.present)
	e.executor.SetRecoverFunc(wire.Recovered)

	var fields []graphql.FieldMiddleware
	var rootFields []graphql.RootFieldMiddleware
	for _, extension := range config.Extensions {
		e.executor.Use(extension)
		if _, ok := extension.(graphql.OperationParameterMutator); ok {
			panic(fmt.Sprintf("gqlhttp: %s mutates parameters, which are kept as text", extension.ExtensionName()))
		}
		if mutator, ok := extension.(graphql.OperationContextMutator); ok {
			e.mutators = append(e.mutators, mutator)
		}
		if interceptor, ok := extension.(graphql.FieldInterceptor); ok {
			fields = append(fields, interceptor.InterceptField)
		}
		if interceptor, ok := extension.(graphql.RootFieldInterceptor); ok {
			rootFields = append(rootFields, interceptor.InterceptRootField)
		}
	}
	e.fields, e.rootFields = chainFields(fields), recycling(chainRootFields(rootFields))
	return e
}

// chainFields runs for every field of every response, so a lone middleware is not wrapped.
func chainFields(chain []graphql.FieldMiddleware) graphql.FieldMiddleware {
	switch len(chain) {
	case 0:
		return func(ctx context.Context, next graphql.Resolver) (any, error) { return next(ctx) }
	case 1:
		return chain[0]
	}
	rest := chainFields(chain[1:])
	return func(ctx context.Context, next graphql.Resolver) (any, error) {
		return chain[0](ctx, func(ctx context.Context) (any, error) { return rest(ctx, next) })
	}
}

func chainRootFields(chain []graphql.RootFieldMiddleware) graphql.RootFieldMiddleware {
	if len(chain) == 0 {
		return func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) }
	}
	rest := chainRootFields(chain[1:])
	return func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
		return chain[0](ctx, func(ctx context.Context) graphql.Marshaler { return rest(ctx, next) })
	}
}

// runnable is an operation with its variables.
type runnable struct {
	*graphql.OperationContext

	defers bool
}

// prepare does everything short of running resolvers.
func (e *engine) prepare(ctx context.Context, req request) (_ *runnable, errs gqlerror.List) {
	defer e.catch(ctx, &errs)
	start := graphql.Now()
	doc, errs := e.documents.load(req)
	if errs != nil {
		return nil, errs
	}
	op, errs := doc.operation(req.operationName)
	if errs != nil {
		return nil, errs
	}
	variables, errs := bindVariables(e.schema, op, req.variables)
	if errs != nil {
		return nil, errs
	}
	if errs := e.costs.check(op, variables); errs != nil {
		return nil, errs
	}
	prepared := &graphql.OperationContext{
		RawQuery:               doc.text,
		Doc:                    doc.tree,
		Operation:              op.definition,
		OperationName:          op.definition.Name,
		Variables:              variables,
		RecoverFunc:            wire.Recovered,
		ResolverMiddleware:     e.fields,
		RootResolverMiddleware: e.rootFields,
		Stats:                  graphql.Stats{OperationStart: start},
	}
	for _, mutator := range e.mutators {
		if err := mutator.MutateOperationContext(graphql.WithOperationContext(ctx, prepared), prepared); err != nil {
			return nil, e.errors(ctx, err)
		}
	}
	return &runnable{prepared, op.defers}, nil
}

// emitter sends a response on, and reports whether the client is still there. It may not keep the
// response: gqlgen reuses its memory.
type emitter func(*graphql.Response) bool

// run executes an operation and emits its result, or each event of a subscription. It returns the
// errors that ended the operation, if it did not end by itself.
func (e *engine) run(ctx context.Context, op *runnable, emit emitter) (errs gqlerror.List) {
	defer e.catch(ctx, &errs)
	subscribes := op.Operation.Operation == ast.Subscription
	if subscribes {
		var end context.CancelCauseFunc
		ctx, end = context.WithCancelCause(ctx)
		defer end(nil)
		ctx = context.WithValue(ctx, endKey{}, end)
	}
	next, ctx := e.executor.DispatchOperation(ctx, op.OperationContext)
	for {
		response := next(ctx)
		if ctx.Err() != nil && (subscribes || response == nil) {
			return e.errors(ctx, context.Cause(ctx))
		}
		if response == nil {
			return nil
		}
		for i, err := range response.Errors {
			response.Errors[i] = e.present(ctx, err) // a middleware may have added its own
		}
		if response.Data == nil && len(response.Errors) > 0 {
			return response.Errors
		}
		if op.defers {
			markFinal(response)
		}
		if !emit(response) || !subscribes {
			return nil
		}
	}
}

// markFinal tells Relay that the deferred fields are in this response. It would otherwise leave
// them unread, and wait for another.
func markFinal(response *graphql.Response) {
	if response.Extensions == nil {
		response.Extensions = map[string]any{}
	}
	response.Extensions["is_final"] = true
}

// catch, deferred, reports a panic outside any resolver as an internal error.
func (e *engine) catch(ctx context.Context, errs *gqlerror.List) {
	if value := recover(); value != nil {
		*errs = e.errors(ctx, wire.Recovered(ctx, value))
	}
}

type endKey struct{}

// EndSubscription ends a subscription at once with err, which its client is shown like any
// resolver's error. ctx is the subscription resolver's context, and is cancelled. Events that have
// not been written yet are dropped. Call it before closing the channel, which means a normal end.
func EndSubscription(ctx context.Context, err error) {
	if end, ok := ctx.Value(endKey{}).(context.CancelCauseFunc); ok {
		end(err)
	}
}
