package transcript

import (
	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/conversationreader"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// ReaderRowsSuffice reports whether the rows that name p as a reader are exactly the conversations that p may read.
func ReaderRowsSuffice(p access.Party) bool {
	return !p.Grants.HasTransfers() && p.Grants.With(access.ReadTurns) == nil
}

// ReadBy keeps the rows whose column is a conversation that a party may read. It says in SQL what ReadableBy says of one.
func ReadBy(p access.Party, column string) database.Predicate {
	return ReadByJoining(database.Among, p, column)
}

// ReadByJoining is ReadBy with a choice of join.
func ReadByJoining(join database.Join, p access.Party, column string) database.Predicate {
	seats := conversationreader.ProfileID(p.ID)
	if p.Grants.HasTransfers() {
		seats = conversationreader.Or(conversationreader.And(seats, conversationreader.Participant(true)),
			database.Among(conversationreader.FieldProfileID, owner.Table, owner.FieldID, owner.StewardID(p.ID)))
	}
	seated := join(column, conversationreader.Table, conversationreader.FieldConversationID, seats)
	granted := p.Grants.With(access.ReadTurns)
	if granted == nil {
		return seated
	}
	return entsql.OrPredicates(seated, join(column, conversation.Table, conversation.FieldID,
		database.Among(conversation.FieldAnswererID, owner.Table, owner.FieldID, directory.Granted(granted))))
}

// ReaderTopic is the topic of all that is added to the conversations which admit a profile.
func ReaderTopic(profileID int64) database.Topic { return database.TopicOf("reader", profileID) }

// ReaderTopics returns topics that cover all the conversations which a party may read.
func ReaderTopics(p access.Party) []database.Topic {
	return collect.Map(append(p.Grants.With(access.ReadTurns), p.ID), ReaderTopic)
}
