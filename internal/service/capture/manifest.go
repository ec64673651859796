package capture

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/ent/capturedocument"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// manifest lists the documents that went into a capture. Captures with the same documents share one.
type manifest struct {
	Entries  []entry                `json:"entries"`
	Bindings []prompt.MemoryBinding `json:"bindings"`
	// Summarizer is no part of a reply. It is kept for the inputs that inherit the declaration.
	Summarizer content.TextRef `json:"summarizer,omitzero"`

	// A long list is stored in Parts, each a manifest with only entries, so that an edit of one document stores
	// one part anew. Order then has, for each entry, the index of the part whose next entry it is.
	Parts []int64 `json:"parts,omitzero"`
	Order []int   `json:"order,omitzero"`
}

// entry is a prompt document, a memory document or a skill. With no content it is a memory
// document that there was only room to name.
type entry struct {
	content.TextRef

	Slot  prompt.Slot        `json:"slot,omitzero"`
	Scope prompt.MemoryScope `json:"scope,omitzero"`
	Path  string             `json:"path,omitzero"`
}

var manifests = content.NewKind(content.Decode[manifest])

const (
	// mostUnparted is the longest list that is stored whole.
	mostUnparted = 16
	partsOfScope = 8
)

// part names where an entry is stored, whatever its version. Scopes share no part, so that all the conversations
// of an agent share those of its own memory.
func (e entry) part() string {
	if e.Path == "" {
		return ""
	}
	return fmt.Sprint(e.Scope, crc32.ChecksumIEEE([]byte(e.Path))%partsOfScope)
}

// isPrivate reports whether its path is erased with the conversation.
func (e entry) isPrivate() bool {
	return e.Scope == prompt.ScopeConversation || e.Scope == prompt.ScopeSpeaker
}

// store returns the id of the manifest, which it stores unless the agent has it already.
func (m manifest) store(ctx context.Context, tx *database.Tx, c *transcript.Conversation) (int64, error) {
	user := c.User(slices.ContainsFunc(m.Entries, entry.isPrivate))
	if len(m.Entries) <= mostUnparted {
		return m.put(ctx, tx, user)
	}
	byPart := collect.GroupBy(m.Entries, entry.part)
	names := slices.Sorted(maps.Keys(byPart)) // so that two writers of the same new parts wait for each other in one order
	m.Order, m.Entries = collect.Map(m.Entries, func(e entry) int { return slices.Index(names, e.part()) }), nil
	for _, name := range names {
		id, err := manifest{Entries: byPart[name]}.put(ctx, tx, c.User(byPart[name][0].isPrivate()))
		if err != nil {
			return 0, err
		}
		m.Parts = append(m.Parts, id)
	}
	return m.put(ctx, tx, user)
}

// put stores one content, with the rows that lead to it from its texts and its parts.
func (m manifest) put(ctx context.Context, tx *database.Tx, user content.User) (int64, error) {
	id, created, err := content.Encode(m).PutFor(ctx, tx, user)
	if err != nil || !created {
		return id, err
	}
	rows := collect.Map(m.Parts, func(part int64) ent.Row { return &ent.CaptureDocument{ManifestID: id, ContentID: part} })
	for _, e := range m.Entries {
		if e.ContentID != 0 {
			rows = append(rows, &ent.CaptureDocument{ManifestID: id, ContentID: e.ContentID, DocumentID: e.Version.Parent, Number: e.Version.Number})
		}
	}
	return id, tx.InsertAll(ctx, rows...)
}

// wholeManifests loads manifests with the entries of their parts. One counts as redacted if any of those is.
func wholeManifests(ctx context.Context, r database.Reader, ids []int64) (map[int64]*content.Value[manifest], error) {
	stored, err := manifests.Load(ctx, r, ids)
	if err != nil {
		return nil, err
	}
	parts, err := manifests.Load(ctx, r, slices.Concat(collect.Map(collect.Values(stored), func(m *content.Value[manifest]) []int64 { return m.Value.Parts })...))
	if err != nil {
		return nil, err
	}
	for id, m := range stored {
		if m.Value.Parts == nil {
			continue
		}
		whole, taken := *m, make([]int, len(m.Value.Parts))
		whole.Value.Entries = make([]entry, 0, len(m.Value.Order))
		for _, i := range m.Value.Order {
			part := parts[m.Value.Parts[i]]
			if whole.RedactedEpoch = max(whole.RedactedEpoch, part.RedactedEpoch); taken[i] < len(part.Value.Entries) { // an erased part has none
				whole.Value.Entries, taken[i] = append(whole.Value.Entries, part.Value.Entries[taken[i]]), taken[i]+1
			}
		}
		stored[id] = &whole
	}
	return stored, nil
}

// madeWith keeps the captures whose manifest, or a part of it, has a text that passes where.
func madeWith(where database.Predicate) database.Predicate {
	return database.AmongEither(capture.FieldManifestID, capturedocument.Table, capturedocument.FieldManifestID, where,
		database.Among(capturedocument.FieldContentID, capturedocument.Table, capturedocument.FieldManifestID, where))
}
