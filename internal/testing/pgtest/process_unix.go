//go:build unix

package pgtest

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"strconv"
	"syscall"
)

// An account is the user that the server runs as. The zero value is this
// process's own.
type account struct {
	credential *syscall.Credential
}

// serverAccount picks "nobody" for root, as whom PostgreSQL refuses to run.
func serverAccount() (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return account{}, fmt.Errorf("find an unprivileged user: %w", err)
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
}

func (a account) own(path string) error {
	if a.credential == nil {
		return nil
	}
	return os.Chown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// attributes also leave the terminal's process group, so that Ctrl-C does not
// reach the watchdog.
func (a account) attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: a.credential, Setpgid: true}
}

func suspendProcess(pid int) error { return syscall.Kill(pid, syscall.SIGSTOP) }

// watch starts a shell that stops the cluster, and removes it unless it is kept,
// when its input closes, which happens however this process ends.
func (s *server) watch() error {
	const script = `read -r _; "$1" stop --mode immediate; [ "$3" = true ] || rm -rf "$2"`
	watchdog := s.command("/bin/sh", "-c", script, "watchdog", s.programs.path("pg_ctl"), s.dir, strconv.FormatBool(s.kept))
	lifeline, err := watchdog.StdinPipe()
	if err != nil {
		return err
	}
	if err := watchdog.Start(); err != nil {
		return err
	}
	s.dismiss = func() {
		// By now it has nothing left to do, so how it ends does not matter.
		_ = lifeline.Close()
		_ = watchdog.Wait()
	}
	return nil
}
