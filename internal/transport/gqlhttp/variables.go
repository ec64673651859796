package gqlhttp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// bindVariables coerces the variables that were sent, the defaults of the others, and the
// operation's lifted literals, each by its declared type.
func bindVariables(schema *ast.Schema, op *operation, sent exact.Node) (map[string]any, gqlerror.List) {
	declared := op.definition.VariableDefinitions
	if len(declared) == 0 && len(op.literals) == 0 {
		return nil, nil
	}
	c := &coercer{schema: schema}
	values := make(map[string]any, len(declared)+len(op.literals))
	texts := map[string]string{}

	for name, node := range sent.Members() {
		if !c.goesOn() {
			break
		}
		if variable := declared.ForName(name); variable != nil {
			values[variable.Variable], texts[name] = c.within(name, variable.Type, node), node.Raw
		}
	}
	for _, variable := range declared {
		name := variable.Variable
		switch value, given := values[name]; {
		case !given && variable.DefaultValue != nil:
			node := exact.Tree(appendLiteral(nil, variable.DefaultValue, nil, MaxBodyBytes))
			values[name], texts[name] = c.within(name, variable.Type, node), node.Raw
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
		node, err := exact.Parse(text) // a variable may have made it nest too deeply
		if err != nil {
			return nil, gqlerror.List{gqlerror.Wrap(err)}
		}
		values[name] = c.within(name, literal.ExpectedType, node)
	}
	return values, c.errs
}

// coercer reads JSON by GraphQL input types.
type coercer struct {
	schema *ast.Schema
	path   []step // from the variable's name to the value being read
	values int
	errs   gqlerror.List
}

// step is a key, or an index if there is no key.
type step struct {
	key   string
	index int
}

// goesOn charges for one member or element, and reports whether there is reason to read it.
func (c *coercer) goesOn() bool {
	if c.values++; c.values > MaxInputValues {
		c.errs = refusal(tooComplex, "the variables hold more than %d values", MaxInputValues)
	}
	return c.values <= MaxInputValues && len(c.errs) < MaxErrors
}

func (c *coercer) within(key string, typ *ast.Type, node exact.Node) any {
	return c.at(step{key: key}, typ, node)
}

func (c *coercer) at(next step, typ *ast.Type, node exact.Node) any {
	c.path = append(c.path, next)
	value := c.value(typ, node)
	c.path = c.path[:len(c.path)-1]
	return value
}

func (c *coercer) value(typ *ast.Type, node exact.Node) any {
	switch definition := c.schema.Types[typ.NamedType]; {
	case node.Type == gjson.Null:
		if typ.NonNull {
			c.refuse("", mustNotBeNull(typ))
		}
		return nil
	case typ.Elem != nil && node.IsArray():
		return c.list(typ.Elem, node)
	case typ.Elem != nil:
		c.goesOn()
		return []any{c.value(typ.Elem, node)}
	case definition.Name == jsonScalar:
		return exact.Text(node.Raw)
	case definition.Kind == ast.InputObject && node.IsObject():
		return c.object(definition, node)
	case node.Type == gjson.JSON:
		c.refuse("", mustBe(definition))
		return nil
	default:
		return c.leaf(definition, node)
	}
}

func (c *coercer) list(typ *ast.Type, node exact.Node) []any {
	list := []any{}
	for element := range node.Elements() {
		if !c.goesOn() {
			break
		}
		list = append(list, c.at(step{index: len(list)}, typ, element))
	}
	return list
}

func (c *coercer) object(definition *ast.Definition, node exact.Node) map[string]any {
	object := map[string]any{}
	for name, member := range node.Members() {
		if !c.goesOn() {
			break
		}
		if field := definition.Fields.ForName(name); field != nil {
			object[field.Name] = c.within(field.Name, field.Type, member)
		} else {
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

func (c *coercer) leaf(definition *ast.Definition, node exact.Node) any {
	text := node.Raw
	if node.Type == gjson.String {
		text = node.Str
	}
	text = strings.Clone(text) // so that a short name does not keep a large body alive
	literal := ast.BooleanValue
	switch custom := isCustomScalar(definition); {
	case custom && node.Type == gjson.String:
		return text
	case custom && node.Type == gjson.Number:
		return json.Number(text)
	case custom:
		return node.Bool()
	case node.Type == gjson.Number:
		literal, text = classifyNumber(text)
	case node.Type == gjson.String && definition.Kind == ast.Enum:
		literal = ast.EnumValue
	case node.Type == gjson.String:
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
