package database

import (
	"bufio"
	"net"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/amber-graph/amber/ent"
)

func newSession(t *testing.T) *Session {
	t.Helper()
	s, err := openForTest(t, filepath.Join(t.TempDir(), "amber.db")).Session(t.Context())
	succeed(t, err)
	return s
}

func TestALockOutOfOrderIsRefused(t *testing.T) {
	s := newSession(t)
	tree, first, second := TreeLock(9, nil), OwnerLock(1, nil), OwnerLock(2, nil)
	for name, c := range map[string]struct {
		held    []Lock
		next    Lock
		allowed bool
	}{
		"a later owner":              {[]Lock{first, tree}, second, true},
		"one that is held":           {[]Lock{second, first, AccountLock}, first, true},
		"an earlier owner":           {[]Lock{second}, first, false},
		"a tree after an owner":      {[]Lock{first}, tree, false},
		"the account after any lock": {[]Lock{tree}, AccountLock, false},
	} {
		err := s.Write(t.Context(), c.held, func(tx *Tx) error { return tx.Lock(t.Context(), c.next) })
		if (err == nil) != c.allowed {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if len(s.db.queues.byKey) > 0 {
		t.Errorf("queues are left over: %v", s.db.queues.byKey)
	}
}

func TestSaveLeavesImmutableColumnsAlone(t *testing.T) {
	s, row := newSession(t), &ent.Provider{Name: "acme", Spec: "first"}
	succeed(t, s.Write(t.Context(), nil, func(tx *Tx) error {
		succeed(t, tx.Insert(t.Context(), row))
		row.Name, row.Spec = "renamed", "second"
		return tx.Save(t.Context(), row)
	}))
	stored, err := From[ent.Provider]().First(t.Context(), s)
	if want := (ent.Provider{ID: 1, Name: "acme", Spec: "second"}); err != nil || *stored != want {
		t.Errorf("got %+v (%v), want %+v", stored, err, want)
	}
}

func TestOnlyASocketWithPatienceHasADeadline(t *testing.T) {
	for patience, wantTimeout := range map[time.Duration]bool{answerTimeout: true, 0: false} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			s := socket{near, newDialer(postgresAddress{}, patience), bufio.NewReader(near)}
			go func() {
				_, _ = far.Read(make([]byte, 1))
				time.Sleep(time.Hour)
				_ = far.Close()
			}()
			_, err := s.Write([]byte{0})
			succeed(t, err)
			if _, err := s.Read(make([]byte, 1)); isTimeout(err) != wantTimeout {
				t.Errorf("with a patience of %s, an hour's silence gives %v", patience, err)
			}
			time.Sleep(time.Hour)
		})
	}
}
