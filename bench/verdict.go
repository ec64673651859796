package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A verdict is a measured figure beside its target.
type verdict struct {
	name     string
	measured string
	target   string
	met      bool
	// spread says how far the runs of a ratio differed.
	spread string
}

func judge(name string, got float64, unit, target string, met bool) verdict {
	// Zero, infinity and NaN all mean that something was not measured.
	return verdict{name: name, measured: figure(got) + unit, target: target + unit, met: met && got > 0 && !math.IsInf(got, 0)}
}

func atLeast(name string, got, bound float64, unit string) verdict {
	return judge(name, math.Floor(100*got)/100, unit, fmt.Sprint(bound), got >= bound) // a miss must not round up to its target
}

func atMost(name string, got, bound float64, unit string) verdict {
	return judge(name, got, unit, fmt.Sprint("at most ", bound), got <= bound)
}

func under(name string, got, bound float64, unit string) verdict {
	return judge(name, got, unit, fmt.Sprint("under ", bound), got < bound)
}

// reported is a figure that has no target.
func reported(name string, got float64, unit string) verdict {
	return verdict{name: name, measured: figure(got) + unit, met: true}
}

// noting adds words after the figure, such as what it is a ratio to.
func (v verdict) noting(words string) verdict {
	v.measured += " " + words
	return v
}

func (v verdict) String() string {
	line := v.name + ": " + v.measured
	if v.target != "" {
		line += ", target " + v.target
	}
	if !v.met {
		line += "  MISSED"
	}
	return line
}

// conclude prints a line for each verdict, and fails if any target was missed.
func conclude(w io.Writer, verdicts []verdict) error {
	fmt.Fprintln(w)
	missed := 0
	for _, v := range verdicts {
		fmt.Fprintln(w, v)
		if !v.met {
			missed++
		}
	}
	if missed > 0 {
		return fmt.Errorf("targets missed: %d", missed)
	}
	return nil
}

// figure prints three significant digits or the whole number, and a dash for what was not measured.
func figure(x float64) string {
	if x <= 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return "-"
	}
	return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x)))), 64)
}

// printTable prints rows, of which the first is the heading, under a title.
func printTable(w io.Writer, title string, rows [][]string) {
	fmt.Fprintf(w, "\n%s\n", title)
	columns := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, "  "+strings.Join(row, "\t"))
	}
	_ = columns.Flush() // no more can be done about a closed terminal
}
