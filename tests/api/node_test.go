package tests

import (
	"maps"
	"slices"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// oneNodeOfEachType has wren, the agent of ada, make them, and returns their ids by type.
func oneNodeOfEachType(app *ambertest.App, ada, wren scribe) map[string]string {
	ids := map[string]string{"Profile": wren.ID, "Workspace": app.Workspace(ada.Client).ID, "Executor": app.Executor(ada.Client, "RUNNER").ID}
	ids["Change"] = wren.declare(`{"approvalMode": "ASK", "kernelTools": ["nexus.memory.ls"]}`).Get("change.id").Str
	ids["DocumentVersion"] = wren.write("one").Get("id").Str
	ids["MemoryDocument"] = wren.do("putMemory", "document { id }", ambertest.Vars{"root": wren.ID, "path": "notes.md", "content": ""}).Get("document.id").Str
	ids["Preset"] = wren.do("putPreset", "preset { id }", ambertest.Vars{"name": "quick", "declaration": ambertest.Vars{"configuration": ambertest.Vars{}}}).Get("preset.id").Str
	ids["Conversation"] = wren.converse(ids["Workspace"], 0)
	ids["Execution"] = wren.ask(ids["Conversation"])
	ids["Input"] = wren.do("submitInput", "input { id }", ambertest.Vars{"conversation": ids["Conversation"], "text": "Next."}).Get("input.id").Str
	call := ambertest.Vars{"callId": "1", "name": "memory_ls", "arguments": ambertest.Vars{}}
	step := wren.do("recordStep", "step { toolCalls { id } } execution { turn { id } capture { id } }", ambertest.Vars{"execution": ids["Execution"], "number": 1, "toolCalls": []any{call}})
	ids["ToolCall"], ids["Turn"], ids["Capture"] = step.Get("step.toolCalls.0.id").Str, step.Get("execution.turn.id").Str, step.Get("execution.capture.id").Str
	own := wren.Must(`{ viewer { tokens { id } configuration { id } promptDocuments { id } } }`).Get("viewer")
	ids["Token"], ids["ConfigurationRevision"], ids["PromptDocument"] = own.Get("tokens.0.id").Str, own.Get("configuration.id").Str, own.Get("promptDocuments.0.id").Str
	return ids
}

func TestNodeFindsEveryTypeForThoseWhoMayReadIt(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scribes(t, app)
		eve := scribe{app.Human("eve"), t}
		ids := oneNodeOfEachType(app, ada, wren)

		for _, implementer := range ada.Must(`{ __type(name: "Node") { possibleTypes { kind name } } }`).Get(`__type.possibleTypes.#(kind=="OBJECT")#.name`).Array() {
			id := ids[implementer.Str]
			query, want := `{ node(id: "`+id+`") { __typename id } }`, `{"__typename":`+implementer.Raw+`,"id":"`+id+`"}`
			ada.sees(query, "node", want)
			if id != wren.ID { // every member may read a profile's identity
				want = "null"
			}
			eve.sees(query, "node", want)
		}

		asked := slices.Concat([]string{"nonsense", ""}, slices.Collect(maps.Values(ids)), []string{wren.ID})
		found := ada.Must(`query($ids: [ID!]!) { nodes(ids: $ids) { id } }`, ambertest.Vars{"ids": asked}).Get("nodes").Array()
		if len(found) != len(asked) || found[0].IsObject() || found[1].IsObject() {
			t.Fatalf("nodes gave %v for %q", found, asked)
		}
		for i := 2; i < len(asked); i++ {
			ada.shows(found[i], "id", `"`+asked[i]+`"`)
		}
		ada.sees(`{ nodes(ids: []) { id } }`, "nodes", `[]`)
	})
}
