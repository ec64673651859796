package fault_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

func TestErrorText(t *testing.T) {
	list := fault.List{
		fault.New(fault.Invalid, "no %s", "model").At("a/b", "~", "0").Because("unknown_model"),
		fault.New(fault.NotFound, "gone"),
	}
	if got, want := list.Error(), "/a~1b/~0/0: unknown_model: no model; gone"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIn(t *testing.T) {
	stale := fault.New(fault.Stale, "late")
	for _, test := range []struct {
		err  error
		want []string
	}{
		{nil, nil},
		{errors.New("disk"), nil},
		{fault.List{}.Err(), nil},
		{fmt.Errorf("wrapped: %w", stale), []string{"stale_object"}},
		{fmt.Errorf("wrapped: %w", fault.List{fault.Path{"a"}.Invalid("bad"), stale}.Err()), []string{"/a", "stale_object"}},
	} {
		faulttest.Expect(t, fault.In(test.err), test.want...)
		if got := fault.Is(test.err, fault.Stale); got != (test.want != nil) || fault.Is(test.err, fault.NotFound) {
			t.Errorf("Is(%v, stale_object) = %v, or it is not_found", test.err, got)
		}
	}
}

func TestListSkipsNilAndIsBounded(t *testing.T) {
	var list fault.List
	if list.Add(nil, fault.Storable(nil, "fine").Because("why")); list.Err() != nil {
		t.Fatalf("nil faults were kept: %v", list)
	}
	for range fault.MaxReported + 5 {
		list.Add(fault.New(fault.Invalid, "bad"))
	}
	if len(list) != fault.MaxReported || !list.Full() {
		t.Errorf("the list holds %d faults", len(list))
	}
}

func TestThenDropsWhatIsAlreadyCovered(t *testing.T) {
	at := func(keys ...string) *fault.Fault { return fault.Path(keys).Invalid("bad") }
	got := fault.List{at("a", "b")}.Then(fault.List{at("a", "b"), at("a", "b", "c"), at("a"), at("a", "bc"), at("x"), at("x")})
	faulttest.Expect(t, got, "/a/b", "/a", "/a/bc", "/x", "/x")
}

func TestSiblingPathsShareNothing(t *testing.T) {
	parent := append(make(fault.Path, 0, 8), "rules")
	first, second := parent.Index(0), parent.Key("x")
	if first.Pointer() != "/rules/0" || second.Pointer() != "/rules/x" {
		t.Errorf("got %v and %v", first, second)
	}
}

func TestChecks(t *testing.T) {
	at := fault.Path{"list", "field"}
	for want, faults := range map[string][]*fault.Fault{
		"": {
			fault.OneOf(at, "a", "a", "b"), fault.OneOfOrNone(at, "", "a"), fault.Text(at, "éé", 2), fault.Storable(at, ""),
			fault.Between(at, 1, 1, 2), fault.Between(at, 2, 1, 2), fault.AtLeast(at, nil, 1), fault.AtLeast(at, new(1), 1),
		},
		`"field" is required: one of a, b`:     {fault.OneOf(at, "", "a", "b")},
		`"field" must be one of a, b, not "A"`: {fault.OneOf(at, "A", "a", "b"), fault.OneOfOrNone(at, "A", "a", "b")},
		"element 3 is required":                {fault.Text(at.Index(3), "", 2)},
		"the body has 3 characters":            {fault.Text(nil, "ééé", 2)},
		"U+0000":                               {fault.Text(at, "a\x00", 9), fault.Storable(at, "\x00")},
		"not valid UTF-8":                      {fault.Storable(at, "\xff")},
		"from 1 to 2":                          {fault.Between(at, 0, 1, 2), fault.Between(at, 3, 1, 2)},
		"at least 1, not 0":                    {fault.AtLeast(at, new(0), 1)},
	} {
		for i, f := range faults {
			if (f == nil) != (want == "") || f != nil && !strings.Contains(f.Message, want) {
				t.Errorf("check %d: got %v, want %q", i, f, want)
			}
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\x1b[2J":             `"a\n\x1b[2J"`,
		strings.Repeat("é", 200): `"` + strings.Repeat("é", 200) + `"`,
		strings.Repeat("é", 201): `"` + strings.Repeat("é", 200) + `"…`,
	} {
		if got := fault.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
