package pgtest

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

func start(t *testing.T, options Options) *Cluster {
	t.Helper()
	cluster, err := Start(options)
	if errors.Is(err, ErrNotInstalled) {
		t.Skip("PostgreSQL was skipped:", err) // `make test` shows this line
	}
	must(t, err)
	t.Cleanup(func() { must(t, cluster.Stop()) })
	return cluster
}

func startOwn(t *testing.T, options Options) *Cluster {
	t.Helper()
	cluster := start(t, options)
	if cluster.server == nil {
		t.Skip(ErrExternal)
	}
	return cluster
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func createDatabase(t *testing.T, cluster *Cluster) (dsn string, drop func()) {
	t.Helper()
	dsn, drop, err := cluster.CreateDatabase()
	must(t, err)
	t.Cleanup(drop)
	return dsn, drop
}

// query returns the one value that the statements give, on a new connection.
func query(dsn, statements string) (value string, err error) {
	db, err := sql.Open("postgres", dsn)
	if err != nil {
		return "", err
	}
	err = db.QueryRow(statements).Scan(&value)
	return value, errors.Join(err, db.Close())
}

func wantValue(t *testing.T, dsn, statements, want string) {
	t.Helper()
	if got, err := query(dsn, statements); err != nil || got != want {
		t.Fatalf("%s = %q, %v; want %q", statements, got, err, want)
	}
}

func TestDatabasesAreSeparate(t *testing.T) {
	cluster := start(t, Options{})
	first, drop := createDatabase(t, cluster)
	second, _ := createDatabase(t, cluster)

	const count = "SELECT count(*) FROM pg_tables WHERE tablename = 'notes'"
	wantValue(t, first, "CREATE TABLE notes (); "+count, "1")
	wantValue(t, second, count, "0")

	drop()
	if _, err := query(first, count); err == nil {
		t.Error("the dropped database still answers")
	}
}

func TestCommitSurvivesKill(t *testing.T) {
	cluster := startOwn(t, Options{Durable: true})
	dsn, _ := createDatabase(t, cluster)
	wantValue(t, dsn, "SHOW fsync", "on")
	wantValue(t, dsn, "CREATE TABLE notes AS SELECT 'kept' AS note; TABLE notes", "kept")

	must(t, cluster.Kill())
	if _, err := query(dsn, "TABLE notes"); err == nil {
		t.Fatal("the killed server still answers")
	}
	for range 2 { // once after the kill, once while running
		must(t, cluster.Restart())
		wantValue(t, dsn, "TABLE notes", "kept")
	}
}

func TestKeptClusterOutlastsStop(t *testing.T) {
	dir, err := os.MkdirTemp("", "amber-kept-") //nolint:usetesting // the server's user cannot enter a test's own folder
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })

	first := startOwn(t, Options{Dir: dir})
	wantValue(t, first.URL("postgres"), "CREATE TABLE notes AS SELECT 'kept' AS note; TABLE notes", "kept")
	must(t, first.Stop())
	wantValue(t, startOwn(t, Options{Dir: dir}).URL("postgres"), "TABLE notes", "kept")
}

func TestExternalServerIsLeftRunning(t *testing.T) {
	own := startOwn(t, Options{})
	t.Setenv(variable, own.url.String()+"&dbname=postgres")
	external := start(t, Options{})

	dsn, _ := createDatabase(t, external)
	wantValue(t, dsn, "SELECT current_database() LIKE 'amber_test_%'", "true")
	if killed, restarted := external.Kill(), external.Restart(); !errors.Is(killed, ErrExternal) || !errors.Is(restarted, ErrExternal) {
		t.Errorf("Kill = %v, Restart = %v; want ErrExternal", killed, restarted)
	}
	must(t, external.Stop())
	wantValue(t, dsn, "SHOW fsync", "off")
}

func TestSettingWithoutPrograms(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	usual := offPath
	offPath = nil
	t.Cleanup(func() { offPath = usual })

	for _, tt := range []struct {
		setting, message string
		skip             bool
	}{
		{"", "install it", true},
		{"off", "is off", true},
		{"required", "were not found", false},
		{"yes", "must be", false},
	} {
		t.Setenv(variable, tt.setting)
		_, err := Start(Options{})
		if err == nil || errors.Is(err, ErrNotInstalled) != tt.skip || !strings.Contains(err.Error(), tt.message) {
			t.Errorf("%q: got %v; want %q, skip %t", tt.setting, err, tt.message, tt.skip)
		}
	}
}

func TestClusterGoesWithItsProcess(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no watchdog on Windows")
	}
	const childFlag = "AMBER_PGTEST_CHILD"
	if os.Getenv(childFlag) != "" {
		cluster := startOwn(t, Options{})
		fmt.Printf("started %q %q\n", cluster.url.String(), cluster.server.dir)
		_, _ = io.Copy(io.Discard, os.Stdin) // until the parent kills this process
		return
	}

	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childFlag+"=1")
	_, err := child.StdinPipe()
	must(t, err)
	output, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())

	var dsn, dir string
	if _, err := fmt.Fscanf(bufio.NewReader(output), "started %q %q", &dsn, &dir); err != nil {
		must(t, child.Wait())
		t.Skip("the child had no cluster of its own to start")
	}
	wantValue(t, dsn, "SELECT 1", "1")
	must(t, child.Process.Kill())
	_ = child.Wait() // it reports the kill

	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is still there", dir)
		}
	}
	if _, err := query(dsn, "SELECT 1"); err == nil {
		t.Error("the server outlived its process")
	}
}

func TestStandbyLacksLaterCommitsAndTakesOverThePort(t *testing.T) {
	primary := startOwn(t, Options{})
	dsn, _ := createDatabase(t, primary)
	const count = "SELECT count(*) FROM notes"
	wantValue(t, dsn, "CREATE TABLE notes AS SELECT 'kept' AS note; "+count, "1")
	standby, err := primary.Standby()
	must(t, err)
	t.Cleanup(func() { must(t, standby.Stop()) })
	wantValue(t, standby.URL("postgres"), "SELECT pg_is_in_recovery()", "true")
	wantValue(t, dsn, "INSERT INTO notes VALUES ('lost'); "+count, "2")

	must(t, standby.Promote())
	must(t, standby.Replace(primary))
	wantValue(t, dsn, "INSERT INTO notes VALUES ('new'); SELECT string_agg(note, ' ') FROM notes", "kept new")
}

func TestCrashLosesTheCommitsSinceTheLogStalled(t *testing.T) {
	cluster := startOwn(t, Options{})
	dsn, _ := createDatabase(t, cluster)
	started, err := query(dsn, "CREATE TABLE notes AS SELECT 'kept' AS note; SELECT pg_postmaster_start_time()")
	must(t, err)
	crash, err := cluster.StallLog()
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	must(t, err)
	wantValue(t, dsn, "UPDATE notes SET note = 'lost'; TABLE notes", "lost")

	must(t, crash())
	wantValue(t, dsn, "TABLE notes", "kept")
	wantValue(t, dsn, "SELECT pg_postmaster_start_time()", started)
}
