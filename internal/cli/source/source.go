// Package source reads the JSON and YAML files that people keep in a repository. It turns them into
// exact JSON, and remembers where each value stood so that a fault can be named with its position.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// Limits on a file. Both hold also once its YAML aliases are written out, and its tools included.
const (
	maxBytes  = 16 << 20
	maxValues = 1_000_000
)

// File is a JSON or YAML file that is well formed.
type File struct {
	name string
	root *value
	// found holds the mistakes that did not keep the file from being read.
	found    Errors
	warnings []string
	// values and bytes count what has been read, against the limits.
	values, bytes int
}

// Open reads the file at path, or standard input for "-". An error in its syntax is of type Errors.
func Open(path string) (*File, error) {
	if path == "-" {
		return Read("stdin", os.Stdin)
	}
	file, err := os.Open(path) //nolint:gosec // the user names the file
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(path, file)
}

// Read is Open for a stream. The format follows the name's extension; without one that tells, text
// that opens with a brace is JSON.
func Read(name string, r io.Reader) (*File, error) {
	f := &File{name: name}
	if err := f.read(r); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) read(r io.Reader) error {
	text, err := readText(r, maxBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	if offset := firstInvalidByte(text); offset >= 0 {
		return f.refuse(newCursor(text).at(offset), "this is not UTF-8; save the file in that encoding")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return f.refuse(start, "the file is empty")
	}
	read := f.readYAML
	if isJSON(f.name, text) {
		read = f.readJSON
	}
	f.root, err = read(text)
	return err
}

func isJSON(name string, text []byte) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json":
		return true
	case ".yaml", ".yml":
		return false
	}
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}

// readText reads at most limit bytes of text, without its byte-order mark.
func readText(r io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		return nil, failed.Err // the caller names the file
	}
	if len(text) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d bytes", limit)
	}
	return text, err
}

func firstInvalidByte(text []byte) int {
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
	return -1
}

// JSON returns the file's value, with keys in their order and numbers as they were written.
func (f *File) JSON() exact.JSON { return f.root.appendTo(make(exact.JSON, 0, f.bytes+f.values)) }

// Judge returns, in the order of each file, the mistakes that reading found and the given faults,
// whose paths lead into JSON. It returns nil if there are none.
func (f *File) Judge(faults fault.List) error {
	mistakes := slices.Clone(f.found)
	for _, each := range faults {
		v, reached := f.root.find(each.Field)
		if v.refused {
			continue // it reads as null, and a rule that misses it has nothing to add
		}
		written := f.trace(each.Field)
		m := Mistake{File: written.file, Position: v.position, Field: written.path, Message: each.Message}
		if v.included != "" && reached == len(each.Field) {
			m.Field, m.Message = each.Field[:reached-1].Key(fileKey), "in "+v.included+": "+each.Message
		}
		mistakes = append(mistakes, m)
	}
	if len(mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return mistakes
}

// note records a mistake after which reading goes on.
func (f *File) note(position Position, at fault.Path, format string, args ...any) {
	if len(f.found) < fault.MaxReported {
		f.found = append(f.found, Mistake{f.name, position, slices.Clone(at), fmt.Sprintf(format, args...)})
	}
}

// discard reports a value that cannot be used, and puts null in its place.
func (f *File) discard(v *value, at fault.Path, format string, args ...any) {
	f.note(v.position, at, format, args...)
	v.text, v.children, v.refused = null, nil, true
}

func (f *File) warn(format string, args ...any) {
	f.warnings = append(f.warnings, fmt.Sprintf(format, args...))
}

// refuse returns a mistake that ends the reading, after those found so far.
func (f *File) refuse(position Position, format string, args ...any) error {
	return append(f.found, Mistake{File: f.name, Position: position, Message: fmt.Sprintf(format, args...)})
}

// admit counts one more value, of size bytes, against the limits.
func (f *File) admit(position Position, at fault.Path, size int) error {
	f.values, f.bytes = f.values+1, f.bytes+size
	switch {
	case len(at) >= exact.MaxDepth:
		return f.refuse(position, "values nest more than %d levels deep", exact.MaxDepth)
	case f.values > maxValues, f.bytes > maxBytes:
		return f.refuse(position, "with any aliases written out, the file holds more than %d values or %d bytes", maxValues, maxBytes)
	}
	return nil
}
