package main

import (
	"context"
	"fmt"
	"os"
	"time"
)

const longTurnRounds = 1000

// A stretch is the rounds up to one, whose mean stands for it.
type stretch struct{ last, rounds int }

// A body at its limit is trimmed to three quarters of that, and grows back in about 40 rounds. The
// late stretches are long enough to hold a whole swing.
var stretches = []stretch{{20, 5}, {100, 5}, {300, 45}, {longTurnRounds, 45}}

func (s stretch) mean(byRound []float64) (sum float64) {
	for _, value := range byRound[s.last-s.rounds : s.last] {
		sum += value
	}
	return sum / float64(s.rounds)
}

// longTurn drives turns of 1,000 rounds, one after another, as a runtime that runs its own tools does.
func longTurn(ctx context.Context, r *rig, e engine) ([]verdict, error) {
	took, sizes := make([][]float64, len(stretches)), make([][]float64, len(stretches))
	var memory float64
	err := r.onNew(ctx, e, func(s *server, c *client) {
		token := s.addAgent(c, agentHandle(0)).Token
		c.declareRuntime(token, 0, prose(0, 0, documentBytes))
		c.announceTool(token)
		for run := 0; run < r.runs && c.err == nil; run++ {
			progress("long turn %d of %d on %s", run+1, r.runs, e)
			ms, kibibytes := c.openChat(token, s.Workspace, run).runLongTurn(c)
			for i, each := range stretches {
				took[i], sizes[i] = append(took[i], each.mean(ms)), append(sizes[i], each.mean(kibibytes))
			}
		}
		memory = s.mebibytes(residentPeak)
	})
	if err != nil {
		return nil, err
	}

	table := [][]string{{"round", "the mean of", "ms", "body KiB"}}
	for i, each := range stretches {
		table = append(table, []string{fmt.Sprint(each.last), fmt.Sprint(each.rounds), figure(median(took[i])), figure(median(sizes[i]))})
	}
	printTable(os.Stdout, "long-turn on "+string(e)+": recordResponse, then finishToolCall with a 4 KB result and the next requestText", table)
	middle, late := median(took[len(took)-2]), median(took[len(took)-1])
	return []verdict{
		atMost("round 1,000 of a turn", late/middle, 1.3, "x").noting(fmt.Sprintf("round 300 (%s ms)", figure(late))),
		under("memory in a long turn", memory, 256, " MiB"),
	}, nil
}

// runLongTurn returns, for each round, its milliseconds and the KiB of the request that follows it.
func (t *chat) runLongTurn(c *client) (ms, kibibytes []float64) {
	ms, kibibytes = make([]float64, longTurnRounds), make([]float64, longTurnRounds)
	request := t.claimTurn(c)
	for i := 0; i < longTurnRounds && c.err == nil; i++ {
		var took time.Duration
		request, took = t.runRound(c, i+1, len(request))
		ms[i], kibibytes[i] = milliseconds(took), float64(len(request))/1024
	}
	t.complete(c)
	return ms, kibibytes
}
