package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/inbox"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
)

func (query) Viewer(ctx context.Context) (*directory.Owner, error) { return viewer(ctx).Profile, nil }

func (r query) Profile(ctx context.Context, handle string) (*directory.Owner, error) {
	return account.Profile(ctx, viewer(ctx), handle)
}

func (r query) Profiles(ctx context.Context, kind *access.Kind, search *string, readable *bool, orderBy timeline.ProfileOrder, first *int, after *string, last *int, before *string) (*shape.ProfileConnection, error) {
	filter := account.ProfileFilter{Kind: kind, Search: search, Readable: optional.Value(readable)}
	return timeline.Profiles(ctx, viewer(ctx), filter, orderBy, paging(first, after, last, before))
}

func (r query) Workspaces(ctx context.Context, first *int, after *string, last *int, before *string) (*shape.WorkspaceConnection, error) {
	return account.Workspaces(ctx, viewer(ctx), paging(first, after, last, before))
}

func (r query) Models(ctx context.Context) ([]*model.Model, error) {
	models, err := account.Models(ctx, viewer(ctx))
	return pointers(models), err
}

func (r query) ModelProviders(ctx context.Context) ([]*model.Provider, error) {
	providers, err := account.ModelProviders(ctx, viewer(ctx))
	return pointers(providers), err
}

func (r mutation) profilePayload(ctx context.Context, profile *directory.Owner, secret *string, err error) (*generated.ProfilePayload, error) {
	refused, err := r.refusals(ctx, err)
	return &generated.ProfilePayload{Profile: profile, ProfileEdge: edgeOf(profile), Secret: secret, UserErrors: refused}, err
}

func (r mutation) changedProfile(ctx context.Context, changed account.Changed, err error) (*generated.ProfilePayload, error) {
	payload, err := r.profilePayload(ctx, changed.Owner, nil, err)
	if err == nil {
		payload.Change, err = single(ctx, timeline.Changes, changed.Change)
		payload.ChangeEdge = edgeOf(payload.Change)
	}
	return payload, err
}

func (r mutation) changedWorkspace(ctx context.Context, changed account.Changed, err error) (*generated.WorkspacePayload, error) {
	if err != nil {
		refused, err := r.refusals(ctx, err)
		return &generated.WorkspacePayload{UserErrors: refused}, err
	}
	workspace := asWorkspace(changed.Owner)
	change, err := single(ctx, timeline.Changes, changed.Change)
	return &generated.WorkspacePayload{Workspace: workspace, WorkspaceEdge: edgeOf(workspace), Change: change, ChangeEdge: edgeOf(change)}, err
}

func (r mutation) CreateHuman(ctx context.Context, in account.NewHuman) (*generated.ProfilePayload, error) {
	issued, err := account.CreateHuman(ctx, viewer(ctx), in)
	return r.profilePayload(ctx, issued.Value, issued.Secret, err)
}

func (r mutation) CreateAgent(ctx context.Context, in account.NewAgent) (*generated.ProfilePayload, error) {
	issued, err := account.CreateAgent(ctx, viewer(ctx), in)
	return r.profilePayload(ctx, issued.Value, issued.Secret, err)
}

func (r mutation) RemoveProfile(ctx context.Context, in generated.IDInput, removeAgents *bool, transferTo *node.ID, keepTokens *bool) (*generated.ProfilePayload, error) {
	removal := account.Removal{ID: in.ID, RemoveAgents: optional.Value(removeAgents), TransferTo: transferTo, KeepTokens: keepTokens}
	profile, err := turns.RemoveProfile(ctx, viewer(ctx), removal)
	if err == nil {
		err = inbox.ReleaseAll(context.WithoutCancel(ctx), viewer(ctx), profile)
	}
	return r.profilePayload(ctx, profile, nil, err)
}

func (r mutation) PutNamedAgent(ctx context.Context, in declaration.NamedAgent) (*generated.ProfilePayload, error) {
	declared, _, err := declare.NamedAgent(ctx, viewer(ctx), in)
	if err != nil {
		return r.profilePayload(ctx, nil, nil, err)
	}
	warnings, err := declare.Warnings(ctx, viewer(ctx), declared)
	return &generated.ProfilePayload{
		Profile: declared.Profile, ProfileEdge: edgeOf(declared.Profile), Change: declared.Change, ChangeEdge: edgeOf(declared.Change), Warnings: warnings,
	}, err
}

func (r mutation) DeleteNamedAgent(ctx context.Context, in generated.NameInput) (*generated.ProfilePayload, error) {
	agent, err := turns.DeleteNamedAgent(ctx, viewer(ctx), in.Name)
	return r.profilePayload(ctx, agent, nil, err)
}

func (r mutation) IssueToken(ctx context.Context, in account.NewToken) (*generated.TokenPayload, error) {
	issued, err := account.IssueToken(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.TokenPayload{Token: issued.Value, Secret: issued.Secret, UserErrors: refused}, err
}

func (r mutation) RevokeToken(ctx context.Context, in generated.IDInput) (*generated.TokenPayload, error) {
	token, err := account.RevokeToken(ctx, viewer(ctx), in.ID)
	refused, err := r.refusals(ctx, err)
	return &generated.TokenPayload{Token: token, UserErrors: refused}, err
}

func (r mutation) CreateWorkspace(ctx context.Context, in account.NewWorkspace) (*generated.WorkspacePayload, error) {
	workspace, err := account.CreateWorkspace(ctx, viewer(ctx), in)
	return r.changedWorkspace(ctx, account.Changed{Owner: optional.Value(workspace).Owner}, err)
}

func (r mutation) PutModelProvider(ctx context.Context, in model.Provider) (*generated.ModelsPayload, error) {
	models, err := account.PutModelProvider(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ModelsPayload{Models: pointers(models), UserErrors: refused}, err
}

func (r profileFields) Steward(ctx context.Context, o *directory.Owner) (*directory.Owner, error) {
	return follow(ctx, o, func(o *directory.Owner) int64 { return o.StewardID }, account.Owners)
}

func (r profileFields) Definition(ctx context.Context, o *directory.Owner) (*account.Definition, error) {
	return edge(ctx, o, each((*account.Viewer).Definition))
}

func (r definitionFields) Declarer(ctx context.Context, d *account.Definition) (*directory.Owner, error) {
	return follow(ctx, d, func(d *account.Definition) int64 { return d.DeclarerID }, account.Owners)
}

func (r profileFields) NamedAgents(ctx context.Context, o *directory.Owner) ([]*directory.Owner, error) {
	return edge(ctx, o, account.NamedAgents)
}

func (r profileFields) Tokens(ctx context.Context, o *directory.Owner) ([]*account.Token, error) {
	return follow(ctx, o, func(o *directory.Owner) directory.Holder { return directory.Holder{ProfileID: o.ID} }, account.TokensOf)
}

func (r profileFields) Application(ctx context.Context, o *directory.Owner) (*directory.Executor, error) {
	return follow(ctx, o, (*directory.Owner).ApplicationHolder, account.Applications)
}

func (r workspaceFields) Conversations(ctx context.Context, w *directory.Workspace, first *int, after *string, last *int, before *string) (*shape.ConversationConnection, error) {
	return connection(ctx, w.Owner, by(ownerID, with(conversation.Pages, paging(first, after, last, before))))
}

func ownerID(o *directory.Owner) int64 { return o.ID }
