package pgtest

import "fmt"

// Standby starts a read-only standby from a base backup. It receives nothing
// more, so it lacks whatever c commits from now on. The caller must Stop it.
func (c *Cluster) Standby() (*Cluster, error) {
	if c.server == nil {
		return nil, ErrExternal
	}
	standby, err := startServer(c.server.programs, Options{}, c.server)
	if err != nil {
		return nil, fmt.Errorf("start a standby: %w", err)
	}
	return &Cluster{url: standby.url(), server: standby}, nil
}

// Promote makes a standby a primary, and waits until it takes writes.
func (c *Cluster) Promote() error {
	if c.server == nil {
		return ErrExternal
	}
	return c.server.run("pg_ctl", "promote")
}

// Replace kills another server, and restarts this one on its port.
func (c *Cluster) Replace(other *Cluster) error {
	if c.server == nil {
		return ErrExternal
	}
	if err := c.server.stop("fast"); err != nil {
		return err
	}
	if err := other.Kill(); err != nil {
		return err
	}
	c.server.port, c.url = other.server.port, other.url
	return c.Restart()
}

func (s *server) copyFrom(primary *server) error {
	s.password = primary.password
	source := primary.url()
	if err := s.run("pg_basebackup", "--dbname", source.String(), "--pgdata", s.data(""),
		"--checkpoint", "fast", "--no-sync", "--no-manifest"); err != nil {
		return err
	}
	return s.account.write(s.data("standby.signal"), "")
}
