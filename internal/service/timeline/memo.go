package timeline

import (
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

func questionAbout(v *account.Viewer, owner *directory.Owner, text string) (q question, shared bool) {
	sequence, known := owner.KnownSequence()
	return question{node.Key{Parent: owner.ID, Number: sequence}, text}, known && v.CanRead(owner.Party)
}

// Recall returns what a transport has answered to a question about each owner since that owner's latest
// change. An answer is shared among those who may read the owner.
func Recall(v *account.Viewer, owners []*directory.Owner, text string) map[*directory.Owner]exact.JSON {
	kept := make(map[*directory.Owner]exact.JSON, len(owners))
	for _, owner := range owners {
		if q, shared := questionAbout(v, owner, text); shared {
			if a, ok := answers.Peek(v.DB, q); ok {
				kept[owner] = a.data
			}
		}
	}
	return kept
}

// Remember keeps an answer for Recall. It must follow from the owner's history alone.
func Remember(v *account.Viewer, owner *directory.Owner, text string, data exact.JSON) {
	if q, shared := questionAbout(v, owner, text); shared {
		answers.Put(v.DB, q, answer{data, len(data) + len(text)})
	}
}
