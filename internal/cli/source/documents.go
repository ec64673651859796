package source

import (
	"bytes"
	"fmt"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

const (
	documentsKey = "prompt_documents"
	contentKey   = "content"
)

// includeDocuments gives each prompt document that says `file: PATH` the content of that file.
func (f *File) includeDocuments() {
	documents := f.root.child(documentsKey)
	if documents == nil {
		return
	}
	for _, document := range documents.children {
		named, at := document.child(fileKey), fault.Path{documentsKey, document.key, fileKey}
		if named == nil || named.isNull() {
			continue
		}
		if document.child(contentKey) != nil {
			f.discard(named, at, "a document has either %q or %q, not both", contentKey, fileKey)
			continue
		}
		named.key, named.quotedKey = contentKey, quote(contentKey)
		path, content, err := f.readDocument(named)
		if err != nil {
			f.discard(named, at, "%v", err)
			continue
		}
		named.text, named.included = quote(string(content)), path
		if bytes.Contains(content, []byte("\r\n")) {
			f.warn("%s has CRLF line ends, which become part of the prompt", path)
		}
	}
}

func (f *File) readDocument(named *value) (path string, content []byte, err error) {
	file, err := f.openNamed(named)
	if err != nil {
		return "", nil, err
	}
	path = file.Name()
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
