package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The lengths of the histories of two agents' system prompts, in one database.
var historyLengths = []int{100, 10_000}

var longOn = map[engine]*source{
	postgres: {store: store{postgres, "long"}, fill: (*rig).fillLong},
	sqlite:   {store: store{sqlite, "long_sqlite"}, fill: (*rig).fillLong},
}

// longContent starts with a line that never changes, so that blame must go back to the first version.
func longContent(agent, version int) string {
	return "# Standing orders\n" + content(agent, 0, version)
}

func (r *rig) fillLong(ctx context.Context, d *dataset) error {
	progress("loading the %s database", d.name)
	s, err := r.startLoading(ctx, d, nil)
	if err != nil {
		return err
	}
	defer s.stop()
	c := dial(s.address)
	s.furnish(ctx, c)
	for agent, length := range historyLengths {
		d.Agents[agent] = s.addAgent(c, agentHandle(agent))
		for version := 1; version <= length; version++ {
			c.graphql(d.Agents[agent].Token, amberPut, `"content":`, quote(longContent(agent, version)))
		}
	}
	return c.close()
}

// ofPrompt makes a query of a selection of the viewer's system prompt.
func ofPrompt(variables, selection string) document {
	return gql(`query` + variables + ` { viewer { promptDocument(slot: SYSTEM_PROMPT) { ` + selection + ` } } }`)
}

var (
	amberPlaces = ofPrompt(`($after: String)`, `versions(first: 100, after: $after) { edges { cursor node { version writtenAt } } }`)
	amberPage   = ofPrompt(`($after: String)`, `versions(first: 25, after: $after) { totalCount nodes { `+versionFields+` } }`)
	amberAsOf   = ofPrompt(`($at: Time)`, `version(asOf: $at) { content }`)
	amberDiff   = ofPrompt(`($number: Int)`, `version(number: $number) { diff { additions deletions unified hunks { lines { spans { text changed } } } } }`)
	amberBlame  = ofPrompt(``, `current { blame { startLine endLine version { version } } }`)
	amberSearch = gql(`query($text: String!, $owner: ID) { searchDocuments(text: $text, owner: $owner) { nodes { version } } }`)
)

// A place is one version of a long history.
type place struct {
	agent, version int
	cursor, time   string // as JSON
}

// historyReads are those that must not grow with the history.
var historyReads = []struct {
	name string
	do   func(c *client, token string, at place)
}{
	{"a page", func(c *client, token string, at place) {
		page := c.graphql(token, amberPage, `"after":`, at.cursor).Get("promptDocument.versions")
		c.expect(page.Get("nodes.24.version").Int() == int64(at.version-25) && page.Get("totalCount").Int() == int64(historyLengths[at.agent]), "the next 25 versions")
	}},
	{"an as-of read", func(c *client, token string, at place) {
		got := c.graphql(token, amberAsOf, `"at":`, at.time).Get("promptDocument.version.content")
		c.expect(got.Str == longContent(at.agent, at.version), "the version of that time")
	}},
	{"a diff", func(c *client, token string, at place) {
		diff := c.graphql(token, amberDiff, `"number":`, fmt.Sprint(at.version)).Get("promptDocument.version.diff")
		c.expect(diff.Get("additions").Int() == 1 && diff.Get("deletions").Int() == 1, "one changed line")
	}},
}

// manyVersions reads a long history beside a short one. It does so with the caches off as well,
// since they would hide a query that scans.
func manyVersions(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	err = r.onKept(ctx, longOn[e], func(s *server, c *client) {
		long := s.Agents[1]
		blame := func(int) {
			versions := c.graphql(long.Token, amberBlame).Get("promptDocument.current.blame.#.version.version")
			c.expect(versions.Get("0").Int() == 1 && strings.Contains(versions.Raw, fmt.Sprint(historyLengths[1])), "lines of the first and the last version")
		}
		verdicts = append(verdicts,
			reported("a first blame of 10,000 versions", c.median(1, blame), " ms"),
			under("a repeated blame", c.median(5, blame), 200, " ms"),
			under("a search of 10,000 versions", searchInVain(c, long.Token, quote(long.ID)), 200, " ms"))
		verdicts = append(verdicts, compareHistories(s, c, "")...)
	})
	if err != nil {
		return nil, err
	}
	err = r.onKept(ctx, longOn[e], func(s *server, c *client) {
		verdicts = append(verdicts, compareHistories(s, c, " with the caches off")...)
	}, uncached.flags...)
	return verdicts, err
}

