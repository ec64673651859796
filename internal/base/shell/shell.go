// Package shell reads a text as a Unix shell would, and runs nothing. Commands finds all that the
// text might run, and Parse finds where it is more than the plain words of one command.
package shell

import (
	"iter"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// statements returns those that come before any syntax error, since a shell runs them before it sees
// the error. The parser skips a carriage return and a NUL where shells do not, so neither is valid.
func statements(text string, dialect syntax.LangVariant) (found []*syntax.Stmt, valid bool) {
	valid = !strings.ContainsAny(text, "\r\x00")
	for statement, err := range syntax.NewParser(syntax.Variant(dialect)).StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			return found, false
		}
		found = append(found, statement)
	}
	return found, valid
}

// every yields each node of one type, however deeply it is nested.
func every[N syntax.Node](parsed []*syntax.Stmt) iter.Seq[N] {
	return func(yield func(N) bool) {
		for _, statement := range flatten(parsed) {
			for node := range syntax.Preorder(statement) {
				if wanted, ok := node.(N); ok && !yield(wanted) {
					return
				}
			}
		}
	}
}

// span is where a node lies in its text.
func span(node syntax.Node) (start, end int) {
	return int(node.Pos().Offset()), int(node.End().Offset())
}

// flatten returns the statements that operators join, in order.
func flatten(parsed []*syntax.Stmt) (links []*syntax.Stmt) {
	pending := slices.Clone(parsed)
	slices.Reverse(pending)
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if pair, ok := next.Cmd.(*syntax.BinaryCmd); ok {
			pending = append(pending, pair.Y, pair.X)
		} else {
			links = append(links, next)
		}
	}
	return links
}
