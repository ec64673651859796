package signin

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// request is an admitted request, with its body and what has been found wrong in it.
type request struct {
	*http.Request

	body   exact.Node
	faults fault.List
}

// read takes only a small body: a stranger has no token to count a large one against.
func read(w http.ResponseWriter, r *http.Request) (*request, error) {
	var text bytes.Buffer
	if err := wire.ReadSmallBody(w, r, &text); err != nil {
		return nil, err
	}
	body, err := exact.Parse(text.Bytes())
	if err == nil && !body.IsObject() {
		err = fault.New(fault.BadRequest, "the body must be a JSON object")
	}
	return &request{Request: r, body: body}, err
}

func (r *request) object(known ...string) exact.Object {
	return r.body.Read(nil, &r.faults).Object(known...)
}

func required(body exact.Object, key string) string {
	value := body.Get(key).Required()
	text := value.Word()
	if text == "" {
		value.Refuse("%q must not be empty", key)
	}
	return text
}

// originIn reads the origin at which the browser sees Amber, which a proxy may hide from the server.
func originIn(body exact.Object) string {
	origin := required(body, "origin")
	if u, err := url.Parse(origin); err != nil || u.Host == "" || origin != "https://"+u.Host && origin != "http://"+u.Host {
		body.Get("origin").Refuse(`"origin" must be a scheme and a host, such as https://amber.example.com`)
	}
	return origin
}

// accessTokenIn takes only the characters of RFC 6749, since the token goes into a header.
func accessTokenIn(body exact.Object) string {
	value := body.Get("access_token")
	token := value.Word()
	if strings.ContainsFunc(token, func(r rune) bool { return r < ' ' || r > '~' }) {
		value.Refuse(`"access_token" must be printable ASCII`)
	}
	return token
}
