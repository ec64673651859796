package main

import (
	"bytes"
	"context"
	"net/http"
	"strconv"

	"github.com/tidwall/gjson"
)

var (
	amberPut = gql(`mutation($content: String!) { putPromptDocument(input: {slot: SYSTEM_PROMPT, content: $content}) {
		version { version bytesize } userErrors { message } } }`)
	peerPut = gql(`mutation($id: Int!, $content: String!) { putPrompt(input: {profile: $id, content: $content}) {
		version { version bytesize } } }`)

	amberDeclare = gql(`mutation($input: DeclareConfigurationInput!) { declareConfiguration(input: $input) {
		change { written { version bytesize } } userErrors { message } } }`)
	peerDeclare = gql(`mutation($id: Int!, $tools: String!, $content: String!) {
		declareAgent(input: {profile: $id, tools: $tools, content: $content}) { version { version bytesize } } }`)

	amberDeclared = gql(`{ viewer { configuration { configuration { toolDefinitions } }
		promptDocuments { slot current { ` + currentFields + ` } } } }`)
	peerDeclared = gql(`query($id: Int!) { profileById(id: $id) { configurationsByProfileIdList(first: 1, orderBy: ID_DESC) { tools }
		promptDocuments { slot current { ` + currentFields + ` } } } }`)
)

// latest is the number of the agent's current system prompt. Only the agent's own connection may ask.
func (s *server) latest(agent int) int { return s.versions + s.edits[agent] }

// edit returns the next version of the agent's system prompt, which the caller must write.
func (s *server) edit(agent int) string {
	s.edits[agent]++
	return content(agent, 0, s.latest(agent))
}

func (s *server) expectWritten(c *client, written gjson.Result, agent int, text string) {
	c.expect(written.Get("version").Int() == int64(s.latest(agent)) && written.Get("bytesize").Int() == int64(len(text)), "the next version")
}

func (s *server) putPrompt(c *client, agent int) {
	text := s.edit(agent)
	var payload gjson.Result
	if s.peer != nil {
		payload = c.graphql("", peerPut, `"id":`, strconv.Itoa(agent), `,"content":`, quote(text))
	} else {
		payload = c.graphql(s.Agents[agent].Token, amberPut, `"content":`, quote(text))
	}
	s.expectWritten(c, payload.Get("version"), agent, text)
}

// mixed is 45% point reads, 45% pages of history and 10% prompt writes. Every read must show the
// last write that was made for its agent.
func mixed(_ context.Context, s *server) (load, error) {
	point, history := profileByHandle(s), historyPage(s)
	for _, r := range []read{point, history} {
		if _, err := r.verify(s); err != nil {
			return nil, err
		}
	}
	var counts [connections]int
	return repeat(s.address, func(c *client, agent int) {
		count := &counts[agent%connections]
		*count++
		switch turn := *count % 10; {
		case turn == 0:
			s.putPrompt(c, agent)
		case (turn+*count/10)%2 == 0:
			body := point.send(c, agent)
			c.expect(succeeded(body) && inSlot(root(body), 0).Get("current.version").Int() == int64(s.latest(agent)), "the last write")
		default:
			body := history.send(c, agent)
			c.expect(isFreshPage(body, agent, s.latest(agent)), "a full page that has the last write")
		}
	}), nil
}

// isFreshPage is the quick check of a page of history that changes: it has every row, and the agent's latest version.
func isFreshPage(body []byte, agent, latest int) bool {
	_, rest, _ := bytes.Cut(body, []byte(`"handle":"`+agentHandle(agent)+`","promptDocuments"`))
	_, rest, _ = bytes.Cut(rest, []byte(slots[0]))
	_, rest, _ = bytes.Cut(rest, []byte(`"version":`))
	return bytes.HasPrefix(body, []byte(`{"data":{`)) && bytes.HasSuffix(bytes.TrimSpace(body), []byte(`}}`)) &&
		bytes.Count(body, []byte(`bytesize"`)) == pageProfiles*len(slots)*pageVersions &&
		bytes.HasPrefix(rest, []byte(strconv.Itoa(latest)+","))
}

// A declarer returns the operation that declares an agent's tools with a changed prompt.
type declarer func(s *server, tools toolSource) operation

func overGraphQL(s *server, tools toolSource) operation {
	if s.peer != nil {
		// As a string, the tools are parsed neither by Node nor by PostgreSQL.
		var quoted [stewards]string
		for steward := range quoted {
			quoted[steward] = quote(tools.sets(steward))
		}
		return func(c *client, agent int) {
			text := s.edit(agent)
			payload := c.graphql("", peerDeclare, `"id":`, strconv.Itoa(agent), `,"tools":`, tools.at(quoted[stewardOf(agent)], agent, s.latest(agent)), `,"content":`, quote(text))
			s.expectWritten(c, payload.Get("version"), agent, text)
		}
	}
	return func(c *client, agent int) {
		text := s.edit(agent)
		payload := c.graphql(s.Agents[agent].Token, amberDeclare,
			`"input":{"configuration":{"defaultModel":"`+model+`","approvalMode":"ASK","toolDefinitions":`, s.toolsOf(tools, agent),
			`},"promptDocuments":{"systemPrompt":{"content":`, quote(text), `}}}`)
		s.expectWritten(c, payload.Get("change.written.0"), agent, text)
	}
}

// overREST is answered with the whole configuration, which neither GraphQL mutation is asked for.
func overREST(s *server, tools toolSource) operation {
	return func(c *client, agent int) {
		text, want := s.edit(agent), s.toolsOf(tools, agent)
		body := c.send(http.MethodPut, restPrefix+"/profile/configuration", s.Agents[agent].Token,
			`{"configuration":{"default_model":"`+model+`","approval_mode":"ask","tool_definitions":`, want,
			`},"prompt_documents":{"system_prompt":{"content":`, quote(text), `}}}`)
		_, rest, _ := bytes.Cut(body, []byte(`"tool_definitions":`))
		c.expect(len(rest) > len(want) && string(rest[:len(want)]) == want, "the tools that were declared")
	}
}

// declaring is the traffic in which applications that start up declare their tools.
func declaring(by declarer, tools toolSource) traffic {
	return func(_ context.Context, s *server) (load, error) {
		declare := by(s, tools)
		return repeat(s.address, declare), forEachAgent(s.address, func(c *client, agent int) {
			declare(c, agent)
			s.expectDeclared(c, agent, s.toolsOf(tools, agent))
		})
	}
}

// toolsOf returns the tools that go with the agent's current system prompt.
func (s *server) toolsOf(tools toolSource, agent int) string {
	return tools.at(tools.sets(agent), agent, s.latest(agent))
}

func (s *server) expectDeclared(c *client, agent int, tools string) {
	var profile gjson.Result
	var stored string
	if s.peer != nil {
		profile = c.graphql("", peerDeclared, `"id":`, strconv.Itoa(agent))
		stored = profile.Get("configurationsByProfileIdList.0.tools").Str
	} else {
		profile = c.graphql(s.Agents[agent].Token, amberDeclared)
		stored = profile.Get("configuration.configuration.toolDefinitions").Raw
	}
	c.expect(stored == tools && isCurrent(inSlot(profile, 0).Get("current"), agent, 0, s.latest(agent)), "what was declared")
}
