package tool

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// Warnings lists what is valid in the tools, but almost surely not meant.
func (s Set) Warnings() []string {
	var warnings []string
	for d := range s.Functions() {
		warnings = append(warnings, warningsOf(d.Name, string(d.Text), d.form.get(d.form.schemaKey()).Raw)...)
	}
	return fault.FirstWarnings("tools", warnings)
}

// Warnings lists what is valid in the announced tools, but almost surely not meant.
func (a Announcement) Warnings() []string {
	var warnings []string
	for _, tool := range a.Tools {
		name := gjson.GetBytes(tool, "name").Str
		warnings = append(warnings, warningsOf(name, string(tool), string(a.served[name].schema))...)
	}
	return fault.FirstWarnings("tools", warnings)
}

func warningsOf(name, tool, schema string) (warnings []string) {
	if kind := gjson.Get(schema, "type"); kind.Exists() && kind.Str != "object" {
		warnings = append(warnings, fmt.Sprintf(`the schema of the tool %s has the type %s; a call's arguments are an object, so providers take only "object"`,
			fault.Quote(name), fault.Quote(cmp.Or(kind.Str, kind.Raw))))
	}
	if !strings.Contains(tool, ":null") {
		return warnings
	}
	var stray strayKeys
	stray.inTool(exact.Tree(exact.JSON(tool)))
	stray.inSchema(exact.Tree(exact.JSON(schema)))
	if len(stray) > 0 {
		warnings = append(warnings, fmt.Sprintf("the tool %s has a key that reads like text and has no value: %s; within YAML's { }, a comma ends a text unless it is quoted",
			fault.Quote(name), fault.QuoteSome(collect.Distinct(stray))))
	}
	return warnings
}

// strayKeys collects what YAML makes of the rest of a sentence, as in {description: One line, no more.}.
type strayKeys []string

var (
	identifier = regexp.MustCompile(`^(x-\S*|[$@\w-]*)$`)
	plainWord  = regexp.MustCompile(`^[A-Za-z][a-z]*$`)
	// plainKeywords are those of JSON Schema and OpenAPI that could pass for a word of a sentence.
	// Some generators write every keyword that is not set as null.
	plainKeywords = strings.Fields(`const contains default definitions dependencies deprecated description discriminator else enum
		example examples format id if items maximum minimum not nullable pattern properties ref defs required then title type xml`)
)

func (s *strayKeys) inTool(tool exact.Node) {
	for key, value := range tool.Members() {
		if key == "function" {
			s.inTool(value)
		} else if value.Type == gjson.Null && !identifier.MatchString(key) {
			*s = append(*s, key)
		}
	}
}

// inSchema walks a schema, or a list of them. It keeps out of data, such as a default, where any key may be null.
func (s *strayKeys) inSchema(schema exact.Node) {
	if schema.IsArray() {
		for each := range schema.Elements() {
			s.inSchema(each)
		}
	}
	for key, value := range schema.Members() {
		switch key {
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
			for _, each := range value.Members() {
				s.inSchema(each)
			}
		case "items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties",
			"propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
			s.inSchema(value)
		default:
			if value.Type == gjson.Null && readsLikeText(key) {
				*s = append(*s, key)
			}
		}
	}
}

func readsLikeText(key string) bool {
	return !identifier.MatchString(key) || plainWord.MatchString(key) && !slices.Contains(plainKeywords, key)
}
