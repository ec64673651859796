package gqlhttp

import (
	"fmt"
	"net/url"
	"testing"
)

func TestDeferredFieldsComeAtOnceAndAreFinal(t *testing.T) {
	const (
		query = `query($l: String) { ... @defer(label: $l) { a: caller } ...F @defer } fragment F on Query { b: caller }`
		want  = `{"data":{"a":["lark",false],"b":["lark",false]},"extensions":{"is_final":true}}`
	)
	f := newFixture()
	equal(t, "POST", f.ask(query, "").Body.String(), want)
	equal(t, "GET", f.serve(newRequest("GET", "/?query="+url.QueryEscape(query), "")).Body.String(), want)
	equal(t, "event stream", f.post(body(query, ""), "Accept", eventStream).Body.String(),
		":\n\nevent: next\ndata: "+want+"\n\nevent: complete\ndata:\n\n")

	address, _ := listen(t, f)
	c := connect(t, address)
	c.send(subscribeMessage("a", query, ""))
	c.expect(`{"type":"next","id":"a","payload":` + want + `}`)
}

func TestEveryEventOfADeferringSubscriptionIsFinal(t *testing.T) {
	address, _ := listen(t, newFixture())
	c := connect(t, address)
	c.send(subscribeMessage("a", `subscription { ... @defer { count(to: 2) } }`, ""))
	for _, count := range []string{"1", "2"} {
		c.expect(`{"type":"next","id":"a","payload":{"data":{"count": ` + count + `},"extensions":{"is_final":true}}}`)
	}
}

func TestOnlyOperationsThatDeferAreFinal(t *testing.T) {
	const query = `query A { ...F } query B { ...F } query C { caller } fragment F on Query { ... @defer { caller } }`
	const final = `,"extensions":{"is_final":true}`
	f := newFixture()
	for name, extensions := range map[string]string{"A": final, "B": final, "C": ""} {
		a := f.post(fmt.Sprintf(`{"query":%q,"operationName":%q}`, query, name))
		equal(t, name, a.Body.String(), `{"data":{"caller":["lark",false]}`+extensions+`}`)
	}
}
