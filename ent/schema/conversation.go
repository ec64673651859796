package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"

	"github.com/amber-graph/amber/internal/rules/lifecycle"
)

// Conversation changes only by being erased: its state is that of its last turn and its queue.
type Conversation struct{ table }

// Fields of the Conversation.
func (Conversation) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("public_id", uuid.UUID{}).Unique().Immutable(),
		ref("workspace_id"),
		ref("creator_id"),
		ref("answerer_id"),
		optionalRef("parent_id"),
		field.Int64("root_id").Default(0).Immutable().Comment("The topmost ancestor, whose row is the lock of the whole tree."),
		field.Int("depth").Default(0).Immutable(),
		field.Text("title").Optional().Nillable().Immutable(),
		field.Time("created_at").Immutable(),
		field.Text("end_user").Default("").Immutable().Comment("Set only on a row that stands for an end user: it holds their memory, and has no turns."),
		field.Int64("end_user_id").Default(0).Immutable().Comment("The row that stands for its end user."),
		field.String("label").Default("").Immutable().Comment("The label of the inputs that name none."),
		field.Time("erased_at").Optional().Nillable().Immutable(),
		field.Time("active_at").Optional().Nillable().Comment("It or one below it was in use then, and maybe later. Null if retention has no reason to look at it."),
		field.Int64("epoch").Default(0).Comment("The last epoch that was begun under its lock."),
		field.Bool("reported").Default(false).Immutable().Comment("Its turns ran elsewhere. It is in no workspace, so workspace_id names the Human who was its agent's steward."),
		field.Text("thread").Default("").Immutable().Comment("The application's name for a reported one."),
		field.Int64("schedule_id").Default(0).Immutable().Comment("The schedule of which it is a run."),
	}
}

// Edges of the Conversation.
func (Conversation) Edges() []ent.Edge { return []ent.Edge{foreignKey("workspace", Owner.Type)} }

// Indexes of the Conversation.
func (Conversation) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("workspace_id", "id"),
		index.Fields("root_id"),
		index.Fields("answerer_id", "id"),
		index.Fields("answerer_id", "end_user").Unique().Annotations(only("end_user <> ''")),
		index.Fields("end_user_id", "id").Annotations(only("end_user_id <> 0")),
		index.Fields("answerer_id", "end_user_id", "thread").Unique().Annotations(only("thread <> '' AND erased_at IS NULL")),
		index.Fields("parent_id", "id").Annotations(only("parent_id <> 0")),
		index.Fields("parent_id", "title").Annotations(only("parent_id <> 0 AND title IS NOT NULL")),
		index.Fields("schedule_id", "id").Annotations(only("schedule_id <> 0")),
		index.Fields("active_at").Annotations(only("active_at IS NOT NULL")),
	}
}

// ConversationReader lets a profile read a conversation.
type ConversationReader struct{ table }

// Fields of the ConversationReader.
func (ConversationReader) Fields() []ent.Field {
	return []ent.Field{ref("conversation_id"), ref("profile_id"), field.Bool("participant").Immutable()}
}

// Edges of the ConversationReader.
func (ConversationReader) Edges() []ent.Edge {
	return []ent.Edge{foreignKey("conversation", Conversation.Type)}
}

// Indexes of the ConversationReader.
func (ConversationReader) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("profile_id", "conversation_id").Unique().StorageKey("seat_profile_id_conversation_id"),
		index.Fields("conversation_id").StorageKey("seat_conversation_id"),
	}
}

// Annotations of the ConversationReader.
func (ConversationReader) Annotations() []schema.Annotation { return storedAs("seats") }

// Input is what was posted to a conversation.
type Input struct{ table }

// Fields of the Input.
func (Input) Fields() []ent.Field {
	return []ent.Field{
		ref("conversation_id"),
		ref("poster_id"),
		field.String("state").GoType(lifecycle.InputState("")),
		field.Int("position").Optional().Nillable().Comment("The turn that it became. Null while it is in the queue, and else 0 if it has none of its own."),
		field.String("blocked_reason").Optional().Nillable(),
		field.Text("blocked_message").Optional().Nillable(),
		field.Time("created_at").Immutable(),
		field.Time("deadline").Optional().Nillable(),
		field.Text("idempotency_key").Optional().Nillable().Immutable(),
		field.String("envelope").Optional().Immutable().Comment("The digest of the body that came with the key."),
		field.Int("offspring").Default(0).Comment("How many further executions it has led to."),
		field.Text("raw_terms").Immutable().Comment("JSON: all that it asked for beside its text."),
		field.Text("text").Optional().Nillable().Immutable(),
		field.Time("deliver_at").Optional().Nillable().Immutable(),
		field.Int("place").Default(0).Comment("Orders the queue, which a timed input joins long after it got its id."),
		redactedEpoch(),
	}
}

