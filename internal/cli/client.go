package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
)

// clientCommands are the commands that talk to a running server, through its GraphQL API alone.
type clientCommands struct {
	Apply  applyCommand  `cmd:"" help:"Declare an agent, or a preset, from a JSON or YAML file."`
	Export exportCommand `cmd:"" help:"Print the standing declaration, or a preset, as apply reads it."`
	Prompt struct {
		Show promptShowCommand `cmd:"" help:"List the prompt documents, or print the content of one."`
	} `cmd:"" help:"Read prompt documents."`
	Release releaseCommand `cmd:"" help:"List an agent's labels, move one, or roll it back."`
	Log     logCommand     `cmd:"" help:"List changes, newest first."`
	Diff    diffCommand    `cmd:"" help:"Compare two versions of a prompt document."`
	Models  struct {
		Import modelsImportCommand `cmd:"" help:"Load a catalogue in the format of models.dev's api.json."`
	} `cmd:"" help:"Manage the model catalogue."`
}

// client is the flags that name a server, and the means to call it.
type client struct {
	URL   string `default:"http://127.0.0.1:8080" help:"Where the server is."`
	Token string `help:"A member token. Prefer the variable: other users can see a command line."`
}

type variables = map[string]any

const requestTimeout = 2 * time.Minute

var httpClient = &http.Client{
	Timeout: requestTimeout,
	// The token goes only where the user said.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// rateLimitError is the server's request to come back after a while. It has done nothing.
type rateLimitError struct{ wait time.Duration }

func (r rateLimitError) Error() string {
	return fmt.Sprintf("the rate limit is spent; try again in %v", r.wait)
}

// call runs one operation and decodes its data into the fields of data, by their JSON names.
func (c *client) call(ctx context.Context, query string, vars variables, data any) error {
	response, err := c.post(ctx, exact.Marshal(variables{"query": query, "variables": vars}))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusUnauthorized:
		return errors.New("the server refused the token: it is unknown, expired or revoked, or it is an executor's")
	case http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // without a number, wait the least
		return rateLimitError{time.Duration(max(seconds, 1)) * time.Second}
	}
	if location := response.Header.Get("Location"); location != "" {
		return fmt.Errorf("%s redirects to %s; if that is the server, give it as --url", response.Request.URL.Redacted(), oneLine(location))
	}
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("the server's answer broke off: %w", err)
	}
	var answer struct {
		Data   exact.JSON `json:"data"`
		Errors []struct {
			Message string `json:"message"`
		} `json:"errors"`
	}
	switch err := exact.Unmarshal(body, &answer); {
	case len(answer.Errors) > 0:
		return fmt.Errorf("the server answered: %s", oneLine(answer.Errors[0].Message))
	case err != nil, answer.Data.Kind() != '{':
		return fmt.Errorf("%s answered with status %d and no GraphQL; is --url right?", response.Request.URL.Redacted(), response.StatusCode)
	}
	return exact.Unmarshal(answer.Data, data)
}

// mutate runs the named mutation, decodes the selected fields of its payload into data, and returns its userErrors.
func (c *client) mutate(ctx context.Context, mutation, fields string, input, data any) ([]userError, error) {
	query := fmt.Sprintf("mutation($input: %sInput!) { payload: %s(input: $input) { %s userErrors { field message } } }",
		strings.ToUpper(mutation[:1])+mutation[1:], mutation, fields)
	var answer struct {
		Payload exact.JSON `json:"payload"`
	}
	if err := c.call(ctx, query, variables{"input": input}, &answer); err != nil {
		return nil, err
	}
	var refused struct {
		UserErrors []userError `json:"userErrors"`
	}
	err := cmp.Or(exact.Unmarshal(answer.Payload, &refused), exact.Unmarshal(answer.Payload, data))
	return refused.UserErrors, err
}

func (c *client) post(ctx context.Context, body []byte) (*http.Response, error) {
	token := strings.TrimSpace(c.Token)
	if token == "" {
		return nil, errors.New("no token: set AMBER_TOKEN to one that 'amber serve' or 'amber token HANDLE' printed")
	}
	if oneLine(token) != token {
		return nil, errors.New("the token holds a line break or a control character; AMBER_TOKEN takes the token alone")
	}
	endpoint, err := url.Parse(strings.TrimSuffix(strings.TrimRight(c.URL, "/"), "/graphql") + "/graphql")
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, fmt.Errorf("--url must be like http://127.0.0.1:8080, not %q", c.URL)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("no answer from %s (%w); start 'amber serve', or set --url", endpoint.Redacted(), errors.Unwrap(err)))
	}
	return response, nil
}