func compareHistories(s *server, c *client, condition string) (verdicts []verdict) {
	const times = 300
	places := [][]place{s.places(c, 0), s.places(c, 1)}
	for _, read := range historyReads {
		in := func(agent int) func(int) {
			return func(i int) { read.do(c, s.Agents[agent].Token, places[agent][i%len(places[agent])]) }
		}
		took := c.medians(times, in(0), in(1))
		verdicts = append(verdicts, atMost(read.name+" of 10,000 versions"+condition, took[1]/took[0], 1.5, "x").
			noting(fmt.Sprintf("that of 100 (%s ms)", figure(took[1]))))
	}
	return verdicts
}

// places returns the same number of versions of either history, spread evenly over all but its oldest part.
func (s *server) places(c *client, agent int) (places []place) {
	const count = 35
	var edges []gjson.Result
	for after := "null"; len(edges) < historyLengths[agent] && c.err == nil; after = edges[len(edges)-1].Get("cursor").Raw {
		page := c.graphql(s.Agents[agent].Token, amberPlaces, `"after":`, after).Get("promptDocument.versions.edges").Array()
		if c.expect(len(page) > 0, "more versions"); c.err != nil {
			return nil
		}
		edges = append(edges, page...)
	}
	for run := range slices.Chunk(edges, max(1, len(edges)/50)) {
		if edge := run[0]; len(places) < count {
			places = append(places, place{agent, int(edge.Get("node.version").Int()), edge.Get("cursor").Raw, edge.Get("node.writtenAt").Raw})
		}
	}
	return places
}

// searchInVain times searches, each for another phrase that no version has, though all have its first words.
func searchInVain(c *client, token, owner string) float64 {
	found := c.graphql(token, amberSearch, `"text":"the invoice","owner":`, owner)
	c.expect(found.Get("nodes.#").Int() > 0, "a common phrase to be found")
	return c.median(3, func(i int) {
		found := c.graphql(token, amberSearch, fmt.Sprintf(`"text":"review the %d moons","owner":`, i), owner)
		c.expect(found.Get("nodes").Raw == "[]", "no versions")
	})
}

func accountSearch(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	err = r.onKept(ctx, corpusOn[e], func(s *server, c *client) {
		verdicts = append(verdicts, reported("an account-wide search of 100,000 versions", searchInVain(c, s.Admin, "null"), " ms"))
	})
	return verdicts, err
}

// unrelatedDiff compares texts of the greatest size that share their vocabulary and no line, each pair for the first time.
func unrelatedDiff(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	const limit = 64 << 10
	err = r.onNew(ctx, e, func(s *server, c *client) {
		token := s.addAgent(c, agentHandle(0)).Token
		write := func(version int) (lines int64) {
			text := prose(version, 0, 2*limit)[:limit]
			text = text[:strings.LastIndexByte(text, '\n')+1]
			c.graphql(token, amberPut, `"content":`, quote(text))
			return int64(strings.Count(text, "\n"))
		}
		write(1)
		took := c.median(5, func(i int) {
			lines := write(i + 2)
			diff := c.graphql(token, amberDiff, `"number":`, fmt.Sprint(i+2)).Get("promptDocument.version.diff")
			c.expect(diff.Get("additions").Int() == lines, "every line to be new")
		})
		verdicts = append(verdicts, under("a diff of two unrelated 64 KiB texts", took, 200, " ms"))
	})
	return verdicts, err
}
