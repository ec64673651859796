//go:build !unix

package pgtest

import (
	"errors"
	"syscall"
)

// An account is always this process's own: on Windows, initdb and pg_ctl give
// up an administrator's rights by themselves.
type account struct{}

func serverAccount() (account, error) { return account{}, nil }

func (account) own(string) error { return nil }

func (account) attributes() *syscall.SysProcAttr { return nil }

func suspendProcess(int) error { return errors.ErrUnsupported }

// watch does nothing here, so only Stop removes the cluster.
func (*server) watch() error { return nil }
