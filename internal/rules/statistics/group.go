package statistics

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/amber-graph/amber/internal/rules/model"
)

// Grouping is what executions are grouped by.
type Grouping string

// The groupings.
const (
	ByDeclaration Grouping = "declaration"
	ByLabel       Grouping = "label"
	ByModel       Grouping = "model"
	ByDay         Grouping = "day"
)

const secondsPerDay = 24 * 60 * 60

// DayOf returns the Day of a Summary that began at t.
func DayOf(t time.Time) int { return int(t.Unix() / secondsPerDay) }

// Group has the figures of the executions that share a key.
type Group struct {
	Key                                          *string
	Executions, Failed, CallsDenied, CallsFailed int
	Usage                                        *model.Usage
	// Priced counts those whose cost is known.
	Priced                     int
	LatencyP50Ms, LatencyP95Ms *int
	Scores                     []*Scores

	latencies []int
	byName    map[string]*Scores
}

// Scores are those of one name within a group.
type Scores struct {
	Name  string
	Mean  float64
	Count int
}

// AddScore counts a score of one of the group's executions.
func (g *Group) AddScore(name string, value float64) {
	s := g.byName[name]
	if s == nil {
		s = &Scores{Name: name}
		g.byName[name] = s
	}
	s.Count++
	s.Mean += value/float64(s.Count) - s.Mean/float64(s.Count) // a sum of finite values could overflow
}

type key struct {
	number int
	name   string
}

// Table collects executions into groups.
type Table struct {
	by     Grouping
	first  func(sequence int) int
	groups map[key]*Group
}

// NewTable starts a table. For ByDeclaration, first maps each sequence to the first with the same content.
func NewTable(by Grouping, first func(int) int) *Table { return &Table{by, first, map[key]*Group{}} }

// Add counts an execution, and returns its group.
func (t *Table) Add(s Summary) *Group {
	k := t.keyOf(s)
	g := t.groups[k]
	if g == nil {
		g = &Group{Key: t.show(k), Usage: &model.Usage{}, byName: map[string]*Scores{}}
		t.groups[k] = g
	}
	g.Executions++
	g.Failed += s.Failed
	g.CallsDenied += s.CallsDenied
	g.CallsFailed += s.CallsFailed
	for i, total := range g.Usage.Counts() {
		addKnown(total, s.Counts[i])
	}
	if addKnown(&g.Usage.CostUSD, s.CostUSD); s.CostUSD != unknown {
		g.Priced++
	}
	if s.Counts[latency] != unknown {
		g.latencies = append(g.latencies, s.Counts[latency])
	}
	return g
}

func (t *Table) keyOf(s Summary) key {
	switch t.by {
	case ByDeclaration:
		return key{number: t.first(s.Sequence)}
	case ByDay:
		return key{number: s.Day}
	case ByLabel:
		return key{name: s.Label}
	default:
		return key{name: s.Model}
	}
}

func (t *Table) show(k key) *string {
	switch {
	case t.by == ByDay:
		return new(time.Unix(int64(k.number)*secondsPerDay, 0).UTC().Format(time.DateOnly))
	case k.number != 0:
		return new(strconv.Itoa(k.number))
	case k.name != "":
		return new(k.name)
	}
	return nil
}

// Groups finishes the groups, and returns them in the order of their keys.
func (t *Table) Groups() []*Group {
	groups := make([]*Group, 0, len(t.groups))
	for _, k := range slices.SortedFunc(maps.Keys(t.groups), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name))
	}) {
		g := t.groups[k]
		slices.Sort(g.latencies)
		g.LatencyP50Ms, g.LatencyP95Ms = percentile(g.latencies, 50), percentile(g.latencies, 95)
		g.Scores = slices.SortedFunc(maps.Values(g.byName), func(a, b *Scores) int { return cmp.Compare(a.Name, b.Name) })
		groups = append(groups, g)
	}
	return groups
}

// percentile is by nearest rank.
func percentile(sorted []int, percent int) *int {
	if len(sorted) == 0 {
		return nil
	}
	return new(sorted[(len(sorted)*percent+99)/100-1])
}
