package resilience

import (
	"fmt"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/pgtest"
)

// A failover is one way in which databases go back in time. It notes how they stand now, and returns
// the address for Amber to use, and a function that loses all that they have committed since.
type failover func(t *testing.T, primary *pgtest.Cluster, databases []string) (address string, failOver func())

// prepare points servers, which start again with empty caches, at the failover's address.
func (f failover) prepare(t *testing.T, primary *pgtest.Cluster, apps ...*ambertest.App) (failOver func()) {
	t.Helper()
	var databases []string
	for _, app := range apps {
		app.Stop()
		databases = append(databases, databaseName(t, app.DSN))
	}
	address, failOver := f(t, primary, databases)
	for _, app := range apps {
		app.Restart(withDSN(via(t, app.DSN, address)))
		t.Cleanup(app.Stop) // before what it connects to
	}
	return failOver
}

func startStandby(t *testing.T, primary *pgtest.Cluster) *pgtest.Cluster {
	t.Helper()
	standby, err := primary.Standby()
	must(t, err)
	t.Cleanup(func() { must(t, standby.Stop()) })
	return standby
}

func startProxy(t *testing.T, target string) *pgtest.Proxy {
	t.Helper()
	proxy, err := pgtest.StartProxy(target)
	must(t, err)
	t.Cleanup(proxy.Stop)
	return proxy
}

func standbyOnTheSamePort(t *testing.T, primary *pgtest.Cluster, _ []string) (string, func()) {
	standby := startStandby(t, primary)
	return primary.Address(), func() {
		must(t, standby.Promote())
		must(t, standby.Replace(primary))
	}
}

// standbyBehindAProxy leaves no moment at which a connection fails.
func standbyBehindAProxy(t *testing.T, primary *pgtest.Cluster, _ []string) (string, func()) {
	standby, proxy := startStandby(t, primary), startProxy(t, primary.Address())
	return proxy.Address(), func() {
		must(t, standby.Promote())
		proxy.SwitchTo(standby.Address())
	}
}

func standbyAsSecondHost(t *testing.T, primary *pgtest.Cluster, _ []string) (string, func()) {
	standby := startStandby(t, primary)
	return primary.Address() + "," + standby.Address(), func() {
		must(t, standby.Promote())
		must(t, primary.Kill())
	}
}

// crashRecovery keeps the server's identity, its timeline and the postmaster's start time.
func crashRecovery(t *testing.T, primary *pgtest.Cluster, _ []string) (string, func()) {
	crash, err := primary.StallLog()
	mustOrSkip(t, err)
	return primary.Address(), func() { must(t, crash()) }
}

// copyRenamed changes the database, and not the server. A proxy keeps Amber away while the names are swapped.
func copyRenamed(t *testing.T, primary *pgtest.Cluster, databases []string) (string, func()) {
	admin, proxy := connect(t, primary.URL("postgres")), startProxy(t, primary.Address())
	for _, name := range databases {
		admin.exec(fmt.Sprintf(`CREATE DATABASE %[1]s_copy TEMPLATE %[1]s`, name))
	}
	return proxy.Address(), func() {
		proxy.Pause(func() {
			for _, name := range databases {
				admin.exec(fmt.Sprintf(`ALTER DATABASE %[1]s RENAME TO %[1]s_lost; ALTER DATABASE %[1]s_copy RENAME TO %[1]s`, name))
			}
		})
	}
}

// rowsRestoredInPlace cuts no connection.
func rowsRestoredInPlace(t *testing.T, primary *pgtest.Cluster, databases []string) (string, func()) {
	const (
		backUp = `DO $$ DECLARE name text; BEGIN
			CREATE SCHEMA backup;
			CREATE TABLE backup.sequences AS SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'public';
			FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
				EXECUTE format('CREATE TABLE backup.%1$I AS TABLE public.%1$I', name);
			END LOOP;
		END $$`
		restore = `DO $$ DECLARE name text; BEGIN
			SET LOCAL session_replication_role = replica; -- checks no foreign key
			FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
				EXECUTE format('DELETE FROM public.%1$I; INSERT INTO public.%1$I TABLE backup.%1$I', name);
			END LOOP;
			PERFORM setval(sequencename::text, coalesce(last_value, 1), last_value IS NOT NULL) FROM backup.sequences;
		END $$`
	)
	inEach := func(statement string) {
		for _, name := range databases {
			connect(t, primary.URL(name)).exec(statement)
		}
	}
	inEach(backUp)
	return primary.Address(), func() { inEach(restore) }
}
