package history

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Present is how the three owners of a turn stand at one moment, with all the memory that it could use.
type Present struct {
	Owners   map[int64]*account.Owner
	Memories map[content.Root][]*Memory
}

// A name is read with the sequence, since one write can change both.
var presentSQL = `
SELECT owners.id, owners.name, owners.sequence, ` + documentRows.Selection() + `
FROM owners LEFT JOIN documents ON documents.owner_id = owners.id AND documents.conversation_id IN (0, $1) AND documents.live
WHERE owners.id IN ($2, $3, $4)`

// ReadPresent reads, in one statement, a conversation's root and its agent and speaker.
func ReadPresent(ctx context.Context, r *database.Reader, conversation content.Root, agentID, speakerID int64) (Present, error) {
	known, err := account.Owners(ctx, r, []int64{conversation.OwnerID, agentID, speakerID})
	if err != nil {
		return Present{}, err
	}
	p := Present{Owners: make(map[int64]*account.Owner, len(known)), Memories: map[content.Root][]*Memory{}}
	var (
		owner    ent.Owner
		document ent.Document
	)
	args := []any{conversation.ConversationID, conversation.OwnerID, agentID, speakerID}
	err = r.Each(ctx, presentSQL, args, append([]any{&owner.ID, &owner.Name, &owner.Sequence}, documentRows.Addresses(&document)...), func() {
		if p.Owners[owner.ID] == nil {
			p.Owners[owner.ID] = known[owner.ID].AtSequence(owner.Sequence)
			p.Owners[owner.ID].Name = owner.Name
		}
		if document.ID != 0 {
			root, memory := memoryOf(&document)
			p.Memories[root] = append(p.Memories[root], memory)
		}
	})
	return Present{p.Owners, byPath(p.Memories)}, err
}
