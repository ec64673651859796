package account

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

func isHandle(text string) bool { return declaration.CheckName(text, nil) == nil }

// hasHandle matches nothing if handle cannot be one, and so keeps text that PostgreSQL refuses out of the query.
func hasHandle(handle string) database.Predicate {
	if !isHandle(handle) {
		handle = ""
	}
	return owner.Handle(handle)
}

// findProfile reads a present profile from the table, past the cache.
func findProfile(ctx context.Context, r database.Reader, id node.ID, field string) (*directory.Owner, error) {
	profile, err := directory.FindOwner(ctx, r, owner.ID(id.Row(node.Owner)), owner.HandleNotNil(), owner.RemovedAtIsNil())
	if err == nil && profile == nil {
		return nil, NotFound("profile", field)
	}
	return profile, err
}

// Profile returns the profile with a handle, also a removed one; nil if there is none.
func Profile(ctx context.Context, v *Viewer, handle string) (*directory.Owner, error) {
	if handle == v.Profile.Handle {
		return v.Profile, nil
	}
	if !isHandle(handle) { // nor may text that PostgreSQL refuses spoil the read for others
		return nil, nil
	}
	return v.authenticator.profiles.Get(ctx, handleIn{v.DB, handle})
}

// handleIn is a handle, with the session in which it is to be read.
type handleIn struct {
	db     *database.Session
	handle string
}

func readProfiles(ctx context.Context, keys []handleIn) (map[handleIn]*directory.Owner, error) {
	found := make(map[handleIn]*directory.Owner, len(keys))
	for db, keys := range collect.GroupBy(collect.Distinct(keys), func(key handleIn) *database.Session { return key.db }) {
		profiles, err := directory.ReadOwners(ctx, db, database.OneOf(owner.FieldHandle, collect.Map(keys, func(key handleIn) string { return key.handle })))
		if err != nil {
			return nil, err
		}
		for _, profile := range profiles {
			found[handleIn{db, profile.Handle}] = profile
		}
	}
	return found, nil
}

// ProfileFilter narrows the present members.
type ProfileFilter struct {
	Kind *access.Kind
	// Search is a text that the handle or the name holds.
	Search *string
	// Readable keeps those whose history the viewer may read.
	Readable bool
}

// Where keeps the profiles that pass the filter.
func (f ProfileFilter) Where(v *Viewer) (database.Predicate, error) {
	if refusal := fault.Storable(fault.Path{"search"}, optional.Value(f.Search)); refusal != nil {
		return nil, refusal
	}
	matching := database.All(owner.HandleNotNil(), owner.RemovedAtIsNil(),
		database.If(f.Kind, func(kind access.Kind) database.Predicate { return database.IsWord(owner.FieldKind, kind) }),
		database.If(f.Search, func(text string) database.Predicate { return database.Holds(owner.FieldFolded, database.Fold(text)) }))
	if f.Readable {
		return database.All(matching, Readable(v.Party)), nil
	}
	return matching, nil
}

// Profiles pages those that pass a filter, by handle.
func Profiles(ctx context.Context, v *Viewer, filter ProfileFilter, args page.Args) (*page.Of[*directory.Owner], error) {
	w, err := page.Open[string](owner.Table, args)
	if err != nil {
		return nil, err
	}
	matching, err := filter.Where(v)
	if err != nil {
		return nil, err
	}
	profiles, err := directory.ReadOwners(ctx, v.DB, matching, database.Seek(w, owner.FieldHandle, false))
	if err != nil {
		return nil, err
	}
	directory.NoteOwners(v.DB, profiles)
	return page.Cut(w, profiles, func(o *directory.Owner) string { return o.Handle },
		func() (int, error) { return database.From[ent.Owner](matching).Count(ctx, v.DB) }), nil
}
