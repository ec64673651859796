// Package erasure holds the use cases that remove text for good: erasing conversations and end users, retention,
// and redacting every text that holds a secret.
//
// All of them are driven by the list in this file. They work in short transactions, each of which leaves the
// database whole, so one that is interrupted is finished by asking again.
package erasure

import (
	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/exchangelog"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/identity"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/preset"
	"github.com/amber-graph/amber/ent/presetrevision"
	"github.com/amber-graph/amber/ent/provider"
	"github.com/amber-graph/amber/ent/revision"
	"github.com/amber-graph/amber/ent/round"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/ent/score"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/store/database"
)

// Why a column is exempt.
const (
	word       = "it holds a word of Amber's own"
	references = "it holds only numbers and Amber's own words"
	identifier = "something is found by it, so it cannot change"
	catalogued = "it names a model of the catalogue"
	random     = "it is random, or the hash of what is"
)

// tables says what becomes of every text column. Erasure covers a table that has erasing, and redaction one
// that has within. Both go through them in this order:
//
//   - captures say that they have lost a text before it goes;
//   - steps come before calls, which take their step's state with them;
//   - what refers to a file comes before the file.
var tables = []table{
	define(rules[ent.Capture]{
		columns: columns{
			record(capture.FieldRecipe), derived(capture.FieldDigest),
			exempt(word, capture.FieldSource), exempt(identifier, capture.FieldLabel),
		},
		erasing: func(g group) selection {
			return selection{database.Among(capture.FieldID, execution.Table, execution.FieldCaptureID, g.has(execution.FieldConversationID))}
		},
		within: stewarded(capture.FieldAgentID),
		home:   func(row *ent.Capture) home { return home{conversation: row.ConversationID} },
	}),
	define(rules[ent.Conversation]{
		columns: columns{
			text(conversation.FieldTitle), dropped(conversation.FieldThread), exempt(identifier, conversation.FieldLabel),
			text(conversation.FieldEndUser).redactedOnly("erasing the end user blanks it last of all, and until then it finds their conversations"),
		},
		erasing:  func(g group) selection { return selection{g.has(conversation.FieldID)} },
		within:   stewarded(conversation.FieldAnswererID),
		home:     func(row *ent.Conversation) home { return home{conversation: row.ID} },
		current:  currentEndUsers,
		redacted: threadsRedacted,
	}),
	define(rules[ent.Input]{
		columns: columns{
			text(input.FieldText), record(input.FieldRawTerms), derived(input.FieldEnvelope),
			text(input.FieldBlockedMessage).neverInPrompt(), dropped(input.FieldIdempotencyKey).neverInPrompt(),
			exempt(word, input.FieldState, input.FieldBlockedReason),
		},
		erasing:  group.inputs,
		within:   inStewarded(input.FieldConversationID),
		home:     func(row *ent.Input) home { return home{conversation: row.ConversationID} },
		redacted: inputsRedacted,
	}),
	define(rules[ent.Schedule]{
		columns: columns{
			text(schedule.FieldPrompt, schedule.FieldName), record(schedule.FieldRawSettings), derived(schedule.FieldEnvelope),
			dropped(schedule.FieldIdempotencyKey), exempt(word, schedule.FieldStatus, schedule.FieldLastError),
			exempt("it holds only times and the name of a zone", schedule.FieldRawRule),
		},
		erasing: func(g group) selection { return selection{g.has(schedule.FieldConversationID)} },
		within:  stewarded(schedule.FieldAgentID),
		home:    func(row *ent.Schedule) home { return home{conversation: row.ConversationID} },
		current: currentSchedules,
	}),
	define(rules[ent.Execution]{
		columns: columns{
			text(execution.FieldAnswer), state(execution.FieldAnswerState), derived(execution.FieldEnvelope),
			text(execution.FieldFeedback).neverInPrompt(), dropped(execution.FieldIdempotencyKey, execution.FieldAnswerKey).neverInPrompt(),
			record(execution.FieldRawWindow, execution.FieldRawCost).neverInPrompt(),
			exempt(word, execution.FieldStatus, execution.FieldFailure), exempt(random, execution.FieldLease),
			exempt("it holds only numbers, a label and a model of the catalogue", execution.FieldSummary),
		},
		erasing:  func(g group) selection { return selection{g.has(execution.FieldConversationID)} },
		within:   stewarded(execution.FieldAgentID),
		home:     func(row *ent.Execution) home { return home{conversation: row.ConversationID} },
		redacted: answersRedacted,
	}),
	define(rules[ent.Step]{
		columns: columns{
			text(step.FieldText), state(step.FieldProviderState), derived(step.FieldEnvelope),
			exempt(catalogued, step.FieldModel), exempt(references, step.FieldRawTrim),
		},
		erasing:  group.ofExecutions,
		within:   ofStewarded(step.FieldExecutionID),
		home:     func(row *ent.Step) home { return home{execution: row.ExecutionID} },
		redacted: stepsRedacted,
	}),
	define(rules[ent.ToolCall]{
		columns: columns{
			foreignJSON(toolcall.FieldRawArguments, toolcall.FieldMappedArguments, toolcall.FieldRawResult), record(toolcall.FieldRawFiles),
			text(toolcall.FieldName, toolcall.FieldResolvedName, toolcall.FieldFailure, toolcall.FieldProposal), unique(toolcall.FieldCallID),
			state(toolcall.FieldProposalState), text(toolcall.FieldReason).neverInPrompt(), dropped(toolcall.FieldProposalKey).neverInPrompt(),
			exempt(word, toolcall.FieldEvent, toolcall.FieldStatus, toolcall.FieldVerdict, toolcall.FieldAuthority),
		},
		erasing:  group.ofExecutions,
		within:   stewarded(toolcall.FieldAgentID),
		home:     func(row *ent.ToolCall) home { return home{conversation: row.ConversationID} },
		redacted: callsRedacted,
	}),
	define(rules[ent.Round]{
		columns: columns{
			record(round.FieldRawFailure), derived(round.FieldEnvelope),
			exempt(catalogued, round.FieldModel), exempt(word, round.FieldStopReason),
		},
		erasing: group.ofExecutions,
		within:  ofStewarded(round.FieldExecutionID),
		home:    func(row *ent.Round) home { return home{execution: row.ExecutionID} },
	}),
	define(rules[ent.Score]{
		columns: columns{unique(score.FieldName), text(score.FieldComment)},
		erasing: group.ofExecutions,
		within:  ofStewarded(score.FieldExecutionID),
		home:    func(row *ent.Score) home { return home{execution: row.ExecutionID} },
	}),
	define(rules[ent.ExchangeLog]{
		columns:  columns{special(exchangesLeft, exchangelog.FieldPacked), dropped(exchangelog.FieldIdempotencyKey).neverInPrompt()},
		large:    true,
		erasing:  group.ofExecutions,
		within:   stewarded(exchangelog.FieldAgentID),
		home:     func(row *ent.ExchangeLog) home { return home{execution: row.ExecutionID} },
		redacted: exchangesRedacted,
	}),
	define(rules[ent.Document]{
		columns: columns{unique(document.FieldPath), exempt(word, document.FieldSlot)},
		erasing: func(g group) selection { return selection{g.documents()} },
		erased:  documentsErased,
		within:  (*scope).roots,
		home:    func(row *ent.Document) home { return home{owner: row.OwnerID, conversation: row.ConversationID} },
		current: currentPaths,
	}),
	contents,
	define(rules[ent.Version]{
		columns: columns{
			text(version.FieldDescription), derived(version.FieldDigest).erasedOnly("followContents clears it once its text has gone"),
			exempt(word, version.FieldSlot, version.FieldRole), exempt(references, version.FieldLineEdits),
		},
		erasing:  func(g group) selection { return selection{g.versions()} },
		erased:   versionsErased,
		within:   (*scope).roots,
		home:     versionHome,
		current:  currentDescriptions,
		redacted: descriptionsRedacted,
	}),

	// No conversation has a part in the rest.
	define(rules[ent.Change]{
		columns: columns{text(change.FieldMessage, change.FieldTokenLabel), record(change.FieldSettings), exempt(references, change.FieldHeads), exempt(identifier, change.FieldLabels)},
		within:  redactable(change.FieldOwnerID),
	}),
	define(rules[ent.Revision]{
		columns: columns{special(touchesLeft, revision.FieldTouches)},
		within:  redactable(revision.FieldOwnerID),
	}),
	define(rules[ent.PresetRevision]{
		columns: columns{text(presetrevision.FieldMessage), exempt(references, presetrevision.FieldSnapshot)},
		within: func(s *scope) database.Predicate {
			return database.Having(presetrevision.FieldPresetID, preset.Table, preset.HumanID(s.viewer.ID))
		},
	}),
	define(rules[ent.Preset]{
		columns: columns{unique(preset.FieldName)},
		within:  func(s *scope) database.Predicate { return preset.HumanID(s.viewer.ID) },
		home:    func(row *ent.Preset) home { return home{owner: row.HumanID} },
		current: currentPresets,
	}),
	define(rules[ent.Owner]{
		columns: columns{
			text(owner.FieldName, owner.FieldDescription), special(foldedLeft, owner.FieldFolded),
			exempt(identifier, owner.FieldHandle, owner.FieldDefinition), exempt(word, owner.FieldKind, owner.FieldRole, owner.FieldAccessMode),
		},
		within: func(s *scope) database.Predicate { return database.In(owner.FieldID, s.ownerIDs) },
		home:   func(row *ent.Owner) home { return home{owner: row.ID} },
	}),
	define(rules[ent.Token]{
		columns: columns{text(token.FieldLabel), exempt(random, token.FieldHash), exempt(word, token.FieldScope)},
		within:  redactable(token.FieldHolderID),
	}),
	define(rules[ent.Executor]{
		columns: columns{text(executor.FieldDisplayName), exempt(word, executor.FieldKind, executor.FieldAccessMode)},
		within:  func(s *scope) database.Predicate { return executor.HumanID(s.viewer.ID) },
	}),
	define(rules[ent.Provider]{
		columns: columns{record(provider.FieldSpec), exempt(identifier, provider.FieldName)},
		within:  (*scope).catalogue,
		current: currentProviders,
	}),
	define(rules[ent.Turn]{columns: columns{exempt(word, turn.FieldKind)}}),
	define(rules[ent.Identity]{columns: columns{exempt(identifier, identity.FieldEmail, identity.FieldIssuer, identity.FieldSubject)}}),
}

// contents has the texts of a conversation's memory. What a conversation brought to its agent is left to eraseUnused.
var contents = define(rules[ent.Content]{
	columns: columns{special(bodyLeft, content.FieldBody), derived(content.FieldDigest, content.FieldFolded)},
	large:   true,
	erasing: func(g group) selection {
		return selection{database.Among(content.FieldID, version.Table, version.FieldContentID, g.versions())}
	},
	within:   (*scope).roots,
	admits:   (*scope).readsContent,
	home:     func(row *ent.Content) home { return home{owner: row.OwnerID, conversation: row.ConversationID} },
	current:  currentContents,
	redacted: contentsRedacted,
})
