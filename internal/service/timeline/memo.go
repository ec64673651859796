package timeline

import (
	"errors"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

type question struct {
	change node.Key
	text   string
}

type answer struct {
	data  exact.JSON
	bytes int
}

var answers = database.NewCache[question](func(a answer) int { return a.bytes })

var errNoAnswer = errors.New("no answer to keep")

// Recall returns what a transport has answered to a question about an owner since the owner's latest
// change, or else calls work for the answer and keeps it, unless that is nil. The answer must follow
// from the owner's history alone. It is shared among those who may read that.
func Recall(v *account.Viewer, owner *directory.Owner, text string, work func() exact.JSON) exact.JSON {
	sequence, known := owner.KnownSequence()
	if !known || !v.CanRead(owner.Party) {
		return work()
	}
	kept, _ := answers.One(v.DB, question{node.Key{Parent: owner.ID, Number: sequence}, text}, func() (answer, error) {
		data := work()
		if data == nil {
			return answer{}, errNoAnswer
		}
		return answer{data, len(data) + len(text)}, nil
	})
	return kept.data
}
