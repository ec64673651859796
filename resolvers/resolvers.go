// Package resolvers joins the GraphQL schema to the use cases. A resolver converts its arguments,
// calls one use case with the viewer, and converts back; it decides nothing.
package resolvers

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/transport/gqlhttp"
)

// Config returns the schema with its extensions and its costs. Requests must carry a viewer.
// Subscriptions and long polls end with serving.
func Config(serving context.Context) gqlhttp.Config {
	r := &root{serving: serving}
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: r})
	r.schema = schema.Schema()
	return gqlhttp.Config{Schema: schema, Serving: serving, Costs: fieldCosts, MaxCost: maxCost, Extensions: []graphql.HandlerExtension{
		tokenKindCheck{},
		handler.ResponseFunc(withLoaders),
		handler.ResponseFunc(limitResponseSize),
		handler.ResponseFunc(withLessee),
		// The next two only save time: without them, every response is the same to the byte.
		handler.FieldFunc(r.memoize),
		handler.FieldFunc(generated.Direct(schema)),
		handler.FieldFunc(measureField),
	}}
}

// gqlparser counts an interface among the possible types of those that it implements, and
// introspection must list object types only.
func init() {
	possible := generated.NewExecutableSchema(generated.Config{}).Schema().PossibleTypes
	for name, types := range possible {
		possible[name] = slices.DeleteFunc(types, (*ast.Definition).IsAbstractType)
	}
}

type viewerKey struct{}

// WithViewer returns a context whose operations run as v.
func WithViewer(ctx context.Context, v *account.Viewer) context.Context {
	current := new(atomic.Pointer[account.Viewer])
	current.Store(v)
	return context.WithValue(ctx, viewerKey{}, current)
}

// currentViewer holds the viewer of an operation. A subscription renews it for each event.
func currentViewer(ctx context.Context) *atomic.Pointer[account.Viewer] {
	return ctx.Value(viewerKey{}).(*atomic.Pointer[account.Viewer])
}

func viewer(ctx context.Context) *account.Viewer { return currentViewer(ctx).Load() }

type root struct {
	schema  *ast.Schema
	serving context.Context
	waits   waits
}

// Each of these has the resolvers of one GraphQL type.
type (
	query                  struct{ *root }
	mutation               struct{ *root }
	subscription           struct{ *root }
	profileFields          struct{ *root }
	workspaceFields        struct{ *root }
	definitionFields       struct{ *root }
	executorFields         struct{ *root }
	changePayloadFields    struct{ *root }
	inputPayloadFields     struct{ *root }
	executionPayloadFields struct{ *root }
	revisionFields         struct{ *root }
	presetFields           struct{ *root }
	promptFields           struct{ *root }
	memoryFields           struct{ *root }
	versionFields          struct{ *root }
	blameFields            struct{ *root }
	changeFields           struct{ *root }
	conversationFields     struct{ *root }
	inputFields            struct{ *root }
	turnFields             struct{ *root }
	executionFields        struct{ *root }
	fileFields             struct{ *root }
	captureFields          struct{ *root }
	scoreFields            struct{ *root }
	scheduleFields         struct{ *root }
	steerFields            struct{ *root }
	stepFields             struct{ *root }
	callFields             struct{ *root }
)

func (r *root) Query() generated.QueryResolver               { return query{r} }
func (r *root) Mutation() generated.MutationResolver         { return mutation{r} }
func (r *root) Subscription() generated.SubscriptionResolver { return subscription{r} }
func (r *root) Profile() generated.ProfileResolver           { return profileFields{r} }
func (r *root) Workspace() generated.WorkspaceResolver       { return workspaceFields{r} }
func (r *root) NamedAgentDefinition() generated.NamedAgentDefinitionResolver {
	return definitionFields{r}
}
func (r *root) Executor() generated.ExecutorResolver           { return executorFields{r} }
func (r *root) ChangePayload() generated.ChangePayloadResolver { return changePayloadFields{r} }
func (r *root) InputPayload() generated.InputPayloadResolver   { return inputPayloadFields{r} }
func (r *root) ExecutionPayload() generated.ExecutionPayloadResolver {
	return executionPayloadFields{r}
}

func (r *root) ConfigurationRevision() generated.ConfigurationRevisionResolver {
	return revisionFields{r}
}
func (r *root) Preset() generated.PresetResolver                   { return presetFields{r} }
func (r *root) PromptDocument() generated.PromptDocumentResolver   { return promptFields{r} }
func (r *root) MemoryDocument() generated.MemoryDocumentResolver   { return memoryFields{r} }
func (r *root) DocumentVersion() generated.DocumentVersionResolver { return versionFields{r} }
func (r *root) BlameRange() generated.BlameRangeResolver           { return blameFields{r} }
func (r *root) Change() generated.ChangeResolver                   { return changeFields{r} }
func (r *root) Conversation() generated.ConversationResolver       { return conversationFields{r} }
func (r *root) Input() generated.InputResolver                     { return inputFields{r} }
func (r *root) Turn() generated.TurnResolver                       { return turnFields{r} }
func (r *root) File() generated.FileResolver                       { return fileFields{r} }
func (r *root) Execution() generated.ExecutionResolver             { return executionFields{r} }
func (r *root) Capture() generated.CaptureResolver                 { return captureFields{r} }
func (r *root) Score() generated.ScoreResolver                     { return scoreFields{r} }
func (r *root) Step() generated.StepResolver                       { return stepFields{r} }
func (r *root) ToolCall() generated.ToolCallResolver               { return callFields{r} }
func (r *root) Schedule() generated.ScheduleResolver               { return scheduleFields{r} }
func (r *root) Steer() generated.SteerResolver                     { return steerFields{r} }
