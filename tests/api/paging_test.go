package api_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// connection is one paged field, as one member reads it.
type connection struct {
	reader scenario.Author
	// query has the word PAGE where the paging arguments go, and the alias "c" on the field.
	query string
}

func (c connection) page(arguments string) *ambertest.Response {
	c.reader.T.Helper()
	const fields = ") { totalCount nodes { id } edges { cursor node { id } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } }"
	return c.reader.GraphQL(strings.Replace(c.query, "PAGE)", arguments+fields, 1))
}

// read returns a page that has to be given, and the ids on it.
func (c connection) read(format string, arguments ...any) (page gjson.Result, ids []string) {
	t := c.reader.T
	t.Helper()
	response := c.page(fmt.Sprintf(format, arguments...))
	if page = response.Get("data|@dig:c|0"); len(response.Errors()) > 0 || !page.IsObject() {
		t.Fatalf("%s: %s", c.query, response)
	}
	for _, id := range page.Get("nodes.#.id").Array() {
		ids = append(ids, id.Str)
	}
	c.reader.WantJSON(page, "edges.#.node", page.Get("nodes").Raw)
	if len(ids) > 0 {
		c.reader.WantJSON(page, "pageInfo.[startCursor,endCursor]", page.Get("[edges.0.cursor,edges.@reverse.0.cursor]").Raw)
	}
	return page, ids
}

// walk reads the whole list two rows at a time, calling between after each page.
func (c connection) walk(backwards bool, between func(page gjson.Result)) (all []string) {
	c.reader.T.Helper()
	arguments, more, cursor := "first: 2, after: %s", "pageInfo.hasNextPage", "pageInfo.endCursor"
	if backwards {
		arguments, more, cursor = "last: 2, before: %s", "pageInfo.hasPreviousPage", "pageInfo.startCursor"
	}
	for from := "null"; ; {
		page, ids := c.read(arguments, from)
		if len(ids) == 0 {
			c.reader.T.Fatalf("%s: a page that was promised is empty", c.query)
		}
		if backwards {
			all = append(ids, all...)
		} else {
			all = append(all, ids...)
		}
		if between(page); !page.Get(more).Bool() {
			return all
		}
		from = page.Get(cursor).Raw
	}
}

const pagedRows = 5

