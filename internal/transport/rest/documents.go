package rest

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/documents"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

const documentRoot = "prompt_document"

type document struct {
	Slot      prompt.Slot `json:"slot"`
	Role      prompt.Role `json:"role"`
	Bytesize  int         `json:"bytesize"`
	Version   int         `json:"version"`
	WrittenAt seconds     `json:"written_at"`
}

func documentOf(v *history.Version) document {
	return document{v.Slot, v.Role, v.Bytesize, v.Version(), seconds(v.WrittenAt)}
}

func showDocument(v *history.Version, content string) answer {
	return ok(object(documentRoot, encode(documentOf(v)).with("content", encode(content)))).tagged(v.Version())
}

// documentOwner returns whose documents a route is about: the workspace in its path, or else the viewer.
func documentOwner(r *request) (*directory.Owner, error) {
	if id := r.PathValue("workspace"); id != "" {
		return account.Workspace(r.Context(), r.viewer, id)
	}
	return r.viewer.Profile, nil
}

// slot is the document that a route names.
type slot struct {
	owner *directory.Owner
	name  prompt.Slot
}

func findSlot(r *request) (slot, error) {
	owner, err := documentOwner(r)
	if err != nil {
		return slot{}, err
	}
	name := prompt.Slot(r.PathValue("slot"))
	if faults := fault.In(documents.CheckSlot(owner, name)); faults != nil {
		return slot{}, faults[0].At() // it is in the URL, not the body
	}
	return slot{owner, name}, nil
}

// currentVersions returns the current version of each of an owner's slots.
func currentVersions(r *request, owner *directory.Owner) ([]*history.Version, error) {
	documents, err := timeline.PromptDocuments(r.Context(), r.viewer, []*directory.Owner{owner})
	if err != nil {
		return nil, err
	}
	current, err := timeline.Current(r.Context(), r.viewer, documents[owner])
	versions := make([]*history.Version, len(documents[owner]))
	for i, d := range documents[owner] {
		versions[i] = current[d]
	}
	return versions, err
}

// currentVersion returns a slot's current version; nil if it is empty.
func currentVersion(r *request, at slot) (*history.Version, error) {
	versions, err := currentVersions(r, at.owner)
	if err != nil {
		return nil, err
	}
	for _, v := range versions {
		if v.Slot == at.name {
			return v, nil
		}
	}
	return nil, nil
}

// writeTarget returns the slot that a write is for, with the version on which its headers make it depend.
func writeTarget(r *request) (ref documents.SlotRef, err error) {
	at, err := findSlot(r)
	if err != nil {
		return ref, err
	}
	ref.Slot = at.name
	if at.owner != r.viewer.Profile {
		ref.Owner = new(at.owner.NodeID())
	}
	ifMatch, conditional := r.field("If-Match")
	if ifNoneMatch, _ := r.field("If-None-Match"); ifNoneMatch == "*" && !conditional {
		ref.ExpectedVersion = new(0)
		return ref, nil
	}
	if err := r.unconditional("If-None-Match"); err != nil || !conditional {
		return ref, err
	}
	current, err := currentVersion(r, at)
	switch {
	case err != nil:
	case current == nil && ifMatch == "*":
		err = fault.New(fault.Stale, "the slot %s holds no document", at.name)
	case current == nil:
		ref.ExpectedVersion, err = r.ifMatch(0)
	case ifMatch == "*":
		ref.ExpectedVersion = new(current.Version()) // so that a delete in between is not undone
	default:
		ref.ExpectedVersion, err = r.ifMatch(current.Version())
	}
	return ref, err
}

func listDocuments(r *request) (none answer, err error) {
	owner, err := documentOwner(r)
	if err != nil {
		return none, err
	}
	versions, err := currentVersions(r, owner)
	if err != nil {
		return none, err
	}
	documents := make([]document, len(versions))
	for i, v := range versions {
		documents[i] = documentOf(v)
	}
	return ok(object("prompt_documents", encode(documents))), nil
}

func getDocument(r *request) (none answer, err error) {
	at, err := findSlot(r)
	if err != nil {
		return none, err
	}
	current, err := currentVersion(r, at)
	if err != nil {
		return none, err
	}
	if current == nil {
		return none, documents.EmptySlot(at.name)
	}
	texts, err := timeline.Texts(r.Context(), r.viewer, []*history.Version{current})
	return showDocument(current, history.Shown(texts[current].Body)), err
}

func putDocument(r *request) (none answer, err error) {
	in := documents.NewPrompt{At: fault.Path{documentRoot}}
	if in.SlotRef, err = writeTarget(r); err != nil {
		return none, err
	}
	body, err := r.object(&in.Shape, documentRoot, "warnings") // an answer can be sent back whole
	if err != nil {
		return none, err
	}
	if in.Draft, err = readDraft(body.Get(documentRoot)); err != nil {
		return none, err
	}
	written, err := documents.PutPrompt(r.Context(), r.viewer, in)
	if err != nil {
		return none, err
	}
	return showDocument(written.Version, in.Content).withWarnings(written.Warnings), nil
}

func readDraft(v exact.Value) (prompt.Draft, error) {
	if !v.IsObject() {
		return prompt.Draft{}, fault.New(fault.ParameterMissing, `the body must be {%q: {"content": "…"}}`, documentRoot).At(documentRoot)
	}
	return *prompt.ReadDraft(v), nil
}

func deleteDocument(r *request) (answer, error) {
	ref, err := writeTarget(r)
	if err == nil {
		_, err = documents.DeletePrompt(r.Context(), r.viewer, ref)
	}
	return noContent, err
}
