package access

import (
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// A write says who is turned away from a mutation, and how. Everyone else may, and is not tried:
// they would change the fixture for the rest.
type write struct {
	input string
	may   who
	// forbidden can see what the input names. To any other member it is not found.
	forbidden who
}

const (
	everyExecutor = claimant | foreign
	daily         = `prompt: "Hi", rule: {cron: "@daily"}`
)

// A schedule posts in its creator's name, so fewer may set it going than may stop it.
var (
	forScheduleCreators = []write{
		{`id: $guestsSchedule`, guest, onlookers},
		{`id: $stewardsSchedule`, steward, onlookers},
		{`id: $agentsSchedule`, managers, onlookers},
		{`id: $annsSchedule`, managers, inspectors},
	}
	forScheduleStoppers = []write{
		{`id: $guestsSchedule`, participants, onlookers},
		{`id: $stewardsSchedule`, participants, onlookers},
		{`id: $agentsSchedule`, participants, onlookers},
		{`id: $annsSchedule`, managers, inspectors},
	}
)

var writes = map[string][]write{
	"declareConfiguration": {
		{`profile: $agent, configuration: {}`, writers, members},
		{`profile: $agent, configuration: {}, dryRun: true`, writers, members},
		{`profile: $published, configuration: {}`, writers, members},
	},
	"setLabel":       {{`profile: $agent, name: "new", targets: [{sequence: 3}]`, steward | releaser, members}},
	"deleteLabel":    {{`profile: $agent, name: "staging"`, steward | releaser, members}},
	"restoreProfile": {{`profile: $agent, sequence: 2`, writers, members}},
	"putPromptDocument": {
		{`owner: $agent, slot: SYSTEM_PROMPT, content: ""`, writers, members},
		{`owner: $steward, slot: PERSONA, content: ""`, steward, members},
		{`owner: $workspace, slot: CHARACTER, content: ""`, team, nobody},
		{`owner: $commons, slot: CHARACTER, content: ""`, steward | admin, members},
	},
	"deletePromptDocument":   {{`owner: $agent, slot: SYSTEM_PROMPT`, writers, members}, {`owner: $workspace, slot: CHARACTER`, team, nobody}},
	"restoreDocumentVersion": {{`version: $older`, writers, readers}, {`version: $persona`, steward, nobody}},
	"redactDocumentVersion": {
		{`version: $older`, steward | admin, readers},
		{`version: $persona`, steward, nobody},
		{`version: $noted`, steward | guest, onlookers},
		{`version: $recalled`, steward, inspectors},
	},
	"putMemory": {
		{`root: $agent, path: "x", content: ""`, writers, members},
		{`root: $steward, path: "x", content: ""`, steward, members},
		{`root: $conversation, path: "x", content: ""`, participants, onlookers},
	},
	"deleteMemory":     {{`root: $workspace, path: "rules.md"`, team, nobody}, {`root: $agent, path: "notes.md"`, writers, members}},
	"putNamedAgent":    {{`name: "scout", scope: INSTANCE, description: "Mine.", configuration: {}`, agent | sibling, members}},
	"deleteNamedAgent": {{`name: "scout"`, agent, members &^ sibling}},
	"putPreset":        {{`name: "plain", declaration: {configuration: {}}`, members &^ sibling, sibling}},
	"deletePreset":     {{`name: "plain"`, managers, sibling}},

	"createConversation": {
		{`workspace: $workspace, answerer: $agent`, team, nobody},
		{`workspace: $commons, answerer: $sibling`, team, members},
		{`workspace: $commons, answerer: $agent, endUser: "cy"`, managers, members},
		{`workspace: $commons, answerer: $agent, label: "staging"`, managers, members},
	},
	"submitInput": {
		{`conversation: $conversation, text: "Hi"`, participants, onlookers},
		{`conversation: $conversation, text: "Hi", executionDeclaration: {configuration: {}}`, managers, onlookers},
		{`conversation: $conversation, text: "Hi", preset: "plain"`, managers, onlookers},
		{`conversation: $conversation, text: "Hi", label: "staging"`, managers, onlookers},
		{`conversation: $conversation, text: "Hi", draft: true`, managers, onlookers},
		{`conversation: $conversation, text: "Hi", claim: true`, managers, onlookers},
		{`conversation: $conversation, text: "Hi", steer: true`, participants, onlookers},
	},
	"retryInput":         {{`id: $queued`, managers, onlookers}},
	"withdrawInput":      {{`id: $queued`, managers, onlookers}},
	"regenerateTurn":     {{`turn: $turn`, managers, onlookers}},
	"completeExecution":  {{`execution: $execution, answer: ""`, managers, onlookers}},
	"scoreExecution":     {{`execution: $execution, name: "good", value: 1`, onlookers, onlookers}},
	"cancelExecution":    {{`id: $execution`, managers | approver, onlookers}},
	"reportModelFailure": {{`execution: $execution, attempt: 1, kind: BLOCKED`, managers, onlookers}},
	"recordResponse":     {{`execution: $execution, round: 2, body: ""`, managers, onlookers}},
	"recordTurn":         {{`agent: $agent, idempotencyKey: "k", exchanges: [{format: OPENAI_CHAT, request: "", status: 0, response: ""}]`, managers, members}},
	"recordStep":         {{`execution: $execution, number: 2, toolCalls: [{callId: "5", name: "read", arguments: {}}]`, managers, onlookers}},
	"claimExecutions":    {{``, members, nobody}},
	"renewLease":         {{`execution: $execution, lease: "x"`, managers, onlookers}},
	"decideToolCall":     {{`toolCall: $pending, approve: true`, steward | approver, inspectors}},
	"announceTools":      {{`tools: []`, everyExecutor, nobody}},
	"claimToolCalls":     {{``, everyExecutor, nobody}},
	"finishToolCall":     {{`toolCall: $claimed, result: 1`, claimant, inspectors}, {`toolCall: $question, result: 1`, participants, onlookers}},

	"createSchedule": {
		{`conversation: $conversation, ` + daily, participants, onlookers},
		{`conversation: $conversation, toolNames: ["read"], approvalMode: ASK, ` + daily, participants, onlookers},
		{`conversation: $conversation, model: "openrouter/z-ai/glm-5.3", ` + daily, managers, onlookers},
		{`conversation: $conversation, fallbackModels: [], ` + daily, managers, onlookers},
		{`conversation: $conversation, label: "staging", ` + daily, managers, onlookers},
	},
	"updateSchedule": slices.Concat(forScheduleCreators, []write{
		// Its creator may not choose a model, and those who may do not manage its creator.
		{`id: $guestsSchedule, model: "openrouter/z-ai/glm-5.3"`, nobody, onlookers},
	}),
	"resumeSchedule": forScheduleCreators,
	"runSchedule":    forScheduleCreators,
	"pauseSchedule":  forScheduleStoppers,
	"cancelSchedule": forScheduleStoppers,

	"eraseConversation": {{`id: $conversation`, managers, onlookers}, {`id: $ann`, managers, inspectors}},
	"eraseEndUser":      {{`agent: $agent, endUser: "u"`, managers, members}},
	"redactText":        {{`text: "not there", dryRun: true`, members &^ (agent | sibling), members}},

	"createHuman":   {{`handle: "new"`, admin, members}, {`handle: "new", role: ADMIN`, nobody, members}},
	"createAgent":   {{`handle: "new"`, members &^ (agent | sibling), members}},
	"removeProfile": {{`id: $agent`, steward | admin, members}, {`id: $steward`, admin, members}, {`id: $admin`, nobody, members}},
	"issueToken":    {{`holder: $agent`, steward, members}, {`holder: $steward`, steward, members}, {`holder: $claimant`, steward, managers}},
	"revokeToken":   {{`id: $token`, managers | admin, nobody}},

	"setEmail":      {{`email: "new@example.com"`, members &^ (agent | sibling), members}},
	"setAccess":     {{`agent: $agent, member: $stranger, permissions: [READ]`, steward, members}},
	"transferAgent": {{`agent: $agent, steward: $stranger, keepTokens: true`, steward, members}},
	"updateProfile": {
		{`id: $agent, displayName: "New"`, managers | admin, members},
		{`id: $agent, accessMode: PRIVATE`, steward, members},
		{`id: $steward, displayName: "New"`, steward | admin, members},
		{`id: $steward, role: ADMIN`, nobody, members},
		{`id: $admin, role: MEMBER`, nobody, members},
	},
	"updateWorkspace": {
		{`id: $workspace, name: "New"`, steward, team}, {`id: $commons, name: "New"`, steward | admin, members}, {`id: $commons, accessMode: PRIVATE`, steward, members},
	},

	"createWorkspace":  {{`name: "New"`, members, nobody}},
	"putModelProvider": {{`name: "openrouter", models: []`, admin, members}},
	"registerExecutor": {
		{`kind: RUNNER, displayName: "New", accessMode: ACCOUNT_WIDE`, admin, members},
		{`kind: APPLICATION, displayName: "New", agent: $sibling`, steward | sibling, members},
	},
	"removeExecutor": {{`id: $claimant`, managers, nobody}, {`id: $foreign`, stranger, nobody}},
}

// refusal returns the code that a caller who may not gets.
func (w write) refusal(mutation string, caller who) string {
	executorsOnly := w.may == everyExecutor
	switch isMember := caller&members != 0; {
	case isMember == executorsOnly && mutation != "finishToolCall":
		return "unauthorized"
	case w.forbidden&caller == 0:
		return "not_found"
	case strings.HasSuffix(mutation, "NamedAgent"):
		return "not_agent"
	}
	return "not_authorized"
}

func TestEveryMutationTurnsAwayThoseWhoMayNot(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		statements := app.Statements(func() {
			for _, field := range fx.schema.Mutation.Fields {
				if writes[field.Name] == nil {
					t.Errorf("this test does not say who may call %s", field.Name)
				}
				for _, attempt := range writes[field.Name] {
					for caller, client := range fx.callers {
						if attempt.may&caller != 0 {
							continue
						}
						query := "mutation { " + field.Name + "(input: {" + attempt.input + "}) { userErrors { code message } } }"
						if response, want := client.GraphQL(fx.fill(query)), attempt.refusal(field.Name, caller); response.Code() != want {
							t.Errorf("%s, as %s: want %s, got %s", query, callerNames[caller], want, response)
						}
					}
				}
			}
		})
		for _, statement := range statements {
			if !strings.HasPrefix(strings.TrimSpace(statement), "SELECT") {
				t.Errorf("a refused mutation ran %s", statement)
			}
		}
	})
}

