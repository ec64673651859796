package exact_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// wantSameWalk compares a node, and all below it, with what gjson finds by reading each level anew.
func wantSameWalk(t *testing.T, got exact.Node, want gjson.Result) {
	t.Helper()
	if got.Raw != want.Raw || got.Str != want.Str || got.Type != want.Type {
		t.Fatalf("got %q, want %q", got.Raw, want.Raw)
	}
	var wanted []gjson.Result
	for key, value := range want.ForEach {
		if want.IsObject() {
			wanted = append(wanted, key)
		}
		if want.Type == gjson.JSON {
			wanted = append(wanted, value)
		}
	}
	for element := range got.Elements() {
		if len(wanted) == 0 {
			t.Fatalf("%q has no element %q", got.Raw, element.Raw)
		}
		wantSameWalk(t, element, wanted[0])
		wanted = wanted[1:]
	}
	if len(wanted) > 0 {
		t.Fatalf("%q lost its element %q", got.Raw, wanted[0].Raw)
	}
}

func FuzzTree(f *testing.F) {
	long := `"` + strings.Repeat(`]}\"\\`, 100) + `"`
	for _, seed := range []string{
		awkward, " [ 1 ,\r\n{ \"a\" : [ ] } , true,null ] ", `{"\\":"\\\\","\"":{}}`, `"["`, `{"a":[1,"`, `[}`, `[x]`,
		strings.Repeat(`{"k":[0,`, 12) + long + strings.Repeat(`,`+long+`],"z":-1e3}`, 12),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		unchecked := exact.Tree(exact.JSON(text))
		parsed, err := exact.Parse([]byte(text))
		if err != nil || strings.HasPrefix(text, "\uFEFF") {
			for element := range unchecked.Elements() { // damaged text is misread, but not past its end
				if !strings.Contains(text, element.Raw) {
					t.Fatalf("%q is not in the text", element.Raw)
				}
			}
			return
		}
		wantSameWalk(t, parsed, gjson.Parse(parsed.Raw))
		wantSameWalk(t, unchecked, gjson.Parse(strings.TrimSpace(text)))
	})
}
