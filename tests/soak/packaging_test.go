//go:build linux

package soak

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestPackagedBinariesDeclareAndFreeze(t *testing.T) {
	if !*long {
		t.Skip("packaging is tested with -long")
	}
	clone, bin, unpacked := t.TempDir(), t.TempDir(), t.TempDir()
	run(t, "git", "clone", "--quiet", "file://"+must(filepath.Abs(checkout))(t), clone)
	run(t, "make", "-C", clone, "install", "GOBIN="+bin)
	run(t, "make", "-C", clone, "dist", "TARGETS=linux-"+runtime.GOARCH)
	run(t, "sh", "-ec", `cd "$0/dist"; sha256sum --check SHA256SUMS; tar -xzf amber-*.tar.gz --strip-components=1 -C "$1"`, clone, unpacked)
	version := run(t, "git", "-C", clone, "describe", "--tags", "--always")
	succeed(t, os.RemoveAll(clone)) // nothing may depend on the sources

	for name, folder := range map[string]string{"make install": bin, "make dist": unpacked} {
		t.Run(name, func(t *testing.T) {
			amber, dsn := filepath.Join(folder, "amber"), filepath.Join(folder, "amber.db")
			if got := run(t, amber, "--version"); !strings.Contains(got, version) {
				t.Errorf("want version %s, got %s", version, got)
			}
			tm := team{url: launch(t, []string{amber}, dsn, "--demo").url}
			tm.agent = ambertest.Dial(t, tm.url, run(t, amber, "token", "lark", "--database", dsn))
			ids := tm.agent.Must(`{ viewer { id } workspaces { nodes { id } } }`)
			tm.agent.ID, tm.workspace.ID = ids.Get("viewer.id").Str, ids.Get("workspaces.nodes.0.id").Str

			must(tm.declare(rest, "packaged", nil))(t)
			u := must(tm.startTurn(must(tm.openConversation())(t), "hello"))(t)
			must(tm.declare(graphQL, "later", nil))(t)
			request := tm.agent.Must(`query($id: ID!) { node(id: $id) { ... on Execution { request } } }`, vars{"id": u.execution}).Raw
			if !strings.Contains(request, "A line of packaged.") || strings.Contains(request, "A line of later.") {
				t.Errorf("the turn did not freeze its declaration: %.1000s", request)
			}
			run(t, amber, "verify", "--database", dsn)
		})
	}
}
