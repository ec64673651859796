package database

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Topic names something that can be watched. It holds no white space.
type Topic = string

// TopicOf names one thing of a kind.
func TopicOf(kind string, id int64) Topic { return kind + "/" + strconv.FormatInt(id, 10) }

// everything stands for every topic.
const everything Topic = "*"

// pollInterval bounds how late a watcher learns of what no wake-up told it, a revocation for one.
const pollInterval = 3 * time.Second

// Watch calls look at once, then whenever one of the topics is woken and at least every few seconds, until
// look is done or fails, or ctx ends. A wake-up carries no data: look reads what is new for itself.
func (s *Session) Watch(ctx context.Context, topics []Topic, look func() (done bool, err error)) error {
	woken, stop := s.db.hub.watch(append(slices.Clip(topics), everything))
	defer stop()
	for _, observer := range s.db.options.Observers {
		defer observer.Watch(ctx)()
	}
	poll := time.NewTimer(pollInterval)
	defer poll.Stop()
	for {
		if done, err := look(); done || err != nil {
			return err
		}
		poll.Reset(pollInterval)
		select {
		case <-woken:
		case <-poll.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// hub delivers wake-ups within the process, and gathers those that the other replicas should get.
type hub struct {
	name string
	// pending is signaled when outgoing has topics; nil if nothing relays them.
	pending chan struct{}

	mu       sync.Mutex
	watchers map[Topic]map[chan struct{}]bool
	outgoing map[Topic]bool
}

func newHub(relayed bool) *hub {
	h := &hub{name: rand.Text(), watchers: map[Topic]map[chan struct{}]bool{}, outgoing: map[Topic]bool{}}
	if relayed {
		h.pending = make(chan struct{}, 1)
	}
	return h
}

func (h *hub) watch(topics []Topic) (woken <-chan struct{}, stop func()) {
	c := make(chan struct{}, 1)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range topics {
		if h.watchers[t] == nil {
			h.watchers[t] = map[chan struct{}]bool{}
		}
		h.watchers[t][c] = true
	}
	return c, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, t := range topics {
			if delete(h.watchers[t], c); len(h.watchers[t]) == 0 {
				delete(h.watchers, t)
			}
		}
	}
}

func (h *hub) publish(topics []Topic) {
	h.wake(topics...)
	if h.pending == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		h.outgoing[topic] = true
	}
	signal(h.pending)
}

func (h *hub) wake(topics ...Topic) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		for c := range h.watchers[topic] {
			signal(c)
		}
	}
}

func (h *hub) takeOutgoing() []Topic {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer clear(h.outgoing)
	return slices.Collect(maps.Keys(h.outgoing))
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
