package main

import (
	"net/http"
	"slices"
	"strings"
)

// routes has every route of the REST API.
var routes = slices.Concat([]feature{
	{"PUT /profile/configuration", func(s *scene) {
		s.rest(s.agent.Token, "PUT /profile/configuration", s.restDeclaration()).is("configuration.tool_definitions", s.tools)
	}},
	{"GET /profile", func(s *scene) {
		s.rest(s.agent.Token, "GET /profile", nil).is("configuration.tool_definitions", s.tools)
	}},
	{"GET /profile/agents", func(s *scene) {
		s.rest(s.agent.Token, "GET /profile/agents", nil).is("agents.0.configuration.approval_rules.#", s.rules)
	}},
	{"PUT /profile/agents/{name}", func(s *scene) { s.putAgent() }},
	{"DELETE /profile/agents/{name}", func(s *scene) { s.delete(s.agent.Token, s.putAgent()) }},
	{"GET /tools", func(s *scene) { s.rest(s.agent.Token, "GET /tools", nil).has("tools.#.name", "memory_read") }},
	{"POST /tools/assembly", func(s *scene) {
		s.rest(s.agent.Token, "POST /tools/assembly", object{"default_runner_executor_public_id": nil, "configuration": s.restConfiguration()}).
			is("tool_definitions.#", s.toolCount())
	}},
	{"GET /models", func(s *scene) { s.rest(s.agent.Token, "GET /models", nil).is("models.#", s.items+1) }},
	{"GET /executors", func(s *scene) { s.rest(s.Admin, "GET /executors?kind=runner", nil).is("executors.0.status", "active") }},
	{"GET /executors/{public_id}", func(s *scene) {
		runner := s.rest(s.Admin, "GET /executors", nil).text("executors.0.public_id")
		s.rest(s.Admin, "GET /executors/"+runner, nil).is("executor.public_id", runner)
	}},
	{"GET /executor", func(s *scene) { s.rest(s.application.Token, "GET /executor", nil).is("executor.credential_epoch", 1) }},
	{"PUT /executor/announcement", func(s *scene) {
		s.rest(s.application.Token, "PUT /executor/announcement", object{"tools": s.announcement()}).is("executor.kind", "application")
	}},
	{"GET /openapi.yaml", func(s *scene) {
		s.c.expect(strings.Contains(string(s.c.send(http.MethodGet, restPrefix+"/openapi.yaml", "")), "paths:"), "the description")
	}},
},
	documentRoutes("/profile", "summarizer", func(s *scene) (string, string) { return s.agent.Token, "/profile" }),
	documentRoutes("/workspaces/{public_id}", "character", func(s *scene) (string, string) { return s.Admin, s.workspacePath }),
)

// documentRoutes returns the four routes of an owner's documents. Locate says who may use them, and where.
func documentRoutes(pattern, slot string, locate func(*scene) (token, owner string)) []feature {
	put := func(s *scene) (token, path, text string) {
		token, owner := locate(s)
		path, text = owner+"/prompt_documents/"+slot, s.prose()
		s.rest(token, "PUT "+path, object{"prompt_document": object{"content": text}}).is("prompt_document.content", text)
		return token, path, text
	}
	pattern += "/prompt_documents"
	return []feature{
		{"PUT " + pattern + "/{slot}", func(s *scene) { put(s) }},
		{"GET " + pattern + "/{slot}", func(s *scene) {
			token, path, text := put(s)
			s.rest(token, "GET "+path, nil).is("prompt_document.content", text)
		}},
		{"GET " + pattern, func(s *scene) {
			token, owner := locate(s)
			s.rest(token, "GET "+owner+"/prompt_documents", nil).has("prompt_documents.#.slot", slot)
		}},
		{"DELETE " + pattern + "/{slot}", func(s *scene) {
			token, path, _ := put(s)
			s.delete(token, path)
		}},
	}
}

// putAgent returns the path of a new named agent.
func (s *scene) putAgent() string {
	name := s.fresh()
	s.rest(s.agent.Token, "PUT /profile/agents/"+name, object{
		"scope": "instance", "description": "Reviews drafts.", "system_prompt": s.prose(), "configuration": s.restConfiguration(),
	}).is("agent.name", name)
	return "/profile/agents/" + name
}

func (s *scene) delete(token, path string) {
	s.c.expect(!s.rest(token, "DELETE "+path, nil).Exists(), "no content")
}
