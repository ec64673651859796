package access

import (
	"net/http"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestWhoSeesAnExecutorThroughREST(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		fx := newFixture(t, app)
		private := app.Executor(fx.callers[steward], "RUNNER").PublicID
		shared := app.Executor(fx.callers[admin], "TOOL_PROVIDER", vars{"accessMode": "ACCOUNT_WIDE"}).PublicID
		application, strangers := fx.callers[claimant].PublicID, fx.callers[foreign].PublicID
		for publicID, sees := range map[string]struct{ itself, others who }{
			private: {nobody, team}, shared: {nobody, members}, application: {claimant, nobody}, strangers: {foreign, stranger},
		} {
			for path, allowed := range map[string]who{"/executor": sees.itself, "/executors": sees.others, "/executors/" + publicID: sees.others} {
				for caller, client := range fx.callers {
					response := client.REST(http.MethodGet, path, nil)
					if got, want := strings.Contains(response.Body, publicID), allowed&caller != 0; got != want {
						t.Errorf("GET %s, as %s: showed %s = %t, want %t: %s", path, callerNames[caller], publicID, got, want, response)
					}
					if wrongToken := (path == "/executor") == (caller&members != 0); wrongToken != (response.Status == http.StatusUnauthorized) {
						t.Errorf("GET %s, as %s: %s", path, callerNames[caller], response)
					}
				}
			}
		}
	})
}
