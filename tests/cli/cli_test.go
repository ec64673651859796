// Package cli_test runs the client commands as processes, against a real server. Each file in
// testdata is one scenario, in the language of testscript.
package cli_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/amber-graph/amber/internal/cli"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "amber" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	ambertest.Main(m)
}

func TestScenarios(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the scenarios need symbolic links and a terminal")
	}
	scripts, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatal("no scenarios:", err)
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".txtar"), func(t *testing.T) {
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) { testscript.Run(t, scenario(t, app, script)) })
		})
	}
}

// scenario starts a script as the agent wren. $ADA is its steward's token, $EVE a stranger's and
// $OWNER an admin's.
func scenario(t *testing.T, app *ambertest.App, script string) testscript.Params {
	t.Helper()
	ada := app.Human("ada")
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	t.Cleanup(silent.Close)
	bin := t.TempDir()
	environment := []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "EXAMPLES=" + examples,
		"AMBER_URL=" + app.URL, "BUSY_URL=" + busyProxy(t, app.URL), "AMBER_TOKEN=" + app.Agent(ada, "wren").Token,
		"ADA=" + ada.Token, "EVE=" + app.Human("eve").Token, "OWNER=" + app.Owner.Token, "SILENT_URL=" + silent.URL,
	}
	return testscript.Params{
		Files: []string{script},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, environment...)
			return os.Symlink(self, filepath.Join(bin, "amber"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// write FILE TEXT writes text with Go's escapes, which an archive cannot hold.
			"write": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
			},
			// graphql QUERY prints the data of an operation that has to succeed.
			"graphql": func(ts *testscript.TestScript, _ bool, args []string) {
				_, err := ts.Stdout().Write([]byte(app.Client(ts.Getenv("AMBER_TOKEN")).Must(args[0]).Raw + "\n"))
				ts.Check(err)
			},
		},
	}
}

// busyProxy stands before the server and turns away the first and the fourth request, as a rate limit would.
func busyProxy(t *testing.T, server string) string {
	t.Helper()
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := requests.Add(1); n == 1 || n == 4 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}
