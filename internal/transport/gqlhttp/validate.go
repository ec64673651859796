package gqlhttp

import (
	"maps"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"github.com/amber-graph/amber/internal/base/fault"
)

// validationRules are gqlparser's, but for two. Its rule for values refuses a large number inside a
// JSON literal, yet takes an object for a String and 64 bits for an Int. Its rule for overlapping
// fields compares every pair of them; checkMerging does that job.
var validationRules = func() (list []core.Rule) {
	all := rules.NewDefaultRules().GetInner()
	all[rules.ValuesOfCorrectTypeRule.Name] = literalsFitTheirTypes
	delete(all, rules.OverlappingFieldsCanBeMergedRule.Name)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		list = append(list, core.Rule{Name: name, RuleFunc: all[name]})
	}
	return list
}()

// enoughErrors is the panic that stops gqlparser's walk, which has no other way out.
type enoughErrors struct{}

func validate(schema *ast.Schema, tree *ast.QueryDocument) (errs gqlerror.List) {
	defer func() {
		if value := recover(); value != nil && value != (enoughErrors{}) {
			panic(value)
		}
	}()
	var events core.Events
	reports := 0
	for _, rule := range validationRules {
		code := validationFailed
		if rule.Name == rules.UniqueInputFieldNamesRule.Name {
			code = fault.BadRequest // as a repeated key is in JSON
		}
		rule.RuleFunc(&events, func(options ...core.ErrorOption) {
			var err gqlerror.Error
			for _, option := range options {
				option(&err)
			}
			// A fragment is walked once for each definition that reaches it.
			if shown := fromParser(code, &err); !slices.ContainsFunc(errs, func(other *gqlerror.Error) bool {
				return other.Message == shown.Message && slices.Equal(other.Locations, shown.Locations)
			}) {
				errs = append(errs, shown)
			}
			if reports++; reports == MaxErrors {
				panic(enoughErrors{})
			}
		})
	}
	core.Walk(schema, tree, &events)
	if errs != nil {
		return errs
	}
	return checkMerging(schema, tree)
}

func literalsFitTheirTypes(events *core.Events, report core.AddErrFunc) {
	events.OnValue(func(_ *core.Walker, value *ast.Value) {
		if value.Definition == nil || value.ExpectedType == nil || value.Kind == ast.Variable {
			return
		}
		refuse := func(at *ast.Position, problem string) {
			report(core.Message("the value %s", problem), core.At(at))
		}
		switch definition := value.Definition; {
		case value.Kind == ast.NullValue:
			if value.ExpectedType.NonNull {
				refuse(value.Position, mustNotBeNull(value.ExpectedType))
			}
		case value.Kind == ast.ListValue && value.ExpectedType.Elem != nil, isCustomScalar(definition):
		case value.Kind == ast.ObjectValue && definition.Kind == ast.InputObject:
			for _, child := range value.Children {
				if definition.Fields.ForName(child.Name) == nil {
					refuse(child.Position, hasUnknownField(definition, child.Name))
				}
			}
			for problem := range objectProblems(definition, func(name string) (present, null bool) {
				child := value.Children.ForName(name)
				return child != nil, child != nil && child.Kind == ast.NullValue
			}) {
				refuse(value.Position, problem)
			}
		default:
			if _, ok := coerceLeaf(definition, value.Kind, value.Raw); !ok {
				refuse(value.Position, mustBe(definition))
			}
		}
	})
}
