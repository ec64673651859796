package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Round is one call to a model. A step or an answer has one only if its report said more than the reply.
type Round struct{ table }

// Fields of the Round.
func (Round) Fields() []ent.Field {
	count := func(name string) ent.Field { return field.Int(name).Optional().Nillable().Immutable() }
	return []ent.Field{
		ref("execution_id"),
		field.Int("number").Immutable(),
		field.Int("step").Immutable().Comment("The step that it gave, or 0."),
		field.Int("attempt").Immutable().Comment("Which of its execution's failures it is, or 0."),
		field.Text("model").Immutable(),
		field.String("envelope").Immutable().Comment("The digest of the provider's response, if that was reported."),
		field.Time("created_at").Immutable(),
		count("input_tokens"),
		count("cached_input_tokens"),
		count("cache_write_tokens"),
		count("output_tokens"),
		count("reasoning_tokens"),
		count("latency_ms"),
		field.Float("cost_usd").Optional().Nillable().Immutable(),
		field.String("stop_reason").Immutable().Comment("Why a reply ended, if that is known."),
		field.Text("raw_failure").Immutable().Comment("JSON: how it failed, and what Amber answered."),
	}
}

// Edges of the Round.
func (Round) Edges() []ent.Edge { return []ent.Edge{foreignKey("execution", Execution.Type)} }

// Indexes of the Round.
func (Round) Indexes() []ent.Index {
	return []ent.Index{index.Fields("execution_id", "number").Unique()}
}
