package cli

import (
	"slices"
	"strings"
	"unicode"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
)

// A declaration file is spelt as the REST body is. GraphQL has its keys in camel case and its enum
// values in capitals, and differs otherwise only in the memory limit.
var (
	enumKeys   = []string{"approval_mode", "verdict", "origin", "prompt_mechanism", "scope", "access", "conversation_reach", "mode", "role"}
	opaqueKeys = []string{"tool_definitions", "prompt_template"}
)

const memoryLimitKey = "memory_context_limit"

// toGraphQL respells JSON that has passed Amber's rules as a GraphQL input.
func toGraphQL(body exact.JSON) variables {
	fields, _ := respell(exact.Read(body, nil, &fault.List{}), "", fault.Camel, strings.ToUpper).(variables)
	return fields
}

// declarationInput respells a well-formed declaration as a DeclarationInput.
func declarationInput(d declaration.Declaration) variables {
	input := toGraphQL(d.JSON())
	if configuration, ok := input["configuration"].(variables); ok && d.Configuration.MemoryContextLimit != nil {
		var bindings []variables
		for _, binding := range d.Configuration.MemoryContextLimit {
			binding.Scope = binding.Scope.Canonical()
			bindings = append(bindings, toGraphQL(exact.Marshal(binding)))
		}
		configuration[fault.Camel(memoryLimitKey)] = bindings
	}
	return input
}

// fromGraphQL respells a Configuration as the REST body has it.
func fromGraphQL(configuration exact.JSON) variables {
	fields, _ := respell(exact.Read(configuration, nil, &fault.List{}), "", snake, strings.ToLower).(variables)
	if bindings, ok := fields[memoryLimitKey].([]any); ok {
		for _, binding := range bindings {
			if binding, ok := binding.(variables); ok {
				binding["name"] = binding["scope"]
			}
		}
		fields[memoryLimitKey] = variables{"bindings": bindings}
	}
	return fields
}

// respell leaves out nulls. What is opaque stays exact JSON; the order of other keys means nothing.
func respell(v exact.Value, key string, spellKey, spellEnum func(string) string) any {
	switch key := snake(key); {
	case slices.Contains(opaqueKeys, key):
		return v.JSON()
	case slices.Contains(enumKeys, key):
		return spellEnum(v.Word())
	case v.JSON().Kind() == '[':
		return exact.Each(v, func(element exact.Value) any { return respell(element, "", spellKey, spellEnum) })
	case !v.IsObject():
		return v.JSON()
	}
	fields := variables{}
	for key, member := range v.Members() {
		if member.Present() {
			fields[spellKey(key)] = respell(member, key, spellKey, spellEnum)
		}
	}
	return fields
}

// snake is the inverse of fault.Camel.
func snake(name string) string {
	var spelt strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			spelt.WriteByte('_')
		}
		spelt.WriteRune(unicode.ToLower(r))
	}
	return spelt.String()
}
