package history_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func preview(author scenario.Author, input ambertest.Vars) gjson.Result {
	author.T.Helper()
	return author.GraphQL(`query($input: PreviewPromptDocumentInput!) { it: previewPromptDocument(input: $input) {
		rendered tokens diff { additions deletions } userErrors { code field line column } } }`, ambertest.Vars{"input": input}).Get("data.it")
}

func TestAPreviewShowsWhatATextWouldComeToAndWritesNothing(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		workspace := app.Workspace(ada.Client, ambertest.Vars{"name": "Studio"}).ID
		wren.PutPrompt("Be brief.\n")
		scenario.WantNothingStored(t, app, func() {
			for _, c := range [][4]string{
				{wren.ID, "SYSTEM_PROMPT", "Be {{agent}}.\n", `["Be wren.\n",{"additions":1,"deletions":1}]`},
				{wren.ID, "SUMMARIZER", "Sum up.", `["Sum up.",{"additions":1,"deletions":0}]`},
				{ada.ID, "PERSONA", "I am {{user}}.", `["I am ada.",{"additions":1,"deletions":0}]`},
				{workspace, "CHARACTER", "In {{workspace}} with {{agent}}.", `["In Studio with {{agent}}.",{"additions":1,"deletions":0}]`},
			} {
				got := preview(ada, ambertest.Vars{"owner": c[0], "slot": c[1], "content": c[2]})
				ada.WantJSON(got, "[rendered,diff]", c[3])
				if tokens := got.Get("tokens").Int(); tokens < 2 || tokens > int64(len(c[2])) {
					t.Errorf("%q has %d tokens", c[2], tokens)
				}
			}
		})
	})
}

func TestAPreviewRefusesWhatAWriteWouldAndAtTheSamePlace(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		for content, place := range map[string]string{
			"{{nope}}": `[1,1]`, "Olá 🦉\r\nné 🦉 {{nope}}": `[2,6]`, "\n\n\t{{nope}}": `[3,2]`,
		} {
			input := ambertest.Vars{"slot": "SYSTEM_PROMPT", "content": content}
			previewed := preview(wren, input)
			wren.WantJSON(previewed, "[rendered,tokens,diff]", `[null,null,null]`)
			wren.WantJSON(previewed, "userErrors.0.[line,column]", place)
			written := wren.GraphQL(`mutation($input: PutPromptDocumentInput!) { it: putPromptDocument(input: $input) { userErrors { code field line column } } }`,
				ambertest.Vars{"input": input})
			wren.WantJSON(previewed, "userErrors", written.Get("data.it.userErrors").Raw)

			refused := scenario.REST.PutDocument(wren.Client, nil, "system_prompt", scenario.DocumentBody(content))
			wren.WantJSON(refused.Get("error.details.0"), "[line,column]", place)
		}
		wren.WantJSON(preview(wren, ambertest.Vars{"slot": "PERSONA", "content": ""}), "userErrors.#.line", `[null]`)
	})
}
