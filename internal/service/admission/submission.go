// Package admission checks what is posted to a conversation, and turns it into an input. It writes
// nothing, and so takes its time outside any lock.
package admission

import (
	"cmp"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Submission is an input as it is posted.
type Submission struct {
	model.Choice

	Conversation node.ID
	Text         *string
	Attachments  []media.Attachment
	// Entries and Instructions take the place of Text under the raw mechanism.
	Entries      []exact.JSON
	Instructions *string
	Inline       []prompt.Inline
	Variables    []prompt.Variable
	// ExecutionDeclaration or Preset replaces the answerer's standing declaration for this input.
	ExecutionDeclaration *declaration.Declaration
	Preset               *string
	PresetRevision       *int
	// Label or Draft chooses among the states of the answerer's own history.
	Label          *string
	Draft          bool
	Runner         *node.ID
	ToolNames      []string
	ApprovalMode   approval.Mode
	IdempotencyKey *string
	Metadata       exact.JSON
	// DeliverAt keeps it out of the queue until then.
	DeliverAt *time.Time
	// Steer has it join the poster's running turn, unless it has settings of its own.
	Steer bool
	// Claim leases the execution to the poster if it starts at once. It is no part of the input, nor of its envelope.
	Claim bool

	// Check reads these from the Attachments.
	attachedText string
	files        []media.Upload
}

// Envelope is the digest by which a repeat is told from another body with the same key.
func (in *Submission) Envelope() string {
	parts := []any{in.Text, in.terms(), in.Preset, in.Runner}
	if in.DeliverAt != nil {
		parts = append(parts, in.DeliverAt.UTC())
	}
	return EnvelopeOf(in.ExecutionDeclaration, parts...)
}

// EnvelopeOf is the digest of the parts of a request, and of the declaration that it carries, if any.
func EnvelopeOf(d *declaration.Declaration, parts ...any) string {
	if d != nil {
		parts = append(parts, d.JSON())
	}
	return exact.Digest(exact.Marshal(parts))
}

func (in *Submission) terms() transcript.Terms {
	var pinned *transcript.PresetUse
	if in.Preset != nil && in.PresetRevision != nil {
		pinned = &transcript.PresetUse{Name: *in.Preset, Revision: *in.PresetRevision}
	}
	return transcript.Terms{
		Preset: pinned, Label: optional.Value(in.Label), Draft: in.Draft,
		Entries: in.Entries, Instructions: in.Instructions, Inline: in.Inline, Variables: in.Variables,
		Files: media.FilesOf(in.files), AttachedText: in.attachedText,
		ToolNames: in.ToolNames, ApprovalMode: in.ApprovalMode, Choice: in.Choice, Metadata: in.Metadata, Steer: in.Steer && !in.hasSettings(),
	}
}

// Check refuses what is wrong with a submission whatever the state of things, and reads its attachments.
func (in *Submission) Check(v *account.Viewer, conv conversation.WithAgent) error {
	if err := cmp.Or(conv.RequireParticipant(v), conv.CheckNotReported("conversation"), conversation.MayAddress(v, conv.Agent),
		CheckScope(v, in.ExecutionDeclaration, in.Preset, in.Choice)); err != nil {
		return err
	}
	if field := in.managedField(); field != "" && !v.Manages(conv.Agent.Party) {
		return account.Forbidden("unless you manage %s, an input holds only text, attachments, an idempotency key, a time, steer, tool names and a stricter approval mode",
			conv.Agent.Handle).At(field)
	}
	faults := CheckChoice(in.Choice)
	faults.Add(CheckText(in.Text, "text"), CheckText(in.Instructions, "instructions"), CheckKey(in.IdempotencyKey))
	for i, name := range in.ToolNames {
		faults.Add(tool.CheckName(name, fault.Path{"tool_names"}.Index(i)))
	}
	faults.Add(prompt.DefaultTemplate().CheckInput(in.Inline, nil, nil)...) // it has a block for either position
	faults.Add(checkVariables(in.Variables)...)
	faults.Add(CheckMetadata(in.Metadata)...)
	var unread fault.List
	in.attachedText, in.files, unread = media.ReadAttachments(in.Attachments, fault.Path{"attachments"})
	faults.Add(unread...)
	if in.Entries != nil {
		_, misread := prompt.ReadEntries(in.Entries, fault.Path{"entries"})
		faults.Add(misread...)
	}
	switch {
	case in.Entries == nil && len(in.Attachments) == 0 && strings.TrimSpace(optional.Value(in.Text)) == "":
		faults.Add(fault.Path{"text"}.Invalid("an input needs text, attachments or, under the raw mechanism, entries"))
	case in.Entries == nil && in.Instructions != nil:
		faults.Add(fault.Path{"instructions"}.Invalid("instructions go with entries, under the raw mechanism"))
	case in.Entries != nil && (in.Text != nil || len(in.Attachments)+len(in.Inline)+len(in.Variables) > 0):
		faults.Add(fault.Path{"entries"}.Invalid("entries are sent as they are, with no text, attachments, inline entries or variables beside them"))
	}
	faults.Add(in.checkSource())
	return faults.Err()
}

// checkSource refuses more than one answer to which declaration the input runs with.
func (in *Submission) checkSource() *fault.Fault {
	switch carries := in.ExecutionDeclaration != nil || in.Preset != nil; {
	case in.ExecutionDeclaration != nil && in.Preset != nil:
		return fault.Path{"preset"}.Invalid("give a declaration or a preset, not both")
	case in.PresetRevision != nil && in.Preset == nil:
		return fault.Path{"preset_revision"}.Invalid("a preset's revision goes with its name")
	case in.Label != nil && carries:
		return fault.Path{"label"}.Invalid("a label chooses the declaration, so give none beside it, and no preset")
	case in.Draft && (carries || in.Label != nil):
		return fault.Path{"draft"}.Invalid("a draft is the latest declaration, so give no other beside it, no preset and no label")
	}
	return nil
}

func checkVariables(variables []prompt.Variable) (faults fault.List) {
	set := make(map[string]bool, len(variables))
	for i, variable := range variables {
		at := fault.Path{"variables"}.Index(i)
		if set[variable.Name] {
			faults.Add(at.Key("name").Invalid("the variable %s is set twice", fault.Quote(variable.Name)))
		}
		set[variable.Name] = true
		faults.Add(CheckText(&variable.Value, at.Key("value")...))
	}
	return faults
}

// hasSettings reports whether the input says how it is to run, which a turn under way cannot honour.
func (in *Submission) hasSettings() bool {
	return in.managedSetting() != "" || in.ToolNames != nil || in.ApprovalMode != ""
}

// managedField names a field that only whoever manages the answerer may give; "" if there is none.
func (in *Submission) managedField() string {
	switch setting := in.managedSetting(); {
	case setting != "":
		return setting
	case len(in.Metadata) > 0:
		return "metadata"
	case in.Claim:
		return "claim"
	}
	return ""
}

// managedSetting names a field that would be a way round the steward's rules in an outsider's hands; "" if there is none.
func (in *Submission) managedSetting() string {
	for _, field := range []struct {
		name  string
		given bool
	}{
		{"execution_declaration", in.ExecutionDeclaration != nil},
		{"preset", in.Preset != nil},
		{"label", in.Label != nil},
		{"draft", in.Draft},
		{"variables", len(in.Variables) > 0},
		{"inline", len(in.Inline) > 0},
		{"entries", in.Entries != nil},
		{"instructions", in.Instructions != nil},
		{"runner", in.Runner != nil},
		{"reasoning_enabled", in.ReasoningEnabled != nil},
		{"reasoning_effort", in.ReasoningEffort != nil},
		{"model_selection", in.ModelSelection != nil},
		{"fallback_models", in.FallbackModels != nil},
		{"max_output_tokens", in.MaxOutputTokens != nil},
		{"provider_options", in.ProviderOptions != nil},
		{"model", !in.IsZero()},
	} {
		if field.given {
			return field.name
		}
	}
	return ""
}
