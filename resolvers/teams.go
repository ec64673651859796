package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r mutation) SetAccess(ctx context.Context, in account.NewAccess) (*generated.ProfilePayload, error) {
	agent, err := account.SetAccess(ctx, viewer(ctx), in)
	return r.changedProfile(ctx, agent, err)
}

func (r mutation) TransferAgent(ctx context.Context, in account.Transfer) (*generated.ProfilePayload, error) {
	agent, err := account.TransferAgent(ctx, viewer(ctx), in)
	return r.changedProfile(ctx, agent, err)
}

func (r mutation) UpdateProfile(ctx context.Context, in account.ProfileUpdate) (*generated.ProfilePayload, error) {
	profile, err := account.UpdateProfile(ctx, viewer(ctx), in)
	return r.changedProfile(ctx, profile, err)
}

func (r mutation) UpdateWorkspace(ctx context.Context, in account.WorkspaceUpdate) (*generated.WorkspacePayload, error) {
	workspace, err := account.UpdateWorkspace(ctx, viewer(ctx), in)
	return r.changedWorkspace(ctx, workspace, err)
}

func (r profileFields) Access(ctx context.Context, o *directory.Owner) ([]*account.Grant, error) {
	return edge(ctx, o, account.Access)
}

func (profileFields) ViewerPermissions(ctx context.Context, o *directory.Owner) ([]access.Permission, error) {
	return viewer(ctx).Permissions(o.Party).List(), nil
}

func (r profileFields) EndUserMemory(ctx context.Context, o *directory.Owner, endUser string) ([]*history.Memory, error) {
	return follow(ctx, o, ownerID, with(conversation.EndUserMemory, endUser))
}

func (r workspaceFields) Owner(ctx context.Context, w *directory.Workspace) (*directory.Owner, error) {
	return follow(ctx, w, func(w *directory.Workspace) int64 { return w.StewardID }, account.Owners)
}

func (r conversationFields) EndUser(ctx context.Context, c *transcript.Conversation) (*string, error) {
	return edge(ctx, c, conversation.EndUsers)
}
