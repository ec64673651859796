package statistics

import "github.com/amber-graph/amber/internal/rules/model"

// latency is the place of LatencyMs in model.Usage.Counts.
const latency = 5

// SetUsage keeps what an execution took.
func (s *Summary) SetUsage(u model.Usage) {
	for i, count := range u.Counts() {
		s.Counts[i] = orUnknown(*count)
	}
	s.CostUSD = orUnknown(u.CostUSD)
}

func orUnknown[N int | float64](n *N) N {
	if n == nil {
		return unknown
	}
	return *n
}

func addKnown[N int | float64](total **N, n N) {
	if n == unknown {
		return
	}
	if *total == nil {
		*total = new(N)
	}
	**total += n
}
