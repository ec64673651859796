package declaration

import (
	"fmt"
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Declaration is a whole declaration as it came through GraphQL or REST, not yet checked.
type Declaration struct {
	Configuration   Configuration
	PromptDocuments Documents

	// What Read found wrong in the body's own keys and in the documents, for Check to report.
	bodyShape, documentsShape fault.List
}

// Documents are the slots that a declaration replaces. A nil one is cleared.
type Documents struct {
	SystemPrompt *prompt.Draft `json:"system_prompt,omitzero"`
	Summarizer   *prompt.Draft `json:"summarizer,omitzero"`
}

// Checked is a declaration with no fault, in its stored form.
type Checked struct {
	Configuration   *Configuration
	PromptDocuments Documents
}

// Read reads the body of PUT /profile/configuration. It returns only parameter_missing faults; any
// other comes out of Check, together with what the rules find.
func Read(body exact.Node) (Declaration, fault.List) {
	var d Declaration
	// What REST shows beside the configuration is passed over, so that it can be sent back whole.
	root := body.Read(nil, &d.bodyShape).
		ObjectIgnoring([]string{"member", "credential", "measured_at", "warnings"}, "configuration", "prompt_documents")
	missing := missingConfiguration(root)
	d.Configuration = ReadConfiguration(root.Get("configuration"))
	d.PromptDocuments = readDocuments(root.Get("prompt_documents").Into(&d.documentsShape))
	for _, f := range d.documentsShape {
		if f.Code == fault.ParameterMissing {
			missing.Add(f)
		}
	}
	return d, missing
}

func missingConfiguration(root exact.Object) fault.List {
	if root.Get("configuration").IsObject() {
		return nil
	}
	return fault.List{fault.New(fault.ParameterMissing, `the body must be an object that has an object under "configuration"`).At("configuration")}
}

func readDocuments(v exact.Value) Documents {
	var documents Documents
	for slot, member := range v.WithCode(fault.ParameterMissing).Members() {
		switch member := member.WithCode(fault.Invalid); {
		case slot == string(prompt.SystemPrompt):
			documents.SystemPrompt = prompt.ReadDraft(member)
		case slot == string(prompt.Summarizer):
			documents.Summarizer = prompt.ReadDraft(member)
		case !member.IsEmpty():
			member.WithCode(prompt.SlotUnavailable).Refuse("an agent has no slot %s; its slots are %q and %q",
				fault.Quote(slot), prompt.SystemPrompt, prompt.Summarizer)
		}
	}
	return documents
}

// Check returns every fault in the declaration at the given path, the configuration's before the
// documents', or else its stored form.
func (d Declaration) Check(catalogue *model.Catalogue, at fault.Path) (Checked, fault.List) {
	return d.check(catalogue, at.Key("configuration"), func(slot prompt.Slot, draft prompt.Draft, variables []string) fault.List {
		return draft.Check(slot, variables, at.Key("prompt_documents", string(slot)))
	})
}

func (d Declaration) check(catalogue *model.Catalogue, configurationAt fault.Path,
	checkDraft func(slot prompt.Slot, draft prompt.Draft, variables []string) fault.List,
) (Checked, fault.List) {
	parts, configurationFaults := d.Configuration.check(catalogue, configurationAt)
	var variables []string
	if d.Configuration.PromptMechanism == prompt.MechanismAssembly {
		variables = parts.template.VariableNames()
	}
	var documentFaults fault.List
	stored := func(slot prompt.Slot, draft *prompt.Draft) *prompt.Draft {
		if draft == nil {
			return nil
		}
		documentFaults.Add(checkDraft(slot, *draft, variables)...)
		return new(draft.WithDefaultRole())
	}
	documents := Documents{
		SystemPrompt: stored(prompt.SystemPrompt, d.PromptDocuments.SystemPrompt),
		Summarizer:   stored(prompt.Summarizer, d.PromptDocuments.Summarizer),
	}

	var faults fault.List
	if faults.Add(slices.Concat(d.bodyShape, configurationFaults, d.documentsShape.Then(documentFaults))...); len(faults) > 0 {
		return Checked{}, faults
	}
	return Checked{Configuration: d.Configuration.normalized(parts), PromptDocuments: documents}, nil
}

// JSON returns the declaration in the form of the PUT body.
func (d Declaration) JSON() exact.JSON {
	return encodeBody(d.Configuration.encode(), d.PromptDocuments)
}

// JSON returns the declaration in the form of the PUT body. ParseChecked reads it back.
func (c Checked) JSON() exact.JSON { return encodeBody(c.Configuration.JSON(), c.PromptDocuments) }

func encodeBody(configuration exact.JSON, documents Documents) exact.JSON {
	return slices.Concat(exact.JSON(`{"configuration":`), configuration, exact.JSON(`,"prompt_documents":`), exact.Marshal(documents), exact.JSON("}"))
}

// ParseChecked reads what Checked.JSON wrote. Like Parse, it checks no rule.
func ParseChecked(stored exact.JSON) (Checked, error) {
	var body struct {
		Configuration   exact.JSON `json:"configuration"`
		PromptDocuments Documents  `json:"prompt_documents"`
	}
	if err := exact.Unmarshal(stored, &body); err != nil {
		return Checked{}, fmt.Errorf("read a stored declaration: %w", err)
	}
	configuration, err := Parse(body.Configuration)
	return Checked{Configuration: configuration, PromptDocuments: body.PromptDocuments}, err
}
