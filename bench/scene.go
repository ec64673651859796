package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// A scale says how much of everything a scene has.
type scale struct {
	name                 string
	textBytes, toolBytes int
	rules                int
	// items is the length of every list: versions, turns, members, presets, models, calls in a step.
	items int
}

var (
	small = scale{name: "small", textBytes: 300, toolBytes: 2_000, rules: 2, items: 2}
	large = scale{name: "large", textBytes: 62_000, toolBytes: largeToolBytes, rules: 500, items: 100}
)

// The scene's agent may call one tool freely, and must ask about the others.
var allowedTool, askedTool = toolName(0), toolName(1)

// A scene is an account at one scale, around one agent with a history, an application and a conversation.
type scene struct {
	*server
	scale

	ctx         context.Context
	c           *client
	agent       member
	application member
	chat        *chat
	tools       string
	// workspacePath is the workspace's on REST.
	workspacePath string
	// scheduled is a conversation with schedules, and role one of the agent's. Each is made when a feature first needs it.
	scheduled, role string
	counter         int
}

func newScene(ctx context.Context, on *server, c *client, size scale) *scene {
	s := &scene{server: on, scale: size, ctx: ctx, c: c, agent: on.addAgent(c, "lark"), tools: toolSet(0, size.toolBytes)}
	s.workspacePath = "/workspaces/" + s.query(s.Admin, `{ workspaces { nodes { publicId } } }`).text("nodes.0.publicId")
	s.application = s.register(s.agent.Token, "APPLICATION")
	s.mutate(s.application.Token, "announceTools", object{"tools": s.announcement()}, "")
	s.chat = c.openChat(s.agent.Token, s.Workspace, 0)
	for range s.items {
		s.declare()
		s.chat.advance(c, 1)
	}
	return s
}

// crowd gives every list of the account its items.
func (s *scene) crowd() {
	for range s.items {
		s.addAgent(s.c, s.fresh())
		s.register(s.Admin, "RUNNER")
		s.c.openChat(s.agent.Token, s.Workspace, 0)
		s.mutate(s.Admin, "createWorkspace", object{"name": s.fresh()}, "")
		s.putPreset(s.fresh())
		s.putNamedAgent(s.fresh())
	}
	s.putModels()
	s.recordStep(s.begin(), 1, askedTool, s.items)
	s.tidy()
}

// fresh returns a name that has not been used.
func (s *scene) fresh() string {
	s.counter++
	return fmt.Sprint("name-", s.counter)
}

// prose returns an edit of the last text that it returned.
func (s *scene) prose() string {
	s.counter++
	return prose(0, s.counter, s.textBytes)
}

func (s *scene) toolCount() int64 { return gjson.Get(s.tools, "#").Int() }

// approvalRules allow one tool by their last rule, spelling the verdicts with spell.
func (s *scene) approvalRules(spell func(string) string) (rules []object) {
	for i := range s.rules - 1 {
		rules = append(rules, object{"tool": "tool_*", "verdict": spell("deny"), "path": "target", "match": fmt.Sprintf("/srv/%d/*", i)})
	}
	return append(rules, object{"tool": allowedTool, "verdict": spell("allow")})
}

func (s *scene) configuration() object {
	return object{
		"defaultModel": model, "toolDefinitions": raw(s.tools), "approvalMode": "ASK",
		"approvalRules": s.approvalRules(strings.ToUpper), "compactionPolicy": object{"mode": "OFF"},
	}
}

func (s *scene) restConfiguration() object {
	return object{
		"default_model": model, "tool_definitions": raw(s.tools), "approval_mode": "ask",
		"approval_rules": s.approvalRules(strings.ToLower), "compaction_policy": object{"mode": "off"},
	}
}

func (s *scene) declaration() object {
	return object{"configuration": s.configuration(), "promptDocuments": object{"systemPrompt": object{"content": s.prose()}}}
}

func (s *scene) restDeclaration() object {
	return object{"configuration": s.restConfiguration(), "prompt_documents": object{"system_prompt": object{"content": s.prose()}}}
}

