package tests

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func putModelProvider(c *ambertest.Client, provider string) *ambertest.Response {
	return callMutation(c, "putModelProvider", "PutModelProviderInput", "", graphQLInput(provider))
}

func TestDefaultModelMustBeRunnable(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		for _, provider := range []string{
			`{"name":"acme","credential":"ACME_KEY","models":[{"name":"big/one","reasoning_efforts":["low"]},{"name":"old","hidden":true}]}`,
			`{"name":"closed","enabled":false,"models":[{"name":"m","hidden":true}]}`,
			`{"name":"keyless","models":[{"name":"m"},{"name":"old","hidden":true}]}`,
		} {
			wantAccepted(t, putModelProvider(app.Owner, provider))
		}

		wantUnmoved := watchStanding(wren)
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
			wantFaults(t, d, d.declare(wren, declaring(`"default_model":"`+model+`"`)), "validation_failed /configuration/default_model "+reason)
		}
		wantFaults(t, d, d.declare(wren, declaring(`"compaction_policy":{"mode":"kernel","model":"acme/big/one","reasoning_effort":"high"}`)),
			"validation_failed /configuration/compaction_policy/reasoning_effort unsupported_reasoning_effort")
		wantUnmoved(t)

		wantAccepted(t, d.declare(wren, declaring(`"default_model":"acme/big/one","fallback_models":["nobody/m","closed/m"]`)))
		wantText(t, restGet(wren, "/profile").Get("configuration.fallback_models"), `["nobody/m","closed/m"]`)
		wantText(t, restGet(wren, "/models").Get(`models.#(provider!="openrouter")#`),
			`[{"ref":"acme/big/one","provider":"acme","workload":"text_generation","available":true}]`)
		wantText(t, wren.Must(`{ models { ref available unavailableReason } }`).Get("models.#(available==false)#.unavailableReason"),
			`["model_hidden","provider_disabled","missing_credential","model_hidden"]`)
	})
}

func TestAdminsChangeTheCatalogueForEveryReplica(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		const disabled = `{"name":"openrouter","enabled":false,"credential":"KEY","models":[{"name":"z-ai/glm-5.3"}]}`
		wren := app.Agent(app.Owner, "wren").On(app.Replica())
		putModelProvider(wren, disabled).Refused("not_authorized")
		putModelProvider(app.Human("ada"), disabled).Refused("not_authorized")
		wantAccepted(t, d.declare(wren, nexusDeclaration))

		wantAccepted(t, putModelProvider(app.Human("root", ambertest.Vars{"role": "ADMIN"}), disabled))
		wantFaults(t, d, d.declare(wren, nexusDeclaration), "validation_failed /configuration/default_model provider_disabled")
		wantText(t, restGet(wren, "/models"), `{"models":[]}`)
		wantText(t, restGet(wren, "/profile").Get("configuration.default_model"), "openrouter/z-ai/glm-5.3")
	})
}
