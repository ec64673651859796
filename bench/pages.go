package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"strings"
)

// The agent that is linked to has so many changes. Nearly each rewrites one line of a prompt of the greatest size.
const (
	linkedChanges = 10_000
	promptBytes   = 64 << 10
	linkedTurns   = 50
	linkedRounds  = 100

	earlyChange, lateLine, lateStep = 40, 700, 90
)

var linkedOn = map[engine]*source{
	postgres: {store: store{postgres, "linked"}, fill: (*rig).fillLinked},
	sqlite:   {store: store{sqlite, "linked_sqlite"}, fill: (*rig).fillLinked},
}

// A link is an address of the history page, and what must then be seen. e2e/time-links.js reads it.
type link struct {
	Name     string `json:"name"`
	Fragment string `json:"fragment"`
	Shows    string `json:"shows"`
	// Targeted is set if that text must be in the element that the link points at.
	Targeted bool `json:"targeted"`
}

// openLinks times each kind of link in Chromium. Every run has a new server, and every link an empty browser cache.
func openLinks(ctx context.Context, r *rig, e engine) (verdicts []verdict, err error) {
	if err := installPackages(ctx, "e2e"); err != nil {
		return nil, err
	}
	var links []link
	took := map[link][]float64{}
	for run := range r.runs {
		progress("pages %d of %d on %s", run+1, r.runs, e)
		err := r.onKept(ctx, linkedOn[e], func(s *server, c *client) {
			if links = s.links(c); c.err != nil {
				return
			}
			times, err := s.timeLinks(ctx, links)
			c.fail(err)
			for i, ms := range times {
				took[links[i]] = append(took[links[i]], ms)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for _, l := range links {
		verdicts = append(verdicts, under("the history page at "+l.Name, median(took[l]), 1000, " ms"))
	}
	return verdicts, nil
}

// timeLinks returns the milliseconds that each link takes to open for the account's owner.
func (s *server) timeLinks(ctx context.Context, links []link) (times []float64, err error) {
	browser := exec.CommandContext(ctx, "node", "e2e/time-links.js")
	browser.Stdin = strings.NewReader(object{"url": "http://" + s.address, "token": s.Admin, "links": links}.String())
	printed, err := output(browser)
	if err != nil {
		return nil, err
	}
	return times, json.Unmarshal([]byte(printed), &times)
}

func (s *server) links(c *client) []link {
	agent := s.Agents[0]
	ids := c.graphql(agent.Token, gql(fmt.Sprintf(`{ viewer { newest: changes(first: 1) { nodes { id } } oldest: changes(last: %d) { nodes { id } } } }`, earlyChange)))
	newest, early := url.QueryEscape(ids.Get("newest.nodes.0.id").Str), url.QueryEscape(ids.Get("oldest.nodes.0.id").Str)
	execution := url.QueryEscape(c.graphql(agent.Token, gql(`{ executions(first: 1) { nodes { id } } }`)).Get("nodes.0.id").Str)
	line := strings.Split(linkedPrompt(linkedChanges), "\n")[lateLine-1]
	owner := "owner=" + url.QueryEscape(agent.ID)
	return []link{
		{"no link", "", editMessage(linkedChanges), false},
		{"the newest change", owner + "&change=" + newest, editMessage(linkedChanges), false},
		{fmt.Sprint("change ", earlyChange), owner + "&change=" + early, editMessage(earlyChange), false},
		{fmt.Sprint("line ", lateLine, " of a blame"), fmt.Sprint(owner, "&change=", newest, "&view=blame&slot=SYSTEM_PROMPT&line=", lateLine), line, true},
		{"the editor", owner + "&view=edit&slot=SYSTEM_PROMPT", line, false},
		{"the labels", owner + "&view=labels", "production", false},
		{fmt.Sprint("step ", lateStep, " of a turn"), fmt.Sprint(owner, "&view=turns&execution=", execution, "&step=", lateStep), fmt.Sprintf("Page %d of report", lateStep), true},
		{"a search", owner + "&view=search&text=overdue+invoice", "System prompt v", false},
		{"who has access", owner + "&view=access", "steward", false},
		{"the schedules", owner + "&view=schedules", "Morning digest", false},
	}
}

func editMessage(sequence int) string { return fmt.Sprintf("Edit %d.", sequence) }

// linkedPrompt is the text at one change, less the last lines if they pass the limit. Its first line never
// changes, so that blame must go back to the first version.
func linkedPrompt(sequence int) string {
	text := "# Standing orders\n" + prose(0, sequence, promptBytes+10*lineBytes)
	return text[:strings.LastIndexByte(text[:min(len(text), promptBytes)], '\n')+1]
}

// fillLinked gives the account's owner 1,000 agents, and the first of them something for every view.
func (r *rig) fillLinked(ctx context.Context, d *dataset) error {
	progress("loading the %s database", d.name)
	s, err := r.startLoading(ctx, d, nil)
	if err != nil {
		return err
	}
	defer s.stop()
	c := dial(s.address)
	s.furnish(ctx, c)
	for agent := range agents {
		d.Agents[agent] = s.addAgent(c, agentHandle(agent))
		c.mutate(d.Agents[agent].Token, "declareConfiguration", object{
			"configuration":   object{"defaultModel": model, "approvalMode": "BYPASS", "toolDefinitions": raw(smallTools(agent))},
			"promptDocuments": object{"systemPrompt": object{"content": content(agent, 0, 1)}},
		}, "")
	}
	token := d.Agents[0].Token
	edit := func(sequence int) {
		written := c.mutate(token, "putPromptDocument", object{"slot": "SYSTEM_PROMPT", "content": linkedPrompt(sequence), "message": editMessage(sequence)}, "change { sequence }")
		c.expect(written.Get("change.sequence").Int() == int64(sequence), fmt.Sprint("change ", sequence))
	}
	chat := c.openChat(token, s.Workspace, 0)
	for sequence := 2; sequence < linkedChanges-1 && c.err == nil; sequence++ {
		if edit(sequence); sequence >= linkedChanges-1-linkedTurns {
			chat.advance(c, 1)
		}
	}
	c.mutate(s.Admin, "setLabel", object{"profile": d.Agents[0].ID, "name": "production", "targets": []object{{"sequence": linkedChanges - 2}}}, "")
	edit(linkedChanges)

	// Paused, so that it never writes to the kept database.
	schedule := c.mutate(token, "createSchedule", object{"conversation": chat.id, "name": "Morning digest", "prompt": chat.input(), "rule": object{"cron": "@daily"}}, "schedule { id }")
	c.mutate(token, "pauseSchedule", object{"id": schedule.Get("schedule.id").Str}, "")

	c.announceTool(token)
	long := c.openChat(token, s.Workspace, 1)
	long.claimTurn(c)
	for round := 1; round <= linkedRounds; round++ {
		long.runRound(c, round, promptBytes+round*resultBytes)
	}
	long.complete(c)
	return c.close()
}
