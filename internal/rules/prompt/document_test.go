package prompt

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

func TestReadDraft(t *testing.T) {
	tests := []struct {
		json   string
		want   *Draft
		faults []string
	}{
		{`null`, nil, nil},
		{`{"content":""}`, &Draft{}, nil},
		{`{"content":" a\r\n","role":"user","extra":null}`, &Draft{" a\r\n", User}, nil},
		{`"text"`, nil, []string{"/d parameter_missing"}},
		{`[]`, nil, []string{"/d parameter_missing"}},
		{`{}`, &Draft{}, []string{"/d/content prompt_document_invalid"}},
		{`{"content":1,"role":2}`, &Draft{}, []string{"/d/content prompt_document_invalid", "/d/role prompt_document_invalid"}},
		{`{"content":"","role":""}`, &Draft{}, []string{"/d/role prompt_document_invalid"}},
		{`{"content":"","rol":"user"}`, &Draft{}, []string{"/d/rol"}},
	}
	for _, test := range tests {
		t.Run(test.json, func(t *testing.T) {
			var faults fault.List
			if diff := cmp.Diff(test.want, ReadDraft(exact.Read(exact.JSON(test.json), fault.Path{"d"}, &faults))); diff != "" {
				t.Error(diff)
			}
			wantFaults(t, faults, test.faults...)
		})
	}
}

func TestDraftCheck(t *testing.T) {
	const (
		badRole = "/role prompt_document_invalid"
		badText = "/content prompt_document_invalid"
		unknown = "/content prompt_document_macro_unknown"
	)
	tests := map[string]struct {
		slot   Slot
		draft  Draft
		faults []string
	}{
		"empty":                    {SystemPrompt, Draft{}, nil},
		"every built-in":           {Persona, Draft{"{{agent}}{{user}}{{workspace}}{{date}}{{conversation_kind}}", User}, nil},
		"a variable":               {SystemPrompt, Draft{"{{tone}}", Developer}, nil},
		"a variable in a persona":  {Persona, Draft{Content: "{{tone}}"}, []string{unknown}},
		"each unknown word once":   {Character, Draft{Content: "{{Agent}} {{x}} {{Agent}}"}, []string{unknown, unknown}},
		"a summarizer's macro":     {Summarizer, Draft{Content: "{{agent}}"}, []string{unknown}},
		"a summarizer's escape":    {Summarizer, Draft{"{{{{agent}}}}", System}, nil},
		"a summarizer's role":      {Summarizer, Draft{Role: User}, []string{badRole}},
		"assistant":                {SystemPrompt, Draft{Role: Assistant}, []string{badRole}},
		"65,536 bytes":             {SystemPrompt, Draft{Content: strings.Repeat("é", 32768)}, nil},
		"65,537 bytes":             {SystemPrompt, Draft{Content: strings.Repeat("é", 32768) + "."}, []string{"/content prompt_document_too_large"}},
		"invalid UTF-8":            {SystemPrompt, Draft{Content: "\xff"}, []string{badText}},
		"NUL, a macro and a role ": {SystemPrompt, Draft{"\x00{{x}}", "SYSTEM"}, []string{badText, unknown, badRole}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { wantFaults(t, test.draft.Check(test.slot, []string{"tone"}, nil), test.faults...) })
	}
}

func TestUnknownMacroMessageSaysHowToMendIt(t *testing.T) {
	message := Draft{Content: "{{ Agent }}"}.Check(SystemPrompt, []string{"tone"}, nil).Error()
	for _, want := range []string{"{{Agent}}", "agent, user, workspace, date, conversation_kind or tone", "{{{{Agent}}}}"} {
		if !strings.Contains(message, want) {
			t.Errorf("%q lacks %q", message, want)
		}
	}
}

func FuzzReadDraft(f *testing.F) {
	f.Add(`{"content":"You are {{agent}}.","role":"developer"}`)
	f.Add(`{"content":"\u0000","role":[]}`)
	f.Fuzz(func(t *testing.T, input string) {
		tree, err := exact.Parse([]byte(input))
		data := tree.JSON()
		if err != nil {
			return
		}
		var faults fault.List
		draft := ReadDraft(exact.Read(data, nil, &faults))
		if draft == nil || len(faults) > 0 {
			return
		}
		if again := ReadDraft(exact.Read(exact.Marshal(draft), nil, &faults)); len(faults) > 0 || *again != *draft {
			t.Errorf("%+v read back as %+v: %v", draft, again, faults)
		}
	})
}
