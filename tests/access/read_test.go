package access

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// A read says who gets something from a field.
type read struct {
	// of names the object whose field it is; "" for a root field.
	of string
	// arguments are written as in a query.
	arguments string
	// finds names the object that the result must hold to count. Without it, any object counts.
	finds string
	who   who
}

var reads = map[string][]read{
	"Query.node": {
		{arguments: "id: $agent", who: members},
		{arguments: "id: $workspace", who: team},
		{arguments: "id: $commons", who: members},
		{arguments: "id: $token", who: managers | admin},
		{arguments: "id: $claimant", who: managers | claimant},
		{arguments: "id: $foreign", who: stranger | foreign},
		{arguments: "id: $change", who: readers},
		{arguments: "id: $revision", who: readers},
		{arguments: "id: $prompt", who: readers},
		{arguments: "id: $version", who: readers},
		{arguments: "id: $persona", who: steward},
		{arguments: "id: $character", who: team},
		{arguments: "id: $memory", who: readers},
		{arguments: "id: $minutes", who: onlookers},
		{arguments: "id: $preset", who: team},
		{arguments: "id: $presetRevision", who: team},
		{arguments: "id: $conversation", who: onlookers},
		{arguments: "id: $ann", who: inspectors},
		{arguments: "id: $recollection", who: inspectors},
		{arguments: "id: $input", who: onlookers},
		{arguments: "id: $turn", who: onlookers},
		{arguments: "id: $execution", who: onlookers},
		{arguments: "id: $capture", who: inspectors},
		{arguments: "id: $claimed", who: inspectors | claimant},
		{arguments: "id: $pending", who: inspectors},
		{arguments: "id: $question", who: onlookers},
		{arguments: "id: $guestsSchedule", who: onlookers},
		{arguments: "id: $annsSchedule", who: inspectors},
		{arguments: "id: $run", who: onlookers},
		{arguments: "id: $timed", who: onlookers},
	},
	"Query.nodes":      {{arguments: "ids: [$capture, $pending]", who: inspectors}},
	"Query.viewer":     {{who: members}},
	"Query.profile":    {{arguments: `handle: "wren"`, who: members}},
	"Query.profiles":   {{finds: "agent", who: members}, {arguments: "readable: true", finds: "agent", who: readers}},
	"Query.workspaces": {{finds: "workspace", who: team}, {finds: "commons", who: members}},
	"Query.conversations": {
		{who: onlookers},
		{finds: "ann", who: inspectors},
		{arguments: "agent: $agent", who: onlookers},
		{arguments: "agent: $agent", finds: "ben", who: inspectors},
		{arguments: `endUser: "ann"`, who: inspectors},
		{arguments: `agent: $agent, endUser: "ann"`, finds: "ben", who: nobody},
	},
	"Query.schedules": {
		{who: onlookers},
		{finds: "annsSchedule", who: inspectors},
		{arguments: "agent: $agent", who: onlookers},
		{arguments: "agent: $agent, status: ACTIVE", finds: "annsSchedule", who: inspectors},
		{arguments: "conversation: $conversation", who: onlookers},
		{arguments: "conversation: $ann", who: inspectors},
	},
	"Query.resolveDeclaration": {{arguments: "agent: $agent", who: readers}},
	"Query.previewPromptDocument": {
		{arguments: `input: {owner: $agent, slot: SYSTEM_PROMPT, content: "Hi"}`, who: readers},
		{arguments: `input: {owner: $steward, slot: PERSONA, content: "Hi"}`, who: steward},
		{arguments: `input: {owner: $workspace, slot: CHARACTER, content: "Hi"}`, who: team},
	},
	"Query.searchPresets": {{arguments: `text: "plainly"`, who: team}},
	"Preset.revisions":    {{of: "preset", who: team}},
	"Profile.labels":      {{of: "agent", who: readers}},
	"Execution.scores":    {{of: "regenerated", who: inspectors | guest}, {of: "first", who: inspectors}},
	"Execution.exchanges": {{of: "reported", who: inspectors}},
	"Execution.diff":      {{of: "regenerated", arguments: "from: $execution", who: inspectors}},
	"Query.changes":       {{finds: "change", who: readers}},
	"Query.executions": {
		{who: onlookers},
		{arguments: `documentDigest: "` + exact.Digest([]byte("newer")) + `"`, who: inspectors},
	},
	"Query.toolCalls": {{who: inspectors}},
	"Query.searchDocuments": {
		{arguments: `text: "needle"`, who: readers},
		{arguments: `text: "needle", owner: $agent`, who: readers},
		{arguments: `text: "Ada"`, who: steward},
		{arguments: `text: "studio"`, who: team},
		{arguments: `text: "cake"`, who: onlookers},
		{arguments: `text: "Private to ann"`, who: inspectors},
		{arguments: `text: "Look."`, who: readers},
		{arguments: `text: "Tell."`, who: team | admin | grantees},
	},
	"Query.redactions":       {{who: steward | admin}},
	"Redaction.author":       {{of: "redacting", who: steward | admin}},
	"Query.claimedToolCalls": {{who: claimant}},
	"Query.preset":           {{arguments: `name: "plain"`, who: team}},
	"Query.presets":          {{who: team}},
	"Query.modelProviders":   {{who: members}},
	"Query.models":           {{who: members}},
	"Query.kernelTools":      {{who: members}},
	"Query.executors":        {{finds: "claimant", who: managers}, {finds: "foreign", who: stranger}},
	"Query.toolAssembly":     {{who: agent | sibling}, {arguments: "configuration: {}", who: members}, {arguments: "runner: $foreign", who: nobody}},
	"Query.contextEstimate":  {{arguments: `input: {conversation: $conversation, text: "Hi"}`, who: managers}},
	"Query.evaluateApproval": {{arguments: `name: "read"`, who: members}},

	"Profile.steward":                {{of: "agent", who: members}},
	"Profile.configuration":          {{of: "agent", who: readers}, {of: "agent", arguments: "atSequence: 1", who: readers}, {of: "named", who: readers}, {of: "published", who: team | admin | grantees}},
	"Profile.configurationRevisions": {{of: "agent", who: readers}, {of: "agent", arguments: "changedOnly: true", who: readers}},
	"Profile.promptDocuments":        {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Profile.promptDocument":         {{of: "agent", arguments: "slot: SUMMARIZER", who: readers}, {of: "steward", arguments: "slot: PERSONA", who: steward}},
	"Profile.memoryDocuments":        {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Profile.changes":                {{of: "agent", who: readers}, {of: "agent", arguments: "author: $agent", who: readers}, {of: "steward", who: steward}},
	"Profile.lastChange":             {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Profile.change":                 {{of: "agent", arguments: "sequence: 1", who: readers}, {of: "steward", arguments: "sequence: 1", who: steward}},
	"Profile.definition":             {{of: "named", who: readers}, {of: "published", who: team | admin | grantees}},
	"Profile.namedAgents":            {{of: "agent", finds: "named", who: readers}, {of: "agent", finds: "published", who: team | admin | grantees}},
	"Profile.tokens":                 {{of: "agent", who: managers | admin}, {of: "steward", who: steward | admin}},
	"Profile.access":                 {{of: "agent", who: readers}, {of: "named", who: readers}, {of: "steward", who: nobody}},
	"Profile.endUserMemory":          {{of: "agent", arguments: `endUser: "ann"`, who: inspectors}, {of: "agent", arguments: `endUser: "ben"`, finds: "recollection", who: nobody}},
	"Profile.application":            {{of: "agent", who: managers}},
	"Executor.tokens":                {{of: "claimant", who: managers | claimant}},

	"Workspace.promptDocuments": {{of: "workspace", who: team}, {of: "commons", who: members}},
	"Workspace.promptDocument":  {{of: "workspace", arguments: "slot: CHARACTER", who: team}},
	"Workspace.memoryDocuments": {{of: "workspace", who: team}},
	"Workspace.changes":         {{of: "workspace", who: team}},
	"Workspace.lastChange":      {{of: "workspace", who: team}},
	"Workspace.change":          {{of: "workspace", arguments: "sequence: 1", who: team}},
	"Workspace.conversations":   {{of: "workspace", who: managers}, {of: "commons", who: inspectors}},
	"Workspace.owner":           {{of: "workspace", who: team}},

	"ConfigurationRevision.configuration": {{of: "revision", who: readers}},
	"ConfigurationRevision.author":        {{of: "revision", who: readers}},
	"ConfigurationRevision.change":        {{of: "revision", who: readers}},
	"ConfigurationRevision.previous":      {{of: "revision", who: readers}},
	"ConfigurationRevision.diff":          {{of: "revision", who: readers}},
	"ConfigurationRevision.captures":      {{of: "revision", who: inspectors}},
	"Preset.author":                       {{of: "preset", who: team}},

	"PromptDocument.owner":     {{of: "prompt", who: readers}},
	"PromptDocument.current":   {{of: "prompt", who: readers}},
	"PromptDocument.version":   {{of: "prompt", arguments: "number: 2", who: readers}},
	"PromptDocument.versions":  {{of: "prompt", who: readers}},
	"MemoryDocument.current":   {{of: "memory", who: readers}, {of: "minutes", who: onlookers}},
	"MemoryDocument.version":   {{of: "memory", arguments: "number: 1", who: readers}},
	"MemoryDocument.versions":  {{of: "memory", who: readers}, {of: "minutes", who: onlookers}},
	"DocumentVersion.document": {{of: "version", who: readers}},
	"DocumentVersion.author":   {{of: "version", who: readers}},
	"DocumentVersion.change":   {{of: "version", who: readers}},
	"DocumentVersion.previous": {{of: "version", who: readers}},
	"DocumentVersion.diff":     {{of: "version", who: readers}},
	"DocumentVersion.blame":    {{of: "version", who: readers}},
	"DocumentVersion.captures": {{of: "version", who: inspectors}, {of: "character", who: managers}, {of: "persona", who: steward}},

	"Change.owner":                 {{of: "change", who: readers}},
	"Change.author":                {{of: "change", who: readers}},
	"Change.configurationRevision": {{of: "change", who: readers}},
	"Change.written":               {{of: "change", who: readers}},
	"Change.deleted":               {{of: "deletion", who: readers}},
	"Change.redacted":              {{of: "redaction", who: readers}},
	"Change.differences":           {{of: "change", who: readers}},

	"Conversation.workspace":       {{of: "conversation", who: managers}},
	"Conversation.answerer":        {{of: "conversation", who: onlookers}},
	"Conversation.participants":    {{of: "conversation", who: onlookers}},
	"Conversation.questions":       {{of: "conversation", who: onlookers}},
	"Conversation.parent":          {{of: "child", who: onlookers}},
	"Conversation.queue":           {{of: "conversation", who: onlookers}},
	"Conversation.activeExecution": {{of: "conversation", who: onlookers}},
	"Conversation.memoryDocuments": {{of: "conversation", who: onlookers}},
	"Conversation.turns":           {{of: "conversation", who: onlookers}},
	"Conversation.timedInputs":     {{of: "conversation", finds: "timed", who: onlookers}},
	"Conversation.schedule":        {{of: "run", finds: "guestsSchedule", who: onlookers}},
	"Input.sender":                 {{of: "wakeUp", finds: "steered", who: onlookers}, {of: "timed", who: nobody}},
	"Input.poster":                 {{of: "input", who: onlookers}},
	"Input.files":                  {{of: "input", who: onlookers}},
	"Input.execution":              {{of: "input", who: onlookers}},
	"Turn.conversation":            {{of: "turn", who: onlookers}},
	"Turn.input":                   {{of: "turn", who: onlookers}},
	"Turn.poster":                  {{of: "turn", who: onlookers}},
	"Turn.active":                  {{of: "turn", who: onlookers}},
	"Turn.candidates":              {{of: "turn", who: onlookers}},

	"Schedule.conversation": {{of: "guestsSchedule", finds: "conversation", who: onlookers}},
	"Schedule.creator":      {{of: "guestsSchedule", finds: "guest", who: onlookers}},
	"Schedule.rule":         {{of: "guestsSchedule", who: onlookers}},
	"Schedule.settings":     {{of: "guestsSchedule", who: inspectors | guest}, {of: "stewardsSchedule", who: inspectors}},
	"Schedule.runs":         {{of: "guestsSchedule", finds: "run", who: onlookers}},

	"Execution.turn":           {{of: "execution", who: onlookers}},
	"Execution.origin":         {{of: "regenerated", who: onlookers}},
	"Execution.capture":        {{of: "execution", who: inspectors}},
	"Execution.route":          {{of: "execution", who: onlookers}},
	"Execution.modelSelection": {{of: "execution", who: onlookers}},
	"Execution.attempts":       {{of: "regenerated", who: onlookers}},
	"Execution.usage":          {{of: "execution", who: inspectors}},
	"Execution.steps":          {{of: "execution", who: inspectors}},
	"Execution.steers":         {{of: "steered", who: onlookers}},
	"Execution.toolCalls":      {{of: "execution", who: inspectors}},

	"Capture.configurationRevision": {{of: "capture", who: inspectors}},
	"Capture.configuration":         {{of: "capture", who: inspectors}},
	"Capture.documents":             {{of: "capture", finds: "persona", who: inspectors}},
	"Capture.memoryBindings":        {{of: "capture", who: inspectors}},
	"Capture.senderRules":           {{of: "limited", who: inspectors}},
	"Capture.tools":                 {{of: "capture", who: inspectors}},
	"Capture.blocks":                {{of: "capture", who: inspectors}},
	"Capture.executions":            {{of: "capture", who: inspectors}},
	"Capture.diff":                  {{of: "capture", arguments: "from: $later", who: inspectors}},
	"Capture.change":                {{of: "capture", who: inspectors}},
	"Capture.drift":                 {{of: "capture", who: inspectors}},

	"ToolCall.execution": {{of: "claimed", who: inspectors}, {of: "question", who: onlookers}},
	"ToolCall.approval":  {{of: "claimed", who: inspectors}, {of: "question", who: inspectors}},
	"ToolCall.decidedBy": {{of: "claimed", who: inspectors}},

	// Scalars that say more than their objects do.
	"Profile.sequence":     {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Input.metadata":       {{of: "input", who: inspectors}},
	"Execution.metadata":   {{of: "regenerated", who: inspectors}},
	"Profile.email":        {{of: "steward", who: steward | admin}},
	"Conversation.endUser": {{of: "ann", who: inspectors}},
	"Execution.request":    {{of: "regenerated", who: inspectors}},
	"Profile.statistics":   {{of: "agent", arguments: "groupBy: DAY", who: inspectors}},
}

// parts are the fields that lead only to a part of their object, or to what its reader may read
// anyway. No id reaches their objects, so the expectation on the field above holds for them.
var parts = []string{
	"Configuration.approvalRules", "Configuration.memoryContextLimit", "Configuration.compactionPolicy", "Configuration.lifecycleHooks",
	"LifecycleHooks.turnStart", "LifecycleHooks.preCompact", "LifecycleHooks.postCompact", "LifecycleHooks.stop",
	"Difference.textDiff", "TextDiff.hunks", "Hunk.lines", "DiffLine.spans", "BlameRange.version", "BlameRange.uncertainUntil",
	"NamedAgentDefinition.declarer", "ContextEstimate.blocks", "Step.toolCalls", "Step.usage", "ToolCall.files", "Model.prices", "Grant.member",
	"Label.targets", "Capture.preset", "PresetRevision.author", "PresetRevision.differences",
	"Score.scorer", "Statistics.usage", "Statistics.scores",
	"Configuration.delegationCatalog", "SenderRules.approvalRules", "ScheduleSettings.modelSelection", "Steer.input",
}

// isWrapper reports whether a type only carries the result of the field that returns it.
func isWrapper(name string) bool {
	return strings.HasSuffix(name, "Connection") || strings.HasSuffix(name, "Edge") || strings.HasSuffix(name, "Payload")
}

func TestEveryFieldThatReturnsAnObjectIsReadOnlyByThoseWhoMay(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		tried := 0
		for _, object := range fx.schema.Types {
			if object.Kind != ast.Object || object.BuiltIn || isWrapper(object.Name) || object == fx.schema.Mutation || object == fx.schema.Subscription {
				continue
			}
			for _, field := range object.Fields {
				name := object.Name + "." + field.Name
				if reads[name] == nil && fx.schema.Types[field.Type.Name()].IsCompositeType() && !strings.HasPrefix(field.Name, "__") && !slices.Contains(parts, name) {
					t.Errorf("%s returns an object, and this test does not say who may read it", name)
				}
				for _, r := range reads[name] {
					fx.try(t, object, field, r)
				}
				tried += min(len(reads[name]), 1)
			}
		}
		if tried != len(reads) {
			t.Errorf("%d expectations name no field of the schema", len(reads)-tried)
		}
	})
}

func (fx *fixture) try(t *testing.T, object *ast.Definition, field *ast.FieldDefinition, r read) {
	query := "it: " + field.Name
	if r.arguments != "" {
		query += "(" + r.arguments + ")"
	}
	query += fx.selection(fx.schema.Types[field.Type.Name()])
	path := "data.it"
	if r.of != "" {
		query, path = "node(id: $"+r.of+") { ... on "+object.Name+" { "+query+" } }", "data.node.it"
	}
	for caller, client := range fx.readingCallers() {
		response := client.GraphQL(fx.fill("{ " + query + " }"))
		wrongKind := caller&members == 0 || r.who == claimant
		if code := response.Get("errors.0.extensions.code").Str; code != "" && (code != "unauthorized" || !wrongKind) {
			t.Fatalf("%s, as %s: %s", query, callerNames[caller], response)
		}
		if got, want := fx.holds(response.Get(path), r.finds), r.who&caller != 0; got != want {
			t.Errorf("%s, as %s: gave something = %t, want %t: %s", query, callerNames[caller], got, want, response)
		}
	}
}

// selection asks for enough of a type to tell whether there is anything in it.
func (fx *fixture) selection(of *ast.Definition) string {
	switch {
	case of.IsLeafType():
		return ""
	case strings.HasSuffix(of.Name, "Connection"):
		return " { totalCount nodes { __typename id } }"
	case strings.HasSuffix(of.Name, "Payload"):
		first := slices.IndexFunc(of.Fields, func(f *ast.FieldDefinition) bool { return fx.schema.Types[f.Type.Name()].IsCompositeType() })
		return " { " + of.Fields[first].Name + " { __typename } }"
	case of.Fields.ForName("id") != nil:
		return " { __typename id }"
	}
	return " { __typename }"
}

func (fx *fixture) holds(result gjson.Result, finds string) bool {
	switch {
	case finds != "":
		return strings.Contains(result.Raw, `"`+fx.ids[finds]+`"`)
	case result.Type == gjson.Number, result.Type == gjson.String:
		return true
	}
	return strings.Contains(result.Raw, "__typename") || result.Get("totalCount").Int() > 0 || result.Get("[messages,plan].#").Int() > 0
}

func TestACaptureGivesAVersionsContentAndNothingOfItsDocument(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		query := fx.fill(`{ node(id: $capture) { ... on Capture { documents {
			id content document { id } change { id } previous { id } diff { unified } blame { startLine } captures { totalCount } } } } }`)
		persona := fx.callers[agent].Must(query).Get(`node.documents.#(id=="` + fx.ids["persona"] + `")`)
		want := `{"id":"` + fx.ids["persona"] + `","content":"I am Ada.","document":null,"change":null,"previous":null,"diff":null,"blame":null,"captures":{"totalCount":0}}`
		if persona.Raw != want {
			t.Errorf("the agent reads its steward's persona as\n%s, want\n%s", persona.Raw, want)
		}
	})
}
