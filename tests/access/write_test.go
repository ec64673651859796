package access

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// A write says who is turned away from a mutation, and how. Everyone else may, and is not tried:
// they would change the world for the rest.
type write struct {
	input string
	may   who
	// forbidden can see what the input names. To any other member it is not found.
	forbidden who
}

const everyExecutor = claimant | foreign

var writes = map[string][]write{
	"declareConfiguration": {
		{`profile: $agent, configuration: {}`, side, members},
		{`profile: $agent, configuration: {}, dryRun: true`, side, members},
		{`profile: $published, configuration: {}`, side, members},
	},
	"restoreProfile": {{`profile: $agent, sequence: 2`, side, members}},
	"putPromptDocument": {
		{`owner: $agent, slot: SYSTEM_PROMPT, content: ""`, side, members},
		{`owner: $steward, slot: PERSONA, content: ""`, steward, members},
		{`owner: $workspace, slot: CHARACTER, content: ""`, circle, nobody},
		{`owner: $commons, slot: CHARACTER, content: ""`, steward | admin, members},
	},
	"deletePromptDocument":   {{`owner: $agent, slot: SYSTEM_PROMPT`, side, members}, {`owner: $workspace, slot: CHARACTER`, circle, nobody}},
	"restoreDocumentVersion": {{`version: $older`, side, admin}, {`version: $persona`, steward, nobody}},
	"redactDocumentVersion":  {{`version: $older`, steward | admin, agent}, {`version: $persona`, steward, nobody}},
	"putMemory": {
		{`root: $agent, path: "x", content: ""`, side, members},
		{`root: $steward, path: "x", content: ""`, steward, members},
		{`root: $conversation, path: "x", content: ""`, seated, nobody},
	},
	"deleteMemory":     {{`root: $workspace, path: "rules.md"`, circle, nobody}, {`root: $agent, path: "notes.md"`, side, members}},
	"putNamedAgent":    {{`name: "scout", scope: INSTANCE, description: "Mine.", configuration: {}`, agent | sibling, members}},
	"deleteNamedAgent": {{`name: "scout"`, agent, members &^ sibling}},
	"putPreset":        {{`name: "plain", declaration: {configuration: {}}`, members &^ sibling, sibling}},
	"deletePreset":     {{`name: "plain"`, side, sibling}},

	"createConversation": {{`workspace: $workspace, answerer: $agent`, circle, nobody}, {`workspace: $commons, answerer: $sibling`, circle, members}},
	"submitInput": {
		{`conversation: $conversation, text: "Hi"`, seated, nobody},
		{`conversation: $conversation, text: "Hi", executionDeclaration: {configuration: {}}`, side, guest},
		{`conversation: $conversation, text: "Hi", preset: "plain"`, side, guest},
	},
	"retryInput":         {{`id: $queued`, side, guest}},
	"withdrawInput":      {{`id: $queued`, side, guest}},
	"regenerateTurn":     {{`turn: $turn`, side, guest}},
	"completeExecution":  {{`execution: $execution, answer: ""`, side, guest}},
	"cancelExecution":    {{`id: $execution`, side, guest}},
	"reportModelFailure": {{`execution: $execution, attempt: 1, kind: BLOCKED`, side, guest}},
	"recordStep":         {{`execution: $execution, number: 2, toolCalls: [{callId: "5", name: "read", arguments: {}}]`, side, guest}},
	"decideToolCall":     {{`toolCall: $pending, approve: true`, steward, agent}},
	"announceTools":      {{`tools: []`, everyExecutor, nobody}},
	"claimToolCalls":     {{``, everyExecutor, nobody}},
	"finishToolCall":     {{`toolCall: $claimed, result: 1`, claimant, side}, {`toolCall: $question, result: 1`, seated, nobody}},

	"createHuman":   {{`handle: "new"`, admin, members}, {`handle: "new", role: ADMIN`, nobody, members}},
	"createAgent":   {{`handle: "new"`, members &^ (agent | sibling), members}},
	"removeProfile": {{`id: $agent`, steward | admin, members}, {`id: $steward`, admin, members}, {`id: $admin`, nobody, members}},
	"issueToken":    {{`holder: $agent`, steward, members}, {`holder: $steward`, steward, members}, {`holder: $claimant`, steward, side}},
	"revokeToken":   {{`id: $token`, readers, nobody}},

	"createWorkspace":  {{`name: "New"`, members, nobody}},
	"putModelProvider": {{`name: "openrouter", models: []`, admin, members}},
	"registerExecutor": {
		{`kind: RUNNER, displayName: "New", accessMode: ACCOUNT_WIDE`, admin, members},
		{`kind: APPLICATION, displayName: "New", agent: $sibling`, steward | sibling, members},
	},
	"removeExecutor": {{`id: $claimant`, side, nobody}, {`id: $foreign`, stranger, nobody}},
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
		w := newWorld(t, app)
		statements := app.Statements(func() {
			for _, field := range w.schema.Mutation.Fields {
				if writes[field.Name] == nil {
					t.Errorf("this test does not say who may call %s", field.Name)
				}
				for _, attempt := range writes[field.Name] {
					for caller, client := range w.callers {
						if attempt.may&caller != 0 {
							continue
						}
						query := "mutation { " + field.Name + "(input: {" + attempt.input + "}) { userErrors { code message } } }"
						if response, want := client.GraphQL(w.fill(query)), attempt.refusal(field.Name, caller); response.Code() != want {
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

// subscribers says who may follow what.
var subscribers = map[string]who{"changed": readers, "executionChanged": side}

func TestEverySubscriptionIsOnlyForThoseWhoMay(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		w := newWorld(t, app)
		for _, field := range w.schema.Subscription.Fields {
			if subscribers[field.Name] == nobody {
				t.Errorf("this test does not say who may subscribe to %s", field.Name)
			}
		}
		for caller, client := range w.callers {
			changes := client.Subscribe(ambertest.SSE, w.fill(`subscription { changed(owner: $agent, afterSequence: 0) { sequence } }`))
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
		for _, caller := range []who{steward, agent, sibling, admin, guest, stranger} {
			own := w.callers[caller]
			if caller&(agent|sibling) == 0 {
				own = app.Agent(own, "of-"+callerNames[caller])
			}
			w.ids["own"] = own.Must(w.fill(`mutation { createConversation(input: {workspace: $commons}) { conversation { id } } }`)).Get("createConversation.conversation.id").Str
			own.Must(w.fill(`mutation { submitInput(input: {conversation: $own, text: "Hi", model: "openrouter/z-ai/glm-5.3"}) { userErrors { code } } }`))
			first := w.callers[caller].Subscribe(ambertest.SSE, `subscription { executionChanged { id } }`).Next().Get("executionChanged.id").Str
			if got, want := first == w.ids["execution"], subscribers["executionChanged"]&caller != 0; got != want {
				t.Errorf("%s hears of the agent's executions = %t, want %t", callerNames[caller], got, want)
			}
		}
	})
}
