package declaration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

const maxRoles = 64

// ModelMode says whose model a role runs on.
type ModelMode string

// The modes: that of the turn which spawns it, or its own default_model.
const (
	ModelOfCaller ModelMode = "caller"
	ModelOfRole   ModelMode = "default"
)

// Role is a declaration with no identity, under which an agent can spawn a child.
type Role struct {
	Name        string    `json:"name"`
	Description string    `json:"description"`
	ModelMode   ModelMode `json:"model_mode,omitzero"`
	// Declaration is a configuration with one more key, system_prompt.
	Declaration exact.JSON `json:"declaration"`
}

func readRoles(v exact.Value) []Role {
	return exact.Each(v, func(v exact.Value) Role {
		o := v.Required().Object("name", "description", "model_mode", "declaration")
		return Role{o.Get("name").Word(), o.Get("description").Word(), ModelMode(o.Get("model_mode").Word()), o.Get("declaration").JSON()}
	})
}

// checkRoles returns the faults in a catalogue of roles, and its stored form.
func checkRoles(roles []Role, models *model.Catalogue, at fault.Path) (stored []Role, faults fault.List) {
	if roles == nil {
		return nil, nil
	}
	if f := checkRolesSize(roles, at); f != nil {
		return nil, fault.List{f}
	}
	stored = slices.Clone(roles)
	for i := range stored {
		faults.Add(stored[i].check(models, at.Index(i))...)
		if slices.ContainsFunc(roles[:i], func(earlier Role) bool { return earlier.Name == roles[i].Name }) {
			faults.Add(at.Index(i).Key("name").Invalid("the role %s is listed twice", fault.Quote(roles[i].Name)))
		}
	}
	faults.Add(checkRolesSize(stored, at)) // what is read back must be fit to declare again
	return stored, faults
}

func checkRolesSize(roles []Role, at fault.Path) *fault.Fault {
	size := 0
	for _, role := range roles {
		size += len(role.Declaration)
	}
	switch {
	case len(roles) > maxRoles:
		return at.Invalid("%d roles are listed; the most is %d", len(roles), maxRoles)
	case size > tool.MaxBytes:
		return at.Invalid("the roles' declarations take %d bytes as compact JSON; the most is %d (1 MiB)", size, tool.MaxBytes)
	}
	return nil
}

// check gives the role its stored form, unless it has faults.
func (r *Role) check(models *model.Catalogue, at fault.Path) (faults fault.List) {
	r.Description, r.ModelMode = prompt.TrimDescription(r.Description), cmp.Or(r.ModelMode, ModelOfCaller)
	faults.Add(CheckName(r.Name, at.Key("name")), checkLine(r.Description, maxDescription, at.Key("description")),
		fault.OneOf(at.Key("model_mode"), r.ModelMode, ModelOfCaller, ModelOfRole))
	if at = at.Key("declaration"); r.Declaration.Kind() != '{' {
		return append(faults, at.Invalid(`a role's "declaration" is an object: a configuration, with a "system_prompt" beside its fields`))
	}

	var d Declaration
	o := d.Configuration.read(exact.Read(r.Declaration, at, nil), string(prompt.SystemPrompt))
	d.PromptDocuments.SystemPrompt = readRolePrompt(o.Get(string(prompt.SystemPrompt)).Into(&d.documentsShape))
	if d.Configuration.DelegationCatalog != nil {
		return append(faults, at.Key("delegation_catalog").Invalid("a role has no catalogue of its own: it spawns from the one that it is in"))
	}
	if d.Configuration.Mechanism() == prompt.MechanismRaw {
		faults.Add(at.Key("prompt_mechanism").Invalid("a role is given its task as text, so it cannot be raw"))
	}
	checked, found := d.check(models, at, func(slot prompt.Slot, draft prompt.Draft, variables []string) fault.List {
		return draft.Check(slot, variables, at.Key(string(slot)))
	})
	if faults.Add(found...); faults == nil {
		members := checked.Configuration.JSON()
		r.Declaration = slices.Concat(members[:len(members)-1], exact.JSON(`,"system_prompt":`), exact.Marshal(checked.PromptDocuments.SystemPrompt), exact.JSON("}"))
	}
	return faults
}

// readRolePrompt takes a document, or its content alone, as a named agent has it.
func readRolePrompt(v exact.Value) *prompt.Draft {
	if v.JSON().Kind() == '"' {
		return &prompt.Draft{Content: v.Word()}
	}
	return prompt.ReadDraft(v)
}

// Role returns the role with a name; nil if the catalogue has none.
func (c *Configuration) Role(name string) *Role {
	if i := slices.IndexFunc(c.DelegationCatalog, func(r Role) bool { return r.Name == name }); i >= 0 {
		return &c.DelegationCatalog[i]
	}
	return nil
}

// Declared returns what a stored role runs under, where it spawns from the given catalogue.
func (r *Role) Declared(catalog []Role) (Checked, error) {
	var documents Documents
	own, err := Parse(r.Declaration)
	if err := cmp.Or(err, exact.Unmarshal(r.Declaration, &documents)); err != nil {
		return Checked{}, err
	}
	own.DelegationCatalog = catalog
	whole, err := Parse(own.encode())
	return Checked{whole, documents}, err
}

// RolesNote tells a model which roles it can spawn.
func (c *Configuration) RolesNote() string {
	if len(c.DelegationCatalog) == 0 {
		return "There is no role for a child to take, so none can be opened."
	}
	var note strings.Builder
	note.WriteString("A child must take one of these roles:")
	for _, role := range c.DelegationCatalog {
		fmt.Fprintf(&note, "\n- %s: %s", role.Name, role.Description)
	}
	return note.String()
}

func roleWarnings(c *Configuration) (warnings []string) {
	if len(c.DelegationCatalog) > 0 && !c.Tools().Has(tool.Spawn) && !slices.Contains(c.KernelTools, tool.Spawn) {
		warnings = append(warnings, fmt.Sprintf("no turn can take the roles of delegation_catalog: add %q to kernel_tools", tool.Spawn))
	}
	for _, role := range c.DelegationCatalog {
		declared, _ := role.Declared(nil) // it has been checked
		for _, warning := range declared.Warnings() {
			warnings = append(warnings, "in the role "+role.Name+", "+warning)
		}
	}
	return warnings
}
