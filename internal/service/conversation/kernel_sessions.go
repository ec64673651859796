package conversation

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	// searchDepth is how many of the newest turns within reach a search looks through.
	searchDepth = 2000
	searchBatch = 200
	// maxQuoted bounds a prompt or an answer in a tool's result, in characters.
	maxQuoted = 8000
)

// reach keeps the conversations that the answerer and the poster may both read: those of the
// workspace, or only this one and its descendants.
func (k kernelCall) reach(ctx context.Context) (database.Predicate, error) {
	within := database.All(conversation.WorkspaceID(k.place.WorkspaceID),
		history.SeatedIn(k.AgentID, conversation.FieldID), history.SeatedIn(k.frozen.Post.PosterID, conversation.FieldID))
	if !k.frozen.Subtree() {
		return within, nil
	}
	tree, err := k.t.r.Conversation.Query().Where(conversation.RootID(cmp.Or(k.place.RootID, k.place.ID))).
		Order(ent.Asc(conversation.FieldID)).Select(conversation.FieldParentID).All(ctx)
	subtree := map[int64]bool{k.place.ID: true}
	for _, c := range tree { // a parent is older than its children
		if subtree[c.ParentID] {
			subtree[c.ID] = true
		}
	}
	return database.All(within, database.In(conversation.FieldID, collect.Keys(subtree))), err
}

// exchange is a turn as everyone in its conversation sees it.
type exchange struct {
	conversation   *transcript.Conversation
	position       int
	prompt, answer string
}

// exchanges reads the newest replies that pass where, newest first.
func (k kernelCall) exchanges(ctx context.Context, limit, offset int, where database.Predicate) ([]exchange, error) {
	r := k.t.r
	rows, err := r.Turn.Query().Where(turn.KindEQ(lifecycle.Reply), where).Order(ent.Desc(turn.FieldID)).Limit(limit).Offset(offset).All(ctx)
	if err != nil {
		return nil, err
	}
	posts, postsErr := database.Follow(ctx, r, rows, func(t *ent.Turn) int64 { return t.InputID }, transcript.Posts)
	places, placesErr := database.Follow(ctx, r, rows, func(t *ent.Turn) int64 { return t.ConversationID }, transcript.Conversations)
	candidates, err := database.Follow(ctx, r, rows, func(t *ent.Turn) node.Key { return node.KeyOf(t.ConversationID, t.Position) }, transcript.Candidates)
	if err := cmp.Or(postsErr, placesErr, err); err != nil {
		return nil, err
	}
	return collect.Map(rows, func(t *ent.Turn) exchange {
		return exchange{places[t], t.Position, optional.Value(posts[t].Text), optional.Value(transcript.Active(candidates[t]).Answer)}
	}), nil
}

func (k kernelCall) searchSessions(ctx context.Context) (any, error) {
	const excerpt = 300
	within, err := k.reach(ctx)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(database.Fold(k.args.Text("query")))
	var results []object
	more := true
	for offset := 0; more && offset < searchDepth; offset += searchBatch {
		batch, err := k.exchanges(ctx, searchBatch, offset, database.Among(turn.FieldConversationID, conversation.Table, conversation.FieldID, within))
		if err != nil {
			return nil, err
		}
		for _, e := range batch {
			text := database.Fold(optional.Value(e.conversation.Title) + "\n" + e.prompt + "\n" + e.answer)
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
			if len(results) == k.limit(10, 50) {
				return object{"results": results, "truncated": true}, nil
			}
			results = append(results, object{
				"session_id": e.conversation.PublicID, "title": e.conversation.Title, "turn": e.position,
				"prompt": clip(e.prompt, excerpt), "answer": clip(e.answer, excerpt),
			})
		}
		more = len(batch) == searchBatch
	}
	return object{"results": results, "truncated": more}, nil
}

func (k kernelCall) readSession(ctx context.Context) (any, error) {
	within, err := k.reach(ctx)
	if err != nil {
		return nil, err
	}
	publicID, _ := uuid.Parse(k.args.Text("session_id")) // what is no UUID becomes the nil UUID, which no row has
	c, err := k.t.r.Conversation.Query().Where(conversation.PublicID(publicID), within).First(ctx)
	if ent.IsNotFound(err) {
		return nil, account.NotFound("conversation")
	}
	if err != nil {
		return nil, err
	}
	turns, err := k.exchanges(ctx, k.limit(20, 100), 0, turn.ConversationID(c.ID))
	slices.Reverse(turns)
	return object{"session_id": c.PublicID, "title": c.Title, "turns": collect.Map(turns, func(e exchange) object {
		return object{"turn": e.position, "prompt": clip(e.prompt, maxQuoted), "answer": clip(e.answer, maxQuoted)}
	})}, err
}
