package database

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func isPostgres(dsn string) bool {
	return strings.HasPrefix(dsn, "postgres://") || strings.HasPrefix(dsn, "postgresql://")
}

// postgresAddress is a URL of libpq's, sorted into what lib/pq takes and what it does not.
type postgresAddress struct {
	dsn       string
	keepAlive net.KeepAliveConfig
}

// severalHosts finds the hosts of postgres://user@one:5432,other:5432/name, which net/url cannot read.
var severalHosts = regexp.MustCompile(`^(\w+://(?:[^/?]*@)?)([^/?@]*,[^/?@]*)([/?].*)?$`)

// parsePostgresURL never quotes the URL in an error, since it may hold a password.
func parsePostgresURL(text string) (a postgresAddress, err error) {
	var hosts string
	if parts := severalHosts.FindStringSubmatch(text); parts != nil {
		text, hosts = parts[1]+parts[3], parts[2]
	}
	u, err := url.Parse(text)
	if err != nil {
		return a, errors.Unwrap(err)
	}
	query := u.Query()
	if hosts != "" {
		setHosts(query, hosts)
	}
	if !query.Has("target_session_attrs") { // a standby lags, and so would a revocation
		if query.Set("target_session_attrs", "primary"); strings.Contains(query.Get("host"), ",") {
			query.Set("target_session_attrs", "read-write") // which also passes over an old primary that has been fenced
		}
	}
	for _, name := range []string{"channel_binding", "gssencmode"} {
		if value := query.Get(name); value != "" && value != "disable" && value != "prefer" {
			return a, fmt.Errorf("%s=%s demands what Amber's driver, lib/pq, cannot give: take it out of the URL, "+
				"and use sslmode=verify-full to be as safe from a server that is not yours", name, value)
		}
		query.Del(name)
	}
	if a.keepAlive, err = takeKeepAlive(query); err != nil {
		return a, err
	}
	u.RawQuery, u.Path = query.Encode(), cmp.Or(u.Path, "/")
	a.dsn = u.String()
	return a, nil
}

func setHosts(query url.Values, list string) {
	var hosts, ports []string
	for address := range strings.SplitSeq(list, ",") {
		u := url.URL{Host: address}
		hosts, ports = append(hosts, u.Hostname()), append(ports, cmp.Or(u.Port(), "5432"))
	}
	query.Set("host", strings.Join(hosts, ","))
	if !query.Has("port") {
		query.Set("port", strings.Join(ports, ","))
	}
}

// takeKeepAlive removes the parameters of TCP's keep-alive, which lib/pq would send to the server. 0 is Go's default.
func takeKeepAlive(query url.Values) (config net.KeepAliveConfig, err error) {
	take := func(name, standard string) int {
		value := cmp.Or(query.Get(name), standard)
		query.Del(name)
		n, parseErr := strconv.ParseUint(value, 10, 16)
		if parseErr != nil {
			err = fmt.Errorf("%s=%s is not a number from 0 to 65535", name, value)
		}
		return int(n)
	}
	config = net.KeepAliveConfig{
		Enable: take("keepalives", "1") != 0, Count: take("keepalives_count", "0"),
		Idle: time.Duration(take("keepalives_idle", "0")) * time.Second, Interval: time.Duration(take("keepalives_interval", "0")) * time.Second,
	}
	return config, err
}
