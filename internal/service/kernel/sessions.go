package kernel

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	// searchDepth is how many of the newest turns within reach a search looks through.
	searchDepth = 2000
	searchBatch = 200
	// maxQuoted bounds a prompt or an answer in a tool's result, in characters.
	maxQuoted = 8000
)

// reach keeps the conversations of the same end user, or of none, that the answerer, the poster and any agent that
// led to the turn may all read: those of the workspace, or only this one and its descendants.
func (k call) reach(ctx context.Context, r database.Reader) (database.Predicate, error) {
	readers := collect.Distinct(append([]int64{k.Conversation.AnswererID, k.Frozen.Post.PosterID}, k.Frozen.Post.Terms.Lineage.Agents...))
	profiles, err := directory.Owners(ctx, r, readers)
	if err != nil {
		return nil, err
	}
	within := database.All(conversation.WorkspaceID(k.Conversation.WorkspaceID), conversation.EndUserID(k.Conversation.EndUserID))
	for _, id := range readers {
		reader, err := profiles[id].Acting(ctx, r)
		if err != nil {
			return nil, err
		}
		within = database.All(within, transcript.ReadBy(reader, conversation.FieldID))
	}
	if k.Conversation.EndUserID != 0 {
		within = database.All(within, transcript.HasEndUser)
	}
	if !k.Frozen.Subtree() {
		return within, nil
	}
	subtree, err := k.Conversation.Subtree(ctx, r)
	return database.All(within, subtree), err
}

// reply is a turn as everyone in its conversation sees it.
type reply struct {
	conversation   *transcript.Conversation
	position       int
	prompt, answer string
}

// newestReplies reads so many of the turns that are replies and pass where, from the greatest of a column down.
func newestReplies(ctx context.Context, r database.Reader, column string, limit int, where database.Predicate) ([]*ent.Turn, error) {
	return database.From[ent.Turn](turn.KindEQ(lifecycle.Reply), where, database.Descending(column), database.Limit(limit)).All(ctx, r)
}

func readReplies(ctx context.Context, r database.Reader, rows []*ent.Turn) ([]reply, error) {
	posts, postsErr := database.Follow(ctx, r, rows, func(t *ent.Turn) int64 { return t.InputID }, transcript.Posts)
	conversations, conversationsErr := database.Follow(ctx, r, rows, func(t *ent.Turn) int64 { return t.ConversationID }, transcript.Conversations)
	candidates, err := database.Follow(ctx, r, rows, func(t *ent.Turn) node.Key { return node.KeyOf(t.ConversationID, t.Position) }, transcript.Candidates)
	if err := cmp.Or(postsErr, conversationsErr, err); err != nil {
		return nil, err
	}
	return collect.Map(rows, func(t *ent.Turn) reply {
		return reply{conversations[t], t.Position, optional.Value(posts[t].Text), optional.Value(transcript.Active(candidates[t]).Answer)}
	}), nil
}

func (k call) SearchSessions(context.Context) (any, error) { return Search(k.search), nil }

func (k call) search(ctx context.Context, r database.Reader) (any, error) {
	const excerpt = 300
	within, err := k.reach(ctx, r)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(database.Fold(k.args.Text("query")))
	turns, err := newestReplies(ctx, r, turn.FieldID, searchDepth, database.Among(turn.FieldConversationID, conversation.Table, conversation.FieldID, within))
	if err != nil {
		return nil, err
	}
	var results []object
	for rows := range slices.Chunk(turns, searchBatch) {
		batch, err := readReplies(ctx, r, rows)
		if err != nil {
			return nil, err
		}
		for _, e := range batch {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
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
	}
	return object{"results": results, "truncated": len(turns) == searchDepth}, nil
}

func (k call) ReadSession(context.Context) (any, error) { return Search(k.read), nil }

func (k call) read(ctx context.Context, r database.Reader) (any, error) {
	within, err := k.reach(ctx, r)
	if err != nil {
		return nil, err
	}
	publicID, _ := uuid.Parse(k.args.Text("session_id")) // what is no UUID becomes the nil UUID, which no row has
	c, err := database.From[ent.Conversation](conversation.PublicID(publicID), within).First(ctx, r)
	if c == nil {
		return nil, cmp.Or[error](err, account.NotFound("conversation"))
	}
	rows, err := newestReplies(ctx, r, turn.FieldPosition, k.limit(20, 100), turn.ConversationID(c.ID))
	if err != nil {
		return nil, err
	}
	turns, err := readReplies(ctx, r, rows)
	slices.Reverse(turns)
	return object{"session_id": c.PublicID, "title": c.Title, "turns": collect.Map(turns, func(e reply) object {
		return object{"turn": e.position, "prompt": clip(e.prompt, maxQuoted), "answer": clip(e.answer, maxQuoted)}
	})}, err
}
