package telemetry

import (
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/amber-graph/amber/internal/server"
)

// describe puts an export into words that a test can look for.
func describe(t *testing.T, r *http.Request) string {
	words := fmt.Sprintf("path=%s type=%s encoding=%s key=%s;", r.URL.Path, r.Header.Get("Content-Type"), r.Header.Get("Content-Encoding"), r.Header.Get("Key"))
	if r.Header.Get("Content-Type") == "application/json" || r.Header.Get("Content-Encoding") != "" {
		return words
	}
	var export tracepb.TracesData // the same on the wire as an export request
	body, _ := io.ReadAll(r.Body)
	if err := proto.Unmarshal(body, &export); err != nil {
		t.Error(err)
	}
	for _, resource := range export.GetResourceSpans() {
		words += " resource:"
		for _, attribute := range resource.GetResource().GetAttributes() {
			words += " " + attribute.GetKey() + "=" + attribute.GetValue().GetStringValue()
		}
		span := resource.GetScopeSpans()[0].GetSpans()[0]
		words += fmt.Sprintf(" continued=%t attributes=%d", len(span.GetParentSpanId()) > 0, len(span.GetAttributes()))
	}
	return words
}

// traceOnce traces a request under settings, in which $HOST is the collector. It returns what that got, and the log.
func traceOnce(t *testing.T, settings ...string) (exported, logged string) {
	exports := make(chan string, 1)
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { exports <- describe(t, r) }))
	defer collector.Close()
	for _, inherited := range os.Environ() {
		if name, _, _ := strings.Cut(inherited, "="); strings.HasPrefix(name, "OTEL_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv("OTEL_"+name, strings.ReplaceAll(value, "$HOST", collector.Listener.Addr().String()))
	}

	var log strings.Builder
	if traces := StartTraces(t.Context(), "dev", slog.New(slog.NewTextHandler(&log, nil))); traces != nil {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header.Set("Traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
		_, done := traces.Request(r)
		done(server.Outcome{})
		traces.Close(t.Context())
	}
	select {
	case exported = <-exports:
	default:
	}
	return exported, log.String()
}

func TestOpenTelemetryVariables(t *testing.T) {
	const usual, off, quiet = "path=/v1/traces type=application/x-protobuf encoding= key=; resource: service.name=amber", "", ""
	for _, c := range []struct{ settings, exported, warning string }{
		{"TRACES_EXPORTER=|SDK_DISABLED= |BSP_MAX_QUEUE_SIZE=|LOG_LEVEL=|EXPORTER_OTLP_TRACES_ENDPOINT= ", usual, quiet},
		{"EXPORTER_OTLP_ENDPOINT= ", off, quiet},

		{"SDK_DISABLED= TRUE ", off, quiet},
		{"SDK_DISABLED=False", usual, quiet},
		{"SDK_DISABLED=1", usual, "OTEL_SDK_DISABLED"},

		{"TRACES_EXPORTER= OTLP, otlp,", usual, quiet},
		{"TRACES_EXPORTER=None", off, quiet},
		{"TRACES_EXPORTER=otlp,console", usual, "console is not supported"},
		{"TRACES_EXPORTER=zipkin", usual, "zipkin is not supported"},
		{"TRACES_EXPORTER=none,otlp", usual, "none must stand alone"},
		{"TRACES_EXPORTER=otlp|EXPORTER_OTLP_ENDPOINT=", off, "traces are off"},
		{"TRACES_EXPORTER=console|EXPORTER_OTLP_ENDPOINT=", off, "console is not supported"},
		{"METRICS_EXPORTER=none|LOGS_EXPORTER=none", usual, quiet},
		{"METRICS_EXPORTER=otlp", usual, "OTEL_METRICS_EXPORTER"},
		{"CONFIG_FILE=otel.yaml", usual, "OTEL_CONFIG_FILE"},

		{"RESOURCE_ATTRIBUTES=a=b,", "resource: a=b service.name=amber", quiet},
		{"RESOURCE_ATTRIBUTES=, a = B%2Cc ,,d=", "resource: a=B,c d= service.name=amber", quiet},
		{"RESOURCE_ATTRIBUTES=a=b,c", usual, "item 2 is not key=value"},
		{"RESOURCE_ATTRIBUTES=a=100%", usual, "item 1 is not key=value"},
		{"RESOURCE_ATTRIBUTES==b", usual, "item 1 is not key=value"},
		{"RESOURCE_ATTRIBUTES=service.name=a|SERVICE_NAME= Shop ", "service.name=Shop ", quiet},

		{"EXPORTER_OTLP_TRACES_ENDPOINT=HTTP://$HOST/spans", "path=/spans", quiet},
		{"EXPORTER_OTLP_TRACES_ENDPOINT=$HOST/SECRET", usual, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"},
		{"EXPORTER_OTLP_ENDPOINT=$HOST", off, "not an http:// or https:// URL"},
		{"EXPORTER_OTLP_INSECURE=false", usual, "OTEL_EXPORTER_OTLP_INSECURE"},
		{"EXPORTER_OTLP_PROTOCOL=HTTP/JSON", "type=application/json", quiet},
		{"EXPORTER_OTLP_TRACES_PROTOCOL=GRPC", usual, "usually 4318"},
		{"EXPORTER_OTLP_COMPRESSION=GZIP", "encoding=gzip", quiet},
		{"EXPORTER_OTLP_COMPRESSION=zstd", usual, "zstd is not supported"},
		{"EXPORTER_OTLP_HEADERS=key=a%20B,", "key=a B;", quiet},
		{"EXPORTER_OTLP_HEADERS=Bearer SECRET,key=a", "key=a;", "item 1 is not key=value"},
		{"EXPORTER_OTLP_TIMEOUT=10s", usual, "OTEL_EXPORTER_OTLP_TIMEOUT"},
		{"EXPORTER_OTLP_CERTIFICATE=missing.pem", usual, "missing.pem"},
		{"EXPORTER_OTLP_CLIENT_KEY=key.pem", usual, "only together"},

		{"TRACES_SAMPLER=TraceIdRatio|TRACES_SAMPLER_ARG= 0 ", off, quiet},
		{"TRACES_SAMPLER=traceidratio|TRACES_SAMPLER_ARG=NaN", usual, "OTEL_TRACES_SAMPLER_ARG"},
		{"TRACES_SAMPLER=xray", usual, "xray is not supported"},
		{"PROPAGATORS=Baggage, TraceContext", "continued=true", quiet},
		{"PROPAGATORS=none", "continued=false", quiet},
		{"PROPAGATORS=b3", "continued=true", "b3 is not supported"},

		{"BSP_MAX_QUEUE_SIZE=-1", usual, "OTEL_BSP_MAX_QUEUE_SIZE"},
		{"BSP_MAX_EXPORT_BATCH_SIZE=0", usual, "OTEL_BSP_MAX_EXPORT_BATCH_SIZE"},
		{"SPAN_ATTRIBUTE_COUNT_LIMIT= 1 ", "attributes=1", quiet},
		{"SPAN_ATTRIBUTE_COUNT_LIMIT=few", "attributes=4", "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT"},
	} {
		t.Run(c.settings, func(t *testing.T) {
			exported, logged := traceOnce(t, strings.Split(c.settings, "|")...)
			if !strings.Contains(exported, c.exported) || c.exported == off && exported != "" {
				t.Errorf("the collector got %q, want %q", exported, c.exported)
			}
			if !strings.Contains(logged, c.warning) || c.warning == quiet && logged != "" || strings.Contains(logged, "SECRET") {
				t.Errorf("the log has %q, want %q", logged, c.warning)
			}
		})
	}
}

func TestACertificateForAPlainEndpointTurnsTracesOffWithAWarning(t *testing.T) {
	secure := httptest.NewTLSServer(nil)
	secure.Close()
	file := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if exported, logged := traceOnce(t, "EXPORTER_OTLP_CERTIFICATE="+file); exported != "" || !strings.Contains(logged, "traces are off") {
		t.Errorf("the collector got %q, and the log has %q", exported, logged)
	}
}
