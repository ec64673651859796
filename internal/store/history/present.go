package history

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Present is how the owners of a turn stand at one moment, with all the memory that it could use.
type Present struct {
	Owners   map[int64]*directory.Owner
	Memories map[content.Root][]*Memory
}

// ReadPresent reads, in one statement, a conversation's root, its agent, its speaker and its end user, if it has one.
func ReadPresent(ctx context.Context, r database.Reader, conversation, endUser content.Root, agentID, speakerID int64) (Present, error) {
	ids := []int64{conversation.OwnerID, endUser.OwnerID, agentID, speakerID}
	known, err := directory.Owners(ctx, r, ids)
	if err != nil {
		return Present{}, err
	}
	p := Present{Owners: make(map[int64]*directory.Owner, len(known)), Memories: map[content.Root][]*Memory{}}
	// A name is read with the sequence, since one write can change both.
	owners := database.From[ent.Owner](owner.IDIn(ids...)).Only(owner.FieldID, owner.FieldName, owner.FieldSequence)
	memory := database.From[ent.Document](database.Matches(document.FieldOwnerID, owner.Table, owner.FieldID),
		document.ConversationIDIn(0, conversation.ConversationID, endUser.ConversationID), document.Live(true))
	err = database.EachJoined(ctx, r, owners, memory, func(o ent.Owner, d ent.Document) {
		if p.Owners[o.ID] == nil {
			p.Owners[o.ID] = known[o.ID].AtSequence(o.Sequence)
			p.Owners[o.ID].Name = o.Name
		}
		if d.ID != 0 {
			root, m := memoryOf(d)
			p.Memories[root] = append(p.Memories[root], m)
		}
	})
	return Present{p.Owners, byPath(p.Memories)}, err
}
