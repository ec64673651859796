package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const modelsDev = `{"acme":{"id":"acme","env":["ACME_KEY","ACME_REGION"],"models":{` +
	`"lab/one":{"cost":{"input":1},"limit":{"context":8000,"output":100},` +
	`"reasoning_options":[{"type":"toggle"},{"type":"effort","values":[null,"low","high"]}]},"two":{"tool_call":false}}},"local":{"env":[],"models":{}}}`

func TestReadModelsDev(t *testing.T) {
	providers, err := model.ReadModelsDev(exact.JSON(modelsDev))
	faulttest.Expect(t, fault.In(err))
	expectJSON(t, providers, `[{"name":"acme","enabled":true,"credential":"ACME_KEY","format":"openai_chat","models":[`+
		`{"name":"lab/one","context_window":8000,"max_output_tokens":100,"reasoning_efforts":["low","high"],"reasoning_toggle":true},{"name":"two","tool_calls":false}]},`+
		`{"name":"local","enabled":true,"format":"openai_chat","models":[]}]`)

	for data, want := range map[string]string{
		`[]`:       "",
		`null`:     "",
		`{"p":1}`:  "/p",
		`{"p":{}}`: "/p/models",
		`{"p":{"models":{"m":{"limit":{"context":"big"}}}}}`: "/p/models/m/limit/context",
	} {
		_, err := model.ReadModelsDev(exact.JSON(data))
		faulttest.Expect(t, fault.In(err), want)
	}
}

func FuzzReadModelsDev(f *testing.F) {
	f.Add(modelsDev)
	f.Add(`{"p":{"env":["K"],"models":{"":null}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := exact.Parse([]byte(text))
		data := tree.JSON()
		if err != nil {
			return
		}
		providers, _ := model.ReadModelsDev(data)
		providers = slices.DeleteFunc(providers, func(p model.Provider) bool { return len(p.Check(nil)) > 0 })
		imported := model.NewCatalogue(providers)
		for _, m := range imported.Models() {
			if _, err := imported.Resolve(m.Ref, nil); (err == nil) != m.Available {
				t.Errorf("%+v resolves with %v", m, err)
			}
		}
	})
}

// imported reads a provider with some fields, and one model with others.
func imported(t *testing.T, providerFields, modelFields string) model.Provider {
	t.Helper()
	if providerFields != "" {
		providerFields += ","
	}
	providers, err := model.ReadModelsDev(exact.JSON(`{"p":{` + providerFields + `"models":{"m":{` + modelFields + `}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	faulttest.Expect(t, providers[0].Check(nil))
	return providers[0]
}

func TestTheCredentialIsTheVariableThatNamesASecret(t *testing.T) {
	for env, want := range map[string]string{
		`"AWS_ACCESS_KEY_ID","AWS_SECRET_ACCESS_KEY","AWS_REGION","AWS_BEARER_TOKEN_BEDROCK"`: "AWS_BEARER_TOKEN_BEDROCK",
		`"AWS_ACCESS_KEY_ID","AWS_SECRET_ACCESS_KEY"`:                                         "AWS_SECRET_ACCESS_KEY",
		`"AZURE_RESOURCE_NAME","AZURE_API_KEY"`:                                               "AZURE_API_KEY",
		`"VERTEX_PROJECT","GOOGLE_APPLICATION_CREDENTIALS"`:                                   "GOOGLE_APPLICATION_CREDENTIALS",
		`"TOKENHUB_PATH","TOKENHUB_PAT"`:                                                      "TOKENHUB_PAT",
		`"ACME_AUTH"`:                                                                         "ACME_AUTH",
	} {
		expectJSON(t, imported(t, `"env":[`+env+`]`, "").Credential, `"`+want+`"`)
	}
}

func TestWhereAnImportedModelIsServed(t *testing.T) {
	const gateway = `"npm":"@ai-sdk/openai-compatible","api":"https://gate.test/v1/"`
	for _, test := range []struct{ provider, override, want string }{
		{`"npm":"@ai-sdk/openai"`, ``, "{openai_responses https://api.openai.com/v1}"},
		{`"npm":"@ai-sdk/openai"`, `"shape":"completions"`, "{openai_chat https://api.openai.com/v1}"},
		{`"npm":"@ai-sdk/anthropic"`, ``, "{anthropic_messages https://api.anthropic.com/v1}"},
		{`"npm":"@ai-sdk/anthropic","api":"https://other.test/anthropic/v1"`, ``, "{anthropic_messages https://other.test/anthropic/v1}"},
		{`"npm":"@ai-sdk/anthropic","api":"https://${HOST}/v1"`, ``, "{anthropic_messages }"},
		{`"npm":"@ai-sdk/google"`, ``, "{openai_chat https://generativelanguage.googleapis.com/v1beta/openai}"},
		{`"npm":"@ai-sdk/amazon-bedrock"`, ``, "{openai_chat }"},
		{`"npm":"own-protocol","api":"https://own.test"`, ``, "{openai_chat }"},
		{`"npm":"@ai-sdk/azure"`, `"npm":"@ai-sdk/anthropic"`, "{anthropic_messages }"},
		{gateway, ``, "{openai_chat https://gate.test/v1}"},
		{gateway, `"npm":"@ai-sdk/anthropic"`, "{anthropic_messages https://gate.test/v1}"},
		{gateway, `"npm":"@ai-sdk/google"`, "{openai_chat }"},
		{gateway, `"npm":"other","shape":"responses","api":"https://eu.gate.test"`, "{openai_responses https://eu.gate.test}"},
		{gateway, `"api":"https://${REGION}.gate.test"`, "{openai_chat }"},
		{gateway, `"api":"https://me:hunter2@gate.test"`, "{openai_chat }"},
	} {
		p := stored(t, imported(t, test.provider, `"provider":{`+test.override+`}`))
		if got := fmt.Sprint(p.EndpointOf(p.Models[0])); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestImportedPrices(t *testing.T) {
	const base, older = `"input":1,"output":2`, `"context_over_200k":{"input":3,"output":4}`
	for cost, want := range map[string]string{
		`"input":1`: `[]`,
		base + `,"cache_read":0,"cache_write":5,"reasoning":6`: `[{` + base + `,"cache_read":0,"cache_write":5,"reasoning":6}]`,
		base + `,` + older: `[{` + base + `},{"above_input_tokens":200000,"input":3,"output":4}]`,
		base + `,"tiers":[{"tier":{"type":"batch","size":9},"input":5,"output":6}]`: `[]`,
		base + `,` + older + `,"tiers":[{"tier":{"size":9},"input":5,"output":6},{"tier":{"type":"context","size":7},"input":3,"output":4}]`: `[{` + base +
			`},{"above_input_tokens":7,"input":3,"output":4},{"above_input_tokens":9,"input":5,"output":6}]`,
	} {
		expectJSON(t, append([]model.Price{}, imported(t, "", `"cost":{`+cost+`}`).Models[0].Prices...), want)
	}
}
