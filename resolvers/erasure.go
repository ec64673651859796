package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/erasure"
	"github.com/amber-graph/amber/internal/store/directory"
)

type redactionFields struct{ *root }

func (r *root) Redaction() generated.RedactionResolver { return redactionFields{r} }

func (r query) Redactions(ctx context.Context, first *int, after *string, last *int, before *string) (*shape.RedactionConnection, error) {
	return erasure.RedactionPage(ctx, viewer(ctx), paging(first, after, last, before))
}

func (r mutation) EraseConversation(ctx context.Context, in generated.IDInput) (*generated.ConversationPayload, error) {
	erased, err := erasure.Conversation(ctx, viewer(ctx), in.ID)
	refused, err := r.refusals(ctx, err)
	return &generated.ConversationPayload{Conversation: erased, ConversationEdge: edgeOf(erased), UserErrors: refused}, err
}

func (r mutation) EraseEndUser(ctx context.Context, in erasure.EndUserRef) (*generated.EraseEndUserPayload, error) {
	count, err := erasure.EndUser(ctx, viewer(ctx), in)
	if err == nil {
		return &generated.EraseEndUserPayload{ConversationCount: &count}, nil
	}
	refused, err := r.refusals(ctx, err)
	return &generated.EraseEndUserPayload{UserErrors: refused}, err
}

func (r mutation) RedactText(ctx context.Context, in erasure.Request) (*generated.RedactTextPayload, error) {
	found, err := erasure.Text(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	if found == nil {
		return &generated.RedactTextPayload{UserErrors: refused}, err
	}
	return &generated.RedactTextPayload{
		Count: &found.Count, Current: found.Current, Redaction: found.Redaction, RedactionEdge: edgeOf(found.Redaction), UserErrors: refused,
	}, err
}

func (r redactionFields) Author(ctx context.Context, run *erasure.Redaction) (*directory.Owner, error) {
	return follow(ctx, run, func(run *erasure.Redaction) int64 { return run.AuthorID }, account.Owners)
}
