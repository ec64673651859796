//go:build linux

package soak

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const capMiB = 512

// serveCapped starts a server to which the kernel refuses more than capMiB of writable memory.
// Unlike a cgroup that takes no privilege, and it also counts pages that are mapped and not in use.
func serveCapped(t *testing.T, dsn string) *process {
	t.Helper()
	// A C thread's whole stack counts too, so that is kept small.
	script := fmt.Sprintf(`ulimit -d %d && ulimit -s 1024 && exec "$0" "$@"`, capMiB<<10)
	return launch(t, []string{"/bin/sh", "-c", script, binary(t)}, dsn)
}

// keepReading has another client read from the server until stop is called.
func keepReading(t *testing.T, tm team) (stop func()) {
	var stopped atomic.Bool
	var reading sync.WaitGroup
	reading.Go(func() {
		var waits []time.Duration
		for ; len(waits) == 0 || !stopped.Load(); time.Sleep(5 * time.Millisecond) {
			began := time.Now()
			must(tm.query(`{ viewer { handle } }`, nil))(t)
			waits = append(waits, time.Since(began))
		}
		t.Logf("another client was served %d times: median %s, slowest %s", len(waits), median(waits), slices.Max(waits))
	})
	return func() { stopped.Store(true); reading.Wait() }
}

func nested(open, middle, shut string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(shut, depth)
}

// numbered repeats a text, with <i> counting from 0 and <next> from 1.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func TestExcessIsRefusedQuicklyUnderAMemoryCap(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.SQLite)
	teams := populate(t, dsn, 2)
	server := serveCapped(t, dsn)
	sender := server.dial(t, teams[0].agent)

	const graphQL, rest = "POST /graphql", "PUT /agent_api/v1/profile/configuration"
	query := func(text string) []byte { return must(json.Marshal(vars{"query": text}))(t) }
	brackets, huge := nested("[", "", "]", 200_000), bytes.Repeat([]byte(" "), 100e6)
	defer keepReading(t, teams[1].on(server))()
	for _, c := range []struct {
		name, route string
		body        []byte
		code        string
	}{
		{"fragment bomb", graphQL, query("{ viewer { ...F0 } }" + numbered(60, " fragment F<i> on Profile { ...F<next> ...F<next> }") + " fragment F60 on Profile { id }"), "query_too_complex"},
		{"900 deep", graphQL, query("{ viewer {" + nested("steward {", "id", "}", 900) + "} }"), "query_too_complex"},
		{"brackets in a query", graphQL, query(`{ evaluateApproval(name: "a", arguments: ` + brackets + `) { verdict } }`), "query_too_complex"},
		{"brackets in variables", graphQL, []byte(`{"query": "{ viewer { id } }", "variables": {"a": ` + brackets + `}}`), "bad_request"},
		{"brackets on REST", rest, []byte(`{"configuration": {"tool_definitions": ` + brackets + `}}`), "bad_request"},
		{"100 MB on GraphQL", graphQL, huge, "content_too_large"},
		{"100 MB on REST", rest, huge, "content_too_large"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		var times []time.Duration
		for range scaled(1, 21) {
			began := time.Now()
			sender.HTTP(method, path, c.body).Refused(c.code)
			times = append(times, time.Since(began))
		}
		t.Logf("%s: refused in %s at the median, %s at the slowest", c.name, median(times), slices.Max(times))
		if *long && median(times) > 100*time.Millisecond {
			t.Errorf("%s: want a refusal within 100 ms", c.name)
		}
	}
	t.Logf("peak resident memory: %d MiB", server.mebibytes(t, "VmHWM"))
}

// largeText is a document of the largest size, in short lines, few of which any other has.
func largeText(random *rand.Rand) string {
	var text strings.Builder
	for text.Len() < 64<<10-32 {
		fmt.Fprintf(&text, "rule %d: \"%d\"\n", random.IntN(1000), random.IntN(100))
	}
	return text.String()
}

