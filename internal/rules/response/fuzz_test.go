package response_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/response"
)

func FuzzChat(f *testing.F)      { fuzz(f, chat) }
func FuzzResponses(f *testing.F) { fuzz(f, responses) }
func FuzzAnthropic(f *testing.F) { fuzz(f, anthropic) }

func fuzz(f *testing.F, format provider.Format) {
	for _, c := range replies {
		if c.format == format {
			f.Add(200, c.body)
		}
	}
	for _, c := range failures {
		if c.format == format {
			f.Add(c.status, c.body)
		}
	}
	f.Fuzz(func(t *testing.T, status int, body string) {
		read(t, format, status, body)
		read(t, format, 200, body)
	})
}

// read is response.Read, and checks what that promises of every body.
func read(t *testing.T, format provider.Format, status int, body string) response.Response {
	t.Helper()
	got := response.Read(format, status, body)
	if got.Failure != "" {
		if m := got.Message; m == "" || len(m) > 2048 || !utf8.ValidString(m) || strings.Contains(m, "\x00") {
			t.Fatalf("the message is %q", m)
		}
		if got.Text != "" || got.Calls != nil || got.State != nil || got.Stop != "" {
			t.Fatalf("a failure has a reply: %+v", got)
		}
		return got
	}
	if status/100 != 2 || got.Message != "" || got.Stop == "" || (got.Stop == response.CalledTools) != (len(got.Calls) > 0) {
		t.Fatalf("status %d gave %+v", status, got)
	}
	state, err := exact.Parse(got.State.Clone())
	if err != nil || state.Raw != string(got.State) {
		t.Fatalf("the state is not valid and compact: %s: %v", got.State, err)
	}
	var ids, stated []string
	seen, all := map[string]bool{"": true}, []string{got.Text}
	for _, call := range got.Calls {
		if seen[call.ID] || call.Name == "" {
			t.Fatalf("a call has no name, or no id of its own: %+v", got.Calls)
		}
		seen[call.ID], ids, all = true, append(ids, call.ID), append(all, call.ID, call.Name, call.Arguments)
	}
	if !utf8.ValidString(strings.Join(all, " ")) {
		t.Fatalf("invalid UTF-8 in %q", all)
	}
	for _, id := range gjson.Get(state.Raw, idsInState[format]).Array() {
		stated = append(stated, id.Str)
	}
	if diff := cmp.Diff(ids, stated); diff != "" {
		t.Fatalf("the state has other calls: %s\n%s", got.State, diff)
	}
	return got
}

var idsInState = map[provider.Format]string{
	chat:      `tool_calls.#.id`,
	responses: `#(type=="function_call")#.call_id`,
	anthropic: `#(type=="tool_use")#.id`,
}