// everyConnection fills each connection of the schema with pagedRows rows or more, and returns
// them by type and field. A word after the field marks the same list under a filter.
func everyConnection(t *testing.T, app *ambertest.App) map[string]connection {
	t.Helper()
	ada, wren := scenario.AdaAndWren(t, app)
	var workspace, conversation, memory, schedule string
	for i := range pagedRows {
		app.Agent(ada.Client, []string{"a-b", "a_b", "ab", "a0", "b-"}[i]) // collations disagree about these
		workspace = app.Workspace(ada.Client).ID
		ada.Do("redactText", "", ambertest.Vars{"text": "not there", "expectedCount": 0})
		ada.Do("putPreset", "", ambertest.Vars{"name": "plain", "declaration": ambertest.Vars{"configuration": ambertest.Vars{}}})
		for range 2 {
			wren.Declare(fmt.Sprintf(`{"approvalMode": "ASK", "kernelTools": ["nexus.memory.ls"], "fallbackModels": ["a/%d"],
				"toolDefinitions": [{"name": "bash"}], "approvalRules": [{"tool": "bash", "verdict": "ALLOW"}]}`, i),
				ambertest.Vars{"promptDocuments": ambertest.Vars{"systemPrompt": ambertest.Vars{"content": fmt.Sprint("text ", i)}}})
		}
		memory = wren.Do("putMemory", "document { id }", ambertest.Vars{"root": wren.ID, "path": "notes.md", "content": ""}).Get("document.id").Str
	}
	var calls []ambertest.Vars
	for i := range pagedRows {
		ada.PutPrompt("room", ambertest.Vars{"owner": workspace, "slot": "CHARACTER"})
		conversation = wren.RunConversation(workspace, i)
		schedule = createSchedule(wren, conversation)
		createSchedule(wren, conversation)
		calls = append(calls, ambertest.Vars{"callId": fmt.Sprint(i), "name": "bash", "arguments": ambertest.Vars{}})
	}
	for range pagedRows {
		wren.Do("completeExecution", "", ambertest.Vars{"execution": runSchedule(wren, schedule), "answer": "Done."})
	}
	application := scenario.NewAuthor(t, app.Executor(wren.Client, "APPLICATION"))
	scenario.AnnounceNames(application.Client, "bash")
	execution := wren.StartTurn(conversation)
	wren.Do("recordStep", "", ambertest.Vars{"execution": execution, "number": 1, "toolCalls": calls})
	application.Do("claimToolCalls", "", ambertest.Vars{"limit": pagedRows})

	root := func(field string) connection { return connection{ada, "{ c: " + field + " }"} }
	on := func(id, typeName, field string) connection {
		return connection{ada, fmt.Sprintf("{ node(id: %q) { ... on %s { %s } } }", id, typeName, field)}
	}
	return map[string]connection{
		"Query.profiles":                          root("profiles(PAGE)"),
		"Query.profiles by last change":           root("profiles(orderBy: LAST_CHANGED, PAGE)"),
		"Query.profiles filtered":                 root("profiles(kind: AGENT, PAGE)"),
		"Query.workspaces":                        root("workspaces(PAGE)"),
		"Query.changes":                           root("changes(PAGE)"),
		"Query.searchDocuments":                   root(`searchDocuments(text: "text", PAGE)`),
		"Query.conversations":                     root("conversations(PAGE)"),
		"Query.redactions":                        root("redactions(PAGE)"),
		"Query.executions":                        root("executions(PAGE)"),
		"Query.schedules":                         root("schedules(PAGE)"),
		"Query.schedules filtered":                root(fmt.Sprintf("schedules(agent: %q, status: ACTIVE, PAGE)", wren.ID)),
		"Schedule.runs":                           on(schedule, "Schedule", "c: runs(PAGE)"),
		"Query.toolCalls":                         root("toolCalls(PAGE)"),
		"Query.claimedToolCalls":                  {application, "{ c: claimedToolCalls(PAGE) }"},
		"Preset.revisions":                        {ada, `{ preset(name: "plain") { c: revisions(PAGE) } }`},
		"Profile.changes":                         on(wren.ID, "Profile", "c: changes(PAGE)"),
		"Profile.changes filtered":                on(wren.ID, "Owner", `c: changes(since: "2000-01-01T00:00:00Z", PAGE)`),
		"Profile.configurationRevisions":          on(wren.ID, "Profile", "c: configurationRevisions(PAGE)"),
		"Profile.configurationRevisions filtered": on(wren.ID, "Profile", "c: configurationRevisions(changedOnly: true, PAGE)"),
		"PromptDocument.versions":                 on(wren.ID, "Profile", "promptDocuments { c: versions(PAGE) }"),
		"PromptDocument.versions filtered":        on(wren.ID, "Profile", "promptDocuments { c: versions(changedOnly: true, PAGE) }"),
		"DocumentVersion.captures":                on(wren.ID, "Profile", "promptDocuments { current { c: captures(PAGE) } }"),
		"ConfigurationRevision.captures":          on(wren.ID, "Profile", "configuration { c: captures(PAGE) }"),
		"MemoryDocument.versions":                 on(memory, "MemoryDocument", "c: versions(PAGE)"),
		"Workspace.changes":                       on(workspace, "Workspace", "c: changes(PAGE)"),
		"Workspace.conversations":                 on(workspace, "Workspace", "c: conversations(PAGE)"),
		"Conversation.turns":                      on(conversation, "Conversation", "c: turns(PAGE)"),
		"Execution.toolCalls":                     on(execution, "Execution", "c: toolCalls(PAGE)"),
	}
}

func TestEveryConnectionPagesBothWays(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		connections := everyConnection(t, app)
		schema := app.Owner.Must(`{ __schema { types { kind name fields { name type { ofType { name } } } } } }`)
		for _, object := range schema.Get(`__schema.types.#(kind=="OBJECT")#`).Array() {
			for _, field := range object.Get(`fields.#(type.ofType.name%"*Connection")#.name`).Array() {
				if name := object.Get("name").Str + "." + field.Str; connections[name].query == "" {
					t.Errorf("%s is not tested", name)
				}
			}
		}
		profile, _ := connections["Query.profiles"].read("first: 1")
		change, _ := connections["Query.changes"].read("first: 1")
		for name, c := range connections {
			t.Run(name, func(t *testing.T) {
				c.reader = scenario.NewAuthor(t, c.reader.In(t))
				foreign := change
				if name == "Query.changes" {
					foreign = profile
				}
				c.checkWindows()
				c.checkRefusals(foreign.Get("pageInfo.endCursor").Str)
			})
		}
		connections["Query.profiles"].reader.WantQuery(`{ profiles { nodes { handle } } }`, "profiles.nodes.#.handle", `["a-b","a0","a_b","ab","ada","b-","owner","wren"]`)
	})
}

