package gqlhttp

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
)

// bindVariables coerces the variables that were sent, the defaults of the others, and the
// operation's lifted literals, each by its declared type.
func bindVariables(schema *ast.Schema, op *operation, sent exact.JSON) (map[string]any, gqlerror.List) {
	declared := op.definition.VariableDefinitions
	if len(declared) == 0 && len(op.literals) == 0 {
		return nil, nil
	}
	c := coercers.Get().(*coercer)
	defer c.release()
	c.schema = schema
	values := make(map[string]any, len(declared)+len(op.literals))
	texts := map[string]exact.JSON{}

	if sent != nil {
		c.start(sent)
		for name := range c.members {
			variable := declared.ForName(name)
			if variable == nil {
				c.skip()
				continue
			}
			start := c.decoder.InputOffset() + int64(len(":"))
			values[name] = c.within(name, variable.Type)
			texts[name] = sent[start:max(start, c.decoder.InputOffset())]
		}
	}
	for _, variable := range declared {
		name := variable.Variable
		switch value, given := values[name]; {
		case !given && variable.DefaultValue != nil:
			texts[name] = appendLiteral(nil, variable.DefaultValue, nil, MaxBodyBytes)
			c.start(texts[name])
			values[name] = c.within(name, variable.Type)
		case !given && variable.Type.NonNull:
			c.refuse(name, "is required: its type is "+variable.Type.String())
		case given && value == nil && op.required[name] && c.errs == nil:
			c.refuse(name, "must not be null where the query uses it")
		}
	}
	if c.errs != nil {
		return nil, c.errs
	}

	room := MaxBodyBytes
	for name, literal := range op.literals {
		text := appendLiteral(nil, literal, texts, room)
		if room -= len(text); room < 0 {
			return nil, refusal(fault.TooLarge, "with their variables filled in, the query's literals are larger than %d MiB", MaxBodyBytes>>20)
		}
		if _, err := exact.Parse(text); err != nil { // a variable may have made it nest too deeply
			return nil, gqlerror.List{gqlerror.Wrap(err)}
		}
		c.start(text)
		values[name] = c.within(name, literal.ExpectedType)
	}
	return values, c.errs
}

// coercer reads valid, compact JSON by GraphQL input types, in one pass. As the JSON has been
// checked, its decoder cannot fail.
type coercer struct {
	schema  *ast.Schema
	input   bytes.Buffer
	decoder jsontext.Decoder
	path    []step // from the variable's name to the value being read
	values  int
	errs    gqlerror.List
}

// step is a key, or an index if there is no key.
type step struct {
	key   string
	index int
}

var coercers = sync.Pool{New: func() any { return new(coercer) }}

func (c *coercer) release() {
	c.start(nil)
	clear(c.path[:cap(c.path)])
	c.path, c.values, c.errs = c.path[:0], 0, nil
	coercers.Put(c)
}

func (c *coercer) start(text exact.JSON) {
	c.input = *bytes.NewBuffer(text) // the decoder reads a bytes.Buffer in place
	c.decoder.Reset(&c.input, jsontext.AllowDuplicateNames(true))
}

// more reports whether the open object or array goes on, and there is reason to read on.
func (c *coercer) more(closer jsontext.Kind) bool {
	return len(c.errs) < MaxErrors && c.values <= MaxInputValues && c.decoder.PeekKind() != closer
}

func (c *coercer) token() jsontext.Token {
	token, _ := c.decoder.ReadToken()
	return token
}

func (c *coercer) skip() { _, _ = c.decoder.ReadValue() }

// members yields each key of an object. The caller reads or skips the value.
func (c *coercer) members(yield func(string) bool) {
	c.token()
	for c.more('}') && c.count() {
		if !yield(c.token().String()) {
			break
		}
	}
	c.token()
}

// count charges for one member or element, and reports whether it was within the limit.
func (c *coercer) count() bool {
	if c.values++; c.values > MaxInputValues {
		c.errs = refusal(tooComplex, "the variables hold more than %d values", MaxInputValues)
	}
	return c.values <= MaxInputValues
}

func (c *coercer) within(key string, typ *ast.Type) any { return c.at(step{key: key}, typ) }

func (c *coercer) at(place step, typ *ast.Type) any {
	c.path = append(c.path, place)
	value := c.value(typ)
	c.path = c.path[:len(c.path)-1]
	return value
}

func (c *coercer) value(typ *ast.Type) any {
	kind := c.decoder.PeekKind()
	definition := c.schema.Types[typ.NamedType]
	switch {
	case kind == 'n':
		c.skip()
		if typ.NonNull {
			c.refuse("", mustNotBeNull(typ))
		}
		return nil
	case typ.Elem != nil && kind == '[':
		return c.list(typ.Elem)
	case typ.Elem != nil:
		c.count()
		return []any{c.value(typ.Elem)}
	case definition.Name == jsonScalar:
		text, _ := c.decoder.ReadValue()
		return text.Clone()
	case definition.Kind == ast.InputObject && kind == '{':
		return c.object(definition)
	case kind == '{' || kind == '[':
		c.skip()
		c.refuse("", mustBe(definition))
		return nil
	}
	return c.leaf(definition, kind)
}

func (c *coercer) list(element *ast.Type) []any {
	list := []any{}
	c.token()
	for c.more(']') && c.count() {
		list = append(list, c.at(step{index: len(list)}, element))
	}
	c.token()
	return list
}

func (c *coercer) object(definition *ast.Definition) map[string]any {
	object := map[string]any{}
	for name := range c.members {
		if field := definition.Fields.ForName(name); field != nil {
			object[field.Name] = c.within(field.Name, field.Type)
		} else {
			c.skip()
			c.refuse("", hasUnknownField(definition, name))
		}
	}
	for problem := range objectProblems(definition, func(name string) (present, null bool) {
		value, present := object[name]
		return present, present && value == nil
	}) {
		c.refuse("", problem)
	}
	return object
}

func (c *coercer) leaf(definition *ast.Definition, kind jsontext.Kind) any {
	text := c.token().String()
	literal := ast.BooleanValue
	switch custom := isCustomScalar(definition); {
	case custom && kind == '"':
		return text
	case custom && kind == '0':
		return json.Number(text)
	case custom:
		return kind == 't'
	case kind == '0':
		literal, text = classifyNumber(text)
	case kind == '"' && definition.Kind == ast.Enum:
		literal = ast.EnumValue
	case kind == '"':
		literal = ast.StringValue
	}
	value, ok := coerceLeaf(definition, literal, text)
	if !ok {
		c.refuse("", mustBe(definition))
	}
	return value
}

// refuse reports a problem with the named variable, or else with the value being read.
func (c *coercer) refuse(name, problem string) {
	if len(c.errs) >= MaxErrors || c.values > MaxInputValues {
		return
	}
	var path ast.Path
	for _, place := range c.path {
		if place.key != "" {
			path = append(path, ast.PathName(place.key))
		} else {
			path = append(path, ast.PathIndex(place.index))
		}
	}
	subject := "$" + name + path.String()
	if strings.HasPrefix(subject, "$#") {
		subject = "a literal"
	}
	c.errs = slices.Concat(c.errs, refusal(validationFailed, "%s %s", subject, problem))
}
