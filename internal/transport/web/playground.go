package web

import (
	"encoding/json"
	"io/fs"
	"path"
	"strings"
)

// library is a file of GraphiQL's, or of what it is built on.
type library struct {
	name      string // in static/npm, where make copies it
	source    string // its package, version and path
	integrity string // sha384- and what "openssl dgst -sha384 -binary FILE | base64" prints
}

const cdn = "https://cdn.jsdelivr.net/npm/"

// libraries are in the order in which they load.
var libraries = []library{
	{"graphiql.css", "graphiql@4.1.2/dist/style.css", "sha384-1el1QShFBnnXTx9x/Cprg82hZWKt0ry29OAYIXt05swbi0KcZDFoj0CWguMpopJr"},
	{"react.js", "react@18.3.1/umd/react.production.min.js", "sha384-DGyLxAyjq0f9SPpVevD6IgztCFlnMF6oW/XQGmfe+IsZ8TqEiDrcHkMLKI6fiB/Z"},
	{"react-dom.js", "react-dom@18.3.1/umd/react-dom.production.min.js", "sha384-gTGxhz21lVGYNMcdJOyq01Edg0jhn/c22nsx0kyqP0TxaV5WVdsSH1fSDUf5YJj1"},
	{"graphiql.js", "graphiql@4.1.2/dist/index.umd.js", "sha384-9XdHu7ajgGJziD4J1zNBKQ842Q/+zZfDv+ib1eMhZWBH6hPAs806x+Jbcf0yNO6B"},
}

// playgroundLibraries tells the Playground where its libraries are, and returns the policy that lets
// it load them. They come from this server if the build copied them from npm, and otherwise from the CDN.
func playgroundLibraries(files fs.FS) (list []byte, policy string) {
	type location struct {
		URL       string `json:"url"`
		Integrity string `json:"integrity,omitempty"`
	}
	_, missing := fs.Stat(files, "static/npm/graphiql.js")
	var locations []location
	policy = ownPolicy
	for _, l := range libraries {
		if missing == nil {
			locations = append(locations, location{URL: "/assets/npm/" + l.name})
			continue
		}
		locations = append(locations, location{cdn + l.source, l.integrity})
		directive := map[string]string{".css": "style-src 'self'", ".js": "script-src 'self'"}[path.Ext(l.name)]
		policy = strings.Replace(policy, directive, directive+" "+cdn+l.source, 1)
	}
	return must(json.Marshal(locations)), policy
}

// exampleTabs returns the examples, in name order, as GraphiQL's defaultTabs.
func exampleTabs(files fs.FS) []byte {
	type tab struct {
		Query string `json:"query"`
	}
	var tabs []tab
	for _, name := range must(fs.Glob(files, "examples/*.graphql")) {
		tabs = append(tabs, tab{Query: string(must(fs.ReadFile(files, name)))})
	}
	return must(json.Marshal(tabs))
}
