package account

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
)

// Workspace is an owner that is a workspace.
type Workspace struct{ *Owner }

// NewWorkspace asks for a workspace.
type NewWorkspace struct {
	Name       string
	AccessMode access.Mode
}

// CreateWorkspace adds a workspace, which belongs to the viewer and the viewer's Human.
func (s *Service) CreateWorkspace(ctx context.Context, v *Viewer, in NewWorkspace) (*Workspace, error) {
	if f := fault.Text(fault.Path{"name"}, in.Name, maxName); f != nil {
		return nil, f
	}
	party := access.Party{Kind: access.Workspace, Mode: cmp.Or(in.AccessMode, access.Private), StewardID: v.HumanID(), CreatorID: v.ID}
	return database.Writing(ctx, s.db, func(tx *database.Tx) (*Workspace, error) {
		row, err := newOwner(tx, party, "", in.Name).Save(ctx)
		if err != nil {
			return nil, err
		}
		return &Workspace{current(row)}, nil
	})
}

// Workspace returns the workspace with a public id, or not_found if the viewer may not enter it.
func (s *Service) Workspace(ctx context.Context, v *Viewer, publicID string) (*Owner, error) {
	id, _ := uuid.Parse(publicID) // what is no UUID becomes the nil UUID, which no row has
	workspace, err := findOwner(ctx, &s.db.Reader, owner.PublicID(id), owner.KindEQ(access.Workspace), usable(v.Party))
	if err == nil && workspace == nil {
		return nil, NotFound("workspace")
	}
	return workspace, err
}

// Workspaces pages the workspaces that the viewer may enter.
func (s *Service) Workspaces(ctx context.Context, v *Viewer, args page.Args) (*page.Of[*Workspace], error) {
	return database.PageByID(ctx, &s.db.Reader, owner.Table, args, database.All(owner.KindEQ(access.Workspace), usable(v.Party)),
		func(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Workspace, error) {
			owners, err := CurrentOwners(ctx, r, ids)
			workspaces := make(map[int64]*Workspace, len(owners))
			for id, o := range owners {
				workspaces[id] = &Workspace{o}
			}
			return workspaces, err
		})
}
