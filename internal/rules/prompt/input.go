package prompt

import (
	"cmp"
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
)

// InlineUnplaced refuses an inline entry for whose position the template has no block.
const InlineUnplaced fault.Code = "inline_position_unplaced"

// Position names the block that takes an inline entry.
type Position string

// The positions. An omitted one is Lead.
const (
	Lead Position = "lead"
	Tail Position = "tail"
)

// Inline is text that an input sends ahead of its prompt. It has no macros.
type Inline struct {
	Role     Role     `json:"role"`
	Text     string   `json:"text"`
	Position Position `json:"position,omitzero"`
}

func (i Inline) position() Position { return cmp.Or(i.Position, Lead) }

// Variable is an input's value for a variable of the template.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// CheckInput judges the inline entries, and the names of the variables, of the input that stands at at.
func (t *Template) CheckInput(inline []Inline, variables []Variable, at fault.Path) fault.List {
	t = cmp.Or(t, defaultTemplate)
	var faults fault.List
	for i, entry := range inline {
		at := at.Key("inline").Index(i)
		faults.Add(
			checkOneOf(entry.Role, []Role{Developer, User}, fault.Invalid, at.Key("role")),
			checkText(entry.Text, fault.Invalid, at.Key("text")),
			t.checkPosition(entry.position(), at.Key("position")),
		)
	}

	declared := "it declares none"
	if len(t.variables) > 0 {
		declared = "use " + listed(t.VariableNames())
	}
	for i := 0; i < len(variables) && !faults.Full(); i++ {
		name := variables[i].Name
		if _, ok := t.variables[name]; !ok {
			faults.Add(at.Key("variables").Index(i).Key("name").Invalid("the template has no variable %s; %.1000s", fault.Quote(name), declared))
		}
	}
	return faults
}

func (t *Template) checkPosition(position Position, at fault.Path) *fault.Fault {
	if f := checkOneOf(position, []Position{Lead, Tail}, fault.Invalid, at); f != nil {
		return f
	}
	if t.index(blockType(position)) < 0 {
		return fault.New(InlineUnplaced, "the template has no %s block for this entry; add one, or change the position", position).At(at...)
	}
	return nil
}

// index returns where the first block of a kind stands, or -1.
func (t *Template) index(kind blockType) int {
	return slices.IndexFunc(t.blocks, func(block templateBlock) bool { return block.kind == kind })
}
