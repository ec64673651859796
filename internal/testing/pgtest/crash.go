package pgtest

import (
	"errors"
	"fmt"
)

// StallLog suspends the process that writes the log, so that a cluster which is
// not Durable keeps its next few commits in memory alone. Calling crash kills
// that process: the postmaster lives on, ends every session, and recovers
// without those commits.
func (c *Cluster) StallLog() (crash func() error, err error) {
	if c.server == nil {
		return nil, ErrExternal
	}
	if err := c.exec("CHECKPOINT"); err != nil {
		return nil, err
	}
	stalled, err := c.logWriter()
	if err != nil {
		return nil, err
	}
	crash = func() error {
		if err := killProcess(stalled); err != nil {
			return err
		}
		return await(func() error {
			writer, err := c.logWriter()
			if writer == stalled {
				return errors.New("the server has not restarted")
			}
			return err
		})
	}
	return crash, suspendProcess(stalled)
}

func (c *Cluster) logWriter() (pid int, err error) {
	pids, err := c.processes("backend_type = 'walwriter'")
	if err != nil {
		return 0, err
	}
	if len(pids) != 1 {
		return 0, fmt.Errorf("the server has %d log writers", len(pids))
	}
	return int(pids[0]), nil
}
