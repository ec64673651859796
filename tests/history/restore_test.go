package history_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestARestoreWarnsOfTheEditsThatAreReallyLost(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.Declare(`{}`)
		first := wren.PutPrompt("a\n")
		wren.PutPrompt("a\nb\n")       // change 3
		wren.PutPrompt("a\nb\nc\n")    // 4
		wren.PutPrompt("a\nb\nc\n")    // 5 changes nothing
		wren.PutPrompt("a\nb\nc\nd\n") // 6 is undone by 7
		wren.PutPrompt("a\nb\nc\n")
		ada.PutPrompt("a\nb\nc\ne\n", ambertest.Vars{"owner": wren.ID}) // her own

		const want = `["this overwrites wren's edit of the system_prompt in change 3","this overwrites wren's edit of the system_prompt in change 4"]`
		ada.WantJSON(ada.Do("restoreProfile", "warnings", ambertest.Vars{"profile": wren.ID, "sequence": 2, "dryRun": true}), "warnings", want)
		try := func(author *ambertest.Client, input ambertest.Vars) *ambertest.Response {
			return author.GraphQL(`mutation($input: DocumentVersionRefInput!) {
				it: restoreDocumentVersion(input: $input, dryRun: true) { warnings change { id } userErrors { code } } }`, ambertest.Vars{"input": input})
		}
		version := first.Get("id").Str
		scenario.WantNothingStored(t, app, func() {
			ada.WantJSON(try(ada.Client, ambertest.Vars{"version": version}).Get("data.it"), "[change,warnings]", "[null,"+want+"]")
			try(ada.Client, ambertest.Vars{"version": version, "expectedVersion": 1}).Refused("stale_object")
			try(app.Owner, ambertest.Vars{"version": version}).Refused("not_authorized")
		})
		note := wren.Do("putMemory", "version { id }", ambertest.Vars{"root": wren.ID, "path": "a.md", "content": "A note."})
		try(wren.Client, ambertest.Vars{"version": note.Get("version.id").Str}).Refused("validation_failed")

		ada.WantJSON(ada.Do("restoreDocumentVersion", "warnings", ambertest.Vars{"version": first.Get("id").Str}), "warnings", want)
		ada.WantJSON(ada.Do("restoreProfile", "warnings", ambertest.Vars{"profile": wren.ID, "sequence": 2, "dryRun": true}), "warnings", `[]`)
	})
}
