package main

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A result is what one run of one side measured.
type result struct {
	rate     float64 // operations a second
	p50, p99 float64 // milliseconds
	stored   float64 // bytes that the database grew by for each operation; 0 if that was not measured
}

func (r result) speed() float64   { return r.rate }
func (r result) latency() float64 { return r.p50 }
func (r result) bytes() float64   { return r.stored }

func summarize(latencies []time.Duration, elapsed time.Duration) result {
	return result{
		rate: float64(len(latencies)) / elapsed.Seconds(),
		p50:  milliseconds(percentile(latencies, 50)),
		p99:  milliseconds(percentile(latencies, 99)),
	}
}

// medianResult takes the median of each figure by itself.
func medianResult(runs []result) result {
	var rates, p50s, p99s, stored []float64
	for _, r := range runs {
		rates, p50s, p99s, stored = append(rates, r.rate), append(p50s, r.p50), append(p99s, r.p99), append(stored, r.stored)
	}
	return result{median(rates), median(p50s), median(p99s), median(stored)}
}

// percentile returns the least value that at least p percent of the values do not exceed.
func percentile[T cmp.Ordered](values []T, p float64) (value T) {
	if len(values) == 0 {
		return value
	}
	rank := int(math.Ceil(p * float64(len(values)) / 100))
	return slices.Sorted(slices.Values(values))[max(rank, 1)-1]
}

func median[T cmp.Ordered](values []T) T { return percentile(values, 50) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