// Writes to a schedule can be repeated, so here those who may are tried as well.
func TestEveryoneWhoMayWriteToAScheduleCan(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		for _, step := range [][2]string{
			{"createSchedule", "ACTIVE"},
			{"updateSchedule", "ACTIVE"},
			{"pauseSchedule", "PAUSED"},
			{"runSchedule", "PAUSED"},
			{"resumeSchedule", "ACTIVE"},
			{"cancelSchedule", "CANCELED"},
		} {
			mutation, want := step[0], step[1]
			for _, attempt := range writes[mutation] {
				for caller := range fx.callers {
					if attempt.may&caller == 0 {
						continue
					}
					fx.finishRuns()
					if got := fx.do(caller, mutation+"(input: {"+attempt.input+"})", "schedule { status }").Get("schedule.status").Str; got != want {
						t.Errorf("%s of %s, as %s: it is %s, want %s", mutation, attempt.input, callerNames[caller], got, want)
					}
				}
			}
		}
	})
}

// finishRuns lets every schedule run again.
func (fx *fixture) finishRuns() {
	runs := fx.callers[agent].Must(`{ schedules { nodes { runs(first: 1) { nodes { activeExecution { id } } } } } }`)
	for id := range runs.Get("schedules.nodes.#.runs.nodes.0.activeExecution.id").Values() {
		fx.do(agent, `completeExecution(input: {execution: `+id.Raw+`, answer: "Done"})`, "")
	}
}

