package resolvers

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/exchange"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r mutation) RecordTurn(ctx context.Context, in turns.Report) (*generated.RecordTurnPayload, error) {
	execution, err := turns.RecordTurn(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.RecordTurnPayload{Execution: execution, ExecutionEdge: edgeOf(execution), UserErrors: refused}, err
}

func (r conversationFields) Thread(_ context.Context, c *transcript.Conversation) (*string, error) {
	return optional.NonZero(c.Thread), nil
}

func (r executionFields) Reported(ctx context.Context, e *transcript.Execution) (bool, error) {
	return edge(ctx, e, conversation.Reported)
}

// Exchanges keeps only the texts that are selected, and stops at what no response could carry: a small log may hold large requests.
func (r executionFields) Exchanges(ctx context.Context, e *transcript.Execution, number *int) (exchanges []*exchange.Exchange, err error) {
	packed, err := edge(ctx, e, conversation.PackedLogs)
	if packed == "" {
		return nil, err
	}
	log, err := exchange.Unpack(packed)
	if err != nil {
		return nil, err
	}
	selected, room := graphql.CollectAllFields(ctx), maxResultBytes-sizeSoFar(ctx).bytes.Load()
	for n, one := range log.All() {
		if number != nil && n != *number {
			continue
		}
		if !slices.Contains(selected, "request") {
			one.Request = ""
		}
		if !slices.Contains(selected, "response") {
			one.Response = ""
		}
		if room -= int64(len(one.Request) + len(one.Response)); room < 0 {
			return nil, responseTooLarge()
		}
		one.Response = strings.Clone(one.Response) // or it would keep the whole log alive
		exchanges = append(exchanges, &one)
	}
	return exchanges, nil
}

// asJSON makes a reported body fit to stand in a response: nil if it is no JSON, and compact if it
// has line breaks, which would end an event of a subscription.
func asJSON(body exact.JSON) exact.JSON {
	if !bytes.ContainsAny(body, "\r\n") && body.IsValid() {
		return body
	}
	if body.Compact() != nil {
		return nil
	}
	return body
}
