package declaration_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestWritingOrDeletingOneSlotLeavesTheRestOfTheDeclaration(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, `{"configuration":`+scenario.FullConfiguration+`,
			"prompt_documents":{"system_prompt":{"content":"Be brief.","role":"developer"},"summarizer":{"content":"Shorten."}}}`))

		expect.Accepted(t, api.PutDocument(wren, nil, "summarizer", `{"content":"Keep names.","role":"system"}`))
		expect.Text(t, standingDocuments(wren), `[["system_prompt","developer",1],["summarizer","system",2]]`)
		expect.Accepted(t, api.DeleteDocument(wren, nil, "system_prompt"))
		expect.Text(t, standingDocuments(wren), `[["summarizer","system",2]]`)
		expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration"), scenario.FullConfiguration)
	})
}

func TestEverySlotBoundsItsTextAndRefusesAnUnknownMacro(t *testing.T) {
	largest := strings.Repeat("x", 64<<10)
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		for _, tc := range []struct {
			c    *ambertest.Client
			in   *ambertest.Workspace
			slot string
		}{{app.Agent(ada, "wren"), nil, "summarizer"}, {ada, nil, "persona"}, {ada, new(app.Workspace(ada)), "character"}} {
			put := func(content string) *ambertest.Response {
				return api.PutDocument(tc.c, tc.in, tc.slot, scenario.DocumentBody(content))
			}
			expect.Accepted(t, put(largest))
			put(largest + "x").Refused("prompt_document_too_large")
			expect.Contains(t, put("Hi {{nickname}}").Refused("prompt_document_macro_unknown").Get("message").Str, "{{nickname}}")
			expect.Text(t, scenario.GetREST(tc.c, scenario.DocumentsPath(tc.in)+"/"+tc.slot).Get("prompt_document.[version,bytesize]"), "[1,65536]")
		}
	})
}

func TestASlotIsNeitherReadNorDeletedWithoutAMembersToken(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, scenario.REST.Declare(wren, scenario.Declaration("", "Be brief.")))
		for _, c := range []*ambertest.Client{app.Client(""), app.Executor(wren, "APPLICATION")} {
			for _, method := range []string{http.MethodGet, http.MethodDelete} {
				c.REST(method, "/profile/prompt_documents/system_prompt", nil).Want(http.StatusUnauthorized).Refused("unauthorized")
			}
		}
		expect.Text(t, standingDocuments(wren), `[["system_prompt","system",1]]`)
	})
}
