//go:build unix

package main

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMetricsHaveAListenerOfTheirOwn(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.SQLite)
	p := serve(t, dsn, "--metrics-listen", "127.0.0.1:0")
	owner := p.as("owner", dsn)
	owner.Must(`{ viewer { id } }`)
	owner.REST("GET", "/profile/prompt_documents/hush", nil).Want(422)
	owner.HTTP("GET", "/metrics", nil).Want(404)

	url := regexp.MustCompile(`(http://\S+)/metrics`).FindStringSubmatch(p.preamble)[1]
	metrics := ambertest.Dial(t, url, "").HTTP("GET", "/metrics", nil).Want(200).Body
	wantText(t, metrics,
		`amber_http_requests_total{route="/graphql",status="200"} 1`,
		`amber_http_requests_total{route="/agent_api/v1/profile/prompt_documents/{slot}",status="422"} 1`,
		`amber_http_request_duration_seconds_count{route="/graphql"} 1`,
		`amber_sql_statement_duration_seconds_count{verb="SELECT"}`,
		`amber_build_info{version="dev"} 1`, "go_goroutines")
	if strings.Contains(metrics, "hush") {
		t.Error("a client's text became a label")
	}
}

// tracedSpans serves two requests, the second of them under a caller's span, and returns what a collector got.
func tracedSpans(t *testing.T, traceparent string, env ...string) (spans []*tracepb.Span) {
	t.Helper()
	var mu sync.Mutex
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export tracepb.TracesData // the same on the wire as an export request
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &export); err != nil || r.URL.Path != "/v1/traces" || strings.Contains(string(body), "hush") {
			t.Errorf("%s got %q (%v)", r.URL, body, err)
		}
		mu.Lock()
		defer mu.Unlock()
		for _, resource := range export.GetResourceSpans() {
			for _, scope := range resource.GetScopeSpans() {
				spans = append(spans, scope.GetSpans()...)
			}
		}
	}))
	defer collector.Close()
	dsn := ambertest.Database(t, ambertest.SQLite)
	cmd := serveCommand(t, dsn)
	cmd.Env = append(append(cmd.Env, env...), "OTEL_EXPORTER_OTLP_ENDPOINT="+collector.URL)
	p := start(t, cmd)
	owner := p.as("owner", dsn)
	writePersona(owner, "hush").Want(200)
	owner.HTTP("GET", "/graphql?query={hush:viewer{id}}", nil, "Traceparent", traceparent).Want(200)
	p.stop()
	return spans
}

func TestTracesContinueTheCallersAndHoldNoContent(t *testing.T) {
	const traceID, callerID = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	children := map[string]*tracepb.Span{}
	for _, span := range tracedSpans(t, "00-"+traceID+"-"+callerID+"-01") {
		if hex.EncodeToString(span.GetTraceId()) == traceID {
			children[hex.EncodeToString(span.GetParentSpanId())] = span
		}
	}
	request := children[callerID]
	if statement := children[hex.EncodeToString(request.GetSpanId())]; request.GetName() != "/graphql" || statement.GetName() != "SELECT" {
		t.Errorf("want a request with a statement below it, got %v", children)
	}
}

func TestTracesCanBeTurnedOff(t *testing.T) {
	for _, setting := range []string{"OTEL_SDK_DISABLED=true", "OTEL_TRACES_EXPORTER=none"} {
		if spans := tracedSpans(t, "", setting); len(spans) > 0 {
			t.Errorf("under %s the collector got %v", setting, spans)
		}
	}
}

func TestAnUntidyOpenTelemetrySettingStopsNeitherTheServerNorItsTraces(t *testing.T) {
	for _, setting := range []string{"OTEL_RESOURCE_ATTRIBUTES=a=b,", "OTEL_TRACES_EXPORTER=otlp,console", "OTEL_BSP_MAX_QUEUE_SIZE=-1"} {
		t.Run(setting, func(t *testing.T) {
			if len(tracedSpans(t, "", setting)) == 0 {
				t.Error("the collector got no span")
			}
		})
	}
}