// fillLarge gives an agent a history of texts and tool sets of the largest size, and a conversation of long turns.
func fillLarge(t *testing.T, tm team, versions int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	declare := func(tools int) {
		definitions := make([]vars, tools)
		for i := range definitions {
			function := vars{"name": fmt.Sprint("tool_", i), "description": largeText(random)[:8000], "parameters": vars{"type": "object"}}
			definitions[i] = vars{"type": "function", "function": function}
		}
		must(tm.send("PUT", "/agent_api/v1/profile/configuration", vars{
			"configuration":    vars{"default_model": "openrouter/z-ai/glm-5.3", "approval_mode": "ask", "tool_definitions": definitions},
			"prompt_documents": vars{"system_prompt": vars{"content": largeText(random)}, "summarizer": vars{"content": largeText(random)}},
		}, nil))(t)
	}
	for range versions {
		declare(0)
	}
	for _, lines := range []string{"a<i>\nb<i>\n", "a<i>\nc<i>\n"} { // whose blame changes at every line
		must(tm.mutate("putMemory", "", vars{"root": tm.agent.ID, "path": "striped.md", "content": numbered(5000, lines)}))(t)
	}
	conversation := must(tm.openConversation())(t)
	for range versions / 10 {
		declare(100)
		u := must(tm.startTurn(conversation, largeText(random)))(t)
		must(tm.mutate("completeExecution", "", vars{"execution": u.execution, "answer": strings.Repeat(largeText(random), 4)}))(t)
	}
}

// mostRepeats finds the most times that a selection can be repeated within the limits. It asks a member
// who has no data, since the price does not depend on that.
func mostRepeats(member *ambertest.Client, repeated func(times int) string) int {
	return sort.Search(2000, func(n int) bool { return member.GraphQL(repeated(n+1)).Code() == "query_too_complex" })
}

func TestTheDearestOperationsFitUnderAMemoryCap(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.SQLite)
	teams := populate(t, dsn, 2)
	filler := serve(t, dsn)
	fillLarge(t, teams[0].on(filler), scaled(1, 100))
	filler.kill()

	operations := []struct{ name, outer, repeated string }{
		{"blame of blame", `{ viewer { memoryDocuments { current { %s } } } }`, `blame { version { blame { startLine } } }`},
		{"one text", `{ viewer { promptDocument(slot: SYSTEM_PROMPT) { current { %s } } } }`, `content`},
		{"texts", `{ viewer { promptDocuments { versions(first: 100) { nodes { %s } } } } }`, `content`},
		{"tool sets", `{ viewer { configurationRevisions(first: 10) { nodes { configuration { %s } } } } }`, `toolDefinitions`},
		{"diffs", `{ viewer { promptDocuments { versions(first: 100) { nodes { %s } } } } }`, `diff { unified }`},
		{"spans of diffs", `{ viewer { promptDocuments { versions(first: 100) { nodes { %s } } } } }`, `diff { hunks { lines { spans { text changed } } } }`},
		{"blame", `{ viewer { promptDocuments { versions(first: 100) { nodes { %s } } } } }`, `blame { startLine version { version } }`},
		{"texts below blame", `{ viewer { promptDocuments { current { blame { version { %s } } } } } }`, `content`},
		{"differences", `{ changes(first: 100) { nodes { %s } } }`, `differences { before after textDiff { unified } }`},
		{"searches", `{ %s }`, `searchDocuments(text: "rule 1000") { totalCount }`},
		{"requests", `{ executions(first: 10) { nodes { %s } } }`, `request`},
		{"answers", `{ executions(first: 10) { nodes { %s } } }`, `answer`},
	}
	for _, o := range scaled(operations[:2], operations) {
		t.Run(o.name, func(t *testing.T) {
			server := serveCapped(t, dsn)
			query := func(times int) string { return fmt.Sprintf(o.outer, numbered(times, " a<i>: "+o.repeated)) }
			times := mostRepeats(server.dial(t, teams[1].agent), query)
			if times == 0 {
				t.Fatal("the limits do not allow it even once")
			}
			defer keepReading(t, teams[1].on(server))()
			began := time.Now()
			response := server.dial(t, teams[0].agent).GraphQL(query(times))
			t.Logf("%d times: %d MiB %s in %s, at a peak of %d MiB resident",
				times, len(response.Body)>>20, gjson.Get(response.Body, "errors.0.message"), time.Since(began).Round(time.Millisecond), server.mebibytes(t, "VmHWM"))
			if len(response.Errors()) > 0 {
				response.Refused("content_too_large")
			}
		})
	}
}