func (c connection) checkWindows() {
	t := c.reader.T
	whole, all := c.read("first: 100")
	if len(all) < pagedRows || len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(all) {
		t.Fatalf("the rows are %q", all)
	}
	counted := func(page gjson.Result) { c.reader.WantJSON(page, "totalCount", fmt.Sprint(len(all))) }
	for _, backwards := range []bool{false, true} {
		if walked := c.walk(backwards, counted); !slices.Equal(walked, all) {
			t.Errorf("walking (backwards: %t) gave %q; want %q", backwards, walked, all)
		}
	}
	cursors, end := whole.Get("edges.#.cursor").Array(), len(all)-1
	for _, window := range []struct {
		arguments, flags string
		want             []string
	}{
		{"first: 0", `[false,true]`, nil},
		{fmt.Sprint("first: ", len(all)), `[false,false]`, all},
		{fmt.Sprint("last: ", len(all)), `[false,false]`, all},
		{"last: 1", `[true,false]`, all[end:]},
		{"after: " + cursors[end].Raw, `[true,false]`, nil},
		{"last: 2, before: " + cursors[0].Raw, `[false,true]`, nil},
		{"after: " + cursors[0].Raw + ", before: " + cursors[3].Raw, `[true,true]`, all[1:3]},
		{"first: 1, before: " + cursors[3].Raw, `[false,true]`, all[:1]},
		{"last: 1, after: " + cursors[0].Raw, `[true,false]`, all[end:]},
		{"after: " + cursors[3].Raw + ", before: " + cursors[1].Raw, `[true,true]`, nil},
	} {
		page, ids := c.read("%s", window.arguments)
		if flags := page.Get("pageInfo.[hasPreviousPage,hasNextPage]").Raw; !slices.Equal(ids, window.want) || flags != window.flags {
			t.Errorf("%s gave %q, %s; want %q, %s", window.arguments, ids, flags, window.want, window.flags)
		}
		counted(page)
	}
}

func (c connection) checkRefusals(foreignCursor string) {
	for _, arguments := range []string{"first: -1", "last: 101", "first: 1, last: 1"} {
		c.page(arguments).Refused("bad_request")
	}
	own, _ := c.read("first: 1")
	decoded, _ := base64.RawURLEncoding.DecodeString(own.Get("pageInfo.endCursor").Str)
	for _, cursor := range []string{foreignCursor, "", "nonsense!", base64.RawURLEncoding.EncodeToString(append(decoded, 0))} {
		c.page(fmt.Sprintf("after: %q", cursor)).Refused("bad_request")
		c.page(fmt.Sprintf("last: 1, before: %q", cursor)).Refused("bad_request")
	}
}

func TestPagingWhileOthersWriteNeitherSkipsNorRepeats(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		written := 0
		write := func(gjson.Result) {
			written++
			wren.PutPrompt(fmt.Sprint("text ", written))
			app.Agent(ada.Client, fmt.Sprintf("%c%d", 'a'+written*7%26, written)) // on either side of the page
		}
		for range pagedRows {
			write(gjson.Result{})
		}
		for _, query := range []string{
			"{ c: profiles(PAGE) }", "{ c: changes(PAGE) }", `{ c: searchDocuments(text: "text", PAGE) }`, "{ viewer { c: changes(PAGE) } }",
			scenario.SystemPromptQuery("c: versions(PAGE)"), scenario.SystemPromptQuery("c: versions(changedOnly: true, PAGE)"),
		} {
			for _, backwards := range []bool{false, true} {
				c, budget := connection{wren, query}, written+4
				_, before := c.read("first: 100")
				walked := c.walk(backwards, func(page gjson.Result) {
					if written < budget {
						write(page)
					}
				})
				_, after := c.read("first: 100")
				inOrder := slices.DeleteFunc(after, func(id string) bool { return !slices.Contains(walked, id) })
				if !slices.Equal(walked, inOrder) || slices.ContainsFunc(before, func(id string) bool { return !slices.Contains(walked, id) }) {
					t.Errorf("%s (backwards: %t) gave %q; it held %q", query, backwards, walked, before)
				}
			}
		}
	})
}

func TestNestedPagesAreEachCutAndCountedAlone(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		for handle, texts := range map[string]string{"one": "a", "three": "abc", "two": "aabb"} {
			agent := scenario.NewAuthor(t, app.Agent(ada, handle))
			for _, text := range texts {
				agent.PutPrompt(string(text))
			}
		}
		for arguments, want := range map[string]string{
			"first: 2":                    `[[1,false,[1]],[3,true,[3,2]],[4,true,[4,3]]]`,
			"last: 2":                     `[[1,false,[1]],[3,false,[2,1]],[4,false,[2,1]]]`,
			"first: 2, changedOnly: true": `[[1,false,[1]],[3,true,[3,2]],[2,false,[3,1]]]`,
			"last: 2, changedOnly: true":  `[[1,false,[1]],[3,false,[2,1]],[2,false,[3,1]]]`,
		} {
			scenario.NewAuthor(t, ada).WantQuery(`{ profiles(kind: AGENT) { nodes { d: promptDocument(slot: SYSTEM_PROMPT) { versions(`+arguments+`) {
				totalCount pageInfo { hasNextPage } nodes { version } } } } } }`, "profiles.nodes.#.d.versions.[totalCount,pageInfo.hasNextPage,nodes.#.version]", want)
		}
	})
}
