package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// A normalized cache puts a payload's edge into a list that it holds, and may then page on from its cursor.
func TestAPayloadsEdgeIsTheOneThatItsListHas(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const edge = "{ cursor node { id } }"
		covered := map[string]bool{}
		// write checks each edge of a payload against a list, which is written with EDGES for its selection.
		write := func(caller *ambertest.Client, mutation string, input ambertest.Vars, lists map[string]string) (ids map[string]string) {
			t.Helper()
			selection := "__typename"
			for field := range lists {
				selection += " " + field + edge
			}
			payload, ids := chat.As(caller).Do(mutation, selection, input), map[string]string{}
			for field, list := range lists {
				listed := caller.Must("{ " + strings.Replace(list, "EDGES", "{ edges "+edge+" }", 1) + " }").Raw
				if got := payload.Get(field); !got.IsObject() || !strings.Contains(listed, got.Raw) {
					t.Errorf("%s.%s is %s, but %s is %s", mutation, field, got.Raw, list, listed)
				}
				covered[payload.Get("__typename").Str+"."+field], ids[field] = true, payload.Get(field+".node.id").Str
			}
			return ids
		}
		type lists = map[string]string
		on := func(kind, id, list string) string {
			return fmt.Sprintf("node(id: %q) { ... on %s { %s } }", id, kind, list)
		}
		ada, wren := chat.Ada, chat.Wren
		changes, executions := on("Profile", wren.ID, "changes EDGES"), "executions EDGES"
		revisions := lists{"changeEdge": changes, "revisionEdge": on("Profile", wren.ID, "configurationRevisions EDGES")}
		versions := lists{"changeEdge": changes, "versionEdge": on("Profile", wren.ID, "promptDocument(slot: SYSTEM_PROMPT) { versions EDGES }")}

		turn := write(ada, "submitInput", ambertest.Vars{"conversation": chat.ID, "text": "Hi"},
			lists{"turnEdge": on("Conversation", chat.ID, "turns EDGES"), "executionEdge": executions})
		chat.Complete(turn["executionEdge"], "Hello.")
		write(ada, "regenerateTurn", ambertest.Vars{"turn": turn["turnEdge"]}, lists{"executionEdge": executions})
		write(ada, "createSchedule", ambertest.Vars{"conversation": chat.ID, "prompt": "Look.", "rule": ambertest.Vars{"cron": "@daily"}}, lists{"scheduleEdge": "schedules EDGES"})
		for _, list := range []string{"conversations EDGES", on("Workspace", chat.Workspace.ID, "conversations EDGES")} {
			write(ada, "createConversation", ambertest.Vars{"workspace": chat.Workspace.ID, "answerer": wren.ID}, lists{"conversationEdge": list})
		}
		exchange := ambertest.Vars{"format": "OPENAI_CHAT", "request": `{"model":"m","messages":[{"role":"user","content":"Hi"}]}`, "status": 500, "response": "{}"}
		write(wren, "recordTurn", ambertest.Vars{"idempotencyKey": "k", "exchanges": []ambertest.Vars{exchange}}, lists{"executionEdge": executions})

		write(wren, "declareConfiguration", ambertest.Vars{"configuration": ambertest.Vars{}}, revisions)
		write(wren, "restoreProfile", ambertest.Vars{"sequence": 1}, revisions)
		first := write(wren, "putPromptDocument", ambertest.Vars{"slot": "SYSTEM_PROMPT", "content": "the hidden word"}, versions)["versionEdge"]
		write(wren, "restoreDocumentVersion", ambertest.Vars{"version": first}, versions)
		write(wren, "deletePromptDocument", ambertest.Vars{"slot": "SYSTEM_PROMPT"}, lists{"changeEdge": changes})
		write(ada, "redactDocumentVersion", ambertest.Vars{"version": first}, lists{"changeEdge": changes})
		write(wren, "putMemory", ambertest.Vars{"root": wren.ID, "path": "a.md", "content": "a note to forget"},
			lists{"versionEdge": on("Profile", wren.ID, "memoryDocuments { versions EDGES }")})
		chat.PutMemory(wren.ID, "a.md", "")
		write(ada, "redactText", ambertest.Vars{"text": "a note to forget", "expectedCount": 1}, lists{"redactionEdge": "redactions EDGES"})
		write(ada, "setLabel", ambertest.Vars{"profile": wren.ID, "name": "staging", "targets": []ambertest.Vars{{"sequence": 1}}}, lists{"changeEdge": changes})
		write(ada, "deleteLabel", ambertest.Vars{"profile": wren.ID, "name": "staging"}, lists{"changeEdge": changes})
		write(wren, "putPreset", ambertest.Vars{"name": "plain", "declaration": ambertest.Vars{"configuration": ambertest.Vars{}}},
			lists{"revisionEdge": `preset(name: "plain") { revisions EDGES }`})

		write(ada, "createAgent", ambertest.Vars{"handle": "finch"}, lists{"profileEdge": "profiles EDGES"})
		write(ada, "setAccess", ambertest.Vars{"agent": wren.ID, "member": chat.App.Owner.ID, "permissions": []string{"READ"}}, lists{"changeEdge": changes})
		write(ada, "updateProfile", ambertest.Vars{"id": wren.ID, "accessMode": "PRIVATE"}, lists{"changeEdge": changes})
		workspace := write(ada, "createWorkspace", ambertest.Vars{"name": "Loft"}, lists{"workspaceEdge": "workspaces EDGES"})["workspaceEdge"]
		write(ada, "updateWorkspace", ambertest.Vars{"id": workspace, "name": "Attic", "accessMode": "ACCOUNT_WIDE"}, lists{"changeEdge": on("Workspace", workspace, "changes EDGES")})

		for _, payload := range generated.NewExecutableSchema(generated.Config{}).Schema().Types {
			for _, field := range payload.Fields {
				if name := payload.Name + "." + field.Name; strings.HasSuffix(field.Name, "Edge") && !covered[name] {
					t.Errorf("%s is not tried", name)
				}
			}
		}
	})
}
