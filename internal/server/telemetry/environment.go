package telemetry

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

// OpenTelemetry's specification says that a value which cannot be used gets a warning and is
// ignored. Go's SDK reads the variables itself, and for such a value it may say nothing, send spans
// to localhost or panic. So each variable is rewritten to what the SDK reads rightly, or unset.

// parser returns what is usable of a value, which may be nothing, and what is wrong with the rest.
// Its error never quotes a header or a URL, which may hold a secret.
type parser func(value string) (usable string, err error)

const otlpPrefix = "OTEL_EXPORTER_OTLP_"

// maxQueuedSpans bounds the queue and the batch, which the SDK allocates whole at the start.
const maxQueuedSpans = 1 << 24

// variables has those that Amber supports. Each of the exporter's also has a form for traces alone.
var variables = map[string]parser{
	"OTEL_SDK_DISABLED":        oneOf("true", "false"),
	"OTEL_SERVICE_NAME":        anyText,
	"OTEL_RESOURCE_ATTRIBUTES": resourceAttributes,
	"OTEL_PROPAGATORS":         listOf("tracecontext", "baggage", "none"),
	"OTEL_TRACES_EXPORTER":     listOf("otlp", "none"),
	"OTEL_METRICS_EXPORTER":    listOf("none"),
	"OTEL_LOGS_EXPORTER":       listOf("none"),
	"OTEL_TRACES_SAMPLER": oneOf("always_on", "always_off", "traceidratio",
		"parentbased_always_on", "parentbased_always_off", "parentbased_traceidratio"),
	"OTEL_TRACES_SAMPLER_ARG": ratio,

	otlpPrefix + "ENDPOINT":           httpURL,
	otlpPrefix + "PROTOCOL":           protocol,
	otlpPrefix + "HEADERS":            pairs,
	otlpPrefix + "COMPRESSION":        oneOf("gzip", "none"),
	otlpPrefix + "TIMEOUT":            nonNegative,
	otlpPrefix + "CERTIFICATE":        anyText,
	otlpPrefix + "CLIENT_CERTIFICATE": anyText,
	otlpPrefix + "CLIENT_KEY":         anyText,

	"OTEL_BSP_SCHEDULE_DELAY":        integer(1, math.MaxInt32), // at 0 the SDK spins
	"OTEL_BSP_EXPORT_TIMEOUT":        nonNegative,
	"OTEL_BSP_MAX_QUEUE_SIZE":        integer(1, maxQueuedSpans),
	"OTEL_BSP_MAX_EXPORT_BATCH_SIZE": integer(1, maxQueuedSpans),

	"OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT":      nonNegative,
	"OTEL_ATTRIBUTE_COUNT_LIMIT":             nonNegative,
	"OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT": nonNegative,
	"OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT":        nonNegative,
	"OTEL_SPAN_EVENT_COUNT_LIMIT":            nonNegative,
	"OTEL_SPAN_LINK_COUNT_LIMIT":             nonNegative,
	"OTEL_EVENT_ATTRIBUTE_COUNT_LIMIT":       nonNegative,
	"OTEL_LINK_ATTRIBUTE_COUNT_LIMIT":        nonNegative,
}

// cleanEnvironment leaves only usable values in the OTEL_ variables, and warns of all that it takes out.
func cleanEnvironment(log *slog.Logger) {
	ignore := func(name string, reason error) {
		log.Warn("ignoring an OpenTelemetry setting", "variable", name, "reason", reason)
	}
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if !strings.HasPrefix(name, "OTEL_") {
			continue
		}
		if value = strings.TrimSpace(value); value != "" {
			parse, ok := variables[strings.Replace(name, otlpPrefix+"TRACES_", otlpPrefix, 1)]
			if !ok {
				parse = unsupported
			}
			var err error
			if value, err = parse(value); err != nil {
				ignore(name, err)
			}
		}
		_ = os.Setenv(name, value) // the name is valid; to the SDK, empty is unset
	}
	for _, prefix := range []string{otlpPrefix, otlpPrefix + "TRACES_"} {
		if (os.Getenv(prefix+"CLIENT_CERTIFICATE") == "") != (os.Getenv(prefix+"CLIENT_KEY") == "") {
			ignore(prefix+"CLIENT_CERTIFICATE", fmt.Errorf("it and %sCLIENT_KEY work only together", prefix))
		}
	}
}

// members splits a comma-separated list, and leaves out what is empty.
func members(list string) (found []string) {
	for member := range strings.SplitSeq(list, ",") {
		if member = strings.TrimSpace(member); member != "" {
			found = append(found, member)
		}
	}
	return found
}

func unsupported(string) (string, error) { return "", errors.New("it is not supported") }

func anyText(value string) (string, error) { return value, nil }

func oneOf(choices ...string) parser {
	return func(value string) (string, error) {
		if choice := strings.ToLower(value); slices.Contains(choices, choice) {
			return choice, nil
		}
		return "", fmt.Errorf("%s is not supported, only %s", value, strings.Join(choices, ", "))
	}
}

// listOf takes any of the choices. Beside another, "none" is the one that is ignored.
func listOf(choices ...string) parser {
	return func(value string) (string, error) {
		var chosen []string
		var errs []error
		for _, member := range members(value) {
			if choice, err := oneOf(choices...)(member); err != nil {
				errs = append(errs, err)
			} else if !slices.Contains(chosen, choice) {
				chosen = append(chosen, choice)
			}
		}
		if i := slices.Index(chosen, "none"); i >= 0 && len(chosen) > 1 {
			chosen, errs = slices.Delete(chosen, i, i+1), append(errs, errors.New("none must stand alone"))
		}
		return strings.Join(chosen, ","), errors.Join(errs...)
	}
}

func protocol(value string) (string, error) {
	choice, err := oneOf("http/protobuf", "http/json")(value)
	if err != nil {
		err = fmt.Errorf("%w: the endpoint must be the collector's HTTP port, usually 4318", err)
	}
	return choice, err
}

var nonNegative = integer(0, math.MaxInt32)

func integer(least, most int) parser {
	return func(value string) (string, error) {
		if n, err := strconv.Atoi(value); err == nil && n >= least && n <= most {
			return value, nil
		}
		return "", fmt.Errorf("%s is not a whole number from %d to %d", value, least, most)
	}
}

func ratio(value string) (string, error) {
	if n, err := strconv.ParseFloat(value, 64); err == nil && n >= 0 && n <= 1 {
		return value, nil
	}
	return "", fmt.Errorf("%s is not a number from 0 to 1", value)
}

func httpURL(value string) (string, error) {
	if u, err := url.Parse(value); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		return value, nil
	}
	return "", errors.New("it is not an http:// or https:// URL")
}

// pairs takes the members of a list that are key=value, with the value percent-encoded.
func pairs(value string) (string, error) {
	var usable []string
	var errs []error
	for i, member := range members(value) {
		key, encoded, found := strings.Cut(member, "=")
		if _, err := url.PathUnescape(encoded); err != nil || !found || key == "" {
			errs = append(errs, fmt.Errorf("item %d is not key=value, with the value percent-encoded", i+1))
		} else {
			usable = append(usable, member)
		}
	}
	return strings.Join(usable, ","), errors.Join(errs...)
}

// resourceAttributes is pairs, except that the specification discards the whole list for one mistake.
func resourceAttributes(value string) (string, error) {
	usable, err := pairs(value)
	if err != nil {
		return "", fmt.Errorf("%w, so none is used", err)
	}
	return usable, nil
}
