package model

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/tokens"
)

// Reading is what a model's provider reported of a request, beside Amber's own count of it.
type Reading struct {
	Model    string `json:"model"`
	Counted  int    `json:"counted"`
	Reported int    `json:"reported"`
}

// Read returns the reading of a request whose text and files Amber counted so; false if the report cannot be trusted.
func (r Route) Read(text, files, reported int) (Reading, bool) {
	const mostPercent, mostAdded = 300, 2000 // a provider adds some text of its own, such as how to call tools
	// Some servers report only what was not in their cache, and the count of a file is a guess.
	reading := Reading{r.Model, text, max(reported-files, text)}
	return reading, text > 0 && reported > text/2 && files <= text/4 && reading.Reported <= text*mostPercent/100+mostAdded
}

// Meter turns Amber's count of a request into its model's. Up to the size of the last reading it uses
// that reading's ratio, and beyond it one that errs high.
type Meter struct {
	reading Reading
	percent int
}

// Meter returns the route's meter, which ignores a reading of another model.
func (r Route) Meter(last Reading) Meter {
	const leastSample = 4000 // tokens; in a smaller request, the text that a provider adds skews the ratio
	m := Meter{percent: 130}
	if tokens.Exact(r.Model) {
		m.percent = 100
	} else if strings.Contains(strings.ToLower(r.Model+optional.Value(r.Identity)), "claude") {
		m.percent = 160 // its counts are reported at up to 1.55 times Amber's
	}
	if last.Model == r.Model {
		m.reading = last
	}
	if m.reading.Counted >= leastSample {
		m.percent = max(m.percent, divideUp(100*last.Reported, last.Counted))
	}
	return m
}

// Estimate is what the model is expected to count.
func (m Meter) Estimate(counted int) int {
	if known := m.reading; counted < known.Counted {
		return divideUp(counted*known.Reported, known.Counted)
	}
	return m.reading.Reported + divideUp((counted-m.reading.Counted)*m.percent, 100)
}

// Within is the most that Amber may count for the estimate to stay within a limit. It is 0, meaning no limit, only if limit is.
func (m Meter) Within(limit int) int {
	known := m.reading
	switch {
	case limit == 0:
		return 0
	case limit < known.Reported:
		return max(limit*known.Counted/known.Reported, 1)
	}
	return max(known.Counted+(limit-known.Reported)*100/m.percent, 1)
}

func divideUp(a, b int) int { return (a + b - 1) / b }
