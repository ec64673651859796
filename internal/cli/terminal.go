package cli

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-isatty"
)

// screen builds a command's result for whoever reads it: a person at a terminal, or a program.
type screen struct {
	strings.Builder

	terminal, colour bool
}

func screenFor(w io.Writer) *screen {
	file, ok := w.(*os.File)
	terminal := ok && isatty.IsTerminal(file.Fd())
	return &screen{terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// flush writes the result, and so reports a full disk.
func (s *screen) flush(w io.Writer) error {
	_, err := io.WriteString(w, s.String())
	return err
}

// style is a parameter of the terminal's Select Graphic Rendition.
type style string

const (
	plain  style = ""
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// line adds a line that is safe to show, whatever the text holds.
func (s *screen) line(in style, text string) {
	if text = oneLine(text); s.colour && in != plain {
		text = "\x1b[" + string(in) + "m" + text + "\x1b[0m"
	}
	s.WriteString(text + "\n")
}

// document adds text that a program must get byte for byte, and a terminal must not obey.
func (s *screen) document(text string) {
	if !s.terminal {
		s.WriteString(text)
		return
	}
	for line := range strings.Lines(text) {
		s.line(plain, strings.TrimSuffix(line, "\n"))
	}
}

var patchStyles = map[byte]style{'+': green, '-': red, '@': cyan}

// hunks adds the hunks of a unified patch, for a person to read.
func (s *screen) hunks(indent, hunks string) {
	for line := range strings.Lines(hunks) {
		s.line(patchStyles[line[0]], indent+strings.TrimSuffix(line, "\n"))
	}
}

// hunksOf cuts the two lines of file names off a unified patch.
func hunksOf(patch string) string {
	_, patch, _ = strings.Cut(patch, "\n")
	_, patch, _ = strings.Cut(patch, "\n")
	return patch
}

// oneLine escapes each character that would steer a terminal, or hide or reorder text on it.
func oneLine(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if isInvisible(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// isInvisible is false for tabs, and for the joiners that emoji and several scripts are written with.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && r != '\t' && !unicode.Is(unicode.Join_Control, r)
}

// count writes a number of things.
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}
