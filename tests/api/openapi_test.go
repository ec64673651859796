package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// openAPICheck holds real exchanges against the description that the server serves.
type openAPICheck struct {
	t      *testing.T
	router routers.Router
	// untried has each operation's responses, until one of them has been seen.
	untried map[[2]string]bool
}

func newOpenAPICheck(t *testing.T, app *ambertest.App) *openAPICheck {
	t.Helper()
	served := app.Client("").REST(http.MethodGet, "/openapi.yaml", nil).Want(http.StatusOK)
	description, err := openapi3.NewLoader().LoadFromData([]byte(served.Body))
	if err != nil {
		t.Fatal(err)
	}
	check := &openAPICheck{t: t, untried: map[[2]string]bool{}}
	if check.router, err = legacy.NewRouter(description); err != nil { // it validates the description
		t.Fatal(err)
	}
	for _, path := range description.Paths.Map() {
		for _, operation := range path.Operations() {
			for status := range operation.Responses.Map() {
				check.untried[[2]string{operation.OperationID, status}] = true
			}
		}
	}
	return check
}

// exchange sends a request and checks the response, and also the request if the server took it.
func (o *openAPICheck) exchange(c *ambertest.Client, route, body string, status int, headers ...string) {
	t := o.t
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	response := c.REST(method, path, body, headers...).Want(status)

	request := httptest.NewRequestWithContext(t.Context(), method, "/agent_api/v1"+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	found, parameters, err := o.router.FindRoute(request)
	if err != nil {
		t.Fatalf("%s is not described: %v", route, err)
	}
	input := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: parameters, Route: found,
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	described := "default"
	if status < http.StatusBadRequest {
		described = strconv.Itoa(status)
		if err := openapi3filter.ValidateRequest(t.Context(), input); err != nil {
			t.Errorf("the request %s: %v", route, err)
		}
	}
	err = openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: status, Header: response.Header, Body: io.NopCloser(strings.NewReader(response.Body)),
	})
	if err != nil {
		t.Errorf("the response to %s: %v", route, err)
	}
	delete(o.untried, [2]string{found.Operation.OperationID, described})
}

func TestOpenAPIDescribesEveryRoute(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	check := newOpenAPICheck(t, app)
	ada := app.Human("ada")
	runner := app.Executor(ada, "RUNNER")
	wren := app.Client(scenario.IssueToken(ada, app.Agent(ada, "wren"), new(app.Now().Add(time.Hour))).Get("data.payload.secret").Str)
	workspace := scenario.DocumentsPath(new(app.Workspace(ada)))
	const document = `{"prompt_document":{"content":"Hello.","role":"user"}}`

	for _, step := range []struct {
		c           *ambertest.Client
		route, body string
		status      int
	}{
		{ada, "GET /profile", "", 200},
		{wren, "GET /profile", "", 200},
		{wren, "PUT /profile/configuration", `{"configuration":` + scenario.FullConfiguration + `,"prompt_documents":{"summarizer":null}}`, 200},
		{wren, "PUT /profile/configuration", `{"configuration":` + scenario.BlankConfiguration + `}`, 200},
		{wren, "PUT /profile/configuration", scenario.ConfigurationBody(`"delegation_catalog":[]`), 200},
		{wren, "PUT /profile/configuration", scenario.ConfigurationBody(withARole), 200},
		{wren, "GET /profile", "", 200},
		{wren, "PUT /profile/configuration", scenario.NexusDeclaration, 200},
		{wren, "PUT /profile/configuration", scenario.ConfigurationBody(`"default_model":"a","approval_mode":1`), 422},
		{wren, "GET /profile/declaration?end_user=ann", "", 200},
		{wren, "GET /profile/prompt_documents", "", 200},
		{ada, "PUT /profile/prompt_documents/persona", document, 200},
		{ada, "GET /profile/prompt_documents/persona", "", 200},
		{ada, "DELETE /profile/prompt_documents/persona", "", 204},
		{ada, "PUT " + workspace + "/character", document, 200},
		{ada, "GET " + workspace, "", 200},
		{ada, "GET " + workspace + "/character", "", 200},
		{ada, "DELETE " + workspace + "/character", "", 204},
		{wren, "PUT /profile/agents/scout", scenario.InstanceAgent, 201},
		{wren, "PUT /profile/agents/scout", `{"system_prompt":"Look.","display_name":"Scout","create_only":false,` + scenario.PublishedAgent[1:], 200},
		{wren, "GET /profile/agents", "", 200},
		{wren, "DELETE /profile/agents/scout", "", 204},
		{wren, "GET /tools", "", 200},
		{wren, "GET /models", "", 200},
		{wren, "POST /tools/assembly", `{"default_runner_executor_public_id":null}`, 200},
		{runner, "PUT /executor/announcement", `{"tools":[{"name":"read","description":"Reads.","input_schema":{},"timeout_ms":5}],"environment":{}}`, 200},
		{runner, "PUT /executor/announcement", `{"tools":[{"name":"read"}],"documents":[{"name":"deploy","description":"How to."}]}`, 200},
		{runner, "GET /executor", "", 200},
		{wren, "GET /executors?kind=runner", "", 200},
		{wren, "GET /executors/" + runner.PublicID, "", 200},
		{wren, "POST /tools/assembly", `{"default_runner_executor_public_id":"` + runner.PublicID + `",` +
			`"configuration":{"approval_mode":"ask","runner_executor_public_ids":["` + runner.PublicID + `"]}}`, 200},
	} {
		check.exchange(step.c, step.route, step.body, step.status)
		check.exchange(app.Client(""), step.route, step.body, http.StatusUnauthorized)
	}
	check.exchange(wren, "GET /profile/declaration", "", http.StatusNotModified, "If-None-Match", wren.REST("GET", "/profile/declaration", nil).Header.Get("ETag"))
	check.exchange(app.Client(""), "GET /openapi.yaml", "", http.StatusOK)
	if len(check.untried) > 0 {
		t.Errorf("described but never seen: %v", check.untried)
	}
}
