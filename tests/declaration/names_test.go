package declaration_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestANameHasOneTo64Characters(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		_, wren := scenario.AdaAndWren(t, app)
		longest, blank := strings.Repeat("n", 64), ambertest.Vars{"declaration": scenario.GraphQLInput(scenario.ConfigurationBody(""))}
		for _, name := range []string{"q", longest} {
			expect.Accepted(t, api.PutAgent(wren.Client, name, scenario.InstanceAgent))
			wren.Do("putPreset", "", blank, ambertest.Vars{"name": name})
		}
		wren.WantQuery(`{ viewer { namedAgents { handle } } presets { name } }`, "[viewer.namedAgents.#.handle,presets.#.name]",
			`[["`+longest+`","q"],["`+longest+`","q"]]`)

		expect.Contains(t, api.PutAgent(wren.Client, longest+"n", scenario.InstanceAgent).Body, "must be 1 to 64")
		expect.Contains(t, wren.Try("putPreset", "", blank, ambertest.Vars{"name": longest + "n"}).Refused("validation_failed").Raw, "must be 1 to 64")
	})
}

func TestADescriptionMayEndInALineBreak(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		_, wren := scenario.AdaAndWren(t, app)
		put := func(description string) (agent, skill *ambertest.Response) {
			return api.PutAgent(wren.Client, "scout", `{"scope":"instance","configuration":{},"description":`+scenario.Quote(description)+`}`),
				wren.Try("putMemory", "", ambertest.Vars{"root": wren.ID, "path": "skills/scout", "content": "Look.", "description": description})
		}
		line := strings.Repeat("é", 1024)
		for _, end := range []string{"\n", "\r\n", "\n\n"} {
			agent, skill := put(line + end)
			expect.Accepted(t, agent)
			expect.Accepted(t, skill)
			wren.WantQuery(`{ viewer { namedAgents { definition { description } } memoryDocuments { description } } }`,
				"viewer.[namedAgents.0.definition.description,memoryDocuments.0.description]", `["`+line+`","`+line+`"]`)
		}
		for _, description := range []string{"\n", "two\nlines\n", "\nlate"} {
			agent, skill := put(description)
			agent.Refused("validation_failed")
			skill.Refused("validation_failed")
		}
	})
}
