package declaration_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func declaredTools(c *ambertest.Client) gjson.Result {
	return scenario.GetREST(c, "/profile").Get("configuration.tool_definitions")
}

func TestToolsReadBackByNameInTheFormSent(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		var (
			flat   = `{"type":"function","name":"a_flat","parameters":{"no":"schema"},"x-vendor":[1]}`
			nested = `{"type":"function","function":{"name":"b_nested","description":"<b>"},"defer_loading":true}`
			// Two runners serve "read" with schemas of their own.
			byPath = scenario.RoutedTool("read_here", scenario.SomeRunnerID, `{"required":["path"]}`)
			byURL  = scenario.RoutedTool("read_there", "019b7e2a-6c00-7000-8000-000000000002", `{"required":["url"]}`)
		)
		expect.Accepted(t, api.Declare(wren, scenario.ToolsBody(byURL, nested, byPath, flat)))
		expect.Text(t, declaredTools(wren), "["+strings.Join([]string{flat, nested, byPath, byURL}, ",")+"]")
	})
}

func TestKernelToolsAreDeclaredInTheCataloguesBytes(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		catalogue := scenario.GetREST(wren, "/tools").Get("tools")
		expect.Text(t, wren.Must(`{ kernelTools { canonical_name: canonicalName name definition } }`).Get("kernelTools"), catalogue.Raw)

		var reordered []string
		for definition := range catalogue.Get("#.definition").Values() {
			sorted, err := json.Marshal(definition.Value()) // as a client's JSON library would
			if err != nil {
				t.Fatal(err)
			}
			reordered = append(reordered, string(sorted))
		}
		expect.Accepted(t, api.Declare(wren, scenario.ToolsBody(reordered...)))

		declared := declaredTools(wren)
		expect.Text(t, declared.Get("#"), "19")
		for entry := range catalogue.Values() {
			expect.Text(t, declared.Get(`#(function.name=="`+entry.Get("name").Str+`")`), entry.Get("definition").Raw)
		}
	})
}

func TestAliasReadsBackExpandedAndCanBeDeclaredAgain(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, scenario.ToolsBody(`{"name":"Task","canonical":"nexus.graph.delegate_task","omit":["model","tools"],
			"params":{"job":{"maps_to":"prompt"},"background":{"maps_to":"wait","invert":true,"description":"Do not wait."}}}`)))
		alias := declaredTools(wren).Get("0")
		expect.Text(t, alias.Get("[canonical,function.name,function.parameters.properties.@keys,function.parameters.required]"),
			`["nexus.graph.delegate_task","Task",["job","background"],["job"]]`)

		expect.Accepted(t, api.Declare(wren, scenario.ToolsBody(alias.Raw)))
		expect.Text(t, declaredTools(wren).Get("0"), alias.Raw)
	})
}

func TestToolFaults(t *testing.T) {
	delegate := func(keys string) string {
		return `{"name":"Task","canonical":"nexus.graph.delegate_task",` + keys + `}`
	}
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		wantUnmoved := scenario.WatchProfile(wren)
		for _, tc := range []struct{ tool, want string }{
			{`{"function":{"name":"first"}}`, " duplicate_tool_name"},
			{`"bash"`, " invalid"},
			{`{"type":"function","function":{}}`, "/function/name invalid"},
			{`{"name":"` + strings.Repeat("n", 129) + `"}`, "/name invalid"},
			{`{"name":"a","defer_loading":"yes"}`, "/defer_loading invalid"},
			{`{"name":"a","parameters":[]}`, "/parameters invalid"},
			{`{"type":"function","function":{"name":"ask","description":"Mine."}}`, " kernel_tool_redefined"},
			{`{"name":"a","canonical":"nexus.none"}`, "/canonical alias_canonical_unknown"},
			{`{"name":"skill","canonical":"nexus.human.ask"}`, "/name alias_name_reserved"},
			{delegate(`"params":{"my_job":{"maps_to":"job"}}`), "/params/my_job/maps_to alias_param_unknown"},
			{delegate(`"params":{"p":{"maps_to":"prompt","invert":true}}`), "/params/p/invert alias_invert_needs_boolean"},
			{delegate(`"params":{"p":{"maps_to":"wait","invert":true}}`), "/params/p/description alias_param_description_required"},
			{`{"name":"a","route":{"kind":"runner","tool_name":"a"}}`, "/route/runner_executor_public_id runner_target_required"},
			{scenario.RoutedTool("a", "laptop", "{}"), "/route/runner_executor_public_id invalid_tool_route"},
		} {
			scenario.WantFaults(t, api, api.Declare(wren, scenario.ToolsBody(`{"name":"first"}`, tc.tool)), "validation_failed /configuration/tool_definitions/1"+tc.want)
		}
		wantUnmoved(t)
	})
}

func TestToolsTakeAtMostOneMebibyte(t *testing.T) {
	ofSize := func(bytes int) string {
		return scenario.ToolsBody(`{ "name": "a", "description": "` + strings.Repeat("x", bytes-len(`[{"name":"a","description":""}]`)) + `" }`)
	}
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, ofSize(1<<20)))
		scenario.WantFaults(t, api, api.Declare(wren, ofSize(1<<20+1)), "validation_failed /configuration/tool_definitions")
		if size := len(declaredTools(wren).Raw); size != 1<<20 {
			t.Errorf("the standing tools take %d bytes, want 1 MiB", size)
		}
	})
}

func TestToolsThatWereSeenBeforeAreJudgedAndStoredLikeNewOnes(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren, robin := app.Agent(app.Owner, "wren"), app.Agent(app.Owner, "robin")
		declaring := func(mode, name string) string {
			return `{"configuration":{"approval_mode":"` + mode + `","tool_definitions":[{"name":"` + name + `"}]}}`
		}
		for _, c := range []struct {
			agent      *ambertest.Client
			mode, name string
		}{{wren, "ask", "read"}, {robin, "bypass", "read"}, {wren, "ask", "read"}, {wren, "ask", "reap"}} {
			expect.Accepted(t, api.Declare(c.agent, declaring(c.mode, c.name)))
			expect.Text(t, scenario.GetREST(c.agent, "/profile").Get("configuration.[approval_mode,tool_definitions.0.name]"), `["`+c.mode+`","`+c.name+`"]`)
		}
		for range 2 {
			api.Declare(wren, declaring("ask", "")).Refused("validation_failed")
			api.Declare(wren, `{"configuration":{"tool_definitions":[{"name":"read"}]}}`).Refused("validation_failed")
		}
	})
}
