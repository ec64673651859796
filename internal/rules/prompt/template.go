package prompt

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	maxBlocks    = 64
	maxVariables = 32
)

// MaxHistoryTurns is the most turns that a history block holds.
const MaxHistoryTurns = 200

type blockType string

const (
	slotBlock    blockType = "slot"
	inlineBlock  blockType = "inline"
	memoryBlock  blockType = "memory"
	skillsBlock  blockType = "skills"
	historyBlock blockType = "history"
	leadBlock    blockType = "lead"
	tailBlock    blockType = "tail"
	inputBlock   blockType = "input"
)

var (
	blockTypes   = []blockType{slotBlock, inlineBlock, memoryBlock, skillsBlock, historyBlock, leadBlock, tailBlock, inputBlock}
	variableName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
)

// Template is a checked order of blocks, with the variables that their text may use. It never
// changes once parsed. A nil Template acts as DefaultTemplate.
type Template struct {
	blocks    []templateBlock
	variables map[string]string // the default of each
	history   historyLimits
}

type templateBlock struct {
	kind blockType
	name string
	slot Slot   // of a slot block
	role Role   // of an inline block
	text string // of an inline block
}

// historyLimits is what a history block says of its own size. Zero is no limit.
type historyLimits struct {
	maxEntries           int
	share                float64
	minTokens, maxTokens int
	budgeted             bool
}

var defaultTemplate, _ = ParseTemplate(exact.JSON(`{"blocks":[`+
	`{"type":"slot","slot":"system_prompt"},{"type":"slot","slot":"character"},{"type":"slot","slot":"persona"},`+
	`{"type":"memory"},{"type":"skills"},{"type":"history"},{"type":"lead"},{"type":"tail"},{"type":"input"}]}`), nil)

// DefaultTemplate is the order of blocks under MechanismDefault.
func DefaultTemplate() *Template { return defaultTemplate }

// VariableNames lists the variables that the template declares, sorted.
func (t *Template) VariableNames() []string {
	if t == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(t.variables))
}

// ParseTemplate reads the template that stands at at; nil if there is none. With faults it still
// returns what it could read, so that the variables are known when the documents are checked.
func ParseTemplate(data exact.JSON, at fault.Path) (*Template, fault.List) {
	if tooLarge := checkSize(len(data), fault.Invalid, at); tooLarge != nil {
		return nil, fault.List{tooLarge}
	}
	p := templateParser{Template: &Template{}, placed: map[string]bool{}}
	v := exact.Read(data, at, &p.faults)
	root := v.Object("blocks", "variables")
	if !v.IsObject() {
		return nil, p.faults
	}
	p.readVariables(root.Get("variables"))
	p.readBlocks(root.Get("blocks").Required())
	return p.Template, p.faults
}

type templateParser struct {
	*Template
	faults     fault.List
	placed     map[string]bool // by block name
	pastSystem bool            // a block has come that system text may not follow
}

func (p *templateParser) readVariables(v exact.Value) {
	p.variables = map[string]string{}
	for name, value := range v.Members() {
		switch {
		case len(p.variables) == maxVariables:
			v.Refuse("a template has at most %d variables", maxVariables)
			return
		case !variableName.MatchString(name):
			value.Refuse("%s is no variable name: use a-z, 0-9 and _, and start with a letter", fault.Quote(name))
		case slices.Contains(builtInMacros, name):
			value.Refuse("%q is a built-in macro; give the variable another name", name)
		default:
			p.variables[name] = readText(value, &p.faults)
		}
	}
}

func (p *templateParser) readBlocks(v exact.Value) {
	elements := exact.Each(v, exact.Value.Required)
	if elements == nil {
		return
	}
	if len(elements) == 0 || len(elements) > maxBlocks {
		v.Refuse("a template has 1 to %d blocks, not %d", maxBlocks, len(elements))
		return
	}
	for i, element := range elements {
		if block, ok := p.readBlock(element, i); ok {
			p.place(block, element, i == len(elements)-1)
		}
	}
	for _, kind := range []blockType{historyBlock, inputBlock} {
		if !p.placed[string(kind)] {
			v.Refuse("a template needs one block of type %q", kind)
		}
	}
}

