package main

import "fmt"

// The servers.
var (
	amber      = &setup{name: "amber", data: amberData}
	smallCache = &setup{name: "small_cache", data: amberData, flags: []string{"--cache-mb", "1"}}
	uncached   = &setup{name: "uncached", data: amberData, flags: []string{"--cache-mb", "0"}}
	embedded   = &setup{name: "sqlite", data: sqliteData}
	deep       = &setup{name: "deep", data: deepData}
	peer       = &setup{name: "peer", data: peerData}
	langGraph  = &setup{name: "langgraph", data: noThreads}
	withDeltas = &setup{name: "deltas", data: noThreads, flags: []string{"--delta"}}
	bare       = &setup{name: "bare", data: amberData, idle: true}
	barePeer   = &setup{name: "bare_peer", data: peerData, idle: true}
)

// The labels that targets refer to.
const (
	amberSide     = "Amber"
	restSide      = "Amber, REST"
	resolveSide   = "Amber, resolveDeclaration"
	peerSide      = "PostGraphile"
	peerRESTSide  = "PostGraphile's one document"
	langGraphSide = "LangGraph"
	deltaSide     = "LangGraph's beta delta channel"
)

const (
	aboutRounds  = "whole turns, counted in rounds; each round is a call with a 4 KB result, and Amber's gives the next request body"
	aboutPoint   = "a profile with its two current documents, by handle"
	aboutHistory = "20 profiles × 2 documents × 10 versions with authors, from any cursor"
	aboutMixed   = "45% point, 45% history, 10% prompt writes"
	aboutDeclare = "a changed 2 KB prompt, and 117 KB of tools"
	aboutFreeze  = "submitInput with the request body, then completeExecution; a 2 KB prompt and 4 KB or 117 KB of tools"
)

var roundsWorkload = workload{writes: true, heats: []heat{roundsAt(20, 3), roundsAt(100, 6)}}

func roundsAt(rounds int, times float64) heat {
	name, t := fmt.Sprint("rounds at ", rounds), wholeTurns(rounds)
	return heat{
		name: name, about: aboutRounds, long: true,
		sides: []side{{langGraphSide, langGraph, t}, {amberSide, amber, t}, {deltaSide, withDeltas, t}},
		targets: []target{
			faster(name, amberSide, langGraphSide, times),
			comparing(langGraphSide, amberSide, result.bytes, func(ratio float64) verdict {
				return atLeast(name+", stored", ratio, 10, "x").noting("fewer bytes than " + langGraphSide)
			}),
			beside(name+", beside deltas", amberSide, deltaSide),
		},
	}
}

var pointWorkload = workload{heats: []heat{duel("point", aboutPoint, amber, reading(profileByHandle), 4), {
	name: "point on REST", about: "an agent's own system prompt; the peer is asked for one document by its key",
	sides:   []side{{restSide, amber, reading(oneDocument)}, {peerRESTSide, peer, reading(oneDocument)}},
	targets: []target{beside("point on REST", restSide, peerRESTSide)},
}}}

var resolveWorkload = workload{heats: []heat{{
	name: "resolve", about: "resolveDeclaration beside a point read",
	sides: []side{{amberSide, amber, reading(profileByHandle)}, {resolveSide, amber, reading(ownDeclaration)}},
	targets: []target{comparing(amberSide, resolveSide, result.speed, func(ratio float64) verdict {
		return atMost("resolveDeclaration", ratio, 1.5, "x").noting("the cost of a point read")
	})},
}}}

var historyWorkload = workload{heats: []heat{
	duel("history, warm", aboutHistory, amber, reading(historyPage), 12),
	duel("history, beyond the cache", "the same over all 100,000 versions, whose answers alone take 11 MiB, with --cache-mb 1", smallCache, reading(anyHistoryPage), 2.5),
}}

var uncachedWorkload = workload{heats: []heat{
	duel("point, caches off", "the same with --cache-mb 0", uncached, reading(profileByHandle), 0),
	duel("history, caches off", "the same with --cache-mb 0", uncached, reading(historyPage), 0),
}}

var mixedWorkload = workload{writes: true, heats: []heat{duel("mixed", aboutMixed, amber, mixed, 7)}}

var declareWorkload = workload{writes: true, heats: []heat{
	declarations("declare", ", as the agent last declared them", sameTools, 2),
	declarations("declare new tools", ", each of which has changed", newTools, 1),
}}

func declarations(name, about string, tools toolSource, times float64) heat {
	h := duel(name, aboutDeclare+about, amber, declaring(overGraphQL, tools), times)
	h.sides = append(h.sides, side{restSide, amber, declaring(overREST, tools)})
	h.targets = append(h.targets, beside(name+" on REST", restSide, peerSide))
	return h
}

var freezeWorkload = workload{writes: true, heats: []heat{
	{name: "freeze", about: aboutFreeze, sides: []side{{amberSide, amber, freezing(smallTools)}}},
	{name: "freeze, large", about: aboutFreeze, sides: []side{{amberSide, amber, freezing(largeTools)}}},
}}

var sqliteWorkload = workload{writes: true, heats: []heat{
	onBothEngines("point", reading(profileByHandle)).withSQLiteNoSlower(),
	onBothEngines("history", reading(historyPage)).withSQLiteNoSlower(),
	onBothEngines("mixed", mixed),
	onBothEngines("declare", declaring(overGraphQL, sameTools)),
	onBothEngines("rounds at 20", wholeTurns(20)),
}}

var growthWorkload = workload{writes: true, heats: []heat{
	atBothDepths("point", reading(profileByHandle)),
	atBothDepths("history", reading(historyPage)),
	atBothDepths("mixed", mixed),
	atBothDepths("declare", declaring(overGraphQL, sameTools)),
	atBothDepths("declare new tools", declaring(overGraphQL, newTools)),
	atBothDepths("rounds at 20", wholeTurns(20)),
}}

var floorsWorkload = workload{heats: []heat{
	floors("point", profileByHandle),
	floors("history", historyPage),
}}

// duel gives Amber and PostGraphile the same traffic. A target of 0 times is none.
func duel(name, about string, ours *setup, t traffic, times float64) heat {
	judge := faster(name, amberSide, peerSide, times)
	if times == 0 {
		judge = beside(name, amberSide, peerSide)
	}
	return heat{name: name, about: about, sides: []side{{amberSide, ours, t}, {peerSide, peer, t}}, targets: []target{judge}}
}

func onBothEngines(name string, t traffic) heat {
	return heat{
		name: name + " on SQLite", about: "Amber on each engine",
		sides: []side{{string(sqlite), embedded, t}, {string(postgres), amber, t}},
	}
}

func (h heat) withSQLiteNoSlower() heat {
	h.targets = []target{faster(h.name, string(sqlite), string(postgres), 1)}
	return h
}

func atBothDepths(name string, t traffic) heat {
	const few, many = "50 versions", "500 versions"
	name += " at ten times the history"
	return heat{
		name: name, about: "Amber on PostgreSQL", sides: []side{{few, amber, t}, {many, deep, t}},
		targets: []target{comparing(many, few, result.latency, func(ratio float64) verdict {
			return atMost(name, ratio, 1.3, "x").noting("the median latency")
		})},
	}
}
