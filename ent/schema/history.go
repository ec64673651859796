package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Content is a text or a JSON value, kept once for each root and referred to from everywhere else.
// A root is an owner, or one conversation of a workspace.
type Content struct{ table }

// Fields of the Content.
func (Content) Fields() []ent.Field {
	return []ent.Field{
		ref("owner_id"),
		optionalRef("conversation_id"),
		field.Bool("prose").Immutable().Comment("A document's text, which can be searched. Anything else is JSON."),
		field.String("digest").Optional().Nillable().Comment("Null once redacted."),
		field.Text("folded").Optional().Nillable().Comment("Prose as search compares it."),
		field.Text("body").Optional().Nillable().Comment("Once redacted it is null, or what is left of the JSON."),
		field.Bool("brought").Default(false).Comment("Whether only conversations use it. It is erased with the last of them."),
		redactedEpoch(),
	}
}

// Edges of the Content.
func (Content) Edges() []ent.Edge { return []ent.Edge{foreignKey("owner", Owner.Type)} }

// Indexes of the Content.
func (Content) Indexes() []ent.Index {
	return []ent.Index{index.Fields("digest", "owner_id", "conversation_id", "prose").Unique()}
}

// Document is a prompt slot or a memory path of a root.
type Document struct{ table }

// Fields of the Document.
func (Document) Fields() []ent.Field {
	return []ent.Field{
		ref("owner_id"),
		optionalRef("conversation_id"),
		word("slot", prompt.Slot("")),
		field.Text("path").Immutable(),
		field.Int("latest").Default(0).Comment("A memory's newest version. A prompt's is in its owner's latest change."),
		field.Bool("live").Default(false).Comment("Whether a memory holds content now."),
	}
}

// Edges of the Document.
func (Document) Edges() []ent.Edge { return []ent.Edge{foreignKey("owner", Owner.Type)} }

// Indexes of the Document.
func (Document) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("owner_id", "conversation_id", "slot", "path").Unique(),
		index.Fields("owner_id", "conversation_id").Annotations(only("live")),
	}
}

// Version is one write to a document. It repeats its document's root and slot, so that access
// checks and searches need no join.
type Version struct{ table }

// Fields of the Version.
func (Version) Fields() []ent.Field {
	return []ent.Field{
		ref("document_id"),
		field.Int("number").Immutable(),
		ref("owner_id"),
		optionalRef("conversation_id"),
		word("slot", prompt.Slot("")),
		word("role", prompt.Role("")),
		field.Text("description").Optional().Nillable(),
		ref("content_id"),
		field.Int("bytesize").Immutable(),
		field.String("digest").Optional().Nillable().Comment("Null once redacted."),
		ref("author_id"),
		field.Time("written_at").Immutable(),
		field.Int("sequence").Immutable().Comment("The change that wrote it; 0 for memory."),
		field.Bool("changed").Immutable().Comment("False for a rewrite of what stood."),
		field.Time("deleted_at").Optional().Nillable().Comment("When its document was deleted, if this version was current then."),
		field.Int("redacted_in").Optional().Nillable().Comment("The change that redacted it; 0 if it was erased with its conversation."),
		field.Bool("description_redacted").Default(false),
		field.Text("line_edits").Default("").Immutable().Comment("JSON: how its lines differ from those of the version that stood. Empty if that was not worked out."),
	}
}

// Edges of the Version.
func (Version) Edges() []ent.Edge {
	return []ent.Edge{foreignKey("document", Document.Type), foreignKey("content", Content.Type)}
}

// Indexes of the Version.
func (Version) Indexes() []ent.Index {
	return []ent.Index{
		// PostgreSQL reads a page of a prompt's versions, whose rows lie far apart, from this index alone.
		index.Fields("document_id", "number").Unique().Annotations(entsql.IncludeColumns("role", "content_id", "bytesize", "digest", "author_id", "written_at", "sequence")),
		index.Fields("document_id", "changed", "number"),
		index.Fields("document_id", "written_at"),
		index.Fields("owner_id", "id"),
		index.Fields("owner_id", "redacted_in").Annotations(only("redacted_in IS NOT NULL")),
	}
}