func (p *templateParser) readBlock(v exact.Value, index int) (templateBlock, bool) {
	// The type decides which keys are known, so it is read before they are judged.
	var unjudged fault.List
	kind := blockType(exact.Read(v.JSON(), nil, &unjudged).Object("type").Get("type").Word())
	block := templateBlock{kind: kind, name: string(kind)}
	switch kind {
	case slotBlock:
		block.slot = readOneOf(v.Object("type", "slot").Get("slot"), &p.faults, SystemPrompt, Character, Persona)
		block.name += ":" + string(block.slot)
		return block, block.slot != ""
	case inlineBlock:
		keys := v.Object("type", "role", "text")
		block.name += ":" + strconv.Itoa(index)
		block.role = readOneOf(keys.Get("role"), &p.faults, System, Developer, User, Assistant)
		block.text = readText(keys.Get("text"), &p.faults)
		p.faults.Add(checkMacros(block.text, slices.Concat(builtInMacros, p.VariableNames()), v.Path().Key("text"))...)
	case historyBlock:
		p.history = readHistoryLimits(v.Object("type", "max_entries", "budget"))
	case memoryBlock, skillsBlock, leadBlock, tailBlock, inputBlock:
		v.Object("type")
	default:
		if keys := v.Object("type", "slot", "role", "text", "max_entries", "budget"); v.IsObject() {
			readOneOf(keys.Get("type"), &p.faults, blockTypes...)
		}
		return block, false
	}
	return block, true
}

// place appends a block if it may stand after those before it.
func (p *templateParser) place(block templateBlock, v exact.Value, last bool) {
	switch {
	case p.placed[block.name]:
		v.Refuse("the block %q may appear only once", block.name)
	case block.kind == slotBlock && p.placed[string(historyBlock)]:
		v.Refuse("the block %q must come before history", block.name)
	case block.kind == inputBlock && !last:
		v.Refuse("the input block must be the last")
	case block.role == System && p.pastSystem:
		p.faults.Add(v.Path().Key("role").Invalid("system text may follow only slots and other system text; use developer here"))
	}
	p.placed[block.name] = true
	p.pastSystem = p.pastSystem || block.kind != slotBlock && block.role != System
	p.blocks = append(p.blocks, block)
}

func readHistoryLimits(block exact.Object) historyLimits {
	budget := block.Get("budget").Object("share", "min_tokens", "max_tokens")
	limits := historyLimits{
		maxEntries: readCount(block.Get("max_entries"), 1),
		minTokens:  readCount(budget.Get("min_tokens"), 0),
		maxTokens:  readCount(budget.Get("max_tokens"), 1),
		budgeted:   !budget.IsEmpty(),
	}
	if limits.maxEntries > MaxHistoryTurns {
		block.Get("max_entries").Refuse("max_entries must be at most %d", MaxHistoryTurns)
	}
	if share := budget.Get("share").Float(); share != nil {
		if limits.share = *share; *share <= 0 || *share > 1 {
			budget.Get("share").Refuse("share must be above 0 and at most 1")
		}
	}
	if limits.maxTokens > 0 && limits.minTokens > limits.maxTokens {
		budget.Get("min_tokens").Refuse("min_tokens must not exceed max_tokens")
	}
	return limits
}

// readCount reads an optional whole number; 0 if there is none.
func readCount(v exact.Value, least int) int {
	n := v.Int()
	if n == nil {
		return 0
	}
	if *n < least {
		v.Refuse("the number must be at least %d", least)
	}
	return *n
}

// readText reads a required string that can be stored.
func readText(v exact.Value, faults *fault.List) string {
	text := v.Required().Word()
	faults.Add(checkText(text, fault.Invalid, v.Path()))
	return text
}

// readOneOf reads a required word; "" if it is not an allowed one.
func readOneOf[T ~string](v exact.Value, faults *fault.List, allowed ...T) T {
	word := v.Required().Text()
	if word == nil {
		return ""
	}
	if f := checkOneOf(T(*word), allowed, fault.Invalid, v.Path()); f != nil {
		faults.Add(f)
		return ""
	}
	return T(*word)
}

// Has reports whether the template has the block with this name, such as memory or slot:persona.
func (t *Template) Has(name string) bool {
	return slices.ContainsFunc(cmp.Or(t, defaultTemplate).blocks, func(b templateBlock) bool { return b.name == name })
}
