package source

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

type jsonReader struct {
	*File
	*cursor
	decoder *jsontext.Decoder
}

func (f *File) readJSON(text []byte) (*value, error) {
	r := jsonReader{f, newCursor(text), jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowDuplicateNames(true))}
	root, err := r.value(nil)
	if err != nil {
		return nil, r.explain(err)
	}
	if rest := bytes.TrimLeft(text[r.decoder.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, f.refuse(r.at(len(text)-len(rest)), "not valid JSON: text follows the end of the value")
	}
	return root, nil
}

func (r jsonReader) value(at fault.Path) (*value, error) {
	text, position, err := r.token()
	if err != nil {
		return nil, err
	}
	v := &value{position: position, text: text}
	if err := r.admit(position, at, len(text)); err != nil || !v.isObject() && !v.isArray() {
		return v, err
	}
	for kind := r.decoder.PeekKind(); kind != '}' && kind != ']'; kind = r.decoder.PeekKind() {
		var child *value
		if v.isObject() {
			child, err = r.member(at)
		} else {
			child, err = r.value(append(at, strconv.Itoa(len(v.children))))
		}
		if err != nil {
			return nil, err
		}
		v.children = append(v.children, child)
	}
	if v.isObject() {
		v.children = r.dropRepeats(v.children, at)
	}
	_, err = r.decoder.ReadToken()
	return v, err
}

func (r jsonReader) member(at fault.Path) (*value, error) {
	quoted, position, err := r.token()
	if err != nil {
		return nil, err
	}
	key, err := jsontext.AppendUnquote(nil, quoted)
	if err != nil {
		return nil, err
	}
	v, err := r.value(append(at, string(key)))
	if err != nil {
		return nil, err
	}
	v.position, v.key, v.quotedKey = position, string(key), quoted
	return v, nil
}

// token returns the next token as the file has it, so that a string keeps its escapes.
func (r jsonReader) token() (exact.JSON, Position, error) {
	from := r.decoder.InputOffset()
	if _, err := r.decoder.ReadToken(); err != nil {
		return nil, Position{}, err
	}
	to := r.decoder.InputOffset()
	text := bytes.TrimLeft(r.text[from:to], " \t\r\n,:")
	return text, r.at(int(to) - len(text)), nil
}

func (r jsonReader) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return r.refuse(r.at(len(r.text)), "not valid JSON: it ends too early")
	case !ok:
		return err
	}
	position := r.at(int(syntax.ByteOffset))
	if rest := r.text[r.offset:]; bytes.HasPrefix(rest, []byte("/")) || bytes.HasPrefix(rest, []byte("#")) {
		return r.refuse(position, "not valid JSON: it has no comments; YAML does, after #, in a file named *.yaml")
	}
	return r.refuse(position, "not valid JSON: %v", syntax.Err)
}
