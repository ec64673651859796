package tool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

var aliasKeys = slices.Concat(declaredKeys, []string{"params", "omit"})

// mapping leads from one of an alias's parameters to the kernel tool's.
type mapping struct {
	to     string
	invert bool
}

// storedMappings reads an expanded alias: every parameter in its schema, and where params sends it.
func storedMappings(f form) map[string]mapping {
	mappings := map[string]mapping{}
	params := open(f.outer.get("params"))
	for _, property := range open(open(f.function.get("parameters")).get("properties")) {
		own := property.key.Str
		param := open(params.get(own))
		mappings[own] = mapping{to: cmp.Or(param.get("maps_to").Str, own), invert: param.get("invert").Bool()}
	}
	return mappings
}

// translate returns those of an alias's arguments that it has a parameter for, as they were given
// and as the kernel tool takes them. The rest are left out of both: a parameter that the alias omits
// or renames must neither reach the kernel tool nor satisfy an allow rule.
func (d Definition) translate(arguments exact.JSON) (own, canonical exact.JSON) {
	given := openJSON(arguments)
	if given == nil {
		return arguments, arguments
	}
	var kept, mapped object
	for _, argument := range given {
		m, ok := d.alias[argument.key.Str]
		if !ok {
			continue
		}
		value := argument.value
		if m.invert && value.IsBool() {
			value = gjson.ParseBytes(exact.Marshal(!value.Bool()))
		}
		kept, mapped = append(kept, argument), append(mapped, newMember(m.to, value))
	}
	return kept.json(), mapped.json()
}

// ownName returns what the tool calls one of its kernel tool's parameters.
func (d Definition) ownName(canonical string) string {
	for own, m := range d.alias {
		if m.to == canonical {
			return own
		}
	}
	return canonical
}

// declareAlias expands an alias, compact or already expanded. Its schema is always made afresh, so
// that an edit to params or omit in what was read back takes effect.
func declareAlias(f form, at fault.Path) (Definition, fault.List) {
	if !f.function.has("name") && f.outer.has("name") {
		f.function = append(f.function.without("name"), newMember("name", f.outer.get("name")))
	}
	name := f.function.get("name").Str
	faults := f.check(aliasKeys, at)
	if k := kernelByName[name]; IsReserved(name) && (name != k.Name || f.outer.get("canonical").Str != k.CanonicalName) {
		faults.Add(f.functionAt(at).Key("name").Invalid("%q is reserved, and only an alias of %q may be called %q; give this one another name",
			name, k.CanonicalName, k.Name).Because(reasonNameReserved))
	}
	if f.outer.has("route") {
		faults.Add(at.Key("route").Invalid("an alias runs in the kernel, and cannot have a route").Because(reasonInvalidRoute))
	}

	var shape, rules fault.List
	alias := exact.Read(f.outer.json(), at, &shape).Open()
	description := alias.Get("description").Text()
	k, unknown := findKernel(alias.Get("canonical").Word(), at.Key("canonical"))
	rules.Add(unknown.Because(reasonCanonicalUnknown))
	var parameters []parameter
	if k != nil {
		parameters = k.aliasParameters(alias, &rules)
	}
	if faults = faults.Then(orBecause(shape.Then(rules), reasonInvalid)); len(faults) > 0 {
		return Definition{Name: name}, faults
	}

	text := *cmp.Or(description, new(cmp.Or(f.function.get("description").Str, k.description)))
	function, beside := newFunction(name, text, schema(parameters)), f.outer.without("type", "function", "name", "parameters", "strict")
	if f.nested {
		function = append(function, f.function.without("name", "description", "parameters")...)
	}
	if f.outer.has("strict") {
		function = function.with("strict", exact.JSON(f.outer.get("strict").Raw))
	}
	return defineJSON(append(nested(function), beside...).json()), nil
}

// aliasParameters returns k's parameters less those that the alias omits, under the alias's names.
func (k *KernelTool) aliasParameters(alias exact.Object, faults *fault.List) []parameter {
	parameters := slices.Clone(k.parameters)
	const omitted = ""
	claimed := make([]bool, len(parameters))
	// claim finds the parameter that v names, which only one entry of omit or params may do.
	claim := func(v exact.Value) *parameter {
		name := v.Required().Word()
		i := slices.IndexFunc(k.parameters, func(p parameter) bool { return p.name == name })
		switch {
		case i < 0:
			faults.Add(v.Path().Invalid("%s has no parameter %s; it takes %s", k.Name, fault.Quote(name), k.parameterNames()).Because(reasonParamUnknown))
		case claimed[i]:
			faults.Add(v.Path().Invalid("the parameter %q is already omitted or mapped", name))
		default:
			claimed[i] = true
			return &parameters[i]
		}
		return nil
	}

	for _, p := range exact.Each(alias.Get("omit"), claim) {
		if p == nil {
			continue
		}
		if p.required {
			faults.Add(alias.Get("omit").Path().Invalid("%s cannot run without %q, so it cannot be omitted", k.Name, p.name))
		}
		p.name = omitted
	}
	for own, v := range alias.Get("params").Members() {
		param := v.Object("maps_to", "invert", "description")
		if f := CheckName(own, v.Path()); f != nil {
			faults.Add(f)
		} else if p := claim(param.Get("maps_to")); p != nil {
			faults.Add(p.rename(own, param))
		}
	}

	parameters = slices.DeleteFunc(parameters, func(p parameter) bool { return p.name == omitted })
	for i, p := range parameters {
		if slices.ContainsFunc(parameters[:i], func(earlier parameter) bool { return earlier.name == p.name }) {
			faults.Add(alias.Path().Key("params", p.name).Invalid("%s has a parameter %q of its own; omit or rename that one", k.Name, p.name))
		}
	}
	return parameters
}

// rename gives p the name and description that an entry of params has for it.
func (p *parameter) rename(own string, param exact.Object) *fault.Fault {
	invert, description := param.Get("invert").Bool(), param.Get("description").Word()
	canonical := p.name
	p.name, p.Description = own, cmp.Or(description, p.Description)
	switch {
	case invert == nil || !*invert:
	case p.Type != typeBoolean:
		return param.Path().Key("invert").Invalid("only a boolean can be inverted, and %q is of type %s", canonical, p.Type).Because(reasonNeedsBoolean)
	case description == "":
		return param.Path().Key("description").Invalid("an inverted parameter needs its own description: that of %q says the opposite", canonical).
			Because(reasonNeedsDescription)
	}
	return nil
}

func (k *KernelTool) parameterNames() string {
	names := make([]string, len(k.parameters))
	for i, p := range k.parameters {
		names[i] = p.name
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
