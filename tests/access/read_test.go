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
		{arguments: "id: $workspace", who: circle},
		{arguments: "id: $commons", who: members},
		{arguments: "id: $token", who: readers},
		{arguments: "id: $claimant", who: side | claimant},
		{arguments: "id: $foreign", who: stranger | foreign},
		{arguments: "id: $change", who: readers},
		{arguments: "id: $revision", who: readers},
		{arguments: "id: $prompt", who: readers},
		{arguments: "id: $version", who: readers},
		{arguments: "id: $persona", who: steward},
		{arguments: "id: $character", who: circle},
		{arguments: "id: $memory", who: readers},
		{arguments: "id: $minutes", who: seated},
		{arguments: "id: $preset", who: circle},
		{arguments: "id: $conversation", who: seated},
		{arguments: "id: $input", who: seated},
		{arguments: "id: $turn", who: seated},
		{arguments: "id: $execution", who: seated},
		{arguments: "id: $capture", who: side},
		{arguments: "id: $claimed", who: side | claimant},
		{arguments: "id: $pending", who: side},
		{arguments: "id: $question", who: seated},
	},
	"Query.nodes":         {{arguments: "ids: [$capture, $pending]", who: side}},
	"Query.viewer":        {{who: members}},
	"Query.profile":       {{arguments: `handle: "wren"`, who: members}},
	"Query.profiles":      {{finds: "agent", who: members}},
	"Query.workspaces":    {{finds: "workspace", who: circle}, {finds: "commons", who: members}},
	"Query.conversations": {{who: seated}},
	"Query.changes":       {{finds: "change", who: readers}},
	"Query.executions": {
		{who: seated},
		{arguments: `documentDigest: "` + exact.Digest([]byte("newer")) + `"`, who: side},
	},
	"Query.toolCalls": {{who: side}},
	"Query.searchDocuments": {
		{arguments: `text: "needle"`, who: readers},
		{arguments: `text: "needle", owner: $agent`, who: readers},
		{arguments: `text: "Ada"`, who: steward},
		{arguments: `text: "studio"`, who: circle},
		{arguments: `text: "cake"`, who: seated},
		{arguments: `text: "Look."`, who: readers},
		{arguments: `text: "Tell."`, who: circle | admin},
	},
	"Query.preset":           {{arguments: `name: "plain"`, who: circle}},
	"Query.presets":          {{who: circle}},
	"Query.models":           {{who: members}},
	"Query.kernelTools":      {{who: members}},
	"Query.executors":        {{finds: "claimant", who: side}, {finds: "foreign", who: stranger}},
	"Query.toolAssembly":     {{who: agent | sibling}, {arguments: "configuration: {}", who: members}, {arguments: "runner: $foreign", who: nobody}},
	"Query.contextEstimate":  {{arguments: `input: {conversation: $conversation, text: "Hi"}`, who: side}},
	"Query.evaluateApproval": {{arguments: `name: "read"`, who: members}},

	"Profile.steward":                {{of: "agent", who: members}},
	"Profile.configuration":          {{of: "agent", who: readers}, {of: "agent", arguments: "atSequence: 1", who: readers}, {of: "named", who: readers}, {of: "published", who: circle | admin}},
	"Profile.configurationRevisions": {{of: "agent", who: readers}, {of: "agent", arguments: "changedOnly: true", who: readers}},
	"Profile.promptDocuments":        {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Profile.promptDocument":         {{of: "agent", arguments: "slot: SUMMARIZER", who: readers}, {of: "steward", arguments: "slot: PERSONA", who: steward}},
	"Profile.memoryDocuments":        {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Profile.changes":                {{of: "agent", who: readers}, {of: "agent", arguments: "author: $agent", who: readers}, {of: "steward", who: steward}},
	"Profile.definition":             {{of: "named", who: readers}, {of: "published", who: circle | admin}},
	"Profile.namedAgents":            {{of: "agent", finds: "named", who: readers}, {of: "agent", finds: "published", who: circle | admin}},
	"Profile.tokens":                 {{of: "agent", who: readers}, {of: "steward", who: steward | admin}},
	"Profile.application":            {{of: "agent", who: side}},
	"Executor.tokens":                {{of: "claimant", who: side | claimant}},

	"Workspace.promptDocuments": {{of: "workspace", who: circle}, {of: "commons", who: members}},
	"Workspace.promptDocument":  {{of: "workspace", arguments: "slot: CHARACTER", who: circle}},
	"Workspace.memoryDocuments": {{of: "workspace", who: circle}},
	"Workspace.changes":         {{of: "workspace", who: circle}},
	"Workspace.conversations":   {{of: "workspace", who: side}},

	"ConfigurationRevision.configuration": {{of: "revision", who: readers}},
	"ConfigurationRevision.author":        {{of: "revision", who: readers}},
	"ConfigurationRevision.change":        {{of: "revision", who: readers}},
	"ConfigurationRevision.previous":      {{of: "revision", who: readers}},
	"ConfigurationRevision.diff":          {{of: "revision", who: readers}},
	"ConfigurationRevision.captures":      {{of: "revision", who: side}},
	"Preset.author":                       {{of: "preset", who: circle}},

	"PromptDocument.owner":     {{of: "prompt", who: readers}},
	"PromptDocument.current":   {{of: "prompt", who: readers}},
	"PromptDocument.version":   {{of: "prompt", arguments: "number: 2", who: readers}},
	"PromptDocument.versions":  {{of: "prompt", who: readers}},
	"MemoryDocument.current":   {{of: "memory", who: readers}, {of: "minutes", who: seated}},
	"MemoryDocument.version":   {{of: "memory", arguments: "number: 1", who: readers}},
	"MemoryDocument.versions":  {{of: "memory", who: readers}, {of: "minutes", who: seated}},
	"DocumentVersion.document": {{of: "version", who: readers}},
	"DocumentVersion.author":   {{of: "version", who: readers}},
	"DocumentVersion.change":   {{of: "version", who: readers}},
	"DocumentVersion.previous": {{of: "version", who: readers}},
	"DocumentVersion.diff":     {{of: "version", who: readers}},
	"DocumentVersion.blame":    {{of: "version", who: readers}},
	"DocumentVersion.captures": {{of: "version", who: side}, {of: "character", who: side}, {of: "persona", who: steward}},

	"Change.owner":                 {{of: "change", who: readers}},
	"Change.author":                {{of: "change", who: readers}},
	"Change.configurationRevision": {{of: "change", who: readers}},
	"Change.written":               {{of: "change", who: readers}},
	"Change.deleted":               {{of: "deletion", who: readers}},
	"Change.redacted":              {{of: "redaction", who: readers}},
	"Change.differences":           {{of: "change", who: readers}},

	"Conversation.workspace":       {{of: "conversation", who: side}},
	"Conversation.answerer":        {{of: "conversation", who: seated}},
	"Conversation.participants":    {{of: "conversation", who: seated}},
	"Conversation.questions":       {{of: "conversation", who: seated}},
	"Conversation.parent":          {{of: "child", who: seated}},
	"Conversation.queue":           {{of: "conversation", who: seated}},
	"Conversation.activeExecution": {{of: "conversation", who: seated}},
	"Conversation.memoryDocuments": {{of: "conversation", who: seated}},
	"Conversation.turns":           {{of: "conversation", who: seated}},
	"Input.poster":                 {{of: "input", who: seated}},
	"Input.execution":              {{of: "input", who: seated}},
	"Turn.conversation":            {{of: "turn", who: seated}},
	"Turn.poster":                  {{of: "turn", who: seated}},
	"Turn.active":                  {{of: "turn", who: seated}},
	"Turn.candidates":              {{of: "turn", who: seated}},

	"Execution.turn":           {{of: "execution", who: seated}},
	"Execution.origin":         {{of: "regenerated", who: seated}},
	"Execution.capture":        {{of: "execution", who: side}},
	"Execution.route":          {{of: "execution", who: seated}},
	"Execution.modelSelection": {{of: "execution", who: seated}},
	"Execution.attempts":       {{of: "regenerated", who: seated}},
	"Execution.steps":          {{of: "execution", who: side}},
	"Execution.toolCalls":      {{of: "execution", who: side}},

	"Capture.configurationRevision": {{of: "capture", who: side}},
	"Capture.configuration":         {{of: "capture", who: side}},
	"Capture.documents":             {{of: "capture", finds: "persona", who: side}},
	"Capture.memoryBindings":        {{of: "capture", who: side}},
	"Capture.tools":                 {{of: "capture", who: side}},
	"Capture.blocks":                {{of: "capture", who: side}},
	"Capture.executions":            {{of: "capture", who: side}},
	"Capture.diff":                  {{of: "capture", arguments: "from: $later", who: side}},
	"Capture.drift":                 {{of: "capture", who: side}},

	"ToolCall.execution": {{of: "claimed", who: side}, {of: "question", who: seated}},
	"ToolCall.approval":  {{of: "claimed", who: side}, {of: "question", who: side}},
	"ToolCall.decidedBy": {{of: "claimed", who: side}},

	// Scalars that say more than their objects do.
	"Profile.sequence":  {{of: "agent", who: readers}, {of: "steward", who: steward}},
	"Execution.request": {{of: "regenerated", who: side}},
}

// parts are the fields that lead only to a part of their object, or to what its reader may read
// anyway. No id reaches their objects, so the expectation on the field above holds for them.
var parts = []string{
	"Configuration.approvalRules", "Configuration.memoryContextLimit", "Configuration.compactionPolicy", "Configuration.lifecycleHooks",
	"LifecycleHooks.turnStart", "LifecycleHooks.preCompact", "LifecycleHooks.postCompact", "LifecycleHooks.stop",
	"Difference.textDiff", "TextDiff.hunks", "Hunk.lines", "DiffLine.spans", "BlameRange.version",
	"NamedAgentDefinition.declarer", "ContextEstimate.blocks", "Step.toolCalls",
}

// isWrapper reports whether a type only carries the result of the field that returns it.
func isWrapper(name string) bool {
	return strings.HasSuffix(name, "Connection") || strings.HasSuffix(name, "Edge") || strings.HasSuffix(name, "Payload")
}

func TestEveryFieldThatReturnsAnObjectIsReadOnlyByThoseWhoMay(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		w := newWorld(t, app)
		tried := 0
		for _, object := range w.schema.Types {
			if object.Kind != ast.Object || object.BuiltIn || isWrapper(object.Name) || object == w.schema.Mutation || object == w.schema.Subscription {
				continue
			}
			for _, field := range object.Fields {
				name := object.Name + "." + field.Name
				if reads[name] == nil && w.schema.Types[field.Type.Name()].IsCompositeType() && !strings.HasPrefix(field.Name, "__") && !slices.Contains(parts, name) {
					t.Errorf("%s returns an object, and this test does not say who may read it", name)
				}
				for _, r := range reads[name] {
					w.try(t, object, field, r)
				}
				tried += min(len(reads[name]), 1)
			}
		}
		if tried != len(reads) {
			t.Errorf("%d expectations name no field of the schema", len(reads)-tried)
		}
	})
}

