//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestVersionAndHelp(t *testing.T) {
	if got := run(t, 0, "--version"); got != (outcome{stdout: "amber dev\n"}) {
		t.Errorf("got %+v", got)
	}
	wantText(t, run(t, 0, "serve", "--help").stdout, "$AMBER_LISTEN", "$AMBER_DATABASE", "$AMBER_CACHE_MB", "$AMBER_IP_RATE_LIMIT", "$AMBER_CORS_ORIGIN")
}

func TestAnArgumentInAnotherEncodingIsRefused(t *testing.T) {
	wantText(t, run(t, 2, "apply", "agent.yaml", "-m", "caf\xe9").stderr, "argument 4 is not valid UTF-8")
}

func TestTokensAreShownOnceAndWork(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		printed := serve(t, dsn, "--demo").stop()
		tokens := regexp.MustCompile(`^owner (amber_\S+)\nlark (amber_\S+)\n$`).FindStringSubmatch(printed.stdout)
		if tokens == nil || strings.Contains(printed.stderr, "amber_") {
			t.Fatalf("the first start printed %+v", printed)
		}
		again := serve(t, dsn, "--demo")
		wantText(t, ambertest.Dial(t, again.url, tokens[1]).REST("GET", "/profile", nil).Want(200).Body, `"handle":"owner"`)
		wantText(t, ambertest.Dial(t, again.url, tokens[2]).REST("GET", "/profile", nil).Want(200).Body, `"display_name":"Lark"`)
		wantText(t, again.as("lark", dsn).REST("GET", "/profile", nil).Want(200).Body, `"handle":"lark"`)
		wantText(t, run(t, 1, "token", "nobody", "--database", dsn).stderr, `no member has the handle "nobody"`)

		printed = again.stop()
		wantText(t, printed.stderr, "--demo has added nothing", "amber token HANDLE")
		if printed.stdout != "" {
			t.Errorf("a later start printed %q", printed.stdout)
		}
	})
}

func TestReplicasThatStartTogetherFoundOneAccount(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		printed := make([]string, 4)
		var replicas sync.WaitGroup
		for i := range printed {
			replicas.Go(func() { printed[i] = serve(t, dsn).stop().stdout })
		}
		replicas.Wait()
		if all := strings.Join(printed, ""); strings.Count(all, "\n") != 1 {
			t.Errorf("want one token, got %q", printed)
		}
	})
}

func TestAFailedStartNamesItsCauseAndMakesNoDatabase(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	succeed(t, err)
	defer func() { succeed(t, taken.Close()) }()
	dsn := ambertest.Database(t, ambertest.SQLite)
	for _, c := range []struct {
		flag   string
		status int
		want   string
	}{
		{"--listen=" + taken.Addr().String(), 1, "address already in use (choose another address with --listen)"},
		{"--metrics-listen=" + taken.Addr().String(), 1, "with --metrics-listen"},
		{"--cors-origin=app.example.com", 1, `"app.example.com" is not an origin`},
		{"--cors-origin=https://app.example.com/page", 1, "is not an origin"},
		{"--trusted-proxy=10.0.0.0/33", 1, `"10.0.0.0/33" is neither an address nor a network`},
		{"--rate-limit=-1", 2, "--rate-limit"},
		{"--log-level=loud", 2, "--log-level"},
		{"--database=host=db dbname=amber", 2, "or a URL such as postgres://"},
		{"--database=:memory:", 2, "the path of a SQLite file"},
		{"--database=mysql://db/amber", 1, "mysql:// is not supported"},
	} {
		wantText(t, run(t, c.status, "serve", "--listen=127.0.0.1:0", "--database", dsn, c.flag).stderr, c.want)
	}
	for _, command := range [][]string{{"token", "owner"}, {"verify"}, {"backup", "copy.db"}} {
		wantText(t, run(t, 1, append(command, "--database", dsn)...).stderr, "no such file")
	}
	if _, err := os.Stat(dsn); err == nil {
		t.Error("a database was made")
	}
}

func TestVariablesSetFlags(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.SQLite)
	cmd := amber(t, "serve")
	cmd.Env = append(cmd.Env, "AMBER_LISTEN=127.0.0.1:0", "AMBER_DATABASE="+dsn, "AMBER_RATE_LIMIT=1", "AMBER_CACHE_MB=0",
		"AMBER_CORS_ORIGIN=https://a.example.com, https://b.example.com/", "AMBER_TRUSTED_PROXY=127.0.0.1",
		"AMBER_LOG_FORMAT=json", "AMBER_LOG_LEVEL=debug")
	p := start(t, cmd)
	owner := p.as("owner", dsn)
	owner.REST("GET", "/profile", nil, "X-Forwarded-For", "192.0.2.7").Want(200)
	refused := owner.REST("GET", "/profile", nil, "Origin", "https://b.example.com").Want(429)
	wantText(t, refused.Header.Get("Access-Control-Allow-Origin"), "https://b.example.com")

	log := p.stop().stderr
	wantText(t, log, `"address":"192.0.2.7"`)
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this line is not JSON: %s", line)
		}
	}
	wantPrivate(t, dsn)
}

func TestAFullDiskRefusesTheWriteAndHarmsNothing(t *testing.T) {
	dsn := ambertest.Database(t, ambertest.SQLite)
	serve(t, dsn, "--demo").stop()
	cramped := serveCommand(t, dsn)
	cramped.Path, cramped.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 4096 && exec "$@"`, "sh"}, cramped.Args...)
	p := start(t, cramped)
	owner := p.as("owner", dsn)

	var acknowledged, answer *ambertest.Response
	for i := 0; i < 1000 && (answer == nil || answer.Status == 200); i++ {
		acknowledged, answer = answer, writePersona(owner, fmt.Sprint(i, strings.Repeat(" bees", 13_000)))
	}
	answer.Want(503).Refused("unavailable")
	wantStanding := func(reader *ambertest.Client) {
		t.Helper()
		if got := reader.REST("GET", "/profile/prompt_documents/persona", nil); got.Body != acknowledged.Body {
			t.Errorf("want %.200s, got %.200s", acknowledged, got)
		}
	}
	wantStanding(owner)
	p.stop()

	run(t, 0, "verify", "--database", dsn)
	owner = ambertest.Dial(t, serve(t, dsn).url, owner.Token)
	wantStanding(owner)
	writePersona(owner, "There is room again.").Want(200)
}

func wantPrivate(t *testing.T, path string) {
	t.Helper()
	info, err := os.Stat(path)
	succeed(t, err)
	if info.Mode() != 0o600 {
		t.Errorf("%s has the mode %v", path, info.Mode())
	}
}
