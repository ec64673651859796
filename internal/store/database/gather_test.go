package database

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
)

func TestAGathererNeverAnswersFromAReadThatBeganEarlier(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			mu      sync.Mutex
			stored  = "old"
			batches []int
			release = make(chan struct{})
		)
		g := NewGatherer(func(_ context.Context, keys []int) (map[int]string, error) {
			mu.Lock()
			read := map[int]string{1: stored}
			batches = append(batches, len(keys))
			mu.Unlock()
			<-release
			return read, nil
		})
		var requests sync.WaitGroup
		ask := func(want string) {
			requests.Go(func() {
				if got, err := g.Get(t.Context(), 1); got != want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, want)
				}
			})
			synctest.Wait()
		}
		for range gatherings {
			ask("old")
		}
		mu.Lock()
		stored = "new"
		mu.Unlock()
		for range 5 {
			ask("new")
		}
		close(release)
		requests.Wait()
		if want := append(slices.Repeat([]int{1}, gatherings), 5); !slices.Equal(batches, want) {
			t.Errorf("the batches had the sizes %v, want %v", batches, want)
		}
	})
}
