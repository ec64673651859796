package web

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// built returns the handler of a build with or without the files from npm,
// whichever this checkout has.
func built(withNPM bool) http.Handler {
	files := fstest.MapFS{}
	for _, name := range append(must(fs.Glob(embedded, "*/*.*")), must(fs.Glob(embedded, "static/history/*"))...) {
		files[name] = &fstest.MapFile{Data: must(embedded.ReadFile(name))}
	}
	if withNPM {
		for _, name := range []string{"graphiql.css", "graphiql.js", "react.js", "react-dom.js"} {
			files["static/npm/"+name] = &fstest.MapFile{Data: []byte("/* " + name + " */")}
		}
	}
	return handler(files)
}

func get(h http.Handler, target, etag string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	request.Header.Set("If-None-Match", etag)
	response := httptest.NewRecorder()
	h.ServeHTTP(response, request)
	return response
}

func TestPlaygroundLoadsOnlyFromThisServer(t *testing.T) {
	loadsOnlyFromThisServer(t, built(true), "/")
}

func TestHistoryPageNeedsNothingFromNPM(t *testing.T) {
	loadsOnlyFromThisServer(t, built(false), "/history")
}

func loadsOnlyFromThisServer(t *testing.T, h http.Handler, page string) {
	t.Helper()
	targets := []string{page}
	for _, link := range regexp.MustCompile(`<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"`).FindAllStringSubmatch(get(h, page, "").Body.String(), -1) {
		targets = append(targets, link[1])
	}
	if len(targets) == 1 {
		t.Fatal("the page loads nothing")
	}
	for _, target := range targets {
		response := get(h, target, "")
		header := response.Header()
		if response.Code != http.StatusOK || header.Get("Content-Type") == "" || header.Get("X-Content-Type-Options") != "nosniff" ||
			!strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';") {
			t.Errorf("%s: %d %v", target, response.Code, header)
		}
		if again := get(h, target, header.Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s with its ETag: %d; want 304", target, again.Code)
		}
	}
}

func TestGoOnlyBuildServesTheStockPage(t *testing.T) {
	response := get(built(false), "/", "")
	if page := response.Body.String(); response.Code != http.StatusOK || !strings.Contains(page, "Authorization") || strings.Contains(page, "/assets/") {
		t.Errorf("%d %s", response.Code, page)
	}
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, target := range []string{"/missing", "/assets/", "/assets/npm/", "/assets/playground.html"} {
		if response := get(built(true), target, ""); response.Code != http.StatusNotFound {
			t.Errorf("%s: %d; want 404", target, response.Code)
		}
	}
}

func TestExamplesAreValid(t *testing.T) {
	graph := os.DirFS("../../../graph")
	var sources []*ast.Source
	for _, name := range must(fs.Glob(graph, "*.graphqls")) {
		sources = append(sources, &ast.Source{Name: name, Input: string(must(fs.ReadFile(graph, name)))})
	}
	schema := gqlparser.MustLoadSchema(sources...)

	var tabs []struct{ Query string }
	if err := json.Unmarshal(get(Handler(), "/assets/examples.json", "").Body.Bytes(), &tabs); err != nil || len(tabs) == 0 {
		t.Fatalf("%d tabs, %v", len(tabs), err)
	}
	for _, tab := range tabs {
		if _, errs := gqlparser.LoadQueryWithRules(schema, tab.Query, nil); errs != nil {
			t.Errorf("%v in\n%s", errs, tab.Query)
		}
	}
}
