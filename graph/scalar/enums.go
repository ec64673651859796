package scalar

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// An enum's value is its REST word in capitals. The empty word is null.
func marshalEnum[T ~string](word T) graphql.Marshaler {
	if word == "" {
		return graphql.Null
	}
	return enum(word)
}

// enum is a word of Amber's own, and so needs no escaping.
type enum string

func (e enum) MarshalGQL(w io.Writer) {
	text := append(spare(w), '"')
	for _, letter := range e {
		text = utf8.AppendRune(text, unicode.ToUpper(letter))
	}
	_, _ = w.Write(append(text, '"'))
}

// unmarshalEnum is only given values that have been checked against the schema.
func unmarshalEnum[T ~string](value any) (T, error) {
	name, err := graphql.UnmarshalString(value)
	return T(strings.ToLower(name)), err
}

// gqlgen finds an enum's Go type through a pair of functions that bear its name.

func MarshalProfileKind(v access.Kind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalProfileKind(v any) (access.Kind, error)    { return unmarshalEnum[access.Kind](v) }

func MarshalAccountRole(v access.Role) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalAccountRole(v any) (access.Role, error)    { return unmarshalEnum[access.Role](v) }

func MarshalAccessMode(v access.Mode) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalAccessMode(v any) (access.Mode, error)    { return unmarshalEnum[access.Mode](v) }

func MarshalExecutorKind(v access.ExecutorKind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalExecutorKind(v any) (access.ExecutorKind, error) {
	return unmarshalEnum[access.ExecutorKind](v)
}

func MarshalNamedAgentScope(v declaration.Scope) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalNamedAgentScope(v any) (declaration.Scope, error) {
	return unmarshalEnum[declaration.Scope](v)
}

func MarshalApprovalMode(v approval.Mode) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalApprovalMode(v any) (approval.Mode, error)    { return unmarshalEnum[approval.Mode](v) }

func MarshalVerdict(v approval.Verdict) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalVerdict(v any) (approval.Verdict, error)    { return unmarshalEnum[approval.Verdict](v) }

func MarshalCallOrigin(v approval.Origin) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalCallOrigin(v any) (approval.Origin, error)    { return unmarshalEnum[approval.Origin](v) }

func MarshalPromptMechanism(v prompt.Mechanism) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalPromptMechanism(v any) (prompt.Mechanism, error) {
	return unmarshalEnum[prompt.Mechanism](v)
}

func MarshalConversationReach(v declaration.Reach) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalConversationReach(v any) (declaration.Reach, error) {
	return unmarshalEnum[declaration.Reach](v)
}

func MarshalCompactionMode(v declaration.CompactionMode) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalCompactionMode(v any) (declaration.CompactionMode, error) {
	return unmarshalEnum[declaration.CompactionMode](v)
}

func MarshalMemoryScope(v prompt.MemoryScope) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalMemoryScope(v any) (prompt.MemoryScope, error) {
	return unmarshalEnum[prompt.MemoryScope](v)
}

func MarshalMemoryAccess(v prompt.MemoryAccess) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalMemoryAccess(v any) (prompt.MemoryAccess, error) {
	return unmarshalEnum[prompt.MemoryAccess](v)
}

func MarshalDifferenceKind(v declaration.DifferenceKind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalDifferenceKind(v any) (declaration.DifferenceKind, error) {
	return unmarshalEnum[declaration.DifferenceKind](v)
}

func MarshalPromptSlot(v prompt.Slot) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalPromptSlot(v any) (prompt.Slot, error)    { return unmarshalEnum[prompt.Slot](v) }

func MarshalPromptRole(v prompt.Role) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalPromptRole(v any) (prompt.Role, error)    { return unmarshalEnum[prompt.Role](v) }

func MarshalLineKind(v textdiff.LineKind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalLineKind(v any) (textdiff.LineKind, error)    { return unmarshalEnum[textdiff.LineKind](v) }

func MarshalInputState(v lifecycle.InputState) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalInputState(v any) (lifecycle.InputState, error) {
	return unmarshalEnum[lifecycle.InputState](v)
}

func MarshalTurnKind(v lifecycle.TurnKind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalTurnKind(v any) (lifecycle.TurnKind, error) {
	return unmarshalEnum[lifecycle.TurnKind](v)
}

func MarshalExecutionStatus(v lifecycle.ExecutionStatus) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalExecutionStatus(v any) (lifecycle.ExecutionStatus, error) {
	return unmarshalEnum[lifecycle.ExecutionStatus](v)
}

func MarshalDeclarationSource(v lifecycle.Source) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalDeclarationSource(v any) (lifecycle.Source, error) {
	return unmarshalEnum[lifecycle.Source](v)
}

func MarshalInlinePosition(v prompt.Position) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalInlinePosition(v any) (prompt.Position, error) {
	return unmarshalEnum[prompt.Position](v)
}

func MarshalRequestFormat(v provider.Format) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalRequestFormat(v any) (provider.Format, error)    { return unmarshalEnum[provider.Format](v) }

func MarshalSelectionSource(v model.Source) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalSelectionSource(v any) (model.Source, error)    { return unmarshalEnum[model.Source](v) }

func MarshalSelectionConstraint(v model.Constraint) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalSelectionConstraint(v any) (model.Constraint, error) {
	return unmarshalEnum[model.Constraint](v)
}

func MarshalModelFailureKind(v model.FailureKind) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalModelFailureKind(v any) (model.FailureKind, error) {
	return unmarshalEnum[model.FailureKind](v)
}

func MarshalRecoveryAction(v model.Action) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalRecoveryAction(v any) (model.Action, error)    { return unmarshalEnum[model.Action](v) }

func MarshalToolAuthority(v lifecycle.Authority) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalToolAuthority(v any) (lifecycle.Authority, error) {
	return unmarshalEnum[lifecycle.Authority](v)
}

func MarshalToolCallStatus(v lifecycle.CallStatus) graphql.Marshaler { return marshalEnum(v) }
func UnmarshalToolCallStatus(v any) (lifecycle.CallStatus, error) {
	return unmarshalEnum[lifecycle.CallStatus](v)
}
