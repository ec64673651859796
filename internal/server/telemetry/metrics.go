// Package telemetry reports what a server does to Prometheus and to OpenTelemetry. Each is a
// [server.Observer], and costs nothing unless it is installed.
package telemetry

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/amber-graph/amber/internal/server"
)

// Metrics counts and times requests and SQL statements. No label holds anything that a client chose.
type Metrics struct {
	registry *prometheus.Registry

	requests, statementErrors        *prometheus.CounterVec
	requestSeconds, statementSeconds *prometheus.HistogramVec
	open, watches                    prometheus.Gauge
}

// NewMetrics returns metrics that start at zero, along with Go's and the process's.
func NewMetrics(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "amber_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	seconds := []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 30}
	return &Metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "amber_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		requestSeconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "amber_http_request_duration_seconds", Help: "Time to answer a request that is not a stream.", Buckets: seconds,
		}, []string{"route"}),
		open: add.NewGauge(prometheus.GaugeOpts{
			Name: "amber_http_requests_in_flight", Help: "Requests, streams and long polls under way.",
		}),
		watches: add.NewGauge(prometheus.GaugeOpts{
			Name: "amber_watches_open", Help: "Subscriptions and long polls that wait for news.",
		}),
		statementSeconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "amber_sql_statement_duration_seconds", Help: "Time to run a SQL statement.", Buckets: seconds,
		}, []string{"verb"}),
		statementErrors: add.NewCounterVec(prometheus.CounterOpts{
			Name: "amber_sql_statement_errors_total", Help: "SQL statements that failed.",
		}, []string{"verb"}),
	}
}

// Handler serves the metrics at /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// Request implements [server.Observer].
func (m *Metrics) Request(r *http.Request) (context.Context, func(server.Outcome)) {
	start := time.Now()
	m.open.Inc()
	return r.Context(), func(outcome server.Outcome) {
		m.open.Dec()
		m.requests.WithLabelValues(outcome.Route, strconv.Itoa(outcome.Status)).Inc()
		if !outcome.Stream {
			m.requestSeconds.WithLabelValues(outcome.Route).Observe(time.Since(start).Seconds())
		}
	}
}

// Statement implements [server.Observer].
func (m *Metrics) Statement(_ context.Context, text string) func(error) {
	start, verb := time.Now(), verbOf(text)
	return func(err error) {
		m.statementSeconds.WithLabelValues(verb).Observe(time.Since(start).Seconds())
		if err != nil {
			m.statementErrors.WithLabelValues(verb).Inc()
		}
	}
}

// Watch implements [server.Observer].
func (m *Metrics) Watch(context.Context) func() {
	m.watches.Inc()
	return m.watches.Dec
}

// verbOf returns a statement's first word, such as SELECT.
func verbOf(statement string) string {
	for word := range strings.FieldsSeq(statement) {
		return word
	}
	return ""
}