func (s *scene) announcement() raw {
	return raw(gjson.Get(s.tools, `#.function.{name,description,"input_schema":parameters}`).Raw)
}

// The steps below are features in themselves, and also prepare for others.

func (s *scene) declare() answer {
	return s.mutate(s.agent.Token, "declareConfiguration", s.declaration(), "change { sequence written { version } } differences { path kind textDiff { unified } } warnings")
}

func (s *scene) putPrompt(slot string) answer {
	text := s.prose()
	return s.mutate(s.agent.Token, "putPromptDocument", object{"slot": slot, "content": text}, "version { id content }").is("version.content", text)
}

func (s *scene) putMemory() {
	text := s.prose()
	s.mutate(s.agent.Token, "putMemory", object{"root": s.agent.ID, "path": "notes.md", "content": text}, "version { content }").is("version.content", text)
}

func (s *scene) putPreset(name string) answer {
	return s.mutate(s.agent.Token, "putPreset", object{"name": name, "declaration": s.declaration()}, "preset { name }").is("preset.name", name)
}

func (s *scene) putNamedAgent(name string) answer {
	return s.mutate(s.agent.Token, "putNamedAgent", object{
		"name": name, "scope": "INSTANCE", "description": "Reviews drafts.", "systemPrompt": s.prose(), "configuration": s.configuration(),
	}, "profile { handle }").is("profile.handle", name)
}

func (s *scene) putModels() {
	models := make([]object, s.items)
	for i := range models {
		models[i] = object{"name": fmt.Sprint("model-", i), "contextWindow": 128_000}
	}
	s.mutate(s.Admin, "putModelProvider", object{"name": "zenith", "credential": "ZENITH_KEY", "models": models}, "models { ref available }").is("models.#", s.items)
}

func (s *scene) register(token, kind string) member {
	registered := s.mutate(token, "registerExecutor", object{"kind": kind, "displayName": s.fresh()}, "executor { id kind } secret").is("executor.kind", kind)
	return member{registered.text("executor.id"), registered.text("secret")}
}

func (s *scene) issueToken() string {
	return s.mutate(s.Admin, "issueToken", object{"holder": s.agent.ID}, "token { id } secret").has("secret", "amber_").text("token.id")
}

func (s *scene) newConversation() string { return s.c.openChat(s.agent.Token, s.Workspace, 0).id }

// submit posts an input, which is queued if an execution is open.
func (s *scene) submit(text, selection string) answer {
	return s.mutate(s.agent.Token, "submitInput", object{"conversation": s.chat.id, "text": text}, "input { "+selection+" }")
}

// begin starts a turn, and returns its execution.
func (s *scene) begin() string {
	s.tidy()
	return s.submit("Go on.", "execution { id }").text("input.execution.id")
}

// tidy leaves the conversation idle.
func (s *scene) tidy() {
	open := s.query(s.agent.Token, `{ node(id: %q) { ... on Conversation { activeExecution { id } } } }`, s.chat.id).Get("activeExecution.id")
	if open.Exists() {
		s.mutate(s.agent.Token, "cancelExecution", object{"id": open.Str}, "")
	}
}

func (s *scene) recordStep(execution string, number int, tool string, count int) answer {
	calls := make([]object, count)
	for i := range calls {
		calls[i] = object{"callId": fmt.Sprintf("call_%d_%d", number, i), "name": tool, "arguments": object{"target": "/home/report"}}
	}
	return s.mutate(s.agent.Token, "recordStep", object{"execution": execution, "number": number, "toolCalls": calls},
		"step { toolCalls { id status approval { verdict } } }").is("step.toolCalls.#", count)
}

func (s *scene) claim() answer {
	s.recordStep(s.begin(), 1, allowedTool, s.items)
	return s.mutate(s.application.Token, "claimToolCalls", object{"limit": s.items}, "toolCalls { id name arguments }").is("toolCalls.#", s.items)
}
