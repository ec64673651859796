package main

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
)

const amberPath = "bin/amber"

// A server is Amber or a peer, running on a database.
type server struct {
	*process
	*dataset

	rig *rig
	// dsn is that of the dataset, or of a copy of it.
	dsn         string
	profilePort string
	// edits counts the versions that have been added to each agent's system prompt.
	edits [agents]int
	// turns counts the whole turns that have been begun.
	turns atomic.Int64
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
