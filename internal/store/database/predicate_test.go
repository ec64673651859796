package database

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/base/node"
)

func TestRunsHoldEachKeyOnce(t *testing.T) {
	var keys []node.Key
	for _, pair := range [][2]int{{2, 4}, {1, 3}, {1, 1}, {1, 2}, {1, 2}, {2, 6}, {1, math.MaxInt32}, {1, -7}, {3, 9}, {3, 8}, {3, 5}, {3, 6}, {3, 7}, {1, 3}} {
		keys = append(keys, node.Key{Parent: int64(pair[0]), Number: pair[1]})
	}
	parents, firsts, lasts := runsOf(keys)
	want := [][]int64{{1, 1, 1, 2, 2, 3}, {-7, 1, math.MaxInt32, 4, 6, 5}, {-7, 3, math.MaxInt32, 4, 6, 9}}
	if diff := cmp.Diff(want, [][]int64{parents, firsts, lasts}); diff != "" {
		t.Error(diff)
	}
}
