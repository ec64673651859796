package tests

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func removeMember(c, member *ambertest.Client) *ambertest.Response {
	return callMutation(c, "removeProfile", "IdInput", "", ambertest.Vars{"id": member.ID})
}

func issueTokenTo(c, holder *ambertest.Client, expiresAt *time.Time) *ambertest.Response {
	return callMutation(c, "issueToken", "IssueTokenInput", "secret token { id }", ambertest.Vars{"holder": holder.ID, "expiresAt": expiresAt})
}

func revokeIssued(c *ambertest.Client, issued *ambertest.Response) *ambertest.Response {
	return callMutation(c, "revokeToken", "IdInput", "", ambertest.Vars{"id": issued.Get("data.payload.token.id").Str})
}

func TestProfileDescribesTheCaller(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada", ambertest.Vars{"displayName": "Ada Ł.", "role": "ADMIN"})
		wren := app.Agent(ada, "wren")
		wantText(t, restGet(ada, "/profile").Get("[@keys,member,credential]"), `[["member","credential","measured_at"],`+
			`{"public_id":"`+ada.PublicID+`","handle":"ada","kind":"human","display_name":"Ada Ł.","role":"admin"},{"plane":"member","expires_at":null}]`)

		expiry := time.Date(2999, 1, 2, 10, 0, 0, 5e8, time.FixedZone("", 3600))
		expiring := app.Client(wantAccepted(t, issueTokenTo(ada, wren, &expiry)).Get("data.payload.secret").Str)
		wantText(t, restGet(expiring, "/profile").Get("[member.kind,member.role,member.display_name,credential.expires_at]"),
			`["agent","member","wren","2999-01-02T09:00:00Z"]`)
		if id, err := uuid.Parse(wren.PublicID); err != nil || id.Version() != 7 {
			t.Errorf("the public id %s is no UUIDv7", wren.PublicID)
		}
	})
}

func TestHandlesAreWellFormedAndUnique(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wantAccepted(t, removeMember(app.Owner, app.Human("gone")))
		for mutation, inputType := range map[string]string{"createHuman": "CreateHumanInput", "createAgent": "CreateAgentInput"} {
			for code, handles := range map[string][]string{
				"validation_failed": {"", "a", "Ada", "-ada", "a b", "adé", "ada\n", strings.Repeat("a", 33)},
				"name_taken":        {"owner", "gone"},
			} {
				for _, handle := range handles {
					wantFaults(t, graphQLDoor{}, callMutation(app.Owner, mutation, inputType, "", ambertest.Vars{"handle": handle}), code+" /handle")
				}
			}
		}
		for _, handle := range []string{"a_b", "0-", "ab"} {
			app.Agent(app.Owner, handle)
		}
		wantText(t, app.Owner.Must(`{ profiles { nodes { handle } } }`).Get("profiles.nodes.#.handle"), `["0-","a_b","ab","owner"]`)
	})
}

func TestRolesDecideWhoAddsAndRemovesMembers(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		admin, ada := app.Human("admin", ambertest.Vars{"role": "ADMIN"}), app.Human("ada")
		wren, ownersAgent := app.Agent(ada, "wren"), app.Agent(app.Owner, "aide")
		add := func(c *ambertest.Client, role string) *ambertest.Response {
			return callMutation(c, "createHuman", "CreateHumanInput", "", ambertest.Vars{"handle": "new", "role": role})
		}
		for _, refused := range []*ambertest.Response{
			add(ada, "MEMBER"), add(ownersAgent, "MEMBER"), add(admin, "ADMIN"), add(admin, "OWNER"),
			callMutation(wren, "createAgent", "CreateAgentInput", "", ambertest.Vars{"handle": "new"}),
			removeMember(ada, admin), removeMember(ada, ownersAgent), removeMember(wren, ada), removeMember(ownersAgent, wren),
			removeMember(admin, app.Owner), removeMember(admin, admin), removeMember(app.Owner, app.Owner),
		} {
			refused.Refused("not_authorized")
		}

		wantAccepted(t, add(admin, "MEMBER"))
		wantAccepted(t, removeMember(ada, wren))
		wantAccepted(t, removeMember(admin, ada))
		wantAccepted(t, removeMember(app.Owner, admin))
		removeMember(app.Owner, admin).Refused("not_found")
		left := ownersAgent.Must(`{ profiles { nodes { handle } } profile(handle: "ada") { displayName removedAt } }`)
		wantText(t, left.Get("profiles.nodes.#.handle"), `["aide","new","owner"]`)
		if left.Get("profile.removedAt").Time().IsZero() {
			t.Errorf("a removed member's identity reads as %s", left.Get("profile"))
		}
	})
}

