package tests

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func declaredTools(c *ambertest.Client) gjson.Result {
	return restGet(c, "/profile").Get("configuration.tool_definitions")
}

func routedTool(name, runner, schema string) string {
	return `{"type":"function","function":{"name":"` + name + `","parameters":` + schema + `},` +
		`"route":{"kind":"runner","runner_executor_public_id":"` + runner + `","tool_name":"read"}}`
}

func TestToolsReadBackByNameInTheFormSent(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		var (
			flat   = `{"type":"function","name":"a_flat","parameters":{"no":"schema"},"x-vendor":[1]}`
			nested = `{"type":"function","function":{"name":"b_nested","description":"<b>"},"defer_loading":true}`
			// Two runners serve "read" with schemas of their own.
			byPath = routedTool("read_here", someRunnerID, `{"required":["path"]}`)
			byURL  = routedTool("read_there", "019b7e2a-6c00-7000-8000-000000000002", `{"required":["url"]}`)
		)
		wantAccepted(t, d.declare(wren, declaringTools(byURL, nested, byPath, flat)))
		wantText(t, declaredTools(wren), "["+strings.Join([]string{flat, nested, byPath, byURL}, ",")+"]")
	})
}

func TestKernelToolsAreDeclaredInTheCataloguesBytes(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		catalogue := restGet(wren, "/tools").Get("tools")
		wantText(t, wren.Must(`{ kernelTools { canonical_name: canonicalName name definition } }`).Get("kernelTools"), catalogue.Raw)

		var reordered []string
		for definition := range catalogue.Get("#.definition").Values() {
			sorted, err := json.Marshal(definition.Value()) // as a client's JSON library would
			if err != nil {
				t.Fatal(err)
			}
			reordered = append(reordered, string(sorted))
		}
		wantAccepted(t, d.declare(wren, declaringTools(reordered...)))

		declared := declaredTools(wren)
		wantText(t, declared.Get("#"), "15")
		for entry := range catalogue.Values() {
			wantText(t, declared.Get(`#(function.name=="`+entry.Get("name").Str+`")`), entry.Get("definition").Raw)
		}
	})
}

func TestAliasReadsBackExpandedAndCanBeDeclaredAgain(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, declaringTools(`{"name":"Task","canonical":"nexus.graph.delegate_task","omit":["model","tools"],
			"params":{"job":{"maps_to":"prompt"},"background":{"maps_to":"wait","invert":true,"description":"Do not wait."}}}`)))
		alias := declaredTools(wren).Get("0")
		wantText(t, alias.Get("[canonical,function.name,function.parameters.properties.@keys,function.parameters.required]"),
			`["nexus.graph.delegate_task","Task",["job","background"],["job"]]`)

		wantAccepted(t, d.declare(wren, declaringTools(alias.Raw)))
		wantText(t, declaredTools(wren).Get("0"), alias.Raw)
	})
}

func TestToolFaults(t *testing.T) {
	delegate := func(keys string) string {
		return `{"name":"Task","canonical":"nexus.graph.delegate_task",` + keys + `}`
	}
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantUnmoved := watchStanding(wren)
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
			{routedTool("a", "laptop", "{}"), "/route/runner_executor_public_id invalid_tool_route"},
		} {
			wantFaults(t, d, d.declare(wren, declaringTools(`{"name":"first"}`, tc.tool)), "validation_failed /configuration/tool_definitions/1"+tc.want)
		}
		wantUnmoved(t)
	})
}

func TestToolsTakeAtMostOneMebibyte(t *testing.T) {
	ofSize := func(bytes int) string {
		return declaringTools(`{ "name": "a", "description": "` + strings.Repeat("x", bytes-len(`[{"name":"a","description":""}]`)) + `" }`)
	}
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, ofSize(1<<20)))
		wantFaults(t, d, d.declare(wren, ofSize(1<<20+1)), "validation_failed /configuration/tool_definitions")
		if size := len(declaredTools(wren).Raw); size != 1<<20 {
			t.Errorf("the standing tools take %d bytes, want 1 MiB", size)
		}
	})
}

func TestToolsThatWereSeenBeforeAreJudgedAndStoredLikeNewOnes(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren, robin := app.Agent(app.Owner, "wren"), app.Agent(app.Owner, "robin")
		declaring := func(mode, name string) string {
			return `{"configuration":{"approval_mode":"` + mode + `","tool_definitions":[{"name":"` + name + `"}]}}`
		}
		for _, c := range []struct {
			agent      *ambertest.Client
			mode, name string
		}{{wren, "ask", "read"}, {robin, "bypass", "read"}, {wren, "ask", "read"}, {wren, "ask", "reap"}} {
			wantAccepted(t, d.declare(c.agent, declaring(c.mode, c.name)))
			wantText(t, restGet(c.agent, "/profile").Get("configuration.[approval_mode,tool_definitions.0.name]"), `["`+c.mode+`","`+c.name+`"]`)
		}
		for range 2 {
			d.declare(wren, declaring("ask", "")).Refused("validation_failed")
			d.declare(wren, `{"configuration":{"tool_definitions":[{"name":"read"}]}}`).Refused("validation_failed")
		}
	})
}
