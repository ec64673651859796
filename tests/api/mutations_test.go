package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

func TestEachMutationOfARequestSeesTheOneBefore(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		var fields strings.Builder
		for i, expected := range []int{0, 1, 1, 2} {
			fmt.Fprintf(&fields, `m%d: putPromptDocument(input: {slot: PERSONA, content: "Take %d.", expectedVersion: %d}) {
				version { version } userErrors { code } } `, i, i, expected)
		}
		got := app.Owner.GraphQL("mutation { " + fields.String() + "}").Get("data")
		expect.Text(t, got.Get("[m0.version.version,m1.version.version,m2.userErrors.0.code,m3.version.version]"), `[1,2,"stale_object",3]`)
	})
}
