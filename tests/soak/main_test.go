//go:build linux

// Package soak breaks things around the real binary, and checks that Amber's promises hold. By
// default each test runs briefly and judges no times; with -long it runs in full.
package soak

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	_ "github.com/amber-graph/amber/internal/cli" // so that a change to the binary voids a cached result
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

var (
	long     = flag.Bool("long", false, "run in full, and judge times and memory")
	prebuilt = flag.String("binary", "", "the absolute path of an amber to test, instead of building one")
)

const checkout = "../.."

// binaryFolder lasts as long as the tests.
var binaryFolder string

var buildOnce = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binaryFolder, "amber")
	if output, err := exec.Command("go", "build", "-C", checkout, "-ldflags=-s -w", "-o", path, "./cmd/server").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build amber: %w\n%s", err, output)
	}
	return path, nil
})

func TestMain(m *testing.M) {
	if args := os.Args[1:]; len(args) > 0 && args[0] == asSweeper { // launch puts the database last
		panic(serveAsSweeper(args[len(args)-1], sharedClock(args[1])))
	}
	var err error
	if binaryFolder, err = os.MkdirTemp("", "amber-soak-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaryFolder) }()
	ambertest.Main(m)
}

// binary returns the path of amber, which is built once from the checkout.
func binary(t *testing.T) string {
	t.Helper()
	if *prebuilt != "" {
		return *prebuilt
	}
	path, err := buildOnce()
	succeed(t, err)
	return path
}

// scaled picks a size for the short or the long form.
func scaled[T any](short, full T) T {
	if *long {
		return full
	}
	return short
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		succeed(t, err)
		return value
	}
}
