package web

import (
	"encoding/json"
	"io/fs"
	"net/http"

	"github.com/99designs/gqlgen/graphql/playground"
)

// playgroundPage is Amber's own page if the build copied GraphiQL from npm.
// Otherwise it is gqlgen's, whose scripts are inline or come from a CDN.
func playgroundPage(files fs.FS) http.Handler {
	if _, err := fs.Stat(files, "static/npm/graphiql.js"); err == nil {
		return file(files, "static/playground.html", ownPolicy)
	}
	return secured(basePolicy, playground.Handler("Amber Playground", "/graphql",
		playground.WithGraphiqlUiHeaders(map[string]string{"Authorization": "Bearer PASTE_A_TOKEN"})))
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
