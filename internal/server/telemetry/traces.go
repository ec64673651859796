package telemetry

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr/funcr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/amber-graph/amber/internal/server"
)

// flushTimeout keeps a collector that is down from holding up a shutdown.
const flushTimeout = 3 * time.Second

// Traces sends a span for each request, with one below it for each SQL statement.
type Traces struct {
	provider *sdktrace.TracerProvider
	tracer   trace.Tracer
	// continues is set if a request's traceparent header is heeded.
	continues bool
}

// StartTraces exports over OTLP/HTTP as OpenTelemetry's variables say, and warns of each setting
// that it cannot use. It returns nil if traces are off; otherwise the caller must Close the result.
func StartTraces(ctx context.Context, version string, log *slog.Logger) *Traces {
	cleanEnvironment(log)
	exporter := os.Getenv("OTEL_TRACES_EXPORTER")
	if os.Getenv("OTEL_SDK_DISABLED") == "true" || exporter == "none" {
		return nil
	}
	// The exporter's own default, a collector on this host, is never assumed.
	if os.Getenv(otlpPrefix+"TRACES_ENDPOINT") == "" && os.Getenv(otlpPrefix+"ENDPOINT") == "" {
		if exporter != "" {
			log.WarnContext(ctx, "traces are off", "reason", "OTEL_TRACES_EXPORTER needs a collector's URL in "+otlpPrefix+"ENDPOINT")
		}
		return nil
	}
	traces, err := newTraces(ctx, version, log)
	if err != nil {
		log.WarnContext(ctx, "traces are off", "reason", err)
	}
	return traces
}

func newTraces(ctx context.Context, version string, log *slog.Logger) (*Traces, error) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("traces were not exported", "error", err) }))
	// The SDK would print these, such as a certificate that it cannot read, outside the log's format.
	otel.SetLogger(funcr.New(func(_, report string) { log.Warn("OpenTelemetry reports a problem", "report", report) }, funcr.Options{}))
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "amber"), attribute.String("service.version", version)),
		resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, err
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, err
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service))
	propagators := members(cmp.Or(os.Getenv("OTEL_PROPAGATORS"), "tracecontext"))
	return &Traces{provider, provider.Tracer("github.com/amber-graph/amber"), slices.Contains(propagators, "tracecontext")}, nil
}

// Close sends the spans that are left, even if ctx has ended.
func (t *Traces) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	if err := t.provider.Shutdown(ctx); err != nil {
		otel.Handle(err)
	}
}

// Request implements [server.Observer]. It continues the trace in a traceparent header.
func (t *Traces) Request(r *http.Request) (context.Context, func(server.Outcome)) {
	ctx := r.Context()
	if t.continues {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
	}
	ctx, span := t.tracer.Start(ctx, "HTTP", trace.WithSpanKind(trace.SpanKindServer))
	return ctx, func(outcome server.Outcome) {
		span.SetName(cmp.Or(outcome.Route, "HTTP"))
		span.SetAttributes(
			attribute.String("http.request.method", r.Method),
			attribute.String("http.route", outcome.Route[strings.IndexByte(outcome.Route, ' ')+1:]), // without its method
			attribute.Int("http.response.status_code", outcome.Status),
			attribute.String("amber.request_id", outcome.RequestID))
		if outcome.Status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		span.End()
	}
}

// Statement implements [server.Observer]. Background work, which has no request, is not traced.
func (t *Traces) Statement(ctx context.Context, text string) func(error) {
	if !trace.SpanFromContext(ctx).IsRecording() {
		return func(error) {}
	}
	_, span := t.tracer.Start(ctx, verbOf(text),
		trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(attribute.String("db.query.text", text)))
	return func(err error) {
		if err != nil {
			span.SetStatus(codes.Error, "")
		}
		span.End()
	}
}

// Watch implements [server.Observer]. A wait needs no span beside that of its request.
func (*Traces) Watch(context.Context) func() { return func() {} }
