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
		ada.WantJSON(ada.Do("restoreDocumentVersion", "warnings", ambertest.Vars{"version": first.Get("id").Str}), "warnings", want)
		ada.WantJSON(ada.Do("restoreProfile", "warnings", ambertest.Vars{"profile": wren.ID, "sequence": 2, "dryRun": true}), "warnings", `[]`)
	})
}
