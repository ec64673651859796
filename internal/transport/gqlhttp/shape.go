package gqlhttp

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// maxWork bounds the steps that checking a document takes. A step costs about as much as a token
// does, so only a document that multiplies itself through fragments comes near it.
const maxWork = 2 * MaxTokens

// shape is the size of a selection set with its fragments written out.
type shape struct {
	depth      int
	width      int // fields at its own level
	selections int
	work       int
}

// shaper measures a document in one pass, before validation, whose time depends on the result.
type shaper struct {
	fragments map[string]*ast.FragmentDefinition
	measured  map[string]*shape // nil while a fragment is being measured
	errs      gqlerror.List
}

func checkShape(tree *ast.QueryDocument) gqlerror.List {
	s := shaper{fragments: map[string]*ast.FragmentDefinition{}, measured: map[string]*shape{}}
	for _, fragment := range tree.Fragments {
		if s.fragments[fragment.Name] != nil {
			return refusal(validationFailed, "there can be only one fragment named %q", fragment.Name)
		}
		s.fragments[fragment.Name] = fragment
	}
	// The validator walks each operation and each fragment, and every fragment that these reach.
	work := 0
	for _, op := range tree.Operations {
		if len(op.VariableDefinitions) > MaxVariables {
			return refusal(tooComplex, "an operation declares more than %d variables", MaxVariables)
		}
		work += s.selectionSet(op.SelectionSet).work
	}
	for _, fragment := range tree.Fragments {
		work += s.fragment(fragment.Name).work
	}
	s.checkWork(work)
	return s.errs
}

func (s *shaper) selectionSet(set ast.SelectionSet) (total shape) {
	for _, selection := range set {
		if s.errs != nil {
			return shape{}
		}
		var inner shape
		switch selection := selection.(type) {
		case *ast.Field:
			inner = s.selectionSet(selection.SelectionSet)
			inner.depth++
			inner.width = 1
			inner.work += argumentsSize(selection.Arguments) + directivesSize(selection.Directives)
		case *ast.InlineFragment:
			inner = s.selectionSet(selection.SelectionSet)
			inner.work += directivesSize(selection.Directives)
		case *ast.FragmentSpread:
			inner = s.fragment(selection.Name)
			inner.work += directivesSize(selection.Directives)
		}
		total.depth = max(total.depth, inner.depth)
		total.width += inner.width
		total.selections += inner.selections + 1
		total.work += inner.work + 4 // a selection takes several times as long to validate as a value
		switch {
		case s.errs != nil:
		case total.depth > MaxDepth:
			s.errs = refusal(tooComplex, "the query's fields nest more than %d levels deep", MaxDepth)
		case total.selections > MaxSelections:
			s.errs = refusal(tooComplex, "the query selects more than %d fields, with its fragments written out", MaxSelections)
		}
	}
	// gqlgen compares each field with those before it, again for every fragment around them.
	const comparisonsPerStep = 32
	total.work += total.width * total.width / comparisonsPerStep
	s.checkWork(total.work)
	return total
}

func (s *shaper) checkWork(work int) {
	if work > maxWork && s.errs == nil {
		s.errs = tooIntricate()
	}
}

func tooIntricate() gqlerror.List {
	return refusal(tooComplex, "the query repeats too much through its fragments: use fewer, or send one operation at a time")
}

func (s *shaper) fragment(name string) shape {
	known, seen := s.measured[name]
	fragment := s.fragments[name]
	switch {
	case known != nil:
		return *known
	case s.errs != nil, fragment == nil: // the validator reports an unknown one
		return shape{}
	case seen:
		s.errs = refusal(validationFailed, "the fragment %q spreads itself", name)
		return shape{}
	}
	s.measured[name] = nil
	measured := s.selectionSet(fragment.SelectionSet)
	measured.work += directivesSize(fragment.Directives)
	s.measured[name] = &measured
	return measured
}

func directivesSize(directives ast.DirectiveList) (size int) {
	for _, directive := range directives {
		size += 1 + argumentsSize(directive.Arguments)
	}
	return size
}

func argumentsSize(arguments ast.ArgumentList) (size int) {
	for _, argument := range arguments {
		size += valueSize(argument.Value)
	}
	return size
}

func valueSize(value *ast.Value) int {
	const bytesPerStep = 64
	size := 1 + len(value.Raw)/bytesPerStep
	for _, child := range value.Children {
		size += valueSize(child.Value)
	}
	return size
}
