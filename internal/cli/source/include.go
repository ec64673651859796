package source

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const fileKey = "file"

// Include puts what a file holds wherever a prompt document or a list of tools says `file: PATH`.
// It returns warnings, those of reading f too; Judge reports the mistakes.
func (f *File) Include() (warnings []string) {
	f.includeTools()
	f.includeDocuments()
	return fault.FirstWarnings("the files", f.warnings)
}

// openNamed opens the file that a value names, looked up from the folder of f.
func (f *File) openNamed(named *value) (*os.File, error) {
	var path string
	if named.text.Kind() != '"' || exact.Unmarshal(named.text, &path) != nil || path == "" {
		return nil, errors.New(`"file" must be the path of a file`)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(f.name), path)
	}
	return os.Open(path) //nolint:gosec // the user names the file
}
