package main

import "fmt"

// faster is the target that one side's rate be at least so many times another's.
func faster(name, side, than string, times float64) target {
	return comparing(side, than, result.speed, func(ratio float64) verdict { return atLeast(name, ratio, times, "x").noting(than) })
}

// beside reports how many times another's one side's rate is, with no target.
func beside(name, side, than string) target {
	return comparing(side, than, result.speed, func(ratio float64) verdict { return reported(name, ratio, "x").noting(than) })
}

// comparing judges the median ratio of a measure, taken run by run: two neighbouring runs meet much the same
// noise, which the ratio of two medians would not cancel.
func comparing(side, than string, measure func(result) float64, judge func(ratio float64) verdict) target {
	return func(runs map[string][]result) verdict {
		var ratios []float64
		for i := range min(len(runs[side]), len(runs[than])) {
			ratios = append(ratios, measure(runs[side][i])/measure(runs[than][i]))
		}
		v := judge(median(ratios))
		v.spread = fmt.Sprintf("the middle half of %d runs from %s to %s, all from %s to %s", len(ratios),
			figure(percentile(ratios, 25)), figure(percentile(ratios, 75)), figure(percentile(ratios, 0)), figure(percentile(ratios, 100)))
		return v
	}
}
