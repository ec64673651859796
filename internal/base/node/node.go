// Package node gives every object of the GraphQL API an opaque id that says what it is.
package node

import (
	"encoding/base64"
	"strconv"
	"strings"
)

// Kind is the type of a node.
type Kind string

// The kinds of node. Profiles and workspaces are both owners, and a document is a prompt's or a memory's.
const (
	Owner          Kind = "owner"
	Token          Kind = "token"
	Executor       Kind = "executor"
	Change         Kind = "change"
	Revision       Kind = "revision"
	Document       Kind = "document"
	Version        Kind = "version"
	Preset         Kind = "preset"
	PresetRevision Kind = "presetrevision"
	Conversation   Kind = "conversation"
	Input          Kind = "input"
	Turn           Kind = "turn"
	Execution      Kind = "execution"
	Capture        Kind = "capture"
	ToolCall       Kind = "call"
	Redaction      Kind = "redaction"
	Schedule       Kind = "schedule"
)

// Key finds a row that is numbered 1, 2, 3… within its parent: a document's version, an owner's
// change or revision, a conversation's turn.
type Key struct {
	Parent int64 `json:"of"`
	Number int   `json:"number"`
}

// KeyOf returns the key of a parent's row; the zero key if no row can have that number.
func KeyOf(parent int64, number int) Key {
	if number < 1 {
		return Key{}
	}
	return Key{parent, number}
}

// Previous returns the key of the row before k; the zero key if there is none.
func (k Key) Previous() Key { return KeyOf(k.Parent, k.Number-1) }

// ID names a node. One that Parse did not understand names nothing, so it reads as not found.
type ID struct {
	Kind Kind
	key  Key
}

// Row returns the id of the row with the given primary key.
func (k Kind) Row(id int64) ID { return ID{k, Key{Parent: id}} }

// At returns the id of a numbered row.
func (k Kind) At(key Key) ID { return ID{k, key} }

// Row returns the primary key in id, or 0 if id is not of the given kind.
func (id ID) Row(kind Kind) int64 {
	if id.key.Number != 0 {
		return 0
	}
	return id.Key(kind).Parent
}

// Key returns the key in id, or the zero key if id is not of the given kind.
func (id ID) Key(kind Kind) Key {
	if id.Kind != kind {
		return Key{}
	}
	return id.key
}

func (id ID) String() string {
	text := string(id.Kind) + ":" + strconv.FormatInt(id.key.Parent, 10) + ":" + strconv.Itoa(id.key.Number)
	return base64.RawURLEncoding.EncodeToString([]byte(text))
}

// MarshalText lets an id stand in JSON.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// Parse reads what String wrote.
func Parse(text string) ID {
	decoded, err := base64.RawURLEncoding.DecodeString(text)
	parts := strings.Split(string(decoded), ":")
	if err != nil || len(parts) != 3 {
		return ID{}
	}
	parent, parentErr := strconv.ParseInt(parts[1], 10, 64)
	number, numberErr := strconv.ParseInt(parts[2], 10, 32)
	if parentErr != nil || numberErr != nil || parent < 1 || number < 0 {
		return ID{}
	}
	return ID{Kind(parts[0]), Key{parent, int(number)}}
}

// Between returns the keys of a parent's numbers from…to, which start at 1.
func Between(parent int64, from, to int) []Key {
	keys := make([]Key, 0, max(to-from+1, 0))
	for number := max(from, 1); number <= to; number++ {
		keys = append(keys, KeyOf(parent, number))
	}
	return keys
}
