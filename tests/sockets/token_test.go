package sockets

import (
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func revoke(app *ambertest.App, member *ambertest.Client) {
	app.Owner.Must(`mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { code } } }`,
		vars{"id": member.Must(`{ viewer { tokens { id } } }`).Get("viewer.tokens.0.id").Str})
}

func TestAnIdleSocketClosesWhenItsTokenDies(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		revoked, removed := app.Human("ada"), app.Human("bo")
		expiring := app.Owner.Must(`mutation($input: IssueTokenInput!) { issueToken(input: $input) { secret userErrors { code } } }`,
			vars{"input": vars{"holder": app.Owner.ID, "expiresAt": app.Now().Add(time.Hour)}}).Get("issueToken.secret").Str
		good := connect(t, app, app.Owner.Token)
		dead := []socket{connect(t, app, revoked.Token), connect(t, app, removed.Token), connect(t, app, expiring)}

		revoke(app, revoked)
		app.Owner.Must(`mutation($id: ID!) { removeProfile(input: {id: $id}) { userErrors { code } } }`, vars{"id": removed.ID})
		app.Advance(2 * time.Hour)
		for _, s := range dead {
			s.wantForbidden()
		}
		good.start("a", whoAmI, 0)
		good.wantAnswer()
	})
}

func TestASocketClosesBehindTheRefusalOfItsToken(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		ada.Must(`mutation { putPromptDocument(input: {slot: PERSONA, content: "Ada."}) { userErrors { code } } }`)
		asking, following := connect(t, app, ada.Token), connect(t, app, ada.Token)
		following.start("a", `subscription { changed(owner: "`+ada.ID+`", afterSequence: 0) { sequence } }`, 0)
		following.want("next")

		revoke(app, ada)
		asking.start("a", whoAmI, 0)
		for _, s := range []socket{asking, following} {
			s.wantError("unauthorized")
			s.wantForbidden()
		}
	})
}

func TestCheckingAGoodTokenNeitherClosesItsSocketNorSpendsItsRate(t *testing.T) {
	t.Parallel()
	const rate = 10
	stopped := time.Now()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		s := connect(t, app, app.Executor(app.Owner, "RUNNER").Token)
		for range rate - 1 {
			s.start("a", whoAmI, 0) // not for this kind of token, so it is checked
			s.wantError("unauthorized")
		}
		s.start("a", whoAmI, 0)
		s.wantError("rate_limited")
	}, ambertest.Configure(func(c *server.Config) { c.TokenRate, c.Clock = rate, func() time.Time { return stopped } }))
}
