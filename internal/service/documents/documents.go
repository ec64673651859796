// Package documents holds the use cases that write one prompt or memory document: replacing it,
// deleting it, and restoring or redacting one of its versions.
package documents

import (
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/store/history"
)

// Written is a document after a write, with the version that was written or redacted, if any.
type Written struct {
	Document *history.Document
	Version  *history.Version
	// Change is nil for a write to memory.
	Change *history.Change
	// Warnings lists what was valid in a prompt, but probably not meant.
	Warnings []string
}

func expectVersion(expected *int, current node.Key) error {
	if expected == nil || *expected == current.Number {
		return nil
	}
	return fault.New(fault.Stale, "the current version is %d (0 is none), not %d: read the document again", current.Number, *expected).At("expected_version")
}
