package gqlhttp

import (
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// request is the parameters of one operation, as any transport delivers them.
type request struct {
	query         string
	operationName string
	variables     exact.Node // an object, or absent
	persistedHash string
}

func readRequest(w http.ResponseWriter, r *http.Request) (request, error) {
	if r.Method == http.MethodGet {
		return requestFromURL(r.URL.RawQuery)
	}
	mediaType, params := parseMediaType(r.Header.Get("Content-Type"))
	if charset, named := params["charset"]; mediaType != plainJSON || named && !strings.EqualFold(charset, "utf-8") {
		return request{}, fault.New(wire.UnsupportedMediaType, "send the body in UTF-8, with Content-Type: %s", plainJSON)
	}
	body := buffers.Get()
	defer buffers.Put(body)
	if err := wire.ReadBody(w, r, body); err != nil {
		return request{}, err
	}
	object, err := exact.Parse(body.Bytes())
	if err != nil {
		return request{}, err
	}
	return requestFromJSON(object)
}

func requestFromJSON(object exact.Node) (request, error) {
	if !object.IsObject() {
		return request{}, fault.New(fault.BadRequest, `a request is one JSON object, such as {"query": "{ __typename }"}`)
	}
	var req request
	for name, value := range object.Members() {
		if err := req.set(name, value); err != nil {
			return request{}, err
		}
	}
	return req, req.check()
}

func requestFromURL(rawQuery string) (request, error) {
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return request{}, fault.New(fault.BadRequest, "the URL's parameters are not properly encoded")
	}
	req := request{query: values.Get("query"), operationName: values.Get("operationName")}
	if !utf8.ValidString(req.query) {
		return request{}, fault.New(fault.BadRequest, `"query" is not valid UTF-8`)
	}
	for _, name := range []string{"variables", "extensions"} {
		if values.Get(name) == "" {
			continue
		}
		value, err := exact.Parse([]byte(values.Get(name)))
		if err != nil {
			return request{}, fault.New(fault.BadRequest, "%q: %v", name, err)
		}
		if err := req.set(name, value); err != nil {
			return request{}, err
		}
	}
	return req, req.check()
}

func (req *request) set(name string, value exact.Node) error {
	expect := func(ok bool, want string) error {
		if ok {
			return nil
		}
		return fault.New(fault.BadRequest, "%q must be %s", name, want)
	}
	if value.Type == gjson.Null {
		return nil
	}
	switch name {
	case "query":
		req.query = value.Str
		return expect(value.Type == gjson.String, "a string")
	case "operationName":
		req.operationName = value.Str
		return expect(value.Type == gjson.String, "a string")
	case "variables":
		req.variables = value
		return expect(value.IsObject(), "an object")
	case "extensions":
		persisted := value.Get("persistedQuery")
		if persisted.Type == gjson.Null {
			return expect(value.IsObject(), "an object")
		}
		req.persistedHash = persisted.Get("sha256Hash").Str
		return expect(req.persistedHash != "" && persisted.Get("version").Num == 1,
			"an object whose persistedQuery has version 1 and a sha256Hash")
	}
	return nil
}

func (req *request) check() error {
	if req.query == "" && req.persistedHash == "" {
		return fault.New(fault.BadRequest, `"query" is required`)
	}
	return nil
}
