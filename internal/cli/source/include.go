package source

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

const (
	documentsKey = "prompt_documents"
	fileKey      = "file"
	contentKey   = "content"
)

// IncludeDocuments gives each prompt document that says `file: PATH` the content of that file,
// looked up from the folder of f. It returns warnings; Judge reports the mistakes.
func (f *File) IncludeDocuments() (warnings []string) {
	documents := f.root.child(documentsKey)
	if documents == nil {
		return nil
	}
	for _, document := range documents.children {
		named, at := document.child(fileKey), fault.Path{documentsKey, document.key, fileKey}
		if named == nil || named.text.Kind() == 'n' {
			continue
		}
		if document.child(contentKey) != nil {
			f.discard(named, at, "a document has either %q or %q, not both", contentKey, fileKey)
			continue
		}
		named.key, named.quotedKey = contentKey, quote(contentKey)
		path, content, err := f.readNamed(named.text)
		if err != nil {
			f.discard(named, at, "%v", err)
			continue
		}
		named.text, named.included = quote(string(content)), path
		if bytes.Contains(content, []byte("\r\n")) {
			warnings = append(warnings, path+" has CRLF line ends, which become part of the prompt")
		}
	}
	return warnings
}

func (f *File) readNamed(name exact.JSON) (path string, content []byte, err error) {
	if name.Kind() != '"' || exact.Unmarshal(name, &path) != nil || path == "" {
		return "", nil, errors.New(`"file" must be the path of a file`)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(f.name), path)
	}
	file, err := os.Open(path) //nolint:gosec // the user names the file
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	if content, err = readText(file, prompt.MaxDocumentBytes); err != nil {
		return "", nil, fmt.Errorf("%s: %w", path, err)
	}
	if offset := firstInvalidByte(content); offset >= 0 {
		position := newCursor(content).at(offset)
		return "", nil, fmt.Errorf("%s:%d:%d is not UTF-8; save the file in that encoding", path, position.Line, position.Column)
	}
	return path, content, nil
}
