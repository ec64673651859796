package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/amber-graph/amber/internal/testing/pgtest"
)

// A rig is what all jobs share: the binary, the cluster and the folder of kept databases.
type rig struct {
	options

	binary  string
	key     string // names what the kept databases were made from
	dir     string
	cluster *pgtest.Cluster
	admin   *sql.DB
	unlock  func()
	// peak is the most memory that Amber has held under any load.
	peak struct {
		mebibytes float64
		during    string
	}
}

func openRig(ctx context.Context, o options) (_ *rig, err error) {
	r := &rig{options: o}
	if err := r.build(ctx); err != nil {
		return nil, err
	}
	if err := r.claimFolder(); err != nil {
		return nil, err
	}
	if r.cluster, err = pgtest.Start(pgtest.Options{Durable: true, Dir: filepath.Join(r.dir, "postgres")}); err != nil {
		r.unlock()
		return nil, err
	}
	var version string
	if r.admin, err = sql.Open(drivers[postgres], r.cluster.URL("postgres")); err == nil {
		err = r.admin.QueryRowContext(ctx, "SHOW server_version").Scan(&version)
	}
	if err != nil {
		return nil, errors.Join(err, r.cluster.Stop())
	}
	fmt.Printf("%d cores, %s, PostgreSQL %s. Under load: %d connections, sides alternated, medians of their runs.\n",
		runtime.NumCPU(), runtime.Version(), version, connections)
	return r, nil
}

func (r *rig) close() error {
	defer r.unlock()
	return errors.Join(r.admin.Close(), r.cluster.Stop())
}

func (r *rig) build(ctx context.Context) error {
	r.binary = amberPath
	tags := ""
	if r.profiles != "" {
		r.binary, tags = filepath.Join(r.profiles, "amber"), "pprof"
	}
	progress("building %s", r.binary)
	_, err := output(exec.CommandContext(ctx, "go", "build", "-trimpath", "-tags="+tags, "-o", r.binary, "./cmd/server"))
	return err
}

// claimFolder waits for any other run on the same data, and removes databases that are out of date.
func (r *rig) claimFolder() error {
	data, err := filepath.Abs(r.data)
	if err != nil {
		return err
	}
	if r.key, err = dataKey(); err != nil {
		return err
	}
	r.dir = filepath.Join(data, "amber-bench-"+r.key)
	if err := os.MkdirAll(data, 0o755); err != nil {
		return err
	}
	progress("locking %s", data)
	if r.unlock, err = lockedfile.MutexAt(filepath.Join(data, "lock")).Lock(); err != nil {
		return err
	}
	kept, err := filepath.Glob(filepath.Join(data, "amber-bench-*"))
	for _, dir := range kept {
		if dir != r.dir {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}
	return errors.Join(err, os.MkdirAll(r.dir, 0o755))
}

// dataKey changes with the migrations, the peer's tables and the generated content.
func dataKey() (string, error) {
	migrations, err := filepath.Glob("internal/store/database/migrations/*/*.sql")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, file := range slices.Concat(migrations, []string{peerSchema}) {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		hash.Write(text)
	}
	fmt.Fprint(hash, baseVersions, deepVersions, model)
	for agent := range agents {
		fmt.Fprint(hash, agentName(agent), authorHandle(agent, 1), content(agent, 0, 1))
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil)), nil
}
