package main

import (
	"fmt"

	"github.com/amber-graph/amber/internal/base/exact"
)

const (
	wholeVersion = `id version role bytesize digest writtenAt author { handle } change { sequence message }`
	wholeChange  = `sequence committedAt author { handle } owner { id } written { version } configurationRevision { revision }`
	wholeCapture = `digest source configuration { digest } documents { version } blocks { name tokens } redacted`
)

// queries has every field of Query, and under a dotted name the dearer ways on from one.
var queries = []feature{
	{"viewer", func(s *scene) {
		s.viewer(pointFields+` configuration { configuration { toolDefinitions approvalRules { tool verdict } } }`).
			is("configuration.configuration.toolDefinitions", s.tools)
	}},
	{"redactions", func(s *scene) { s.c.graphql(s.Admin, gql(`{ redactions { nodes { count author { handle } } } }`)) }},
	{"viewer.configurationRevisions.diff", func(s *scene) {
		s.viewer(`configurationRevisions(first: 100) { nodes { revision diff { path kind } } }`).is("configurationRevisions.nodes.#", s.items)
	}},
	{"viewer.changes.differences", func(s *scene) {
		s.viewer(`changes(first: 100) { nodes { differences { path kind textDiff { additions } } } }`).is("changes.nodes.#", s.items)
	}},
	{"viewer.promptDocument.versions", func(s *scene) {
		s.prompt(`versions(first: 100) { totalCount nodes { content `+wholeVersion+` } }`).is("promptDocument.versions.nodes.#", s.items)
	}},
	{"viewer.promptDocument.versions.diff", func(s *scene) {
		s.prompt(`versions(first: 100) { nodes { diff { additions unified } } }`).is("promptDocument.versions.nodes.0.diff.additions", 1)
	}},
	{"viewer.promptDocument.versions.captures", func(s *scene) {
		s.prompt(`versions(last: 100) { nodes { captures(first: 5) { totalCount nodes { digest } } } }`).
			is("promptDocument.versions.nodes.1.captures.totalCount", 1)
	}},
	{"viewer.promptDocument.current.blame", func(s *scene) {
		s.prompt(`current { blame { startLine endLine version { author { handle } } } }`).is("promptDocument.current.blame.0.startLine", 1)
	}},
	{"profile", func(s *scene) {
		s.query(s.Admin, `{ profile(handle: "lark") { %s tokens { id } namedAgents { handle definition { name } } } }`, pointFields).is("namedAgents.#", s.items)
	}},
	{"profiles", func(s *scene) {
		s.query(s.Admin, `{ profiles(first: 100, search: "name") { totalCount nodes { steward { handle } %s } } }`, pointFields).is("totalCount", 2*s.items)
	}},
	{"profiles.lastChange", func(s *scene) {
		s.query(s.Admin, `{ profiles(first: 100, search: "name", readable: true, orderBy: LAST_CHANGED) { nodes { lastChange { cursor committedAt } } } }`).
			has("nodes.0.lastChange.committedAt", "T")
	}},
	{"previewPromptDocument", func(s *scene) {
		s.query(s.agent.Token, `{ previewPromptDocument(input: {slot: SYSTEM_PROMPT, content: %s}) { rendered tokens diff { unified } } }`, exact.Marshal(s.prose())).
			has("diff.unified", "@@")
	}},
	{"workspaces", func(s *scene) {
		s.query(s.Admin, `{ workspaces(first: 100) { totalCount nodes { name promptDocuments { slot } conversations(first: 5) { totalCount } } } }`).is("totalCount", s.items+1)
	}},
	{"node", func(s *scene) { s.turns(`position prompt active { answer }`).is("turns.totalCount", s.items+1) }},
	{"node.turns.capture", func(s *scene) {
		s.turns(`candidates { capture { `+wholeCapture+` drift { path kind } } }`).has("turns.nodes.0.candidates.0.capture.digest", "sha256:")
	}},
	{"nodes", func(s *scene) {
		ids := s.query(s.Admin, `{ profiles(first: %d) { nodes { id } } }`, s.items).text("nodes.#.id")
		s.query(s.Admin, `{ nodes(ids: %s) { id ... on Profile { handle sequence } } }`, ids).is("#.id", ids)
	}},
	{"changes", func(s *scene) {
		s.query(s.Admin, `{ changes(first: 100) { totalCount nodes { %s } } }`, wholeChange).is("totalCount", 2*s.items)
	}},
	{"searchDocuments", func(s *scene) {
		s.query(s.Admin, `{ searchDocuments(text: " THE ", first: 100) { totalCount nodes { %s } } }`, wholeVersion).is("totalCount", 2*s.items)
	}},
	{"preset", func(s *scene) {
		name := s.query(s.agent.Token, `{ presets { name } }`).text("0.name")
		s.query(s.agent.Token, `{ preset(name: %q) { declaration } }`, name).is("declaration.configuration.tool_definitions", s.tools)
	}},
	{"presets", func(s *scene) {
		s.query(s.agent.Token, `{ presets { name revision author { handle } } }`).is("#", s.items)
	}},
	{"modelProviders", func(s *scene) {
		s.query(s.agent.Token, `{ modelProviders { name format } }`).has("#.format", "OPENAI_CHAT")
	}},
	{"models", func(s *scene) {
		s.query(s.agent.Token, `{ models { ref contextWindow available } }`).is("#", s.items+1)
	}},
	{"kernelTools", func(s *scene) {
		s.query(s.agent.Token, `{ kernelTools { name definition } }`).has("#.name", "memory_read")
	}},
	{"executors", func(s *scene) {
		s.query(s.Admin, `{ executors { kind tools environment tokens { id } } }`).is("#", s.items+1)
	}},
	{"toolAssembly", func(s *scene) {
		s.query(s.agent.Token, `{ toolAssembly { assembly { definitions offered } } }`).is("assembly.offered.#", s.toolCount())
	}},
	{"evaluateApproval", func(s *scene) {
		s.query(s.agent.Token, `{ evaluateApproval(name: %q, arguments: {target: "/home"}) { verdict rule } }`, allowedTool).is("rule", s.rules-1)
	}},
	{"conversations", func(s *scene) {
		s.query(s.agent.Token, `{ conversations(first: 100) { totalCount nodes { answerer { handle } queue { id } activeExecution { id }
			turns(first: 1) { nodes { prompt } } } } }`).is("totalCount", s.items+1)
	}},
	{"executions", func(s *scene) {
		s.query(s.agent.Token, `{ executions(status: COMPLETED, first: 100) { totalCount nodes { answer route { model } turn { position }
			steps { number } capture { digest } } } }`).is("totalCount", s.items)
	}},
	requestIn("OPENAI_CHAT"),
	requestIn("OPENAI_RESPONSES"),
	requestIn("ANTHROPIC_MESSAGES"),
	{"toolCalls", func(s *scene) {
		s.query(s.agent.Token, `{ toolCalls(first: 100) { nodes { name arguments status approval { verdict } execution { id } } } }`).is("nodes.#", s.items)
	}},
	{"contextEstimate", func(s *scene) {
		text := s.prose()
		s.queryWith(object{"conversation": s.chat.id, "text": text},
			`query($input: SubmitInputInput!) { contextEstimate(input: $input) { estimate { inputTokens blocks { name tokens } entries } } }`).
			is("estimate.entries|@reverse|0.parts|@reverse|0.text", text)
	}},
	// Last, since it has to make calls first.
	{"claimedToolCalls", func(s *scene) {
		s.claim()
		s.query(s.application.Token, `{ claimedToolCalls(first: 100) { nodes { id name arguments } } }`).is("nodes.#", s.items)
	}},
}

func requestIn(format string) feature {
	return feature{fmt.Sprintf("executions.request(%s)", format), func(s *scene) {
		s.query(s.agent.Token, `{ executions(status: COMPLETED, first: 1) { nodes { request(format: %s) } } }`, format).
			is("nodes.0.request.tools.#", s.toolCount())
	}}
}

func (s *scene) viewer(selection string) answer {
	return s.query(s.agent.Token, `{ viewer { %s } }`, selection)
}

func (s *scene) prompt(selection string) answer {
	return s.viewer(`promptDocument(slot: SYSTEM_PROMPT) { ` + selection + ` }`)
}

func (s *scene) turns(selection string) answer {
	return s.query(s.agent.Token, `{ node(id: %q) { ... on Conversation { turns(first: 100) { totalCount nodes { %s } } } } }`, s.chat.id, selection)
}
