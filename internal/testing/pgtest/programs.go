package pgtest

import (
	"os/exec"
	"path/filepath"
	"slices"
)

// offPath is where packagers install PostgreSQL's programs without adding them
// to PATH: Debian, Red Hat, and Homebrew on Apple and Intel processors.
var offPath = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
}

// programs is the folder that holds PostgreSQL's programs.
type programs string

func (p programs) path(name string) string { return filepath.Join(string(p), name) }

// findPrograms prefers the installation on PATH, then the newest one off it.
func findPrograms() (programs, bool) {
	var folders []string
	if initdb, err := exec.LookPath("initdb"); err == nil {
		if initdb, err = filepath.EvalSymlinks(initdb); err == nil {
			folders = append(folders, filepath.Dir(initdb))
		}
	}
	for _, pattern := range offPath {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		slices.Reverse(matches)
		folders = append(folders, matches...)
	}
	for _, folder := range folders {
		// Client packages ship initdb and pg_ctl without the server.
		if _, err := exec.LookPath(programs(folder).path("postgres")); err == nil {
			return programs(folder), true
		}
	}
	return "", false
}
