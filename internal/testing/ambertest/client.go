package ambertest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Vars are an operation's variables, or an input object. A json.RawMessage in them keeps its key
// order and the spelling of its numbers.
type Vars = map[string]any

// Client is a member or an executor, calling one server. It is safe for concurrent use.
type Client struct {
	Token string
	// ID is the GraphQL id. An executor has no Handle.
	ID, PublicID, Handle string

	app *App
	t   testing.TB
}

// On returns the same caller, calling another replica.
func (c *Client) On(replica *App) *Client {
	moved := *c
	moved.app = replica
	return &moved
}

// In returns the same caller, reporting to a subtest.
func (c *Client) In(t testing.TB) *Client {
	moved := *c
	moved.t = t
	return &moved
}

// GraphQL posts an operation, and returns whatever comes back.
func (c *Client) GraphQL(query string, variables ...Vars) *Response {
	c.t.Helper()
	return c.HTTP(http.MethodPost, "/graphql", operation(query, variables))
}

// Must posts an operation that has to succeed, with no errors and no userErrors, and returns its data.
func (c *Client) Must(query string, variables ...Vars) gjson.Result {
	c.t.Helper()
	response := c.GraphQL(query, variables...).Want(http.StatusOK)
	if len(response.Errors()) > 0 {
		c.t.Fatalf("%.2000s\nwas refused: %.2000s", query, response.Body)
	}
	return response.Get("data")
}

// Refused posts an operation that has to be refused with code, and returns that error or userError.
func (c *Client) Refused(code, query string, variables ...Vars) gjson.Result {
	c.t.Helper()
	return c.GraphQL(query, variables...).Refused(code)
}

// REST is HTTP for a path below /agent_api/v1, such as "/profile".
func (c *Client) REST(method, path string, body any, headers ...string) *Response {
	c.t.Helper()
	return c.HTTP(method, "/agent_api/v1"+path, body, headers...)
}

// HTTP sends a request. A body that is a string, bytes or a reader goes as it is, and any other as
// JSON. Headers are names and values in turn; an empty value takes the header away.
func (c *Client) HTTP(method, path string, body any, headers ...string) *Response {
	c.t.Helper()
	answer, err := c.app.http.Do(c.request(method, path, body, headers...))
	check(c.t, err)
	defer func() { _ = answer.Body.Close() }()
	text, err := io.ReadAll(answer.Body)
	check(c.t, err)
	response := &Response{Status: answer.StatusCode, Header: answer.Header, Body: string(text), t: c.t}
	c.forbidFailure(response)
	return response
}

func (c *Client) request(method, path string, body any, headers ...string) *http.Request {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.app.URL+path, c.encode(body))
	check(c.t, err)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for header := range slices.Chunk(headers, 2) {
		if request.Header.Del(header[0]); header[1] != "" {
			request.Header.Set(header[0], header[1])
		}
	}
	return request
}

func (c *Client) encode(body any) io.Reader {
	c.t.Helper()
	switch body := body.(type) {
	case nil:
		return nil
	case io.Reader:
		return body
	case string:
		return strings.NewReader(body)
	case []byte:
		return bytes.NewReader(body)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	check(c.t, encoder.Encode(body))
	return &text
}

func (c *Client) forbidFailure(r *Response) {
	c.t.Helper()
	internal := slices.ContainsFunc(r.Errors(), func(e gjson.Result) bool { return codeOf(e) == "internal" })
	if (internal || r.Status == http.StatusInternalServerError) && !c.app.journal.failuresExpected.Load() {
		c.t.Errorf("the server failed: %s", r)
	}
}

// create runs a mutation whose input type is named after it, and returns its payload.
func (c *Client) create(mutation, selection string, input Vars, more []Vars) gjson.Result {
	c.t.Helper()
	inputType := strings.ToUpper(mutation[:1]) + mutation[1:] + "Input"
	query := "mutation($input: " + inputType + "!) { " + mutation + "(input: $input) { " + selection + " userErrors { code message } } }"
	return c.Must(query, Vars{"input": merge(input, more)}).Get(mutation)
}

func operation(query string, variables []Vars) Vars {
	return Vars{"query": query, "variables": merge(Vars{}, variables)}
}

func merge(into Vars, more []Vars) Vars {
	for _, vars := range more {
		maps.Copy(into, vars)
	}
	return into
}
