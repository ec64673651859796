package declaration_test

import (
	"net/http"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestADocumentCanBeSentBackAsItWasRead(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		const path, shown = "/profile/prompt_documents/system_prompt", "prompt_document.[content,role,version]"
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, scenario.REST.PutDocument(wren, nil, "system_prompt", `{"content":"Be brief.","role":"user"}`))
		read := scenario.GetREST(wren, path)

		expect.Text(t, wren.REST(http.MethodPut, path, read.Raw).Want(http.StatusOK).Get(shown), `["Be brief.","user",2]`)
		expect.Accepted(t, scenario.REST.Declare(wren, `{"configuration":{},"prompt_documents":{"system_prompt":`+read.Get("prompt_document").Raw+`}}`))
		expect.Text(t, scenario.GetREST(wren, path).Get(shown), `["Be brief.","user",3]`)
		scenario.WantFaults(t, scenario.REST, scenario.REST.PutDocument(wren, nil, "system_prompt", `{"content":"","rol":"user"}`),
			"validation_failed /prompt_document/rol")
	})
}

func TestCreateOnlyDoesNotBringBackADeletedAgent(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren, createOnly := app.Agent(app.Owner, "wren"), `{"create_only":true,`+scenario.InstanceAgent[1:]
		expect.Accepted(t, api.PutAgent(wren, "scout", createOnly))
		expect.Accepted(t, api.DeleteAgent(wren, "scout"))

		again := api.PutAgent(wren, "scout", createOnly)
		expect.Contains(t, again.Refused("name_taken").Get("message").Str, "deleted")
		if api == scenario.REST {
			again.Want(http.StatusConflict)
		}
		expect.Text(t, scenario.GetREST(wren, "/profile/agents").Get("agents"), `[]`)
	})
}
