package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const (
	amberPath  = "bin/amber"
	peerFolder = "bench/peer"
)

// A server is Amber or the peer, running on a database.
type server struct {
	*process
	*dataset

	rig *rig
	// dsn is that of the dataset, or of a copy of it.
	dsn         string
	profilePort string
	// edits counts the versions that have been added to each agent's system prompt.
	edits [agents]int
}

// startAmber serves a database with default settings, apart from the rate limits and the given flags.
func (r *rig) startAmber(ctx context.Context, d *dataset, dsn string, flags ...string) (*server, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	cmd := r.amber(ctx, "serve", "--listen", "127.0.0.1:"+port, "--database", dsn, "--rate-limit", "0", "--ip-rate-limit", "0")
	cmd.Args = append(cmd.Args, flags...)
	s := &server{dataset: d, rig: r, dsn: dsn}
	if r.profiles != "" {
		if s.profilePort, err = freePort(); err != nil {
			return nil, err
		}
		cmd.Env = append(cmd.Env, "AMBER_PPROF_PORT="+s.profilePort)
	}
	s.process, err = start(ctx, cmd, port, probeAmber)
	return s, err
}

// amber prepares a command that none of the user's own AMBER_ variables reach.
func (r *rig) amber(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "AMBER_") })
	return cmd
}

// startPeer runs PostGraphile as its manual advises for production: a process for each core, no
// query log, and no JIT in PostgreSQL. It does no authentication.
func (r *rig) startPeer(ctx context.Context, d *dataset, dsn string) (*server, error) {
	cli := filepath.Join(peerFolder, "node_modules/postgraphile/cli.js")
	if _, err := os.Stat(cli); err != nil {
		progress("installing PostGraphile")
		install := exec.CommandContext(ctx, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = peerFolder
		if _, err := output(install); err != nil {
			return nil, err
		}
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "node", cli, "--host", "127.0.0.1", "--port", port,
		"--cluster-workers", strconv.Itoa(runtime.NumCPU()), "--disable-query-log", "--disable-graphiql",
		"--disable-default-mutations", "--simple-collections", "only", "--no-setof-functions-contain-nulls",
		"--legacy-relations", "omit", "--skip-plugins", "graphile-build:NodePlugin", "--body-size-limit", "8MB")
	cmd.Env = append(os.Environ(), "NODE_ENV=production", "DATABASE_URL="+dsn, "PGOPTIONS=-c jit=off")
	p, err := start(ctx, cmd, port, func(c *client) { c.graphql("", gql(`{ __typename }`)) })
	return &server{process: p, dataset: d, rig: r, dsn: dsn}, err
}
