package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

var errTransactionPooler = errors.New("it is behind a pooler in transaction mode, which shares one server connection among clients, " +
	"and Amber keeps prepared statements, settings and LISTEN on its own: connect directly, or to the pooler in session mode")

// check refuses a database that Amber cannot work with, before anything is set or written there.
func (p *primary) check(ctx context.Context) error {
	var probes [2]*connection
	for i := range probes {
		c, err := p.connect(ctx, connectTimeout, func(*connection) error { return nil })
		if err != nil {
			return err
		}
		defer c.Close()
		probes[i] = c
	}
	encoding, err := ask(probes[0], `SHOW server_encoding`)
	if err != nil {
		return err
	}
	if encoding != "UTF8" {
		return fmt.Errorf("its encoding is %s, and Amber needs UTF8: make one with createdb --encoding=UTF8 --template=template0", encoding)
	}
	const rounds = 4 // on a busy pooler, one can pass by chance
	for i := 0; i < rounds && err == nil; i++ {
		err = checkOwnBackend(probes[0], probes[1])
	}
	return err
}

// checkOwnBackend has b hold a backend while a is idle. A pooler in transaction mode gives b the
// one that a has just used, or else gives a another next time.
func checkOwnBackend(a, b *connection) error {
	const backend = `SELECT pg_backend_pid()`
	first, err := ask(a, backend)
	if err != nil {
		return err
	}
	return b.transact(func() error {
		held, err := ask(b, backend)
		if err != nil {
			return err
		}
		if held == first {
			return errTransactionPooler
		}
		if again, err := ask(a, backend); err != nil || again != first {
			return cmp.Or(err, errTransactionPooler)
		}
		return nil
	})
}
