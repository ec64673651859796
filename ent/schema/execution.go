package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
)

// Execution is one candidate answer of a turn.
type Execution struct{ table }

// Fields of the Execution.
func (Execution) Fields() []ent.Field {
	return []ent.Field{
		ref("conversation_id"),
		field.Int("position").Immutable(),
		ref("agent_id"),
		ref("capture_id"),
		optionalRef("origin_id"),
		field.Int64("plan_id").Comment("The content that holds its model plan as it now stands."),
		field.String("status").GoType(lifecycle.ExecutionStatus("")),
		field.Int("step_count").Default(0),
		field.Int("call_count").Default(0),
		field.Int("failure_count").Default(0).Comment("How many of its rounds failed."),
		field.Int("answer_count").Default(0).Comment("How many of its rounds proposed an answer."),
		field.Int("edition").Default(0).Comment("Advances whenever it or one of its calls changes."),
		field.Time("created_at").Immutable(),
		field.Time("settled_at").Optional().Nillable(),
		field.Time("deadline").Optional().Nillable(),
		field.String("lease").Default("").Comment("What the runtime that drives it knows its lease by; empty if none does."),
		field.Int("lease_seconds").Default(0).Comment("The length of lease that was last asked for; 0 if none was."),
		field.Time("leased_until").Optional().Nillable().Comment("No claim gets it before then."),
		field.Text("idempotency_key").Optional().Nillable().Immutable().Comment("Of the regeneration that made it."),
		field.String("envelope").Optional().Immutable(),
		field.Text("answer_key").Optional().Nillable().Comment("The idempotency key of its latest proposed answer."),
		field.String("failure").Optional().Nillable(),
		field.Text("feedback").Optional().Nillable(),
		field.Text("answer").Optional().Nillable(),
		field.Text("answer_state").Default("").Comment("JSON: the provider's state of its latest proposed answer."),
		field.Text("raw_window").Default("").Comment("JSON: how much of its model's window its rounds take, and how they have given way."),
		field.Text("raw_cost").Default("").Comment("JSON: what it costs in the history of later turns, once that is known."),
		field.Text("summary").Default("").Comment("What statistics need of it, once it has settled. If empty, they work it out."),
		redactedEpoch(),
	}
}

// Edges of the Execution.
func (Execution) Edges() []ent.Edge { return []ent.Edge{foreignKey("capture", Capture.Type)} }

// Indexes of the Execution.
func (Execution) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("conversation_id", "position"),
		index.Fields("agent_id", "id"),
		index.Fields("capture_id"),
		index.Fields("agent_id", "created_at", "id", "summary", "settled_at").Annotations(only("settled_at IS NOT NULL")),
		index.Fields("created_at", "id").Annotations(only("settled_at IS NOT NULL")),
		index.Fields("agent_id").Annotations(only("settled_at IS NULL")),
		index.Fields("conversation_id").Unique().Annotations(only("settled_at IS NULL")),
		index.Fields("deadline").Annotations(only("deadline IS NOT NULL")),
	}
}

// Step is one model reply that called tools, or that paused a tool of its provider.
type Step struct{ table }

// Fields of the Step.
func (Step) Fields() []ent.Field {
	return []ent.Field{
		ref("execution_id"),
		field.Int("number").Immutable(),
		field.Int64("plan_id").Immutable().Comment("The model plan that the round ran under."),
		field.Text("model").Immutable(),
		field.String("envelope").Immutable(),
		field.Time("created_at").Immutable(),
		field.Text("text").Optional().Nillable().Immutable(),
		field.Text("provider_state").Immutable(),
		field.Int("tokens").Default(0).Immutable().Comment("What the reply costs in a prompt, with its calls and without their results."),
		field.Text("raw_trim").Default("").Immutable().Comment("JSON: how the earlier rounds had given way in its request."),
	}
}

// Edges of the Step.
func (Step) Edges() []ent.Edge { return []ent.Edge{foreignKey("execution", Execution.Type)} }

// Indexes of the Step.
func (Step) Indexes() []ent.Index {
	return []ent.Index{index.Fields("execution_id", "number").Unique()}
}

// Steer is an input that joined an execution between two of its rounds.
type Steer struct{ table }

// Fields of the Steer.
func (Steer) Fields() []ent.Field {
	return []ent.Field{
		ref("execution_id"),
		ref("input_id"),
		field.Int("step").Immutable().Comment("The last step before it."),
		field.Int("answers").Immutable().Comment("How many answers had been sent back before it."),
		field.Int("tokens").Immutable(),
	}
}

// Edges of the Steer.
func (Steer) Edges() []ent.Edge { return []ent.Edge{foreignKey("execution", Execution.Type)} }

// Indexes of the Steer.
func (Steer) Indexes() []ent.Index {
	return []ent.Index{index.Fields("execution_id"), index.Fields("input_id")}
}

// ToolCall is a call that a model or a lifecycle hook made. The open ones are the executors' inboxes.
type ToolCall struct{ table }

// Fields of the ToolCall.
func (ToolCall) Fields() []ent.Field {
	return []ent.Field{
		ref("execution_id"),
		ref("conversation_id"),
		ref("agent_id"),
		field.Int("step").Immutable().Comment("The step that made it; for a hook, the last step before it."),
		field.String("event").Immutable().Comment("Why the kernel made it; empty for a model's call."),
		field.Text("call_id").Optional().Nillable().Immutable(),
		field.Text("name").Immutable(),
		field.Text("resolved_name").Immutable(),
		field.String("status").GoType(lifecycle.CallStatus("")),
		word("verdict", approval.Verdict("")),
		field.Int("rule").Optional().Nillable().Immutable(),
		field.Text("reason").Optional().Nillable().Immutable(),
		field.Int64("decider_id").Default(0),
		field.String("authority").GoType(lifecycle.Authority("")),
		field.Int64("inbox").Comment("The executor; for a provider's call, the Human whose providers share it, or 0 for the account's."),
		field.Int64("claimant_id").Default(0).Comment("The executor that claimed it."),
		field.Int64("claim_token_id").Default(0).Comment("The member token that claimed it while recording its step."),
		field.Int64("child_id").Default(0).Comment("The conversation that a delegation opened."),
		field.Time("created_at").Immutable(),
		field.Time("deadline").Optional().Nillable().Comment("Set for as long as it is open."),
		field.Text("failure").Optional().Nillable(),
		field.Text("raw_arguments").Immutable().Comment("As the model wrote them."),
		field.Text("mapped_arguments").Immutable().Comment("As it runs, if that differs."),
		field.Text("raw_result").Default(""),
		field.Text("proposal").Optional().Nillable().Immutable().Comment("The answer that a stop or post_compact hook holds back."),
		field.Text("proposal_key").Optional().Nillable().Immutable(),
		field.Text("proposal_state").Default("").Immutable().Comment("JSON: the provider's state of that answer."),
		field.Text("raw_files").Default("").Comment("JSON: the files that came with its result."),
		field.Int("tokens").Default(0).Comment("What it adds to a prompt by ending: its result, its failure, or an answer that it sends back."),
	}
}

// Edges of the ToolCall.
func (ToolCall) Edges() []ent.Edge { return []ent.Edge{foreignKey("execution", Execution.Type)} }

// Indexes of the ToolCall.
func (ToolCall) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("execution_id", "id"),
		index.Fields("execution_id", "step"),
		index.Fields("agent_id", "id"),
		index.Fields("authority", "inbox", "id").Annotations(only("deadline IS NOT NULL")),
		index.Fields("deadline").Annotations(only("deadline IS NOT NULL")),
	}
}
