package tool

import (
	"bytes"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	// MaxBytes bounds a list of declared or announced tools, as compact JSON.
	MaxBytes = 1 << 20
	maxName  = 128
)

// The reasons for which a tool is refused.
const (
	reasonInvalid          = "invalid"
	reasonDuplicate        = "duplicate_tool_name"
	reasonRedefined        = "kernel_tool_redefined"
	reasonKernelUnknown    = "unknown_kernel_tool"
	reasonCanonicalUnknown = "alias_canonical_unknown"
	reasonNameReserved     = "alias_name_reserved"
	reasonParamUnknown     = "alias_param_unknown"
	reasonNeedsBoolean     = "alias_invert_needs_boolean"
	reasonNeedsDescription = "alias_param_description_required"
	reasonTargetRequired   = "runner_target_required"
	reasonInvalidRoute     = "invalid_tool_route"
	reasonReserved         = "reserved_namespace"
)

// declaredKeys are the keys of a declared tool that mean something to Amber, to a provider or to MCP.
var declaredKeys = slices.Concat([]string{
	"type", "function", "name", "description", openAISchema, "strict", "defer_loading", "route", "canonical",
	"output_schema", "input_examples", "eager_input_streaming",
}, foreignKeys)

// Declare checks the tools that stand at the given path and returns them as they are stored: sorted,
// aliases expanded, kernel tools in the catalogue's bytes. With faults, it returns the valid ones.
func Declare(tools []exact.Text, at fault.Path) (Set, fault.List) {
	if f := checkSize(tools, at); f != nil {
		return Set{}, fault.List{f}
	}
	var faults fault.List
	definitions := make([]Definition, 0, len(tools))
	seen := make(takenNames, len(tools))
	for i := 0; i < len(tools) && !faults.Full(); i++ {
		d, found := declare(tools[i], at.Index(i))
		faults.Add(found...)
		if !seen.take(d) && d.Name != "" {
			faults.Add(at.Index(i).Invalid("the name %s is declared twice", fault.Quote(d.Name)).Because(reasonDuplicate))
		} else if len(found) == 0 {
			definitions = append(definitions, d)
		}
	}
	set := newSet(definitions)
	// Aliases grow as they are expanded, and what is read back must be fit to declare again.
	faults.Add(checkSize(set.Definitions(), at))
	return set, faults
}

// takenNames has, for each name, the providers whose hosted tools bear it. A function is the provider "".
type takenNames map[string]map[string]bool

// take reports whether d's name was free for it. Only the hosted tools of different providers may share one.
func (t takenNames) take(d Definition) bool {
	holders := t[d.Name]
	if len(holders) > 0 && (!d.IsHosted() || holders[""] || holders[d.Provider]) {
		return false
	}
	if holders == nil {
		holders = map[string]bool{}
		t[d.Name] = holders
	}
	holders[d.Provider] = true
	return true
}

func checkSize[V exact.JSON | exact.Text](tools []V, at fault.Path) *fault.Fault {
	size := len("[]") + max(len(tools)-1, 0)
	for _, tool := range tools {
		size += len(tool)
	}
	if size > MaxBytes {
		return at.Invalid("the tools take %d bytes as compact JSON; the most is %d (1 MiB)", size, MaxBytes)
	}
	return nil
}

// declare checks one tool. With faults, only the definition's name is of use.
func declare(text exact.Text, at fault.Path) (Definition, fault.List) {
	f := openForm(gjson.Parse(strings.Clone(string(text)))) // or a cached tool would keep its whole request alive
	if f.outer == nil {
		return Definition{}, fault.List{at.Invalid("a tool must be an object").Because(reasonInvalid)}
	}
	if f.isHosted() {
		return defineHosted(f), f.checkHosted(at)
	}
	if f.isAlias() {
		return declareAlias(f, at)
	}
	d := define(f)
	faults := f.check(declaredKeys, at)
	faults.Add(checkRoute(f.outer, at.Key("route"))...)
	if k := f.kernelTool(); k != nil && len(faults) == 0 {
		return k.redeclared(f, at)
	}
	return d, faults
}

func (f form) functionAt(at fault.Path) fault.Path {
	if f.nested {
		return at.Key("function")
	}
	return at
}

// keyAt returns where the member that get finds stands.
func (f form) keyAt(at fault.Path, key string) fault.Path {
	if f.function.has(key) {
		at = f.functionAt(at)
	}
	return at.Key(key)
}

// check returns the faults that any kind of declared tool can have.
func (f form) check(known []string, at fault.Path) fault.List {
	faults := f.checkSpelling(known, at)
	expect := func(o object, at fault.Path, key, want string, ok func(gjson.Result) bool) bool {
		if o.has(key) && !ok(o.get(key)) {
			faults.Add(at.Key(key).Invalid("%q must be %s", key, want).Because(reasonInvalid))
			return false
		}
		return true
	}
	isString := func(value gjson.Result) bool { return value.Type == gjson.String }

	expect(f.outer, at, "type", f.typeWanted(), func(value gjson.Result) bool { return value.Str == "function" })
	if expect(f.outer, at, "function", "an object", gjson.Result.IsObject) {
		at := f.functionAt(at)
		if expect(f.function, at, "name", "a string", isString) {
			faults.Add(CheckName(f.function.get("name").Str, at.Key("name")).Because(reasonInvalid))
		}
		expect(f.function, at, "description", "a string", isString)
	}
	faults.Add(f.checkSchema(at))
	expect(f.outer, at, "defer_loading", "true or false", gjson.Result.IsBool)
	return faults
}

