package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"github.com/amber-graph/amber/internal/rules/lifecycle"
)

// Schedule posts a prompt to a new child of its conversation at each occurrence. The conversation's lock guards it.
type Schedule struct{ table }

// Fields of the Schedule.
func (Schedule) Fields() []ent.Field {
	return []ent.Field{
		ref("conversation_id"),
		ref("agent_id"),
		ref("creator_id"),
		field.Time("created_at").Immutable(),
		field.String("status").GoType(lifecycle.ScheduleStatus("")),
		field.Time("next_run_at").Optional().Nillable().Comment("Set for as long as it is active."),
		field.String("last_error").Optional().Nillable(),
		field.Int64("last_run_id").Comment("The conversation of its latest run; 0 before the first."),
		field.Int64("report_id").Comment("The input that brought back that run's answer; 0 if none did."),
		field.Bool("report"),
		field.Text("idempotency_key").Optional().Nillable().Immutable(),
		field.String("envelope").Immutable(),
		field.Text("raw_rule"),
		field.Text("raw_settings").Comment("JSON: what its inputs ask for beside their text."),
		field.Text("name").Optional().Nillable(),
		field.Text("prompt"),
	}
}

// Edges of the Schedule.
func (Schedule) Edges() []ent.Edge { return []ent.Edge{foreignKey("conversation", Conversation.Type)} }

// Indexes of the Schedule.
func (Schedule) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "id"),
		index.Fields("agent_id", "id"),
		index.Fields("status", "id"),
		index.Fields("conversation_id", "creator_id", "idempotency_key").Unique().Annotations(only("idempotency_key IS NOT NULL")),
		index.Fields("next_run_at").Annotations(only("next_run_at IS NOT NULL")),
	}
}
