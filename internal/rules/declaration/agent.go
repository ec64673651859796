package declaration

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Scope says how long a named agent lives, and who sees it.
type Scope string

// The scopes: removed with its declarer, or published for good to the steward and all their agents.
const (
	ScopeInstance Scope = "instance"
	ScopeSteward  Scope = "steward"
)

const (
	maxDescription = 1024
	maxDisplayName = 128
)

// NamedAgent is the whole definition of an agent that another agent declares.
type NamedAgent struct {
	Name        string
	Scope       Scope
	Description string
	// DisplayName is nil to use Name.
	DisplayName   *string
	SystemPrompt  *string
	Configuration Configuration
	CreateOnly    bool

	// What ReadNamedAgent found wrong, for Check to report.
	bodyShape, promptShape fault.List
}

// ReadNamedAgent reads the body of PUT /profile/agents/{name}. Like Read, it returns only
// parameter_missing faults.
func ReadNamedAgent(name string, body exact.Node) (NamedAgent, fault.List) {
	a := NamedAgent{Name: name}
	root := body.Read(nil, &a.bodyShape).
		Object("scope", "description", "configuration", "display_name", "system_prompt", "create_only")
	var missing fault.List
	root.Get("scope").Into(&missing).WithCode(fault.ParameterMissing).Required()
	root.Get("description").Into(&missing).WithCode(fault.ParameterMissing).Required()
	missing.Add(missingConfiguration(root)...)

	a.Scope = Scope(root.Get("scope").Word())
	a.Description = root.Get("description").Word()
	a.DisplayName = root.Get("display_name").Text()
	a.SystemPrompt = root.Get("system_prompt").Into(&a.promptShape).WithCode(prompt.DocumentInvalid).Text()
	a.Configuration = ReadConfiguration(root.Get("configuration"))
	a.CreateOnly = optional.Value(root.Get("create_only").Bool())
	return a, missing
}

// ShownName is the agent's display name, which is its name unless it was given another.
func (a NamedAgent) ShownName() string { return *cmp.Or(a.DisplayName, &a.Name) }

// ShownDescription is the description as it is kept.
func (a NamedAgent) ShownDescription() string { return prompt.TrimDescription(a.Description) }

// Check returns every fault in the definition whose fields stand below the given path, or else the
// declaration that it amounts to.
func (a NamedAgent) Check(catalogue *model.Catalogue, at fault.Path) (Checked, fault.List) {
	var faults fault.List
	faults.Add(
		CheckName(a.Name, at.Key("name")),
		fault.OneOf(at.Key("scope"), a.Scope, ScopeInstance, ScopeSteward),
		checkLine(a.ShownDescription(), maxDescription, at.Key("description")))
	if a.DisplayName != nil {
		faults.Add(checkLine(*a.DisplayName, maxDisplayName, at.Key("display_name")))
	}
	d := Declaration{Configuration: a.Configuration, bodyShape: a.bodyShape.Then(faults), documentsShape: a.promptShape}
	if a.SystemPrompt != nil {
		d.PromptDocuments.SystemPrompt = &prompt.Draft{Content: *a.SystemPrompt}
	}
	return d.check(catalogue, at.Key("configuration"), func(slot prompt.Slot, draft prompt.Draft, variables []string) fault.List {
		faults := draft.Check(slot, variables, nil)
		for _, f := range faults {
			f.Field = at.Key("system_prompt") // here the field is the content itself
		}
		return faults
	})
}

// MaxName is the length of the longest handle, and of the longest name of a named agent or a preset.
const MaxName = 64

var handle = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// CheckName refuses a name that cannot be a handle.
func CheckName(name string, at fault.Path) *fault.Fault {
	if len(name) > MaxName || !handle.MatchString(name) {
		return at.Invalid("%s must be 1 to %d of a-z, 0-9, _ and -, starting with a letter or digit, not %s", at.Name(), MaxName, fault.Quote(name))
	}
	return nil
}

func checkLine(text string, most int, at fault.Path) *fault.Fault {
	breaksLine := func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	switch f := fault.Text(at, text, most); {
	case f != nil:
		return f
	case strings.TrimSpace(text) == "":
		return at.Invalid("%s must not be blank", at.Name())
	case strings.ContainsFunc(text, breaksLine):
		return at.Invalid("%s must be one line, with no control character", at.Name())
	}
	return nil
}
