package conversation

import (
	"context"

	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/conversationreader"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Filter narrows a list of conversations.
type Filter struct {
	Agent *node.ID
	// EndUser keeps only those whose answerer's turns the viewer may read.
	EndUser *string
}

// Page pages the conversations that the viewer may read.
func Page(ctx context.Context, v *account.Viewer, f Filter, args page.Args) (*page.Of[*transcript.Conversation], error) {
	lists := readBy(v, v.ID)
	if f != (Filter{}) {
		where, err := f.where(ctx, v)
		if err != nil {
			return nil, err
		}
		lists = listsWhere(where, v.ID)
	}
	pages, err := database.PagesByID(ctx, v.DB, transcript.ReaderTopics(v.Party), lists, args, transcript.Conversations)
	return pages[v.ID], err
}

func (f Filter) where(ctx context.Context, v *account.Viewer) (database.Predicate, error) {
	agentID := optional.Value(f.Agent).Row(node.Owner)
	ofAgent := database.If(f.Agent, func(node.ID) database.Predicate { return conversation.AnswererID(agentID) })
	if f.EndUser != nil {
		return database.All(transcript.HasEndUser, database.Among(conversation.FieldEndUserID, conversation.Table, conversation.FieldID,
			ofAgent, transcript.Named(*f.EndUser), account.TurnsReadableBy(v, conversation.FieldAnswererID))), CheckEndUser(f.EndUser)
	}
	readable, err := account.TurnsReadable(ctx, v, []int64{agentID})
	if readable[agentID] {
		return ofAgent, err
	}
	return database.All(ofAgent, transcript.ReadBy(v.Party, conversation.FieldID)), err
}

// Pages pages those in each workspace.
func Pages(ctx context.Context, v *account.Viewer, workspaces []int64, args page.Args) (map[int64]*page.Of[*transcript.Conversation], error) {
	lists, inWorkspace := readBy(v, workspaces...), database.OfParent(conversation.FieldWorkspaceID)
	if lists.Table != conversation.Table {
		inWorkspace = database.Among(lists.Column, conversation.Table, conversation.FieldID, inWorkspace)
	}
	lists.Key, lists.Where = database.KeyedByID(page.Itself[int64]), database.All(lists.Where, inWorkspace)
	return database.PagesByID(ctx, v.DB, transcript.ReaderTopics(v.Party), lists, args, transcript.Conversations)
}

// readBy walks the viewer's own index of conversations, where that has them all.
func readBy(v *account.Viewer, parents ...int64) database.Lists[int64] {
	if !transcript.ReaderRowsSuffice(v.Party) {
		return listsWhere(transcript.ReadBy(v.Party, conversation.FieldID), parents...)
	}
	return database.Lists[int64]{
		Table: conversationreader.Table, Column: conversationreader.FieldConversationID, Parents: parents, Where: conversationreader.ProfileID(v.ID),
		Name: database.ListName(conversation.Table, conversation.FieldID),
	}
}

func listsWhere(where database.Predicate, parents ...int64) database.Lists[int64] {
	return database.Lists[int64]{Table: conversation.Table, Column: conversation.FieldID, Parents: parents, Where: database.All(where, transcript.IsConversation)}
}
