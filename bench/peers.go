package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
)

const peerFolder = "bench/peer"

// peerSettings are the settings of PostgreSQL that help the peers. Amber's connections make both for themselves.
const peerSettings = "-c jit=off -c default_toast_compression=lz4"

// A launcher starts a server on a database.
type launcher func(r *rig, ctx context.Context, d *dataset, dsn string, flags ...string) (*server, error)

// startPostGraphile runs it as its manual advises for production: a process for each core, and no
// query log. It does no authentication.
func (r *rig) startPostGraphile(ctx context.Context, d *dataset, dsn string, _ ...string) (*server, error) {
	return r.startNode(ctx, d, dsn, func(c *client) { c.graphql("", gql(`{ __typename }`)) }, func(port string) []string {
		return []string{
			"node_modules/postgraphile/cli.js", "--host", "127.0.0.1", "--port", port,
			"--cluster-workers", strconv.Itoa(runtime.NumCPU()), "--disable-query-log", "--disable-graphiql",
			"--disable-default-mutations", "--simple-collections", "only", "--no-setof-functions-contain-nulls",
			"--legacy-relations", "omit", "--skip-plugins", "graphile-build:NodePlugin", "--body-size-limit", "8MB",
		}
	})
}

func (r *rig) startLangGraph(ctx context.Context, d *dataset, dsn string, flags ...string) (*server, error) {
	return r.startNode(ctx, d, dsn, func(c *client) { c.send(http.MethodGet, "/", "") }, func(port string) []string {
		return append([]string{"langgraph.js", "--port", port}, flags...)
	})
}

// startNode passes on none of the user's environment, where a variable could turn on LangChain's tracing.
func (r *rig) startNode(ctx context.Context, d *dataset, dsn string, probe func(*client), args func(port string) []string) (*server, error) {
	if err := installPackages(ctx, peerFolder); err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "node", args(port)...)
	cmd.Dir, cmd.Env = peerFolder, []string{"PATH=" + os.Getenv("PATH"), "NODE_ENV=production", "DATABASE_URL=" + dsn, "PGOPTIONS=" + peerSettings}
	p, err := start(ctx, cmd, port, probe)
	return &server{process: p, dataset: d, rig: r, dsn: dsn}, err
}

// installPackages gets a folder's packages from npm, unless it has them.
func installPackages(ctx context.Context, folder string) error {
	_, err := output(exec.CommandContext(ctx, "make", folder+"/node_modules/typescript/package.json"))
	return err
}
