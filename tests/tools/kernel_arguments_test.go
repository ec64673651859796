package tools_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestMemoryReadTakesARangeOfLines(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("memory.read"))
		putNote(chat, chat.Wren.ID, "a", "one\r\n\nthree\nfour\n")
		turn := chat.StartTurn("Go.")
		for arguments, want := range map[string]string{
			`"offset":2,"limit":2`:                   `["\nthree\n",4]`,
			`"offset":4`:                             `["four\n",4]`,
			`"limit":1`:                              `["one\r\n",4]`,
			`"offset":3,"limit":99`:                  `["three\nfour\n",4]`,
			`"offset":5`:                             `["",4]`,
			`"offset":2147483647,"limit":2147483647`: `["",4]`,
			`"offset":null,"limit":null`:             `["one\r\n\nthree\nfour\n"]`,
		} {
			expect.Text(t, chat.RecordCall(turn, `memory_read {"path":"agent/a",`+arguments+`}`).Get("result.[content,total_lines]"), want)
		}
		for _, arguments := range []string{`"offset":0`, `"limit":-1`, `"offset":"2"`} {
			expect.Status(t, chat.RecordCall(turn, `memory_read {"path":"agent/a",`+arguments+`}`), "FAILED invalid_arguments")
		}
	})
}

func TestACopyOfMemoryReadFromBeforeItTookARangeStillWorks(t *testing.T) {
	const released = `{"type":"function","function":{"name":"memory_read","description":"Read a memory document.","parameters":{"type":"object",` +
		`"properties":{"path":{"type":"string","description":"The document's root (conversation, workspace, agent or speaker), a slash, ` +
		`and its path there: agent/notes.md."}},"required":["path"]}}}`
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		current := scenario.GetREST(chat.Wren, "/tools").Get(`tools.#(name=="memory_read").definition`)
		expect.Text(t, current.Get("function.parameters.properties.@keys"), `["path","offset","limit"]`)
		putNote(chat, chat.Wren.ID, "a", "one\ntwo")
		for _, definition := range []string{released, current.Raw} {
			chat.Declare(`"approval_mode":"bypass","default_model":"openrouter/z-ai/glm-5.3","tool_definitions":[` + definition + `]`)
			expect.Text(t, scenario.GetREST(chat.Wren, "/profile").Get("configuration.tool_definitions.0"), definition)
			turn := chat.StartTurn("Go.")
			expect.Text(t, chat.RecordCall(turn, `memory_read {"path":"agent/a","offset":2}`).Get("result.content"), "two")
			chat.Complete(turn, "Done.")
		}
	})
}

func TestEveryKernelToolRefusesAnArgumentThatItLacks(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		catalogue := scenario.GetREST(chat.Wren, "/tools").Get("tools")
		chat.Declare(scenario.WithBash + `,"kernel_tools":` + catalogue.Get("#.canonical_name").Raw)
		turn := chat.StartTurn("Go.")
		for name := range catalogue.Get("#.name").Values() {
			call := chat.RecordCall(turn, name.Str+` {"lifetime":"turn"}`)
			expect.Status(t, call, "FAILED invalid_arguments")
			expect.Contains(t, call.Get("failure").Str, `"lifetime" is not a parameter`)
		}
		const write = `{"path":"agent/a","content":"x","append":true}`
		for _, call := range []string{`memory_write ` + write, `tool_call {"name":"memory_write","input":` + write + `}`} {
			expect.Contains(t, chat.RecordCall(turn, call).Get("failure").Str, `"append" is not a parameter; it takes path, content`)
		}
		expect.Text(t, chat.RecordCall(turn, `memory_ls {"depth":null}`).Get("result"), `{"documents":[]}`)

		many := chat.RecordCall(turn, `runners_list {"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1}`).Get("failure").Str
		if strings.Count(many, "is not a parameter") != 5 || !strings.HasSuffix(many, "it takes none") {
			t.Errorf("want the first five named, got %s", many)
		}
	})
}

func TestAnAliasDropsAnArgumentThatItLacks(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"bypass","default_model":"openrouter/z-ai/glm-5.3","tool_definitions":[` +
			`{"name":"Read","canonical":"nexus.memory.read","omit":["limit"],"params":{"from":{"maps_to":"offset"}}}]`)
		putNote(chat, chat.Wren.ID, "a", "one\ntwo\nthree")
		call := chat.RecordCall(chat.StartTurn("Go."), `Read {"path":"agent/a","from":2,"limit":1,"pages":"1-2"}`)
		expect.Text(t, call.Get("result.content"), "two\nthree")
	})
}
