package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

type route struct{ Format, BaseURL, Credential string }

// formats has what differs between the providers' APIs: the path, the members that turn streaming on,
// and where an event has a piece of the answer.
var formats = map[string]struct{ path, streaming, text string }{
	"OPENAI_CHAT":        {"/chat/completions", `"stream":true,"stream_options":{"include_usage":true}`, "choices.0.delta.content"},
	"OPENAI_RESPONSES":   {"/responses", `"stream":true`, `[@this].#(type=="response.output_text.delta").delta`},
	"ANTHROPIC_MESSAGES": {"/messages", `"stream":true`, "delta.text"},
}

// maxResponse leaves room, in a report of 8 MiB, for the escapes that a body gains as a string.
const maxResponse = 6 << 20

// client follows no redirect, which could carry a key to another host.
var client = &http.Client{Timeout: 30 * time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// providers calls models, and shows their answers on out.
type providers struct {
	env func(string) string
	// keys has a VARIABLE=ORIGIN for each place that a key may go.
	keys []string
	out  io.Writer
}

// post sends a body, and returns what came back as the fields of a report.
func (p providers) post(ctx context.Context, to route, body string) object {
	request, err := p.request(ctx, to, body)
	if err != nil {
		return object{"status": http.StatusUnauthorized, "body": err.Error()} // so Amber tries another model
	}
	began := time.Now()
	response, err := client.Do(request)
	if err != nil {
		return object{"status": 0, "body": err.Error()}
	}
	defer func() { _ = response.Body.Close() }()

	// If the stream breaks off, Amber sees that for itself.
	var received strings.Builder
	p.show(io.TeeReader(io.LimitReader(response.Body, maxResponse), &received), formats[to.Format].text)
	report := object{"status": response.StatusCode, "body": received.String(), "latencyMs": time.Since(began).Milliseconds()}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 10); err == nil {
		report["retryAfterMs"] = seconds * 1000
	}
	return report
}

func (p providers) request(ctx context.Context, to route, body string) (*http.Request, error) {
	if to.BaseURL == "" {
		return nil, errors.New("the catalogue has no baseUrl for this model")
	}
	format := formats[to.Format]
	if !gjson.Get(body, "stream").Exists() {
		body = strings.TrimSuffix(body, "}") + "," + format.streaming + "}"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(to.BaseURL, "/")+format.path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	// Whoever edits the catalogue names both the variable and the host, and must not get to pair them.
	if pair := to.Credential + "=" + request.URL.Scheme + "://" + request.URL.Host; !slices.Contains(p.keys, pair) {
		return nil, fmt.Errorf("the runtime's KEYS does not have %s", pair)
	}
	request.Header.Set("Content-Type", "application/json")
	if key := p.env(to.Credential); to.Format == "ANTHROPIC_MESSAGES" {
		request.Header.Set("X-Api-Key", key)
		request.Header.Set("Anthropic-Version", "2023-06-01")
	} else {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	return request, nil
}

// show reads a response to its end, and prints the text of its events as they come.
func (p providers) show(response io.Reader, path string) {
	lines, end := bufio.NewScanner(response), ""
	for lines.Buffer(nil, maxResponse+1); lines.Scan(); {
		if event, ok := strings.CutPrefix(lines.Text(), "data:"); ok {
			if text := gjson.Get(event, path).Str; text != "" {
				_, _ = io.WriteString(p.out, strings.Map(printable, text))
				end = "\n"
			}
		}
	}
	_, _ = io.WriteString(p.out, end)
}

// printable keeps a model from steering the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}