// CheckName refuses what cannot be a tool's name.
func CheckName(name string, at fault.Path) *fault.Fault { return fault.Text(at, name, maxName) }

// CheckRunnerID refuses what cannot be a runner's public id.
func CheckRunnerID(id string, at fault.Path) *fault.Fault {
	if parsed, err := uuid.Parse(id); err != nil || parsed.String() != id {
		return at.Invalid("%s is not a runner's public id, which is a UUID in lower case", fault.Quote(id))
	}
	return nil
}

func checkRoute(tool object, at fault.Path) fault.List {
	if !tool.has("route") {
		return nil
	}
	var shape, rules fault.List
	route := exact.Read(exact.JSON(tool.get("route").Raw), at, &shape).Object("kind", "runner_executor_public_id", "tool_name")
	rules.Add(fault.OneOf(at.Key("kind"), route.Get("kind").Word(), routeKind))
	if runner := route.Get("runner_executor_public_id"); !runner.Present() {
		rules.Add(runner.Path().Invalid(`a route must name its runner in "runner_executor_public_id"`).Because(reasonTargetRequired))
	} else {
		rules.Add(CheckRunnerID(runner.Word(), runner.Path()))
	}
	rules.Add(CheckName(route.Get("tool_name").Word(), at.Key("tool_name")))
	return orBecause(shape.Then(rules), reasonInvalidRoute)
}

// orBecause gives a reason to those of the faults that have none.
func orBecause(faults fault.List, reason string) fault.List {
	for i, f := range faults {
		if f.Reason == "" {
			faults[i] = f.Because(reason)
		}
	}
	return faults
}

// redeclared accepts a tool with k's name if it is k, whatever a JSON library did to its formatting.
func (k *KernelTool) redeclared(f form, at fault.Path) (Definition, fault.List) {
	definition := k.recognize(f.outer.without("defer_loading").json())
	if definition == nil {
		return Definition{Name: f.function.get("name").Str}, fault.List{at.Invalid(
			"%q is a kernel tool, and this is not its definition; list %q in kernel_tools, copy the definition from the catalogue "+
				"(GET /agent_api/v1/tools, or the kernelTools query), or give your tool another name", k.Name, k.CanonicalName).Because(reasonRedefined)}
	}
	stored := openJSON(definition)
	if f.outer.has("defer_loading") {
		stored = stored.with("defer_loading", exact.JSON(f.outer.get("defer_loading").Raw))
	}
	return defineJSON(stored.json()), nil
}

func equalJSON(a, b exact.JSON) bool {
	if bytes.Equal(a, b) {
		return true
	}
	a, b = slices.Clone(a), slices.Clone(b)
	return a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
}

// findKernel looks up a canonical name that stands at the given path.
func findKernel(canonical string, at fault.Path) (*KernelTool, *fault.Fault) {
	k := kernelByName[canonical]
	if k != nil && k.CanonicalName == canonical {
		return k, nil
	}
	if k == nil {
		names := make([]string, 0, 2*len(catalogue))
		for _, k := range catalogue {
			names = append(names, k.CanonicalName, k.Name)
		}
		k = kernelByName[exact.Nearest(canonical, names)]
	}
	return nil, at.Invalid("%s is not the canonical name of a kernel tool; did you mean %q?", fault.Quote(canonical), k.CanonicalName)
}

// CheckKernelTools returns the faults in a list of canonical names to import beside declared.
func CheckKernelTools(names []string, declared Set, at fault.Path) fault.List {
	var faults fault.List
	seen := map[string]bool{}
	for i := 0; i < len(names) && !faults.Full(); i++ {
		k, f := findKernel(names[i], at.Index(i))
		switch {
		case f != nil:
			faults.Add(f.Because(reasonKernelUnknown))
		case seen[k.Name]:
			faults.Add(at.Index(i).Invalid("%q is listed twice", k.CanonicalName).Because(reasonDuplicate))
		case declared.hosts(k.Name):
			faults.Add(at.Index(i).Invalid("%q is the name of a hosted tool in tool_definitions too; keep one of the two", k.Name).Because(reasonDuplicate))
		case declared.redeclares(k):
			faults.Add(at.Index(i).Invalid("%q is in tool_definitions too; keep one of the two", k.Name).Because(reasonDuplicate))
		default:
			seen[k.Name] = true
		}
	}
	return faults
}

// redeclares reports whether s has taken k's name. An alias of k under that name is no duplicate: it replaces the import.
func (s Set) redeclares(k *KernelTool) bool {
	d, ok := s.Get(k.Name)
	return ok && (d.alias == nil || d.Canonical != k.CanonicalName)
}
