package scenario

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// WantFaults checks every fault of a refusal, in order. Each is written as "code pointer", and then
// its reason if it has one, which must be in its message too.
func WantFaults(t *testing.T, api API, r *ambertest.Response, want ...string) {
	t.Helper()
	r.Refused(strings.Fields(want[0])[0])
	faults := r.Errors()
	if api == REST {
		faults = r.Get("error.details").Array()
	}
	var got, wanted []string
	for _, f := range faults {
		field, reason := f.Get("field").Str, f.Get("reason").Str
		if f.Get("field").IsArray() {
			for key := range f.Get("field").Values() {
				field += "/" + key.Str
			}
		}
		got = append(got, strings.TrimSpace(f.Get("code").Str+" "+field+" "+reason))
		expect.Contains(t, f.Get("message").Str, reason)
	}
	for _, each := range want {
		words := strings.Fields(each)
		words[1] = api.fieldPath(words[1])
		wanted = append(wanted, strings.Join(words, " "))
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Errorf("faults (-want +got):\n%s\nin %s", diff, r)
	}
}

// WantTypeFault is WantFaults for a single fault that GraphQL's types catch before any resolver runs.
func WantTypeFault(t *testing.T, api API, r *ambertest.Response, want string) {
	t.Helper()
	if api == REST {
		WantFaults(t, api, r, want)
		return
	}
	pointer := api.fieldPath(strings.Fields(want)[1])
	expect.Contains(t, r.Get("errors.0.message").Str, pointer[strings.LastIndex(pointer, "/")+1:])
	if r.Get("data").Exists() {
		t.Errorf("a resolver ran: %s", r)
	}
}
