package main

import (
	"context"
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	pageProfiles = 20
	pageVersions = 10

	currentFields = `version role bytesize writtenAt content`
	pointFields   = `handle displayName promptDocuments { slot current { ` + currentFields + ` } }`
	versionFields = `version role bytesize writtenAt author { handle }`
)

var (
	amberResolve = gql(`{ resolveDeclaration { sequence label instructions unresolved model providerOptions } }`)
	amberProfile = gql(`query($handle: String!) { profile(handle: $handle) { ` + pointFields + ` } }`)
	peerProfile  = gql(`query($handle: String!) { profileByHandle(handle: $handle) { ` + pointFields + ` } }`)
	peerDocument = gql(`query($id: Int!) { documentByProfileIdAndSlot(profileId: $id, slot: "SYSTEM_PROMPT") {
		slot current { ` + currentFields + ` } } }`)

	amberHistory = gql(`query($after: String, $below: String) { profiles(kind: AGENT, first: 20, after: $after) { nodes {
		handle promptDocuments { slot versions(first: 10, after: $below) { nodes { ` + versionFields + ` } } } } } }`)
	peerHistory = gql(`query($after: String!, $below: Int) { agentsAfterList(handle: $after, first: 20) {
		handle promptDocuments { slot versions(first: 10, offset: $below, orderBy: VERSION_DESC) { ` + versionFields + ` } } } }`)
	amberVersionCursors = gql(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { versions(first: 50) { edges { cursor } } } } }`)
	amberCursors        = gql(`query($after: String) { profiles(kind: AGENT, first: 100, after: $after) { edges { cursor } } }`)
)

// A read is a request for one agent, and the full check of its answer.
type read struct {
	send  func(c *client, agent int) []byte
	right func(body []byte, agent int) bool
}

// verify checks the answer for every agent in full, and returns the operation that expects the
// very same bytes again.
func (r read) verify(s *server) (operation, error) {
	table := crc32.MakeTable(crc32.Castagnoli)
	var sums [agents]uint32
	err := forEachAgent(s.address, func(c *client, agent int) {
		body := r.send(c, agent)
		c.expect(r.right(body, agent), "what was loaded for "+agentHandle(agent))
		sums[agent] = crc32.Checksum(body, table)
	})
	return func(c *client, agent int) {
		c.expect(crc32.Checksum(r.send(c, agent), table) == sums[agent], "the answer that was verified")
	}, err
}

// reading is the traffic that repeats one read.
func reading(of func(*server) read) traffic {
	return func(_ context.Context, s *server) (load, error) {
		do, err := of(s).verify(s)
		return repeat(s.address, do), err
	}
}

// ownDeclaration resolves the agent's instructions and model. Its tools are left out, since they are a hundred times a point read's bytes.
func ownDeclaration(s *server) read {
	return read{
		send: func(c *client, agent int) []byte { return c.post(s.Agents[agent].Token, amberResolve) },
		right: func(body []byte, _ int) bool {
			return succeeded(body) && len(root(body).Get("instructions").Str) > 1000
		},
	}
}

// profileByHandle reads a profile with its current documents. An admin asks, so that Amber cannot answer from the row
// that it reads with the token.
func profileByHandle(s *server) read {
	query := amberProfile
	if s.peer != nil {
		query = peerProfile
	}
	return read{
		send: func(c *client, agent int) []byte {
			return c.post(s.Admin, query, `"handle":"`, agentHandle(agent), `"`)
		},
		right: func(body []byte, agent int) bool { return succeeded(body) && isProfile(root(body), agent, s.versions) },
	}
}

// oneDocument reads a system prompt: REST has no route that gives two documents' content, so the
// peer too is asked for only one.
func oneDocument(s *server) read {
	if s.peer != nil {
		return read{
			send: func(c *client, agent int) []byte { return c.post("", peerDocument, `"id":`, strconv.Itoa(agent)) },
			right: func(body []byte, agent int) bool {
				return succeeded(body) && isCurrent(root(body).Get("current"), agent, 0, s.versions)
			},
		}
	}
	return read{
		send: func(c *client, agent int) []byte {
			return c.send(http.MethodGet, restPrefix+"/profile/prompt_documents/system_prompt", s.Agents[agent].Token)
		},
		right: func(body []byte, agent int) bool {
			return isCurrent(gjson.GetBytes(body, "prompt_document"), agent, 0, s.versions)
		},
	}
}

// historyPage reads the newest versions, and anyHistoryPage those at any of five depths.
func historyPage(s *server) read    { return historyDownTo(s, pageVersions) }
func anyHistoryPage(s *server) read { return historyDownTo(s, baseVersions) }

// historyDownTo reads, as an admin, the page that starts at an agent; near the end, the last full page. The
// pages together cover the newest so many versions of every document.
func historyDownTo(s *server, versions int) read {
	query, after, below := peerHistory, []string{`""`}, []string{"null"}
	if s.peer != nil {
		for agent := range agents {
			after, below = append(after, quote(agentHandle(agent))), append(below, strconv.Itoa(agent+1))
		}
	} else {
		query, after, below = amberHistory, s.cursors(), s.versionCursors()
	}
	skipped := func(agent int) int { return agent * pageVersions % versions }
	return read{
		send: func(c *client, agent int) []byte {
			return c.post(s.Admin, query, `"after":`, after[pageStart(agent)], `,"below":`, below[skipped(agent)])
		},
		right: func(body []byte, agent int) bool {
			return succeeded(body) && isHistoryPage(root(body), pageStart(agent), s.versions-skipped(agent))
		},
	}
}

// versionCursors is cursors for the newest versions of a document. They fit any document.
func (s *server) versionCursors() []string {
	cursors := make([]string, baseVersions+1)
	cursors[0] = "null"
	c := dial(s.address)
	defer c.close()
	for i, cursor := range c.graphql(s.Agents[0].Token, amberVersionCursors).Get("promptDocument.versions.edges.#.cursor").Array() {
		cursors[i+1] = cursor.Raw
	}
	return cursors
}

func pageStart(agent int) int { return min(agent, agents-pageProfiles) }

// cursors returns, as JSON, the cursor before each agent. One that could not be had is empty, and
// fails the request that uses it.
func (s *server) cursors() []string {
	cursors := make([]string, agents+1)
	cursors[0] = "null"
	c := dial(s.address)
	defer c.close()
	for first := 0; first < agents; first += 100 {
		for i, cursor := range c.graphql(s.Admin, amberCursors, `"after":`, cursors[first]).Get("edges.#.cursor").Array() {
			cursors[first+i+1] = cursor.Raw
		}
	}
	return cursors
}

// rows returns the rows of one of Amber's connections, or of one of the peer's lists.
func rows(collection gjson.Result) []gjson.Result {
	if collection.IsObject() {
		collection = collection.Get("nodes")
	}
	return collection.Array()
}

// hasDocuments reports whether a profile is the agent's, with both documents, and right about each.
func hasDocuments(profile gjson.Result, agent int, right func(document gjson.Result, slot int) bool) bool {
	ok := profile.Get("handle").Str == agentHandle(agent) && profile.Get("promptDocuments.#").Int() == int64(len(slots))
	for slot := range slots {
		ok = ok && right(inSlot(profile, slot), slot)
	}
	return ok
}

func inSlot(profile gjson.Result, slot int) gjson.Result {
	return profile.Get(`promptDocuments.#(slot=="` + slots[slot] + `")`)
}

