package main

import (
	"fmt"
	"strings"
	"sync"
)

// The content that both sides hold.
const (
	agents        = 1000
	stewards      = 20
	baseVersions  = 50
	deepVersions  = 10 * baseVersions
	documentBytes = 2048

	smallToolBytes = 4_000
	largeToolBytes = 117_000

	model = "acme/large"
)

var slots = []string{"SYSTEM_PROMPT", "SUMMARIZER"}

func agentHandle(agent int) string     { return fmt.Sprintf("agent-%04d", agent) }
func agentName(agent int) string       { return fmt.Sprintf("Assistant %d", agent) }
func stewardHandle(steward int) string { return fmt.Sprintf("steward-%02d", steward) }
func stewardOf(agent int) int          { return agent % stewards }

// documentNumber numbers the documents of all agents from 0.
func documentNumber(agent, slot int) int { return agent*len(slots) + slot }

func content(agent, slot, version int) string {
	return prose(documentNumber(agent, slot), version, documentBytes)
}

var contentSizes sync.Map

// contentSize remembers its answers, since twenty overlapping pages of history ask for each.
func contentSize(agent, slot, version int) int {
	key := [3]int{agent, slot, version}
	size, known := contentSizes.Load(key)
	if !known {
		size = len(content(agent, slot, version))
		contentSizes.Store(key, size)
	}
	return size.(int)
}

// bySteward reports whether a version was written by the agent's steward, and not by the agent.
func bySteward(agent, version int) bool { return (agent+version)%3 == 0 }

func authorHandle(agent, version int) string {
	if bySteward(agent, version) {
		return stewardHandle(stewardOf(agent))
	}
	return agentHandle(agent)
}

// The agents of one steward run one application, so they declare the same tools.
var (
	smallTools = toolsBySteward(smallToolBytes)
	largeTools = toolsBySteward(largeToolBytes)
)

func toolsBySteward(size int) func(agent int) string {
	sets := sync.OnceValue(func() (sets [stewards]string) {
		for steward := range sets {
			sets[steward] = toolSet(steward, size)
		}
		return sets
	})
	return func(agent int) string { return sets()[stewardOf(agent)] }
}

// A toolSource gives the tools of each declaration.
type toolSource struct {
	sets func(agent int) string
	// changing is set if every tool differs from any that was declared before.
	changing bool
}

var sameTools, newTools = toolSource{largeTools, false}, toolSource{largeTools, true}

// at returns a set, which may be quoted, as an agent declares it with one version of its prompt.
func (t toolSource) at(set string, agent, version int) string {
	if !t.changing {
		return set
	}
	return strings.ReplaceAll(set, toolStamp, fmt.Sprintf("Build %d.%d.", agent, version))
}
