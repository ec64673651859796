package account

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// NewWorkspace asks for a workspace.
type NewWorkspace struct {
	Name       string
	AccessMode access.Mode
}

// CreateWorkspace adds a workspace, which belongs to the viewer and the viewer's Human.
func CreateWorkspace(ctx context.Context, v *Viewer, in NewWorkspace) (*directory.Workspace, error) {
	if f := fault.Text(fault.Path{"name"}, in.Name, maxName); f != nil {
		return nil, f
	}
	row := ent.Owner{Kind: access.Workspace, Name: in.Name, AccessMode: cmp.Or(in.AccessMode, access.Private), StewardID: v.HumanID(), CreatorID: v.ID}
	return database.Writing(ctx, v.DB, nil, func(tx *database.Tx) (*directory.Workspace, error) {
		created, err := insertOwner(ctx, tx, row)
		return &directory.Workspace{Owner: created}, err
	})
}

// Workspace returns the workspace with a public id, or not_found if the viewer may not enter it.
func Workspace(ctx context.Context, v *Viewer, publicID string) (*directory.Owner, error) {
	id, _ := uuid.Parse(publicID) // what is no UUID becomes the nil UUID, which no row has
	workspace, err := directory.FindOwner(ctx, v.DB, owner.PublicID(id), owner.KindEQ(access.Workspace), usable(v.Party))
	if err == nil && workspace == nil {
		return nil, NotFound("workspace")
	}
	return workspace, err
}

// Workspaces pages the workspaces that the viewer may enter.
func Workspaces(ctx context.Context, v *Viewer, args page.Args) (*page.Of[*directory.Workspace], error) {
	return database.PageByID(ctx, v.DB, directory.Interests(v.Party), owner.Table, database.All(owner.KindEQ(access.Workspace), usable(v.Party)), args,
		func(ctx context.Context, r database.Reader, ids []int64) (map[int64]*directory.Workspace, error) {
			owners, err := directory.CurrentOwners(ctx, r, ids)
			workspaces := make(map[int64]*directory.Workspace, len(owners))
			for id, o := range owners {
				workspaces[id] = &directory.Workspace{Owner: o}
			}
			return workspaces, err
		})
}