func TestTwoOwnersCannotRemoveEachOther(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, second := app.Human("ada"), app.Human("second", ambertest.Vars{"role": "OWNER"})
		var wg sync.WaitGroup
		wg.Go(func() { removeMember(app.Owner, second) })
		wg.Go(func() { removeMember(second, app.Owner) })
		wg.Wait()
		wantText(t, ada.Must(`{ profiles { nodes { role } } }`).Get("profiles.nodes.#.role"), `["MEMBER","OWNER"]`)
	})
}

func TestWhoIssuesSeesAndRevokesTokens(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, bob := app.Human("ada"), app.Human("bob")
		wren := app.Agent(ada, "wren")
		for _, c := range []*ambertest.Client{wren, bob, app.Owner} {
			issueTokenTo(c, wren, nil).Refused("not_authorized")
		}
		wantFaults(t, graphQLDoor{}, issueTokenTo(ada, wren, new(app.Now().Add(-time.Second))), "validation_failed /expires_at")
		wantAccepted(t, issueTokenTo(ada, ada, nil))
		wantAccepted(t, issueTokenTo(ada, app.Executor(ada, "RUNNER"), nil))

		issued := wantAccepted(t, issueTokenTo(ada, wren, nil))
		for c, want := range map[*ambertest.Client]string{wren: "2", ada: "2", app.Owner: "2", bob: "0"} {
			wantText(t, c.Must(`{ profile(handle: "wren") { tokens { id } } }`).Get("profile.tokens.#"), want)
		}
		holder := app.Client(issued.Get("data.payload.secret").Str)
		revokeIssued(bob, issued).Refused("not_found")
		restGet(holder, "/profile")
		wantAccepted(t, revokeIssued(app.Owner, issued))
		holder.REST(http.MethodGet, "/profile", nil).Want(http.StatusUnauthorized)
		restGet(wren, "/profile")
	})
}

func TestEveryUnusableTokenGetsTheSame401(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		replica := app.Replica()
		ada, bob := app.Human("ada"), app.Human("bob")
		revoked, expired := issueTokenTo(ada, ada, nil), issueTokenTo(ada, ada, new(app.Now().Add(time.Hour)))
		retired, bobsRunner := app.Agent(ada, "retired"), app.Executor(bob, "RUNNER")
		tokens := map[string]string{
			"revoked": revoked.Get("data.payload.secret").Str, "expired": expired.Get("data.payload.secret").Str,
			"removed agent": retired.Token, "removed Human": bob.Token, "removed Human's agent": app.Agent(bob, "orphan").Token,
		}
		for _, token := range tokens {
			restGet(replica.Client(token), "/profile")
		}
		announce := func(c *ambertest.Client) *ambertest.Response {
			return c.On(replica).REST(http.MethodPut, "/executor/announcement", `{"tools":[]}`)
		}
		announce(bobsRunner).Want(http.StatusOK)

		wantAccepted(t, revokeIssued(ada, revoked))
		wantAccepted(t, removeMember(ada, retired))
		wantAccepted(t, removeMember(app.Owner, bob))
		app.Advance(time.Hour)
		tokens["missing"], tokens["malformed"], tokens["unknown"] = "", "hunter2", "amber_"+strings.Repeat("A", 43)
		tokens["executor's"] = app.Executor(ada, "RUNNER").Token

		anonymous := replica.Client("")
		refusal := anonymous.REST(http.MethodGet, "/profile", nil).Refused("unauthorized")
		want401 := func(name string, r *ambertest.Response) {
			t.Helper()
			if r.Status != http.StatusUnauthorized || r.Header.Get("WWW-Authenticate") != "Bearer" || r.Code() != "unauthorized" ||
				r.Errors()[0].Get("message").Str != refusal.Get("message").Str {
				t.Errorf("%s: got %s with %v, want the usual 401", name, r, r.Header)
			}
		}
		for name, token := range tokens {
			c := replica.Client(token)
			want401(name, c.REST(http.MethodGet, "/profile/prompt_documents", nil))
			want401(name, c.REST(http.MethodPut, "/profile/prompt_documents/persona", "not even JSON"))
			want401(name, c.GraphQL(`{ viewer { id } }`))
		}
		want401("a member's, on the executors' route", announce(ada))
		want401("removed Human's executor", announce(bobsRunner))
		want401("another scheme", anonymous.REST(http.MethodGet, "/profile", nil, "Authorization", "Basic "+ada.Token))
		anonymous.REST(http.MethodGet, "/profile", nil, "Authorization", "bearer "+ada.Token).Want(http.StatusOK)
	})
}
