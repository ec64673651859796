package web

import (
	"crypto/sha512"
	"encoding/base64"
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
	for _, name := range append(must(fs.Glob(embedded, "*/*.*")), must(fs.Glob(embedded, "static/*/*"))...) {
		if !strings.HasPrefix(name, "static/npm/") {
			files[name] = &fstest.MapFile{Data: must(embedded.ReadFile(name))}
		}
	}
	if withNPM {
		for _, l := range libraries {
			files["static/npm/"+l.name] = &fstest.MapFile{Data: []byte("/* " + l.name + " */")}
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
	h := built(true)
	var loadedByScript []string
	for _, l := range locations(t, h) {
		loadedByScript = append(loadedByScript, l.URL)
	}
	loadsOnlyFromThisServer(t, h, "/", loadedByScript...)
}

func TestHistoryPageNeedsNothingFromNPM(t *testing.T) {
	loadsOnlyFromThisServer(t, built(false), "/history")
}

func loadsOnlyFromThisServer(t *testing.T, h http.Handler, page string, more ...string) {
	t.Helper()
	targets := []string{page}
	for _, link := range regexp.MustCompile(`<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"`).FindAllStringSubmatch(get(h, page, "").Body.String(), -1) {
		targets = append(targets, link[1])
	}
	if len(targets) == 1 {
		t.Fatal("the page loads nothing")
	}
	for _, target := range append(targets, more...) {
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

type location struct{ URL, Integrity string }

func locations(t *testing.T, h http.Handler) (list []location) {
	t.Helper()
	if err := json.Unmarshal(get(h, "/assets/libraries.json", "").Body.Bytes(), &list); err != nil || len(list) != len(libraries) {
		t.Fatalf("%v, %v", list, err)
	}
	return list
}

func TestGoOnlyBuildServesTheSamePlayground(t *testing.T) {
	page := get(built(false), "/", "")
	if page.Code != http.StatusOK || page.Body.String() != get(built(true), "/", "").Body.String() {
		t.Errorf("%d %s", page.Code, page.Body)
	}
	policy := page.Header().Get("Content-Security-Policy")
	for _, l := range locations(t, built(false)) {
		if !strings.HasPrefix(l.URL, cdn) || l.Integrity == "" || !strings.Contains(policy, l.URL) {
			t.Errorf("%v under %s", l, policy)
		}
		policy = strings.Replace(policy, " "+l.URL, "", 1)
	}
	if policy != ownPolicy {
		t.Errorf("beside the libraries, the policy is %s", policy)
	}
}

// A browser keeps the headers of a page that has not changed, unless the answer brings new ones.
func TestAnUnchangedPageBringsItsPolicy(t *testing.T) {
	response := get(built(false), "/", get(built(true), "/", "").Header().Get("ETag"))
	if policy := response.Header().Get("Content-Security-Policy"); !strings.Contains(policy, cdn) {
		t.Errorf("%d with the policy %s", response.Code, policy)
	}
}

func TestTheCDNIsAskedForWhatNPMInstalls(t *testing.T) {
	var manifest struct{ Dependencies map[string]string }
	if err := json.Unmarshal(must(os.ReadFile("package.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	for _, l := range libraries {
		name, _, _ := strings.Cut(l.source, "@")
		if version := manifest.Dependencies[name]; !strings.HasPrefix(l.source, name+"@"+version+"/") {
			t.Errorf("%s: package.json has %s", l.source, version)
		}
		if installed, err := embedded.ReadFile("static/npm/" + l.name); err == nil {
			sum := sha512.Sum384(installed)
			if want := "sha384-" + base64.StdEncoding.EncodeToString(sum[:]); l.integrity != want {
				t.Errorf("%s: the integrity should be %s", l.source, want)
			}
		}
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