func isProfile(profile gjson.Result, agent, latest int) bool {
	return profile.Get("displayName").Str == agentName(agent) &&
		hasDocuments(profile, agent, func(document gjson.Result, slot int) bool {
			return isCurrent(document.Get("current"), agent, slot, latest)
		})
}

func isCurrent(got gjson.Result, agent, slot, latest int) bool {
	text := content(agent, slot, latest)
	return describes(got, latest, len(text)) && got.Get("content").Str == text
}

// describes reports whether a version, in the spelling of either door, has that number and size, a role and a time.
func describes(got gjson.Result, version, size int) bool {
	_, err := time.Parse(time.RFC3339, got.Get("written*").Str)
	return err == nil && strings.EqualFold(got.Get("role").Str, "system") &&
		got.Get("version").Int() == int64(version) && got.Get("bytesize").Int() == int64(size)
}

func isHistoryPage(page gjson.Result, first, latest int) bool {
	profiles := rows(page)
	ok := len(profiles) == pageProfiles
	for i, profile := range profiles {
		agent := first + i
		ok = ok && hasDocuments(profile, agent, func(document gjson.Result, slot int) bool {
			versions := rows(document.Get("versions"))
			for age, got := range versions {
				version := latest - age
				if !describes(got, version, contentSize(agent, slot, version)) || got.Get("author.handle").Str != authorHandle(agent, version) {
					return false
				}
			}
			return len(versions) == pageVersions
		})
	}
	return ok
}
