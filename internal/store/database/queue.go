package database

import (
	"context"
	"sync"
	"time"
)

// queues has a replica's writers of the same lock take turns before they take a connection. However
// many wait for a lock that another replica holds, they keep one connection busy between them.
type queues struct {
	mu    sync.Mutex
	byKey map[lockKey]*queue
}

type queue struct {
	turn chan struct{}
	// members counts the writer whose turn it is, and those that wait.
	members int
}

// enter waits for the turn at each of locks, which must be in order.
func (qs *queues) enter(ctx context.Context, locks []Lock) (leave func(), err error) {
	var entered []lockKey
	leave = func() {
		for _, key := range entered {
			<-qs.count(key, -1).turn
		}
	}
	patience := time.NewTimer(lockPatience)
	defer patience.Stop()
	for i, lock := range locks {
		if i > 0 && lock.lockKey == locks[i-1].lockKey {
			continue
		}
		select {
		case qs.count(lock.lockKey, 1).turn <- struct{}{}:
			entered = append(entered, lock.lockKey)
			continue
		case <-patience.C:
			err = errLockBusy
		case <-ctx.Done():
			err = ctx.Err()
		}
		qs.count(lock.lockKey, -1)
		leave()
		return nil, err
	}
	return leave, nil
}

// count adds to a queue's members. A queue is kept only while it has any.
func (qs *queues) count(key lockKey, add int) *queue {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byKey[key]
	if q == nil {
		q = &queue{turn: make(chan struct{}, 1)}
		qs.byKey[key] = q
	}
	if q.members += add; q.members == 0 {
		delete(qs.byKey, key)
	}
	return q
}
