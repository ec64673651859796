// Command tempdb lends an empty PostgreSQL database to tests that are not written in Go. It prints
// the URL, and removes the database when its own input closes. It obeys AMBER_TEST_POSTGRES as
// pgtest does: where PostgreSQL is to be skipped, it prints no URL, says why, and succeeds.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/amber-graph/amber/internal/testing/pgtest"
)

func main() {
	switch err := lend(); {
	case errors.Is(err, pgtest.ErrNotInstalled):
		fmt.Fprintln(os.Stderr, "NOTE: PostgreSQL was skipped:", err)
	case err != nil:
		fmt.Fprintln(os.Stderr, "tempdb:", err)
		os.Exit(1)
	}
}

func lend() (err error) {
	cluster, err := pgtest.Start(pgtest.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	url, drop, err := cluster.CreateDatabase()
	if err != nil {
		return err
	}
	defer drop()
	fmt.Println(url)
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
