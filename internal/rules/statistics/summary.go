// Package statistics adds up executions and their scores.
package statistics

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Summary is what statistics need of one settled execution.
type Summary struct {
	// Day counts from 1970-01-01 in UTC. Failed is 0 or 1.
	Day, Sequence, Failed, CallsDenied, CallsFailed int
	// Counts are those of a usage, in the order of model.Usage.Counts, and CostUSD is its cost. Each may be unknown.
	Counts  [6]int
	CostUSD float64

	Label, Model string
}

const unknown = -1

// String returns the stored form. It is one text, since SQLite's driver takes its time over each column.
func (s Summary) String() string {
	var text []byte
	for _, n := range s.numbers() {
		text = fmt.Append(text, *n, " ")
	}
	return fmt.Sprint(string(text), s.CostUSD, " ", s.Label, "\n", s.Model)
}

// Parse is the reverse of String.
func Parse(text string) (s Summary, err error) {
	var field string
	for _, n := range s.numbers() {
		field, text, _ = strings.Cut(text, " ")
		value, bad := strconv.Atoi(field)
		*n, err = value, cmp.Or(err, bad)
	}
	if err != nil {
		return s, err
	}
	field, text, _ = strings.Cut(text, " ")
	s.Label, s.Model, _ = strings.Cut(text, "\n")
	s.CostUSD, err = strconv.ParseFloat(field, 64)
	return s, err
}

func (s *Summary) numbers() [11]*int {
	c := &s.Counts
	return [...]*int{&s.Day, &s.Sequence, &s.Failed, &s.CallsDenied, &s.CallsFailed, &c[0], &c[1], &c[2], &c[3], &c[4], &c[5]}
}
