// Package access tries every field of the schema that returns an object, and every mutation, as
// each kind of caller. A field with no stated expectation fails the test.
package access

import (
	"os"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

type vars = ambertest.Vars

// who is a set of callers.
type who uint

const (
	steward  who = 1 << iota // the Human behind the agent, who also owns the workspace
	agent                    // account-wide
	sibling                  // another agent of the steward's: it does not manage the first
	admin                    // an admin with no tie to the steward
	guest                    // a participant of the agent's conversation, with no tie to the steward
	stranger                 // a member with no tie to any of it
	claimant                 // the agent's application, which has claimed a call
	foreign                  // the stranger's runner

	// Each of these has been granted one permission.
	reader
	writer
	releaser
	inspector
	approver
	formerGrantee // who had them all
	formerSteward

	nobody       who = 0
	managers         = steward | agent    // who manages the agent
	team             = managers | sibling // a person and their agents
	grantees         = reader | writer | releaser | inspector | approver
	readers          = managers | admin | grantees     // who may read the agent's profile
	writers          = managers | writer               // who may write it
	inspectors       = managers | inspector | approver // who may read all of its turns
	participants     = managers | guest                // who may post to the conversation
	onlookers        = participants | inspectors       // who may read it
	members          = team | admin | guest | stranger | grantees | formerGrantee | formerSteward
)

var callerNames = map[who]string{
	steward: "steward", agent: "agent", sibling: "sibling", admin: "admin",
	guest: "guest", stranger: "stranger", claimant: "claimant", foreign: "foreign",
	reader: "reader", writer: "writer", releaser: "releaser", inspector: "inspector", approver: "approver",
	formerGrantee: "former-grantee", formerSteward: "former-steward",
}

// fixture has one of everything, and each edge between them leads somewhere.
type fixture struct {
	app             *ambertest.App
	schema          *ast.Schema
	callers, narrow map[who]*ambertest.Client
	// ids has each object's id by name. In a query, $name stands for it.
	ids map[string]string
}

func (fx *fixture) fill(text string) string {
	return os.Expand(text, func(name string) string { return `"` + fx.ids[name] + `"` })
}

// do runs a mutation that has to succeed, and returns its payload.
func (fx *fixture) do(caller who, call, selection string) gjson.Result {
	return fx.callers[caller].Must(fx.fill("mutation { it: " + call + " { " + selection + " userErrors { code message } } }")).Get("it")
}

// keep runs a mutation and names the ids in its payload, given as a name and a path in turn.
func (fx *fixture) keep(caller who, call, selection string, namesAndPaths ...string) {
	payload := fx.do(caller, call, selection)
	for i := 0; i < len(namesAndPaths); i += 2 {
		fx.ids[namesAndPaths[i]] = payload.Get(namesAndPaths[i+1]).Str
	}
}

func newFixture(t *testing.T, app *ambertest.App) *fixture {
	text, err := os.ReadFile("../../schema.graphql")
	if err != nil {
		t.Fatal(err)
	}
	fx := &fixture{app: app, schema: gqlparser.MustLoadSchema(&ast.Source{Input: string(text)}), ids: map[string]string{}}
	ada, outsider := app.Human("ada"), app.Human("stranger")
	wren := app.Agent(ada, "wren", vars{"accessMode": "ACCOUNT_WIDE"})
	fx.callers = map[who]*ambertest.Client{
		steward: ada, agent: wren, sibling: app.Agent(ada, "finch"), admin: app.Human("admin", vars{"role": "ADMIN"}),
		guest: app.Human("guest"), stranger: outsider, claimant: app.Executor(wren, "APPLICATION"), foreign: app.Executor(outsider, "RUNNER"),
	}
	for caller, name := range callerNames {
		if fx.callers[caller] == nil {
			fx.callers[caller] = app.Human(name)
		}
	}
	for caller, client := range fx.callers {
		fx.ids[callerNames[caller]] = client.ID
	}
	fx.ids["workspace"] = app.Workspace(ada).ID
	fx.ids["commons"] = app.Workspace(ada, vars{"accessMode": "ACCOUNT_WIDE"}).ID
	fx.ids["token"] = wren.Must(`{ viewer { tokens { id } } }`).Get("viewer.tokens.0.id").Str
	fx.writeHistory()
	fx.share()
	fx.converse()
	fx.spawn()
	fx.schedule()
	fx.keep(agent, `recordTurn(input: {idempotencyKey: "first", exchanges: [{format: OPENAI_CHAT, request: "{}", status: 0, response: ""}]})`,
		"execution { id }", "reported", "execution.id")
	fx.do(releaser, `setLabel(input: {profile: $agent, name: "staging", targets: [{sequence: 3}]})`, "")
	return fx
}

// declaration differs from any other by the tool that it denies.
func declaration(denied, prompts string) string {
	return `declareConfiguration(input: {promptDocuments: {` + prompts + `}, configuration: {
		defaultModel: "openrouter/z-ai/glm-5.3", approvalMode: ASK, kernelTools: ["nexus.human.ask", "nexus.graph.delegate_task", "nexus.memory.write"],
		toolDefinitions: [{type: "function", name: "read"}, {type: "function", name: "write"}],
		approvalRules: [{tool: "read|ask|delegate_task|memory_write", verdict: ALLOW}, {tool: "` + denied + `", verdict: DENY}]}})`
}

func (fx *fixture) writeHistory() {
	const written = `change { id configurationRevision { id } written { id document { id } } }`
	fx.keep(agent, declaration("a", `systemPrompt: {content: "leaked"}, summarizer: {content: "Be brief."}`), written, "leaked", "change.written.0.id")
	fx.keep(agent, declaration("b", `systemPrompt: {content: "older needle"}`), written, "deletion", "change.id", "older", "change.written.0.id")
	fx.keep(agent, declaration("c", `systemPrompt: {content: "newer"}`), written, "change", "change.id", "revision", "change.configurationRevision.id",
		"version", "change.written.0.id", "prompt", "change.written.0.document.id")
	fx.do(steward, `redactDocumentVersion(input: {version: $leaked})`, "")
	fx.keep(steward, `redactText(input: {text: "not there", expectedCount: 0})`, "redaction { id }", "redacting", "redaction.id")
	fx.ids["redaction"] = fx.callers[agent].Must(`{ viewer { changes(first: 1) { nodes { id } } } }`).Get("viewer.changes.nodes.0.id").Str

	fx.keep(steward, `putPromptDocument(input: {slot: PERSONA, content: "I am Ada."})`, "version { id }", "persona", "version.id")
	fx.keep(steward, `putPromptDocument(input: {owner: $workspace, slot: CHARACTER, content: "A studio."})`, "version { id }", "character", "version.id")
	fx.do(steward, `putPromptDocument(input: {owner: $commons, slot: CHARACTER, content: "A square."})`, "")
	fx.do(steward, `putMemory(input: {root: $workspace, path: "rules.md", content: "Knock."})`, "")
	fx.do(steward, `putMemory(input: {root: $steward, path: "diary.md", content: "Rain."})`, "")
	fx.keep(agent, `putMemory(input: {root: $agent, path: "notes.md", content: "Tea."})`, "document { id }", "memory", "document.id")
	fx.keep(agent, `putPreset(input: {name: "plain", declaration: {configuration: {}, promptDocuments: {systemPrompt: {content: "Plainly."}}}})`, "preset { id revisions { nodes { id } } }",
		"preset", "preset.id", "presetRevision", "preset.revisions.nodes.0.id")
	fx.keep(agent, `putNamedAgent(input: {name: "scout", scope: INSTANCE, description: "Looks.", systemPrompt: "Look.", configuration: {}})`, "profile { id }", "named", "profile.id")
	fx.keep(agent, `putNamedAgent(input: {name: "crier", scope: STEWARD, description: "Tells.", systemPrompt: "Tell.", configuration: {}})`, "profile { id }", "published", "profile.id")
}

// share grants the permissions. It also lends the agent out, which meanwhile opens a conversation for each of two end users.
func (fx *fixture) share() {
	grant := func(to who, permissions string) {
		fx.do(steward, `setAccess(input: {agent: $agent, member: ${`+callerNames[to]+`}, permissions: [`+permissions+`]})`, "")
	}
	for to, permission := range map[who]string{reader: "READ", writer: "WRITE", releaser: "RELEASE", inspector: "READ_TURNS", approver: "APPROVE"} {
		grant(to, permission)
	}
	fx.do(steward, `setEmail(input: {email: "steward@example.com"})`, "")
	grant(formerGrantee, "WRITE, RELEASE, APPROVE")
	grant(formerSteward, "WRITE, APPROVE")
	fx.do(steward, `transferAgent(input: {agent: $agent, steward: ${former-steward}, keepTokens: true})`, "")
	for _, endUser := range []string{"ann", "ben"} {
		fx.keep(agent, `createConversation(input: {workspace: $commons, endUser: "`+endUser+`"})`, "conversation { id }", endUser, "conversation.id")
		fx.keep(agent, `submitInput(input: {conversation: $`+endUser+`, text: "Hello"})`, "input { execution { id } }", "brief", "input.execution.id")
		fx.do(agent, `recordStep(input: {execution: $brief, number: 1, toolCalls: [
			{callId: "1", name: "memory_write", arguments: {path: "speaker/self.md", content: "Private to `+endUser+`."}}]})`, "")
		fx.do(agent, `completeExecution(input: {execution: $brief, answer: "Hi"})`, "")
	}
	fx.do(formerSteward, `transferAgent(input: {agent: $agent, steward: $steward, keepTokens: true})`, "")
	grant(formerGrantee, "")
	memory := fx.callers[agent].Must(`{ viewer { endUserMemory(endUser: "ann") { id current { id } } } }`).Get("viewer.endUserMemory.0")
	fx.ids["recollection"], fx.ids["recalled"] = memory.Get("id").Str, memory.Get("current.id").Str
}

// converse leaves a regenerated turn, then one that waits on calls in every state, with an input queued behind it.
func (fx *fixture) converse() {
	fx.do(claimant, `announceTools(input: {tools: [{name: "read"}, {name: "write"}]})`, "")
	fx.keep(steward, `createConversation(input: {workspace: $workspace, answerer: $agent, participants: [$guest]})`, "conversation { id }", "conversation", "conversation.id")
	fx.keep(guest, `putMemory(input: {root: $conversation, path: "agenda.md", content: "Cake."})`, "document { id } version { id }",
		"minutes", "document.id", "noted", "version.id")
	const started = "input { id execution { id turn { id } capture { id } } }"
	fx.keep(steward, `submitInput(input: {conversation: $conversation, text: "One", metadata: {plan: "free"}, attachments: [{mediaType: "audio/wav", data: "AAAA"}]})`, started,
		"input", "input.id", "first", "input.execution.id", "turn", "input.execution.turn.id", "capture", "input.execution.capture.id")
	fx.do(agent, `completeExecution(input: {execution: $first, answer: "Un"})`, "")
	fx.keep(agent, `regenerateTurn(input: {turn: $turn})`, "execution { id }", "regenerated", "execution.id")
	fx.do(agent, `reportModelFailure(input: {execution: $regenerated, attempt: 1, kind: TRANSIENT})`, "")
	fx.do(agent, `completeExecution(input: {execution: $regenerated, answer: "Eins"})`, "")
	fx.do(guest, `scoreExecution(input: {execution: $regenerated, name: "good", value: 1})`, "")
	fx.do(agent, `scoreExecution(input: {execution: $first, name: "good", value: 0})`, "")

	fx.do(agent, `putMemory(input: {root: $agent, path: "notes.md", content: "Coffee."})`, "")
	fx.keep(steward, `submitInput(input: {conversation: $conversation, text: "Two"})`, started, "execution", "input.execution.id", "later", "input.execution.capture.id")
	fx.keep(agent, `recordStep(input: {execution: $execution, number: 1, toolCalls: [
		{callId: "1", name: "write", arguments: {}}, {callId: "2", name: "write", arguments: {}},
		{callId: "3", name: "ask", arguments: {prompt: "Which?"}}, {callId: "4", name: "delegate_task", arguments: {prompt: "Help.", wait: true}}]})`,
		"step { toolCalls { id } }", "claimed", "step.toolCalls.0.id", "pending", "step.toolCalls.1.id", "question", "step.toolCalls.2.id")
	fx.do(steward, `decideToolCall(input: {toolCall: $claimed, approve: true})`, "")
	fx.do(claimant, `claimToolCalls(input: {})`, "")
	fx.keep(steward, `submitInput(input: {conversation: $conversation, text: "Three"})`, started, "queued", "input.id")
	fx.ids["child"] = fx.callers[agent].Must(`{ conversations(first: 1) { nodes { id } } }`).Get("conversations.nodes.0.id").Str
}

// spawn has the guest open a conversation, in which a turn is steered and gives a task to a role.
func (fx *fixture) spawn() {
	fx.ids["annex"] = fx.app.Workspace(fx.callers[steward], vars{"accessMode": "ACCOUNT_WIDE"}).ID
	fx.keep(guest, `createConversation(input: {workspace: $annex, answerer: $agent, participants: [$steward]})`, "conversation { id }", "errand", "conversation.id")
	fx.keep(steward, `submitInput(input: {conversation: $errand, text: "Go", executionDeclaration: {configuration: {
		defaultModel: "openrouter/z-ai/glm-5.3", approvalMode: ASK, kernelTools: ["nexus.conversation.spawn", "nexus.conversation.send"],
		approvalRules: [{tool: "session_*", verdict: ALLOW}],
		delegationCatalog: [{name: "clerk", description: "Files.", declaration: {system_prompt: "File."}}]}}})`, "input { execution { id } }", "steered", "input.execution.id")
	fx.do(steward, `submitInput(input: {conversation: $errand, text: "Faster", steer: true})`, "")
	fx.do(agent, `recordStep(input: {execution: $steered, number: 1, toolCalls: [
		{callId: "1", name: "session_spawn", arguments: {prompt: "File it.", declaration: "clerk", wait: true}}]})`, "")
	task := fx.callers[agent].Must(`{ executions(first: 1) { nodes { id capture { id } } } }`).Get("executions.nodes.0")
	fx.ids["task"], fx.ids["limited"] = task.Get("id").Str, task.Get("capture.id").Str
	fx.do(agent, `completeExecution(input: {execution: $task, answer: "Filed"})`, "")
	fx.do(agent, `recordStep(input: {execution: $steered, number: 2, toolCalls: [
		{callId: "2", name: "session_send", arguments: {to: "self", message: "Look again.", deliver_in: 86400}}]})`, "")
	fx.ids["wakeUp"] = fx.callers[agent].Must(fx.fill(`{ node(id: $errand) { ... on Conversation { timedInputs { id } } } }`)).Get("node.timedInputs.0.id").Str
}

// schedule leaves the guest's schedule, with a run, in the steward's conversation, and the steward's
// and the agent's in the guest's. So each right to a schedule is someone's only one.
func (fx *fixture) schedule() {
	create := func(name string, creator who, conversation string) {
		fx.keep(creator, `createSchedule(input: {conversation: `+conversation+`, prompt: "Report.", rule: {everySeconds: 86400}})`,
			"schedule { id }", name, "schedule.id")
	}
	create("guestsSchedule", guest, "$conversation")
	create("stewardsSchedule", steward, "$errand")
	create("agentsSchedule", agent, "$errand")
	create("annsSchedule", agent, "$ann")
	fx.keep(guest, `runSchedule(input: {id: $guestsSchedule})`, "schedule { runs { nodes { id } } }", "run", "schedule.runs.nodes.0.id")
	fx.keep(guest, `submitInput(input: {conversation: $conversation, text: "Later", deliverAt: "`+fx.app.Now().AddDate(0, 0, 1).Format(time.RFC3339)+`"})`,
		"input { id }", "timed", "input.id")
}