// Change is one committed write to an owner, with everything that stood after it.
type Change struct{ table }

// Fields of the Change.
func (Change) Fields() []ent.Field {
	return []ent.Field{
		ref("owner_id"),
		field.Int("sequence").Immutable(),
		ref("author_id"),
		field.Text("token_label").Optional().Nillable().Immutable(),
		field.Text("message").Optional().Nillable().Immutable(),
		field.Time("committed_at").Immutable(),
		field.Bool("changed").Immutable().Comment("False if it only rewrote what stood."),
		field.Bool("declared").Immutable().Comment("Whether it wrote the revision."),
		field.Int("revision").Immutable(),
		field.Text("heads").Immutable().Comment("JSON: the newest version of each prompt document."),
		field.Text("settings").Default("").Immutable().Comment("JSON: the names, modes, stewards and grants that it changed."),
		field.Text("labels").Default("").Immutable().Comment("JSON: the labels that stood after it."),
	}
}

// Edges of the Change.
func (Change) Edges() []ent.Edge { return []ent.Edge{foreignKey("owner", Owner.Type)} }

// Indexes of the Change.
func (Change) Indexes() []ent.Index {
	return []ent.Index{index.Fields("owner_id", "sequence").Unique(), index.Fields("owner_id", "committed_at")}
}

// Revision is one declaration of an agent's configuration.
type Revision struct{ table }

// Fields of the Revision.
func (Revision) Fields() []ent.Field {
	return []ent.Field{
		ref("owner_id"),
		field.Int("number").Immutable(),
		field.Int("sequence").Immutable(),
		ref("content_id"),
		ref("author_id"),
		field.Time("written_at").Immutable(),
		field.Bool("changed").Immutable(),
		field.Text("touches").Immutable().Comment("The fields and tools that it changed, quoted, one a line."),
	}
}

// Edges of the Revision.
func (Revision) Edges() []ent.Edge { return []ent.Edge{foreignKey("content", Content.Type)} }

// Indexes of the Revision.
func (Revision) Indexes() []ent.Index {
	return []ent.Index{index.Fields("owner_id", "number").Unique(), index.Fields("owner_id", "changed", "number")}
}

// Preset is a named declaration that a Human and their agents share.
type Preset struct{ table }

// Fields of the Preset.
func (Preset) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("human_id").StorageKey("circle_id").Immutable(),
		field.String("name").Immutable(),
		field.Int64("author_id"),
		field.Int("revision"),
		field.Bool("live"),
	}
}

// Edges of the Preset.
func (Preset) Edges() []ent.Edge {
	return []ent.Edge{edge.To("human", Owner.Type).Field("human_id").Unique().Required().Immutable().StorageKey(edge.Symbol("presets_owners_circle"))}
}

// Indexes of the Preset.
func (Preset) Indexes() []ent.Index { return []ent.Index{index.Fields("human_id", "name").Unique()} }

// PresetRevision is one write to a preset.
type PresetRevision struct{ table }

// Fields of the PresetRevision.
func (PresetRevision) Fields() []ent.Field {
	return []ent.Field{
		ref("preset_id"),
		field.Int("number").Immutable(),
		field.Text("snapshot").Immutable().Comment("JSON: references to its configuration and texts."),
		ref("author_id"),
		field.Text("message").Optional().Nillable().Immutable(),
		field.Time("written_at").Immutable(),
	}
}

// Edges of the PresetRevision.
func (PresetRevision) Edges() []ent.Edge { return []ent.Edge{foreignKey("preset", Preset.Type)} }

// Indexes of the PresetRevision.
func (PresetRevision) Indexes() []ent.Index {
	return []ent.Index{index.Fields("preset_id", "number").Unique()}
}
