package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// version12 finds the directive %YAML 1.2 at the head of a file. The parser reads values as 1.2 has
// them, yet takes no directive but 1.1.
var version12 = regexp.MustCompile(`\A((?:\s|[#%].*\n)*%YAML[ \t]+1\.)2\b`)

func (f *File) readYAML(text []byte) (*value, error) {
	if offset := bytes.IndexFunc(text, needsEscape); offset >= 0 {
		r, _ := utf8.DecodeRune(text[offset:])
		return nil, f.refuse(newCursor(text).at(offset), `YAML cannot hold the character %U as it is; write \u%04X within double quotes`, r, r)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(version12.ReplaceAll(text, []byte("${1}1")))); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, f.refuse(start, "the file is empty")
		case errors.Is(err, io.EOF):
			return f.fromYAML(root, nil)
		case err != nil:
			return nil, f.explainYAML(err, text)
		case len(document.Content) == 0, document.Content[0].ShortTag() == "!!null": // a stray ---
		case root != nil:
			return nil, f.refuse(positionOf(&document), "a second YAML document starts here; a file holds one")
		default:
			root = document.Content[0]
		}
	}
}

// needsEscape picks out what YAML forbids, and the three characters that its version 1.1 takes for
// line breaks, and would silently change.
func needsEscape(r rune) bool {
	return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) || r == '\u2028' || r == '\u2029'
}

func (f *File) explainYAML(err error, text []byte) error {
	failed, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return f.refuse(start, "not valid YAML: %v", err)
	}
	position := Position{max(failed.Mark.Line, 1), max(failed.Mark.Column, 1)}
	message := failed.Message
	if failed.ContextMsg != "" && failed.ContextMark.Line != position.Line {
		message += fmt.Sprintf(", %s from line %d", failed.ContextMsg, failed.ContextMark.Line)
	}
	if lines := bytes.SplitN(text, []byte("\n"), position.Line+1); position.Line <= len(lines) {
		message += cmp.Or(likelyCause(string(lines[position.Line-1])), noBreakSpace(text))
	}
	return f.refuse(position, "not valid YAML: %s", message)
}

// likelyCause names what editors and chat windows leave in a line, and the parser's message does not.
func likelyCause(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "; indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		return "; remove the Markdown fence"
	}
	return ""
}

// noBreakSpace looks at the whole text, since the parser stumbles only on a later line.
func noBreakSpace(text []byte) string {
	offset := bytes.Index(text, []byte(":\u00A0"))
	if offset < 0 {
		return ""
	}
	return fmt.Sprintf("; line %d has a no-break space (U+00A0) after its colon", newCursor(text).at(offset).Line)
}

func positionOf(n *yaml.Node) Position { return Position{n.Line, n.Column} }

// fromYAML writes out a node with its aliases. One that holds itself ends at the limit on depth.
func (f *File) fromYAML(written *yaml.Node, at fault.Path) (*value, error) {
	n, v := cmp.Or(written.Alias, written), &value{position: positionOf(written)}
	err := f.admit(v.position, at, len(n.Value))
	switch {
	case err != nil:
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" || n.Tag == "!!str" && n.Kind != yaml.ScalarNode:
		f.discard(v, at, "the tag %s means nothing in JSON; leave it out, or quote the text", fault.Quote(n.Tag))
	case n.Kind == yaml.MappingNode:
		v.text = beginObject
		v.children, err = f.members(n, at)
	case n.Kind == yaml.SequenceNode:
		v.text, v.children = beginArray, make([]*value, len(n.Content))
		for i := 0; i < len(n.Content) && err == nil; i++ {
			v.children[i], err = f.fromYAML(n.Content[i], append(at, strconv.Itoa(i)))
		}
	default:
		if v.text = scalar(n); v.text == nil {
			f.discard(v, at, "JSON has no number spelt %s; write it in plain decimals, or quote it if it is text", fault.Quote(n.Value))
		}
	}
	return v, err
}

// scalar returns nil for a number that only YAML can express. To convert it would be to guess: 010 is
// eight to some and ten to others.
func scalar(n *yaml.Node) exact.JSON {
	if n.Style != 0 { // quoted, in a block, or tagged as a string
		return quote(n.Value)
	}
	if number := exact.JSON(n.Value); number.Kind() == '0' && number.IsValid() {
		return number
	}
	switch n.ShortTag() {
	case "!!null":
		return null
	case "!!bool":
		return exact.JSON(strings.ToLower(n.Value))
	case "!!int", "!!float":
		return nil
	}
	return quote(n.Value)
}

// members reads a mapping. What a merge key brings stands in that key's place, and yields to the
// mapping's own keys.
func (f *File) members(mapping *yaml.Node, at fault.Path) ([]*value, error) {
	var (
		own   []*value
		merge *value
	)
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := cmp.Or(pair[0].Alias, pair[0])
		if key.Kind != yaml.ScalarNode {
			return nil, f.refuse(positionOf(pair[0]), "a key must be text; if this is a value that opens with {{, quote it")
		}
		f.bytes += len(key.Value)
		member, err := f.fromYAML(pair[1], append(at, key.Value))
		if err != nil {
			return nil, err
		}
		member.position, member.key, member.quotedKey = positionOf(pair[0]), key.Value, quote(key.Value)
		// The server names such a key in a tool, and would pass over it anywhere else.
		if mapping.Style&yaml.FlowStyle != 0 && len(own) > 0 && isBare(key, pair[1]) && !at.Within(toolsPath) {
			f.warn("%s:%d:%d: %s is read as a key with no value; within { }, a comma ends a text unless it is quoted",
				f.name, member.position.Line, member.position.Column, fault.Quote(key.Value))
		}
		if own = append(own, member); merge == nil && key.ShortTag() == "!!merge" {
			merge = member
		}
	}
	own = f.dropRepeats(own, at)
	if i := slices.Index(own, merge); i >= 0 {
		return slices.Concat(own[:i], f.merged(merge, own, at), own[i+1:]), nil
	}
	return own, nil
}

// isBare reports whether a key has nothing written for its value, not even null.
func isBare(key, value *yaml.Node) bool {
	return key.Style == 0 && value.ShortTag() == "!!null" && value.Value == ""
}

func (f *File) merged(merge *value, own []*value, at fault.Path) []*value {
	taken := make(map[string]bool, len(own))
	for _, member := range own {
		taken[member.key] = true
	}
	mappings := []*value{merge}
	if merge.isArray() {
		mappings = merge.children
	}
	var brought []*value
	for _, mapping := range mappings {
		if !mapping.isObject() {
			f.note(mapping.position, at.Key(merge.key), "a merge key takes a mapping, or a list of mappings")
			continue
		}
		for _, member := range mapping.children {
			if !taken[member.key] {
				taken[member.key], brought = true, append(brought, member)
			}
		}
	}
	return brought
}
