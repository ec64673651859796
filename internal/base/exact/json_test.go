package exact_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

const awkward = `{"zeta":9007199254740993,"a":[1.0,1e-7,-0,[]],"mm":"<\u00e9\/ é \u0000 \ud83d\ude00>"}`

func nest(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestParseDropsOnlySpace(t *testing.T) {
	brackets := `"\"` + strings.Repeat("[", 500) + `"`
	for input, want := range map[string]string{
		awkward: awkward,
		"\uFEFF {\r\n\t\"b\" : \" x \" , \"a\":1 }\r\n": `{"b":" x ","a":1}`,
		`{"a":1,"A":2}`:      `{"a":1,"A":2}`,
		nest(exact.MaxDepth): nest(exact.MaxDepth),
		brackets:             brackets,
	} {
		if got, err := exact.Parse([]byte(input)); err != nil || got.Raw != want {
			t.Errorf("Parse(%q) = %s, %v", input, got.Raw, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for input, says := range map[string]string{
		``:                         "ends too early",
		`{"a":`:                    "ends too early",
		`{"x":{"a":1,"\u0061":2}}`: `the key "a" is repeated at "/x/a"`,
		"\"\xff\"":                 "UTF-8",
		`"\ud800 and more"`:        "surrogate",
		`{} {}`:                    "at byte 3",
		`[1,]`:                     "not valid JSON",
		nest(exact.MaxDepth + 1):   "more than 128 levels",
	} {
		_, err := exact.Parse([]byte(input))
		faulttest.Expect(t, fault.In(err), "bad_request")
		faulttest.Says(t, err, says)
	}
}

func TestMarshalKeepsJSONAsItStands(t *testing.T) {
	type holder struct {
		Raw exact.JSON     `json:"raw"`
		Map map[string]int `json:"map"`
	}
	data := exact.Marshal(holder{exact.JSON(awkward), map[string]int{"b": 1, "a": 2}})
	if want := `{"raw":` + awkward + `,"map":{"a":2,"b":1}}`; string(data) != want {
		t.Errorf("got %s, want %s", data, want)
	}
	var back holder
	if err := exact.Unmarshal(data, &back); err != nil || string(back.Raw) != awkward {
		t.Errorf("read back %s, %v", back.Raw, err)
	}
}

func TestArray(t *testing.T) {
	if none, two := exact.Array[exact.JSON](nil), exact.Array([]exact.JSON{[]byte("1.0"), []byte("{}")}); string(none) != "[]" || string(two) != "[1.0,{}]" {
		t.Errorf("got %s and %s", none, two)
	}
}

func TestDigest(t *testing.T) {
	if got := exact.Digest([]byte("abc")); got != "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{awkward, "\uFEFF[ 1 , {} ]", `{"a":1,"a":2}`, `"\\`, nest(200)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		tree, err := exact.Parse(bytes.Clone(input))
		got := tree.JSON()
		if err != nil {
			faulttest.Expect(t, fault.In(err), "bad_request")
			return
		}
		var want bytes.Buffer
		if err := json.Compact(&want, bytes.TrimPrefix(input, []byte("\uFEFF"))); err != nil || !bytes.Equal(got, want.Bytes()) {
			t.Errorf("got %s; encoding/json gives %s, %v", got, &want, err)
		}
	})
}
