package database

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/lib/pq"
)

func TestAURLOfLibpqsBecomesOneThatTheDriverTakes(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://ada:p%40ss,word@db/amber":                                                              "ada p@ss,word db:5432 amber primary",
		"postgresql://ada@one:1,two/amber?sslmode=disable":                                                 "ada  one:1 two:5432 amber read-write",
		"postgres://ada:a,b@[::1]:1,[::2]:2":                                                               "ada a,b ::1:1 ::2:2  read-write",
		"postgres://ada@one,two/amber?port=7,8":                                                            "ada  one:7 two:8 amber read-write",
		"postgres://ada@db/amber?target_session_attrs=any":                                                 "ada  db:5432 amber any",
		"postgres://ada@/amber?host=/run/postgresql":                                                       "ada  /run/postgresql:5432 amber primary",
		"postgres://ada@db/amber?channel_binding=prefer&keepalives=1&keepalives_idle=9&gssencmode=disable": "ada  db:5432 amber primary",
	} {
		address, err := parsePostgresURL(text)
		succeed(t, err)
		config, err := pq.NewConfig(address.dsn)
		succeed(t, err)
		got := fmt.Sprintf("%s %s %s:%d", config.User, config.Password, config.Host, config.Port)
		for _, other := range config.Multi {
			got += fmt.Sprintf(" %s:%d", other.Host, other.Port)
		}
		if got += fmt.Sprintf(" %s %s", config.Database, config.TargetSessionAttrs); got != want || len(config.Runtime) > 0 {
			t.Errorf("%s gives %q and sends %v to the server, want %q", text, got, config.Runtime, want)
		}
	}
}

func TestKeepAliveParametersReachTheSocket(t *testing.T) {
	address, err := parsePostgresURL("postgres://db/amber?keepalives_idle=30&keepalives_interval=10&keepalives_count=3")
	succeed(t, err)
	if want := (net.KeepAliveConfig{Enable: true, Idle: 30 * time.Second, Interval: 10 * time.Second, Count: 3}); address.keepAlive != want {
		t.Errorf("got %+v, want %+v", address.keepAlive, want)
	}
}

func TestABadURLIsRefusedWithoutItsPassword(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://ada:hunter2@db:port/amber":                 "invalid port",
		"postgres://ada:hunter2@db/amber?keepalives_idle=soon": "keepalives_idle=soon",
	} {
		if _, err := parsePostgresURL(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: want an error with %q, got %v", text, want, err)
		}
	}
}