func (w *world) try(t *testing.T, object *ast.Definition, field *ast.FieldDefinition, r read) {
	query := "it: " + field.Name
	if r.arguments != "" {
		query += "(" + r.arguments + ")"
	}
	query += w.selection(w.schema.Types[field.Type.Name()])
	path := "data.it"
	if r.of != "" {
		query, path = "node(id: $"+r.of+") { ... on "+object.Name+" { "+query+" } }", "data.node.it"
	}
	for caller, client := range w.callers {
		response := client.GraphQL(w.fill("{ " + query + " }"))
		if code := response.Get("errors.0.extensions.code").Str; code != "" && (code != "unauthorized" || caller&members != 0) {
			t.Fatalf("%s, as %s: %s", query, callerNames[caller], response)
		}
		if got, want := w.holds(response.Get(path), r.finds), r.who&caller != 0; got != want {
			t.Errorf("%s, as %s: gave something = %t, want %t: %s", query, callerNames[caller], got, want, response)
		}
	}
}

// selection asks for enough of a type to tell whether there is anything in it.
func (w *world) selection(of *ast.Definition) string {
	switch {
	case of.IsLeafType():
		return ""
	case strings.HasSuffix(of.Name, "Connection"):
		return " { totalCount nodes { __typename id } }"
	case strings.HasSuffix(of.Name, "Payload"):
		return " { " + of.Fields[0].Name + " { __typename } }"
	case of.Fields.ForName("id") != nil:
		return " { __typename id }"
	}
	return " { __typename }"
}

func (w *world) holds(result gjson.Result, finds string) bool {
	switch {
	case finds != "":
		return strings.Contains(result.Raw, `"`+w.ids[finds]+`"`)
	case result.Type == gjson.Number:
		return true
	}
	return strings.Contains(result.Raw, "__typename") || result.Get("totalCount").Int() > 0 || result.Get("messages").Exists()
}

func TestACaptureGivesAVersionsContentAndNothingOfItsDocument(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		w := newWorld(t, app)
		query := w.fill(`{ node(id: $capture) { ... on Capture { documents {
			id content document { id } change { id } previous { id } diff { unified } blame { startLine } captures { totalCount } } } } }`)
		persona := w.callers[agent].Must(query).Get(`node.documents.#(id=="` + w.ids["persona"] + `")`)
		want := `{"id":"` + w.ids["persona"] + `","content":"I am Ada.","document":null,"change":null,"previous":null,"diff":null,"blame":null,"captures":{"totalCount":0}}`
		if persona.Raw != want {
			t.Errorf("the agent reads its steward's persona as\n%s, want\n%s", persona.Raw, want)
		}
	})
}
