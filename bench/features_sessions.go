package main

import "strings"

// sessionFeatures has roles, steering and the conversation tools. They come last, since they leave the agent with roles.
var sessionFeatures = []feature{
	{"declareConfiguration.delegationCatalog", (*scene).declareRoles},
	{"viewer.configuration.delegationCatalog", func(s *scene) {
		s.needRoles()
		s.viewer(`configuration { configuration { delegationCatalog { name description modelMode declaration } } }`).
			is("configuration.configuration.delegationCatalog.#", s.roleCount())
	}},
	{"submitInput.steer", func(s *scene) {
		conversation, _ := s.beginWithRoles()
		s.steer(conversation)
	}},
	{"recordStep.steered", func(s *scene) { s.steered() }},
	{"node.steers", func(s *scene) {
		s.query(s.agent.Token, `{ node(id: %q) { ... on Execution { steers { step input { text state } } } } }`, s.steered()).is("steers.0.input.state", "STEERED")
	}},
	{"recordStep.session_spawn", func(s *scene) { s.spawn() }},
	{"recordStep.session_send", func(s *scene) {
		s.callKernel(s.spawn(), 2, "session_send", object{"to": childLabel, "message": s.prose()})
	}},
	{"recordStep.session_status", func(s *scene) { s.callKernel(s.spawn(), 2, "session_status", object{"to": childLabel}) }},
	{"recordStep.session_cancel", func(s *scene) { s.callKernel(s.spawn(), 2, "session_cancel", object{"to": childLabel}) }},
	{"executions.capture.senderRules", func(s *scene) {
		s.spawn()
		s.query(s.agent.Token, `{ executions(first: 1) { nodes { capture { senderRules { approvalMode approvalRules { tool verdict path match } } } } } }`).
			is("nodes.0.capture.senderRules.0.approvalRules.#", s.rules)
	}},
}

const (
	childLabel = "helper"
	mostRoles  = 64
)

func (s *scene) roleCount() int { return min(s.items, mostRoles) }

// declareRoles adds the conversation tools and roles to the usual declaration. The roles' prompts are one text long together.
func (s *scene) declareRoles() {
	roles := make([]object, s.roleCount())
	for i := range roles {
		roles[i] = object{"name": s.fresh(), "description": "Reviews drafts.", "declaration": object{"system_prompt": prose(i, s.counter, max(s.textBytes/len(roles), small.textBytes))}}
	}
	s.role, _ = roles[0]["name"].(string)
	configuration, rules := s.configuration(), s.approvalRules(strings.ToUpper)
	rules[len(rules)-1]["tool"] = "session_*"
	configuration["approvalRules"], configuration["delegationCatalog"] = rules, roles
	configuration["kernelTools"] = []string{"nexus.conversation.spawn", "nexus.conversation.send", "nexus.conversation.status", "nexus.conversation.cancel"}
	declaration := s.declaration()
	declaration["configuration"] = configuration
	s.mutate(s.agent.Token, "declareConfiguration", declaration, "differences { path kind } warnings").has("differences.#.path", "delegation_catalog")
}

func (s *scene) needRoles() {
	if s.role == "" {
		s.declareRoles()
	}
}

// beginWithRoles starts a turn in a new conversation, where nothing that it leaves waiting holds up another.
func (s *scene) beginWithRoles() (conversation, execution string) {
	s.needRoles()
	conversation = s.newConversation()
	return conversation, s.mutate(s.agent.Token, "submitInput", object{"conversation": conversation, "text": "Go on."}, "input { execution { id } }").text("input.execution.id")
}

func (s *scene) steer(conversation string) {
	s.mutate(s.agent.Token, "submitInput", object{"conversation": conversation, "text": s.prose(), "steer": true}, "input { state }").is("input.state", "QUEUED")
}

// steered returns an execution that an input has joined with its last step.
func (s *scene) steered() string {
	conversation, execution := s.beginWithRoles()
	s.steer(conversation)
	s.callKernel(execution, 1, "session_status", object{"to": "self"})
	return execution
}

// spawn returns an execution whose first step has opened a role's child.
func (s *scene) spawn() string {
	_, execution := s.beginWithRoles()
	s.callKernel(execution, 1, "session_spawn", object{"prompt": s.prose(), "declaration": s.role, "label": childLabel})
	return execution
}

func (s *scene) callKernel(execution string, number int, tool string, arguments object) {
	calls := []object{{"callId": tool, "name": tool, "arguments": arguments}}
	s.mutate(s.agent.Token, "recordStep", object{"execution": execution, "number": number, "toolCalls": calls}, "step { toolCalls { status failure } }").
		is("step.toolCalls.0.status", "SUCCEEDED")
}
