package node_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/base/node"
)

func TestAnIDNamesOnlyItsOwnKind(t *testing.T) {
	key := node.KeyOf(7, 3)
	version, owner := node.Parse(node.Version.At(key).String()), node.Parse(node.Owner.Row(7).String())
	if version.Key(node.Version) != key || owner.Row(node.Owner) != 7 {
		t.Errorf("read back %v and %v", version, owner)
	}
	if version.Key(node.Change) != (node.Key{}) || version.Row(node.Version) != 0 || owner.Row(node.Token) != 0 {
		t.Error("an id was taken for one of another kind")
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "nonsense", node.Owner.Row(1).String(), node.Turn.At(node.KeyOf(2, 5)).String()} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id := node.Parse(text)
		if key := id.Key(id.Kind); id != (node.ID{}) && (key.Parent < 1 || key.Number < 0 || node.Parse(id.String()) != id) {
			t.Errorf("%q reads as %#v", text, id)
		}
	})
}