// subscribers says who may follow what.
var subscribers = map[string]who{"changed": readers, "executionChanged": inspectors}

func TestEverySubscriptionIsOnlyForThoseWhoMay(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		for _, field := range fx.schema.Subscription.Fields {
			if subscribers[field.Name] == nobody {
				t.Errorf("this test does not say who may subscribe to %s", field.Name)
			}
		}
		for caller, client := range fx.callers {
			changes := client.Subscribe(ambertest.SSE, fx.fill(`subscription { changed(owner: $agent, afterSequence: 0) { sequence } }`))
			switch {
			case subscribers["changed"]&caller != 0:
				if first := changes.Next().Get("changed.sequence").Int(); first != 1 {
					t.Errorf("%s first heard of change %d", callerNames[caller], first)
				}
			case caller&members != 0:
				changes.Refused("not_found")
			default:
				changes.Refused("unauthorized")
			}
		}

		// The agent's open executions are the oldest, so whoever is not shown them first hears of their own.
		for _, caller := range []who{steward, agent, sibling, admin, guest, stranger, writer, inspector, formerGrantee, formerSteward} {
			own := fx.callers[caller]
			if caller&(agent|sibling) == 0 {
				own = app.Agent(own, "of-"+callerNames[caller])
			}
			fx.ids["own"] = own.Must(fx.fill(`mutation { createConversation(input: {workspace: $commons}) { conversation { id } } }`)).Get("createConversation.conversation.id").Str
			own.Must(fx.fill(`mutation { submitInput(input: {conversation: $own, text: "Hi", model: "openrouter/z-ai/glm-5.3"}) { userErrors { code } } }`))
			first := fx.callers[caller].Subscribe(ambertest.SSE, `subscription { executionChanged { id } }`).Next().Get("executionChanged.id").Str
			if got, want := first == fx.ids["execution"], subscribers["executionChanged"]&caller != 0; got != want {
				t.Errorf("%s hears of the agent's executions = %t, want %t", callerNames[caller], got, want)
			}
		}
	})
}
