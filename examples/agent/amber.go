package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// amber is a GraphQL client with one token.
type amber struct{ url, token string }

type object = map[string]any

// refusal is a request that Amber rejected. Nothing has changed, and the same request would get it again.
type refusal struct{ Code, Message string }

func (r *refusal) Error() string { return r.Code + ": " + r.Message }

// mutate runs a mutation, and reads the selected fields of its payload into out unless that is nil.
func (a amber) mutate(ctx context.Context, name, selection string, input object, out any) error {
	operation := fmt.Sprintf("mutation($input: %sInput!) { payload: %s(input: $input) { %s userErrors { code message } } }",
		strings.ToUpper(name[:1])+name[1:], name, selection)
	var data struct{ Payload json.RawMessage }
	if err := a.query(ctx, operation, object{"input": input}, &data); err != nil {
		return err
	}
	var payload struct{ UserErrors []*refusal }
	switch err := json.Unmarshal(data.Payload, &payload); {
	case len(payload.UserErrors) > 0:
		return payload.UserErrors[0]
	case err != nil, out == nil:
		return err
	}
	return json.Unmarshal(data.Payload, out)
}

// deliver sends a report until Amber has taken or refused it, since a lost one would waste the work. Sending it twice is safe.
func (a amber) deliver(ctx context.Context, name string, report object) error {
	for {
		err := a.mutate(ctx, name, "", report, nil)
		if _, refused := errors.AsType[*refusal](err); err == nil || refused || !sleep(ctx, time.Second) {
			return err
		}
	}
}

// query runs an operation and reads its data into out.
func (a amber) query(ctx context.Context, operation string, variables object, out any) error {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false) // so that a tool's schema is declared as its server wrote it
	if err := encoder.Encode(object{"query": operation, "variables": variables}); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url+"/graphql", &body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	return decode(json.NewDecoder(response.Body), out)
}

// decode reads a GraphQL response.
func decode(body *json.Decoder, out any) error {
	response := struct {
		Data   any
		Errors []struct {
			Message    string
			Extensions struct{ Code string }
		}
	}{Data: out}
	if err := body.Decode(&response); err != nil || len(response.Errors) == 0 {
		return err
	}
	switch first := response.Errors[0]; first.Extensions.Code {
	case "unavailable", "rate_limited", "internal": // temporary, so worth a retry
		return errors.New(first.Message)
	default:
		return &refusal{first.Extensions.Code, first.Message}
	}
}
