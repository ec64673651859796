package exact_test

import (
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

func TestReaders(t *testing.T) {
	readers := map[string]func(exact.Value) any{
		"Text":     func(v exact.Value) any { return v.Text() },
		"Enum":     func(v exact.Value) any { return exact.Enum[fault.Code](v) },
		"Bool":     func(v exact.Value) any { return v.Bool() },
		"Int":      func(v exact.Value) any { return v.Int() },
		"Float":    func(v exact.Value) any { return v.Float() },
		"Words":    func(v exact.Value) any { return v.Words() },
		"Required": func(v exact.Value) any { return v.Required().JSON() },
		"Open":     func(v exact.Value) any { return v.Open().Get("b").JSON() },
	}
	for _, test := range []struct{ reader, input, want, faults string }{
		{"Text", `"\u00e9"`, `"é"`, ""},
		{"Text", `""`, `""`, ""},
		{"Text", `null`, `null`, ""},
		{"Text", `1`, `null`, "/x"},
		{"Enum", `"a"`, `"a"`, ""},
		{"Enum", `null`, `""`, ""},
		{"Enum", `""`, `""`, "/x"},
		{"Bool", `false`, `false`, ""},
		{"Bool", `"true"`, `null`, "/x"},
		{"Int", `3e2`, `300`, ""},
		{"Int", `2147483647.0`, `2147483647`, ""},
		{"Int", `2147483648`, `null`, "/x"},
		{"Int", `1e999`, `null`, "/x"},
		{"Int", `1.5`, `null`, "/x"},
		{"Int", `"1"`, `null`, "/x"},
		{"Float", `0.5`, `0.5`, ""},
		{"Float", `[]`, `null`, "/x"},
		{"Words", `["a",null,2]`, `["a","",""]`, "/x/1 /x/2"},
		{"Words", `"a"`, `[]`, "/x"},
		{"Required", `{"b":1.0}`, `{"b":1.0}`, ""},
		{"Required", `null`, `null`, "/x"},
		{"Required", ``, `null`, "/x"},
		{"Open", `{"a":1,"b":2}`, `2`, ""},
		{"Open", `[1]`, `null`, "/x"},
	} {
		t.Run(test.reader+" "+test.input, func(t *testing.T) {
			var faults fault.List
			if got := exact.Marshal(readers[test.reader](exact.Read([]byte(test.input), fault.Path{"x"}, &faults))); string(got) != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			faulttest.Expect(t, faults, strings.Fields(test.faults)...)
		})
	}
}

func TestEachTellsEmptyFromAbsent(t *testing.T) {
	if exact.Read([]byte(`[]`), nil, nil).Words() == nil || exact.Read([]byte(`null`), nil, nil).Words() != nil {
		t.Error("[] must read as empty, and null as nil")
	}
}

func TestEachIsBounded(t *testing.T) {
	for count, want := range map[int]int{exact.MaxElements: exact.MaxElements, exact.MaxElements + 1: 0} {
		var faults fault.List
		array := "[" + strings.Repeat("0,", count-1) + "0]"
		if got := exact.Each(exact.Read([]byte(array), nil, &faults), exact.Value.Present); len(got) != want || (len(faults) == 1) != (want == 0) {
			t.Errorf("%d elements: read %d, with %v", count, len(got), faults)
		}
	}
}

func TestObjectRefusesUnknownKeysThatSaySomething(t *testing.T) {
	var faults fault.List
	body := `{"approval_rule":[1],"Mode":false,"a":null,"b":[],"c":{},"extra":1,"mode":"ask"}`
	o := exact.Read([]byte(body), nil, &faults).ObjectIgnoring([]string{"extra"}, "approval_rules", "mode")
	if o.Get("mode").Word() != "ask" || o.Get("approval_rules").Present() {
		t.Error("the known keys were misread")
	}
	faulttest.Expect(t, faults, "/approval_rule", "/Mode")
	faulttest.Says(t, faults, `did you mean "approval_rules"`, `did you mean "mode"`)
}

func TestCodeAndListAreInherited(t *testing.T) {
	var first, second fault.List
	root := exact.Read([]byte(`{"a":[1]}`), nil, &first)
	root.WithCode(fault.BadRequest).Into(&second).Object("a").Get("a").Words()
	root.Report(fault.Path{"own"}.Invalid("bad"))
	faulttest.Expect(t, first, "/own")
	faulttest.Expect(t, second, "/a/0 bad_request")
}

func TestWhatIsNoObjectIsRefusedOnce(t *testing.T) {
	var faults fault.List
	exact.Read([]byte(`7`), fault.Path{"x"}, &faults).Object("a").Get("a").Required()
	faulttest.Expect(t, faults, "/x")
}
