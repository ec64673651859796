package exact

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// Node is a value within valid JSON. Walking down to one reads the text once, where gjson alone would
// read it again at every level. The nodes of one text are for one goroutine at a time.
type Node struct {
	gjson.Result

	outline *outline
}

// Tree returns the root of JSON that is known to be valid. It shares no memory with data.
func Tree(data JSON) Node { return (&outline{text: string(data)}).root() }

// JSON returns a copy of the node's text.
func (n Node) JSON() JSON { return JSON(n.Raw) }

// Elements walks an array. Given an object, it yields each key and then its value.
func (n Node) Elements() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.Type != gjson.JSON {
			return
		}
		for at, end := n.Index+len("["), n.Index+len(n.Raw)-len("]"); at < end; {
			if c := n.outline.text[at]; c <= ' ' || c == ',' || c == ':' {
				at++
				continue
			}
			element := n.outline.nodeAt(at)
			if at += len(element.Raw); element.Raw == "" || !yield(element) {
				return
			}
		}
	}
}

// Members walks an object in the order it was written.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.IsObject() {
			return
		}
		key, isValue := "", false
		for element := range n.Elements() {
			if isValue && !yield(key, element) {
				return
			}
			key, isValue = element.Str, !isValue
		}
	}
}

// outline is a text, and where its large arrays and objects end.
type outline struct {
	text string
	ends map[int]int

	// What has been met outside of strings so far.
	deepest int
	spaced  bool
}

// Noting only what is large and near the top keeps an outline much smaller than its text.
const notedBytes, notedLevels = 512, 8

func (o *outline) root() Node {
	root := gjson.Parse(o.text) // which does not read into an array or an object
	root.Raw = strings.TrimSpace(root.Raw)
	return Node{root, o}
}

func (o *outline) nodeAt(start int) Node {
	node := gjson.Parse(o.text[start:])
	if node.Index = start; node.Type == gjson.JSON {
		end, noted := o.ends[start]
		if !noted {
			end = o.scan(start)
		}
		node.Raw = o.text[start:end]
	}
	return Node{node, o}
}

// scan returns the end of the first array or object from start on. The text need not be valid.
func (o *outline) scan(start int) (end int) {
	var opened [notedLevels]int
	depth := 0
	for i, text := start, o.text; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case ' ', '\t', '\r', '\n':
			o.spaced = true
		case '[', '{':
			if depth < notedLevels {
				opened[depth] = i
			}
			depth++
			o.deepest = max(o.deepest, depth)
		case ']', '}':
			if depth--; depth <= 0 {
				return i + 1
			}
			if depth < notedLevels && i-opened[depth] >= notedBytes {
				o.note(opened[depth], i+1)
			}
		}
	}
	return len(o.text)
}

func (o *outline) note(start, end int) {
	if o.ends == nil {
		o.ends = make(map[int]int, len(o.text)/notedBytes/2)
	}
	o.ends[start] = end
}

// closingQuote returns where the string that opens at i closes, or the end of the text.
func closingQuote(text string, i int) int {
	for {
		next := strings.IndexByte(text[i+1:], '"')
		if next < 0 {
			return len(text)
		}
		i += 1 + next
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i
		}
	}
}
