package model_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

var catalogue = model.NewCatalogue([]model.Provider{
	{Name: "b", Enabled: true, Credential: new("B_KEY"), Models: []model.Spec{
		{Name: "org/big", Identity: new("big"), ReasoningEfforts: []string{"high"}},
		{Name: "other"},
	}},
	{Name: "a", Enabled: true, Credential: new("A_KEY"), Models: []model.Spec{
		{Name: "big", Identity: new("big"), ContextWindow: new(1_000_000), ReasoningEfforts: []string{"low", "high"}},
		{Name: "big-eu", Identity: new("big")},
		{Name: "other"},
		{Name: "small", ContextWindow: new(8000), MaxOutputTokens: new(1000)},
		{Name: "secret", Hidden: true},
	}},
	{Name: "off", Models: []model.Spec{{Name: "m", Hidden: true}}},
	{Name: "keyless", Enabled: true, Models: []model.Spec{{Name: "m"}, {Name: "secret", Hidden: true}}},
})

func expectJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got := string(exact.Marshal(value)); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestResolveGivesTheFirstReason(t *testing.T) {
	for ref, want := range map[string][2]string{
		"big":                           {"/model unknown_model", "provider/model"},
		"a/":                            {"/model unknown_model", "provider/model"},
		"a/big\t":                       {"/model unknown_model", "space"},
		"z/" + strings.Repeat("é", 192): {"/model unknown_model", "the most is 193"},
		"z/" + strings.Repeat("é", 191): {"/model unknown_provider", "amber models import"},
		"keyles/m":                      {"/model unknown_provider", `nearest is "keyless"`},
		"off/none":                      {"/model provider_disabled", "enable it"},
		"a/smal":                        {"/model unknown_model", `nearest is "a/small"`},
		"keyless/none":                  {"/model unknown_model", "add it"},
		"keyless/secret":                {"/model model_hidden", "show it"},
		"keyless/m":                     {"/model missing_credential", "set the name"},
		"a/big":                         {"/reasoning_effort unsupported_reasoning_effort", "one of low, high"},
		"a/other":                       {"/reasoning_effort unsupported_reasoning_effort", "leave it out"},
	} {
		_, err := catalogue.Resolve(ref, new("max"))
		faulttest.Expect(t, fault.In(err), want[0])
		faulttest.Says(t, err, want[1])
	}
	route, err := catalogue.Resolve("b/org/big", new("high"))
	faulttest.Expect(t, fault.In(err))
	expectJSON(t, route, `{"model":"b/org/big","credential":"B_KEY","reasoning_effort":"high","identity":"big","reasoning_efforts":["high"]}`)
}

func TestModelsAreSortedAndSayWhyTheyCannotRun(t *testing.T) {
	var got []string
	for _, m := range catalogue.Models() {
		if m.Available != (m.UnavailableReason == nil) {
			t.Errorf("%+v contradicts itself", m)
		}
		got = append(got, m.Ref+":"+*cmp.Or(m.UnavailableReason, new("")))
	}
	want := strings.Fields(`a/big: a/big-eu: a/other: a/secret:model_hidden a/small: b/org/big: b/other:
		keyless/m:missing_credential keyless/secret:model_hidden off/m:provider_disabled`)
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestProviderCheck(t *testing.T) {
	faulttest.Expect(t, model.Provider{Name: "p", Models: []model.Spec{{Name: strings.Repeat("m", 191), ContextWindow: new(0)}}}.Check(nil))
	faulttest.Expect(t, model.Provider{Name: "p", Credential: new(""), Models: []model.Spec{{Name: strings.Repeat("m", 192)}}}.Check(nil),
		"/credential", "/models/0/name")

	faults := model.Provider{Name: "a/b", Credential: new("sk-hunter2"), Models: []model.Spec{
		{Name: "m", Identity: new("\x00"), ContextWindow: new(-1), MaxOutputTokens: new(-1), ReasoningEfforts: []string{"low", ""}},
		{Name: "m"},
	}}.Check(nil)
	faulttest.Expect(t, faults, "/name", "/credential", "/models/0/identity", "/models/0/context_window",
		"/models/0/max_output_tokens", "/models/0/reasoning_efforts/1", "/models/1/name")
	if strings.Contains(faults.Error(), "hunter2") {
		t.Errorf("the refusal repeats the secret: %v", faults)
	}
}
