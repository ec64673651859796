package scenario

import (
	"cmp"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// sharedInputTypes has the mutations whose input type is not named after them.
var sharedInputTypes = map[string]string{
	"cancelExecution":        "IdInput",
	"cancelSchedule":         "IdInput",
	"pauseSchedule":          "IdInput",
	"resumeSchedule":         "IdInput",
	"runSchedule":            "IdInput",
	"eraseConversation":      "IdInput",
	"removeExecutor":         "IdInput",
	"removeProfile":          "IdInput",
	"retryInput":             "IdInput",
	"revokeToken":            "IdInput",
	"withdrawInput":          "IdInput",
	"deleteNamedAgent":       "NameInput",
	"deletePreset":           "NameInput",
	"redactDocumentVersion":  "DocumentVersionRefInput",
	"restoreDocumentVersion": "DocumentVersionRefInput",
}

// Mutate runs a mutation with the union of inputs, and returns whatever comes back. Its payload is
// at "data.payload".
func Mutate(c *ambertest.Client, name, selection string, inputs ...ambertest.Vars) *ambertest.Response {
	input := ambertest.Vars{}
	for _, fields := range inputs {
		maps.Copy(input, fields)
	}
	inputType := cmp.Or(sharedInputTypes[name], strings.ToUpper(name[:1])+name[1:]+"Input")
	return c.GraphQL("mutation($input: "+inputType+"!) { payload: "+name+"(input: $input) { "+selection+
		" userErrors { code reason field message } } }", ambertest.Vars{"input": input})
}

// PutModelProvider has c put a provider, given as JSON with REST's names, in the catalogue.
func PutModelProvider(c *ambertest.Client, provider string) *ambertest.Response {
	return Mutate(c, "putModelProvider", "", GraphQLInput(provider))
}

// RemoveMember has c remove a member.
func RemoveMember(c, member *ambertest.Client) *ambertest.Response {
	return Mutate(c, "removeProfile", "", ambertest.Vars{"id": member.ID})
}

// IssueToken has c issue a token, which never expires if expiresAt is nil.
func IssueToken(c, holder *ambertest.Client, expiresAt *time.Time) *ambertest.Response {
	return Mutate(c, "issueToken", "secret token { id }", ambertest.Vars{"holder": holder.ID, "expiresAt": expiresAt})
}

// GetREST reads a route that has to answer 200.
func GetREST(c *ambertest.Client, path string) gjson.Result {
	return c.REST(http.MethodGet, path, nil).Want(http.StatusOK).Get("@this")
}

// WatchProfile returns a check that nothing of c's has moved since: no sequence, revision, version or named agent.
func WatchProfile(c *ambertest.Client) (wantUnmoved func(*testing.T)) {
	read := func() string {
		return c.Must(`fragment standing on Profile { handle sequence configuration { revision } promptDocuments { slot current { version } } }
			{ viewer { ...standing namedAgents { ...standing displayName definition { scope description } } } }`).Raw
	}
	before := read()
	return func(t *testing.T) {
		t.Helper()
		if after := read(); after != before {
			t.Errorf("a refusal changed something:\nbefore %s\nafter  %s", before, after)
		}
	}
}
