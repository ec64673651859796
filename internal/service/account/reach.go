package account

import (
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/predicate"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
)

// This file says in SQL, for lists that span owners, what package access says of one owner.

func managed(p access.Party) predicate.Owner {
	return owner.Or(owner.ID(p.ID), owner.CreatorID(p.ID), owner.StewardID(p.ID))
}

func usable(p access.Party) predicate.Owner {
	return owner.Or(owner.StewardID(p.HumanID()), owner.AccessModeEQ(access.AccountWide))
}

// Readable keeps the owners whose history p may read.
func Readable(p access.Party) predicate.Owner {
	agents := owner.Or(managed(p), owner.And(owner.Published(true), owner.StewardID(p.HumanID())))
	if p.IsAdmin() {
		agents = database.All()
	}
	return owner.Or(
		owner.ID(p.ID),
		owner.And(owner.KindEQ(access.Agent), agents),
		owner.And(owner.KindEQ(access.Workspace), usable(p)),
	)
}

// ReadableBy keeps the rows whose column is an owner whose history the viewer may read.
func ReadableBy(v *Viewer, column string) database.Predicate {
	return database.Among(column, owner.Table, owner.FieldID, Readable(v.Party))
}

// ManagedBy keeps the rows whose column is an agent that the viewer manages.
func ManagedBy(v *Viewer, column string) database.Predicate {
	return database.Among(column, owner.Table, owner.FieldID, managed(v.Party))
}

// AlsoManagedBy is ManagedBy for rows that another predicate finds more quickly.
func AlsoManagedBy(v *Viewer, column string) database.Predicate {
	return database.AlsoAmong(column, owner.Table, owner.FieldID, managed(v.Party))
}
