package main

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"go.yaml.in/yaml/v4"
)

func TestSummarize(t *testing.T) {
	var latencies []time.Duration
	for ms := 200; ms > 0; ms-- {
		latencies = append(latencies, time.Duration(ms)*time.Millisecond)
	}
	if got, want := summarize(latencies, 4*time.Second), (result{50, 100, 198, 0}); got != want {
		t.Errorf("summarize = %v, want %v", got, want)
	}
	if got, want := medianResult([]result{{9, 1, 5, 8}, {1, 2, 7, 0}, {4, 3, 6, 3}}), (result{4, 2, 6, 3}); got != want {
		t.Errorf("medianResult = %v, want %v", got, want)
	}
}

func TestVerdicts(t *testing.T) {
	rates := map[string][]result{ // by their medians alone, the first two sides would be 3.1 apart
		amberSide: {{rate: 9600}, {rate: 3300}, {rate: 6200}},
		peerSide:  {{rate: 3000}, {rate: 1000}, {rate: 2000}},
		restSide:  {{rate: 8997}},
	}
	for want, v := range map[string]verdict{
		"point: 3.20x PostGraphile, target 3x":         faster("point", amberSide, peerSide, 3)(rates),
		"point: 2.99x PostGraphile, target 3x  MISSED": faster("point", restSide, peerSide, 3)(rates),
		"point: -x nobody, target 3x  MISSED":          faster("point", amberSide, "nobody", 3)(rates),
		"page: 1.50x, target at most 1.5x":             atMost("page", 1.5, 1.5, "x"),
		"page: -x, target at most 1.5x  MISSED":        atMost("page", math.NaN(), 1.5, "x"),
		"idle: 50.0 MiB, target under 50 MiB  MISSED":  under("idle", 50, 50, " MiB"),
		"idle: - MiB, target under 50 MiB  MISSED":     under("idle", 0, 50, " MiB"),
		"first blame of a long history: 1234 ms":       reported("first blame of a long history", 1234.4, " ms"),
	} {
		var printed bytes.Buffer
		err := conclude(&printed, []verdict{v})
		if got := strings.TrimSpace(printed.String()); got != want || (err != nil) != strings.HasSuffix(want, "MISSED") {
			t.Errorf("got %q and error %v, want %q", got, err, want)
		}
	}
}

func TestEachVersionEditsOneLine(t *testing.T) {
	for version := 1; version < baseVersions; version++ {
		before, after := strings.Split(content(7, 0, version), "\n"), content(7, 0, version+1)
		gone := slices.DeleteFunc(before, func(line string) bool { return strings.Contains(after, line) })
		if len(gone) != 1 || math.Abs(float64(len(after))/documentBytes-1) > 0.1 {
			t.Fatalf("version %d has %d bytes, and lost the lines %q", version+1, len(after), gone)
		}
	}
}

func TestSucceeded(t *testing.T) {
	for body, want := range map[string]bool{
		`{"data":{"put":{"userErrors":[]}}}`:                  true,
		`{"data":{"text":"\"errors\":[{"}}`:                   true,
		`{"data":{"put":{"userErrors":[{"message":"no"}]}}}`:  false,
		`{"data":{"viewer":null},"errors":[{"message":"x"}]}`: false,
		`{"errors":[{"message":"x"}],"data":{"viewer":null}}`: false,
		`{"data":null}`: false,
		``:              false,
	} {
		if succeeded([]byte(body)) != want {
			t.Errorf("succeeded(%s) is %t", body, !want)
		}
	}
}

// pageOfHistory is the right answer, in the peer's shape, for the first page.
func pageOfHistory() string {
	var profiles []string
	for agent := range pageProfiles {
		var documents []string
		for slot, name := range slots {
			var versions []string
			for version := baseVersions; version > baseVersions-pageVersions; version-- {
				versions = append(versions, fmt.Sprintf(`{"version":%d,"role":"SYSTEM","bytesize":%d,"writtenAt":"2027-01-02T09:00:00Z","author":{"handle":%q}}`,
					version, len(content(agent, slot, version)), authorHandle(agent, version)))
			}
			documents = append(documents, fmt.Sprintf(`{"slot":%q,"versions":[%s]}`, name, strings.Join(versions, ",")))
		}
		profiles = append(profiles, fmt.Sprintf(`{"handle":%q,"promptDocuments":[%s]}`, agentHandle(agent), strings.Join(documents, ",")))
	}
	return `{"data":{"page":[` + strings.Join(profiles, ",") + `]}}`
}

func TestHistoryChecks(t *testing.T) {
	page := pageOfHistory()
	if !isHistoryPage(root([]byte(page)), 0, baseVersions) || !isFreshPage([]byte(page), 3, baseVersions) {
		t.Fatal("the right page is refused")
	}
	if isFreshPage([]byte(page), 3, baseVersions+1) {
		t.Error("a stale page passes")
	}
	row := gjson.Get(page, "data.page.19.promptDocuments.1.versions.9").Raw
	for _, flaw := range [][2]string{
		{`"version":45`, `"version":44`},
		{`"bytesize":`, `"bytesize":1`},
		{"steward-03", "steward-04"},
		{"SUMMARIZER", "PERSONA"},
		{"T09:00:00Z", ""},
		{"," + row, ""},
	} {
		if isHistoryPage(root([]byte(strings.Replace(page, flaw[0], flaw[1], 1))), 0, baseVersions) {
			t.Errorf("a page with %q for %q passes", flaw[1], flaw[0])
		}
	}
}

func TestTimedReadsNoticeAChangedAnswer(t *testing.T) {
	answers := make(chan string, agents+2)
	for range agents + 1 {
		answers <- "right"
	}
	answers <- "wrong"
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, <-answers) }))
	defer mock.Close()
	s := &server{process: &process{address: mock.Listener.Addr().String()}}

	do, err := read{
		send:  func(c *client, _ int) []byte { return c.send(http.MethodGet, "/", "") },
		right: func(body []byte, _ int) bool { return string(body) == "right" },
	}.verify(s)
	c := dial(s.address)
	if do(c, 0); err != nil || c.err != nil {
		t.Fatalf("right answers are refused: %v, %v", err, c.err)
	}
	if do(c, 0); c.close() == nil {
		t.Error("a wrong answer passes")
	}
}

func TestEveryFieldAndRouteIsAFeature(t *testing.T) {
	read := func(file string) []byte {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var names []string
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: string(read("../schema.graphql"))})
	for _, field := range slices.Concat(schema.Query.Fields, schema.Mutation.Fields, schema.Subscription.Fields) {
		names = append(names, field.Name)
	}
	var description struct{ Paths map[string]map[string]any }
	if err := yaml.Unmarshal(read("../internal/transport/rest/openapi.yaml"), &description); err != nil || len(description.Paths) == 0 {
		t.Fatalf("no routes: %v", err)
	}
	for path, operations := range description.Paths {
		for method := range operations {
			if method != "parameters" {
				names = append(names, strings.ToUpper(method)+" "+path)
			}
		}
	}
	for _, name := range names {
		if !strings.HasPrefix(name, "__") && !slices.ContainsFunc(features, func(f feature) bool { return f.name == name }) {
			t.Errorf("%s is not timed", name)
		}
	}
}
