package declaration_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestDefaultModelMustBeRunnable(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		for _, provider := range []string{
			`{"name":"acme","credential":"ACME_KEY","models":[{"name":"big/one","reasoning_efforts":["low"]},{"name":"old","hidden":true}]}`,
			`{"name":"closed","enabled":false,"models":[{"name":"m","hidden":true}]}`,
			`{"name":"keyless","models":[{"name":"m"},{"name":"old","hidden":true}]}`,
		} {
			expect.Accepted(t, scenario.PutModelProvider(app.Owner, provider))
		}

		wantUnmoved := scenario.WatchProfile(wren)
		for model, reason := range map[string]string{
			"nobody/m":    "unknown_provider",
			"closed/m":    "provider_disabled",
			"closed/none": "provider_disabled",
			"acme/big":    "unknown_model",
			"acme":        "unknown_model",
			"acme/old":    "model_hidden",
			"keyless/old": "model_hidden",
			"keyless/m":   "missing_credential",
		} {
			scenario.WantFaults(t, api, api.Declare(wren, scenario.ConfigurationBody(`"default_model":"`+model+`"`)), "validation_failed /configuration/default_model "+reason)
		}
		scenario.WantFaults(t, api, api.Declare(wren, scenario.ConfigurationBody(`"compaction_policy":{"mode":"kernel","model":"acme/big/one","reasoning_effort":"high"}`)),
			"validation_failed /configuration/compaction_policy/reasoning_effort unsupported_reasoning_effort")
		wantUnmoved(t)

		expect.Accepted(t, api.Declare(wren, scenario.ConfigurationBody(`"default_model":"acme/big/one","fallback_models":["nobody/m","closed/m"]`)))
		expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration.fallback_models"), `["nobody/m","closed/m"]`)
		expect.Text(t, scenario.GetREST(wren, "/models").Get(`models.#(provider!="openrouter")#.ref`), `["acme/big/one"]`)
		expect.Text(t, wren.Must(`{ models { ref available unavailableReason } }`).Get("models.#(available==false)#.unavailableReason"),
			`["model_hidden","provider_disabled","missing_credential","model_hidden"]`)
	})
}

func TestAdminsChangeTheCatalogueForEveryReplica(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		const disabled = `{"name":"openrouter","enabled":false,"credential":"KEY","models":[{"name":"z-ai/glm-5.3"}]}`
		wren := app.Agent(app.Owner, "wren").On(app.Replica())
		scenario.PutModelProvider(wren, disabled).Refused("not_authorized")
		scenario.PutModelProvider(app.Human("ada"), disabled).Refused("not_authorized")
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))

		expect.Accepted(t, scenario.PutModelProvider(app.Human("root", ambertest.Vars{"role": "ADMIN"}), disabled))
		scenario.WantFaults(t, api, api.Declare(wren, scenario.NexusDeclaration), "validation_failed /configuration/default_model provider_disabled")
		expect.Text(t, scenario.GetREST(wren, "/models"), `{"models":[]}`)
		expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration.default_model"), "openrouter/z-ai/glm-5.3")
	})
}
