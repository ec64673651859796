package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"
)

// amber is a GraphQL client with one token.
type amber struct{ url, token string }

type object = map[string]any

// refusal is Amber's no. It has changed nothing, and the same request would get it again.
type refusal struct{ Code, Message string }

func (r *refusal) Error() string { return r.Code + ": " + r.Message }

// query runs an operation and reads its data into out.
func (a amber) query(ctx context.Context, operation string, variables object, out any) error {
	response, err := a.post(ctx, "application/json", operation, variables)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	return decode(json.NewDecoder(response.Body), out)
}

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

// subscribe passes each event's data to handle. It returns only with the reason why the stream ended.
func subscribe[Data any](ctx context.Context, a amber, operation string, handle func(Data)) error {
	response, err := a.post(ctx, "text/event-stream", operation, nil)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	events := ssestream.NewDecoder(response)
	for events.Next() {
		if event := events.Event(); event.Type == "next" {
			var data Data
			if err := decode(json.NewDecoder(bytes.NewReader(event.Data)), &data); err != nil {
				return err
			}
			handle(data)
		}
	}
	return errors.Join(fmt.Errorf("the stream ended (%s)", response.Status), events.Err())
}

func (a amber) post(ctx context.Context, accept, operation string, variables object) (*http.Response, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false) // so that a call's arguments are recorded as the model wrote them
	if err := encoder.Encode(object{"query": operation, "variables": variables}); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url+"/graphql", &body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", accept)
	return http.DefaultClient.Do(request)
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
	case "unavailable", "rate_limited", "internal": // these pass
		return errors.New(first.Message)
	default:
		return &refusal{first.Extensions.Code, first.Message}
	}
}