// Edges of the Input.
func (Input) Edges() []ent.Edge { return []ent.Edge{foreignKey("conversation", Conversation.Type)} }

// Indexes of the Input.
func (Input) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "id").Annotations(only("position IS NULL")),
		index.Fields("conversation_id").Annotations(only("position = 0")),
		index.Fields("conversation_id", "deliver_at").Annotations(only("state = 'timed'")),
		index.Fields("conversation_id", "poster_id", "idempotency_key").Unique().Annotations(only("idempotency_key IS NOT NULL")),
		index.Fields("deadline").Annotations(only("deadline IS NOT NULL")),
	}
}

// Turn is one position of a conversation.
type Turn struct{ table }

// Fields of the Turn.
func (Turn) Fields() []ent.Field {
	return []ent.Field{
		ref("conversation_id"),
		field.Int("position").Immutable(),
		word("kind", lifecycle.TurnKind("")),
		field.Int64("input_id").Immutable().Comment("For a compaction, the input that waits on it."),
		ref("poster_id"),
		field.Time("created_at").Immutable(),
		field.Int("replies").Immutable().Comment("How many turns up to this one are replies."),
		field.Int("summary").Immutable().Comment("The position of the compaction in force when it began, or 0."),
	}
}

// Edges of the Turn.
func (Turn) Edges() []ent.Edge { return []ent.Edge{foreignKey("input", Input.Type)} }

// Indexes of the Turn.
func (Turn) Indexes() []ent.Index {
	return []ent.Index{index.Fields("conversation_id", "position").Unique()}
}

// Capture is what a turn ran with, as references to content that never changes.
type Capture struct{ table }

// Fields of the Capture.
func (Capture) Fields() []ent.Field {
	return []ent.Field{
		ref("agent_id"),
		ref("conversation_id"),
		field.Int("position").Immutable(),
		field.String("digest").Immutable().Comment("Empty once a text that went into it has been erased."),
		field.Time("frozen_at").Immutable(),
		word("source", lifecycle.Source("")),
		field.Int("revision").Immutable().Comment("0 unless the source is the standing declaration."),
		field.Int("sequence").Default(0).Immutable().Comment("The agent's change after which its declaration stood; 0 for one from elsewhere."),
		field.String("label").Default("").Immutable().Comment("The label that led to that change, if any."),
		field.Int64("manifest_id").Immutable().Comment("The content that lists its documents, shared by the captures that have the same."),
		field.Text("recipe").Immutable().Comment("JSON: the rest of what rendering needs."),
	}
}

// Edges of the Capture.
func (Capture) Edges() []ent.Edge { return []ent.Edge{foreignKey("conversation", Conversation.Type)} }

// Indexes of the Capture.
func (Capture) Indexes() []ent.Index {
	return []ent.Index{index.Fields("manifest_id", "id"), index.Fields("agent_id", "revision", "id")}
}

// CaptureDocument is one text or one part of a manifest. It leads from a version or a digest to the captures.
type CaptureDocument struct{ table }

// Fields of the CaptureDocument.
func (CaptureDocument) Fields() []ent.Field {
	return []ent.Field{
		ref("manifest_id"),
		ref("content_id"),
		field.Int64("document_id").Immutable().Comment("0 for a text that came with an inline declaration or a preset."),
		field.Int("number").Immutable(),
	}
}

// Edges of the CaptureDocument.
func (CaptureDocument) Edges() []ent.Edge { return []ent.Edge{foreignKey("manifest", Content.Type)} }

// Indexes of the CaptureDocument.
func (CaptureDocument) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("document_id", "number").StorageKey("ingredient_document_id_number"),
		index.Fields("content_id").StorageKey("ingredient_content_id"),
	}
}

// Annotations of the CaptureDocument.
func (CaptureDocument) Annotations() []schema.Annotation { return storedAs("ingredients") }
