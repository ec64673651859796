package api_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// oneNodeOfEachType has wren, the agent of ada, make them, and returns their ids by type.
func oneNodeOfEachType(app *ambertest.App, ada, wren scenario.Author) map[string]string {
	ids := map[string]string{"Profile": wren.ID, "Workspace": app.Workspace(ada.Client).ID, "Executor": app.Executor(ada.Client, "RUNNER").ID}
	ids["Change"] = wren.Declare(`{"approvalMode": "ASK", "kernelTools": ["nexus.memory.ls"]}`).Get("change.id").Str
	ids["DocumentVersion"] = wren.PutPrompt("one").Get("id").Str
	ids["MemoryDocument"] = wren.Do("putMemory", "document { id }", ambertest.Vars{"root": wren.ID, "path": "notes.md", "content": ""}).Get("document.id").Str
	ids["Preset"] = wren.Do("putPreset", "preset { id }", ambertest.Vars{"name": "quick", "declaration": ambertest.Vars{"configuration": ambertest.Vars{}}}).Get("preset.id").Str
	ids["PresetRevision"] = ada.Do("putPreset", "preset { revisions { nodes { id } } }", ambertest.Vars{"name": "revised", "declaration": ambertest.Vars{"configuration": ambertest.Vars{}}}).
		Get("preset.revisions.nodes.0.id").Str
	ids["Redaction"] = ada.Do("redactText", "redaction { id }", ambertest.Vars{"text": "not there", "expectedCount": 0}).Get("redaction.id").Str
	ids["Conversation"] = wren.RunConversation(ids["Workspace"], 0)
	ids["Execution"] = wren.StartTurn(ids["Conversation"])
	ids["Input"] = wren.Do("submitInput", "input { id }", ambertest.Vars{"conversation": ids["Conversation"], "text": "Next."}).Get("input.id").Str
	ids["Schedule"] = createSchedule(wren, ids["Conversation"])
	call := ambertest.Vars{"callId": "1", "name": "memory_ls", "arguments": ambertest.Vars{}}
	step := wren.Do("recordStep", "step { toolCalls { id } } execution { turn { id } capture { id } }", ambertest.Vars{"execution": ids["Execution"], "number": 1, "toolCalls": []any{call}})
	ids["ToolCall"], ids["Turn"], ids["Capture"] = step.Get("step.toolCalls.0.id").Str, step.Get("execution.turn.id").Str, step.Get("execution.capture.id").Str
	own := wren.Must(`{ viewer { tokens { id } configuration { id } promptDocuments { id } } }`).Get("viewer")
	ids["Token"], ids["ConfigurationRevision"], ids["PromptDocument"] = own.Get("tokens.0.id").Str, own.Get("configuration.id").Str, own.Get("promptDocuments.0.id").Str
	return ids
}

func TestNodeFindsEveryTypeForThoseWhoMayReadIt(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve := scenario.NewAuthor(t, app.Human("eve"))
		ids := oneNodeOfEachType(app, ada, wren)

		for _, implementer := range ada.Must(`{ __type(name: "Node") { possibleTypes { kind name } } }`).Get(`__type.possibleTypes.#(kind=="OBJECT")#.name`).Array() {
			id := ids[implementer.Str]
			query, want := `{ node(id: "`+id+`") { __typename id } }`, `{"__typename":`+implementer.Raw+`,"id":"`+id+`"}`
			ada.WantQuery(query, "node", want)
			if id != wren.ID { // every member may read a profile's identity
				want = "null"
			}
			eve.WantQuery(query, "node", want)
		}

		asked := slices.Concat([]string{"nonsense", ""}, slices.Collect(maps.Values(ids)), []string{wren.ID})
		found := ada.Must(`query($ids: [ID!]!) { nodes(ids: $ids) { id } }`, ambertest.Vars{"ids": asked}).Get("nodes").Array()
		if len(found) != len(asked) || found[0].IsObject() || found[1].IsObject() {
			t.Fatalf("nodes gave %v for %q", found, asked)
		}
		for i := 2; i < len(asked); i++ {
			ada.WantJSON(found[i], "id", `"`+asked[i]+`"`)
		}
		ada.WantQuery(`{ nodes(ids: []) { id } }`, "nodes", `[]`)
	})
}
