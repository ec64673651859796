// Package web serves the pages that are built into Amber. They hold no data and
// need no token: each talks to /graphql with the one that its user pastes in or signs in for.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"
)

//go:embed static examples
var embedded embed.FS

// Of what a page could load or reach, only this server is allowed. GraphiQL's
// style sheet carries its fonts and icons as data.
const ownPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// The history page shows users' text, so the browser is told to refuse innerHTML and its like too.
const historyPolicy = ownPolicy + "; require-trusted-types-for 'script'; trusted-types 'none'"

// The system's table of types varies, and Windows may call a script plain text.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
}

// Handler serves the Playground at /, the history page at /history, and their files under /assets/.
func Handler() http.Handler { return handler(embedded) }

func handler(files fs.FS) http.Handler {
	mux := http.NewServeMux()
	for _, pattern := range []string{"static/*.*", "static/*/*"} {
		for _, name := range must(fs.Glob(files, pattern)) {
			if path.Ext(name) != ".html" {
				mux.Handle("GET /assets"+name[len("static"):], file(files, name, ownPolicy))
			}
		}
	}
	mux.Handle("GET /assets/examples.json", content("examples.json", exampleTabs(files), ownPolicy))
	locations, playgroundPolicy := playgroundLibraries(files)
	mux.Handle("GET /assets/libraries.json", content("libraries.json", locations, ownPolicy))
	mux.Handle("GET /{$}", file(files, "static/playground.html", playgroundPolicy))
	mux.Handle("GET /history", file(files, "static/history.html", historyPolicy))
	return mux
}

func file(files fs.FS, name, policy string) http.Handler {
	return content(name, must(fs.ReadFile(files, name)), policy)
}

// content serves fixed bytes. Browsers keep them but ask each time whether they
// still hold, so an upgrade shows at once.
func content(name string, body []byte, policy string) http.Handler {
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256(body))
	return secured(policy, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
	})
}

func secured(policy string, next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next(w, r)
	})
}

// must is for reading embedded files, which fails only if the build is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
