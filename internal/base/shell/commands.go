package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Commands returns each simple command that bash or sh might find in a text, however it is chained or
// nested: its words without quotes and leading assignments, joined by spaces. A command may come in
// several forms, such as with and without its redirections. The list is complete unless braces
// expand to many times the text.
func Commands(text string) (commands []string, complete bool) {
	f := finder{expander: newExpander(text)}
	parsed, valid := statements(text, syntax.LangBash)
	f.walk(parsed)
	if slices.ContainsFunc(readOtherwiseBySh, func(token string) bool { return strings.Contains(text, token) }) {
		parsed, _ = statements(strings.NewReplacer("$'", `\$'`, "&>", "& >").Replace(text), syntax.LangPOSIX)
		f.walk(parsed)
	}
	if strings.Contains(text, "\r") { // a space to the parser, and part of a word to a shell
		parsed, _ = statements(strings.ReplaceAll(text, "\r", "_"), syntax.LangBash)
		f.walk(parsed)
	}
	if !valid {
		f.guess(text)
	}
	slices.Sort(f.commands)
	return slices.Compact(f.commands), !f.exhausted()
}

// readOtherwiseBySh is the syntax of bash in which a plain sh can find other commands.
var readOtherwiseBySh = []string{"$'", "&>", "((", "[[", "$["}

type finder struct {
	*expander

	commands []string
}

func (f *finder) walk(parsed []*syntax.Stmt) {
	for statement := range every[*syntax.Stmt](parsed) {
		f.read(statement)
	}
}

func (f *finder) read(statement *syntax.Stmt) {
	var words []*syntax.Word
	for _, word := range wordsOf(statement.Cmd) {
		words = append(words, f.expand(word)...)
	}
	for _, keepVariables := range []bool{true, false} {
		var fields, redirections []string
		for _, word := range words {
			fields = append(fields, unquote(word, keepVariables))
		}
		for _, redirection := range statement.Redirs {
			redirections = append(redirections, redirection.Op.String(), unquote(redirection.Word, keepVariables))
		}
		f.add(fields)
		if redirections != nil {
			f.add(append(fields, redirections...))
		}
	}
}

// wordsOf returns the words of a simple command. The parser takes export and its like for syntax.
func wordsOf(command syntax.Command) []*syntax.Word {
	switch command := command.(type) {
	case *syntax.CallExpr:
		return command.Args
	case *syntax.DeclClause:
		words := []*syntax.Word{{Parts: []syntax.WordPart{command.Variant}}}
		for _, argument := range command.Args {
			word := new(syntax.Word)
			if argument.Name != nil {
				word.Parts = append(word.Parts, argument.Name)
			}
			if !argument.Naked {
				word.Parts = append(word.Parts, &syntax.Lit{Value: "="})
			}
			if argument.Value != nil {
				word.Parts = append(word.Parts, argument.Value.Parts...)
			}
			words = append(words, word)
		}
		return words
	}
	return nil
}

// add notes a command as it is written, and under its program's bare name.
func (f *finder) add(fields []string) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
	if len(fields) == 0 {
		return
	}
	f.commands = append(f.commands, strings.Join(fields, " "))
	if strings.Contains(fields[0], "/") {
		fields[0] = path.Base(fields[0])
		f.commands = append(f.commands, strings.Join(fields, " "))
	}
}

var (
	withoutQuotes = strings.NewReplacer("\\\n", "", `\`, "", `'`, "", `"`, "", "\x00", "")
	assignment    = regexp.MustCompile(`^\w+\+?=`)
)

// guess reads a text that is not valid here, but may be to some other shell. It cuts at every
// operator, quoted or not.
func (f *finder) guess(text string) {
	isOperator := func(r rune) bool { return strings.ContainsRune(";&|()`\r\n", r) }
	for command := range strings.FieldsFuncSeq(withoutQuotes.Replace(text), isOperator) {
		fields := strings.Fields(command)
		for len(fields) > 0 && (syntax.IsKeyword(fields[0]) || assignment.MatchString(fields[0])) {
			fields = fields[1:]
		}
		f.add(fields)
	}
}
