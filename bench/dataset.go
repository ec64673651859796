package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A source says what a kept database holds.
type source struct {
	store

	fill     func(*rig, context.Context, *dataset) error
	versions int
	// peer starts the server that it is for; nil for Amber.
	peer launcher
	// extends is the source that this one adds versions to.
	extends *source
}

var (
	amberData  = &source{store: store{postgres, "amber"}, fill: (*rig).fillAmber, versions: baseVersions}
	sqliteData = &source{store: store{sqlite, "sqlite"}, fill: (*rig).fillAmber, versions: baseVersions}
	deepData   = &source{store: store{postgres, "deep"}, fill: (*rig).fillAmber, versions: deepVersions, extends: amberData}
	peerData   = &source{store: store{postgres, "peer"}, fill: (*rig).fillPeer, versions: baseVersions, peer: (*rig).startPostGraphile}
	noThreads  = &source{store: store{postgres, "threads"}, fill: (*rig).leaveEmpty, peer: (*rig).startLangGraph}

	corpusOn = map[engine]*source{postgres: amberData, sqlite: sqliteData}
)

// A member is a profile in Amber, and a token of theirs. In the peer's dataset both are empty.
type member struct{ ID, Token string }

// A dataset is a loaded source, with what it takes to act in it.
type dataset struct {
	*source `json:"-"`

	Admin     string // a token
	Workspace string
	Stewards  [stewards]member
	Agents    [agents]member
}

// dataset loads a source, unless an earlier run has.
func (r *rig) dataset(ctx context.Context, from *source) (*dataset, error) {
	d := &dataset{source: from}
	record := filepath.Join(r.dir, from.name+".json") // written last, so it marks a finished load
	if text, err := os.ReadFile(record); err == nil {
		return d, json.Unmarshal(text, d)
	}
	began := time.Now()
	err := from.fill(r, ctx, d)
	if err == nil && from.engine == postgres {
		err = settle(ctx, r.dsn(from.store))
	}
	if err != nil {
		return nil, fmt.Errorf("load the %s database: %w", from.name, err)
	}
	progress("loaded the %s database in %s; it is kept for later runs", from.name, time.Since(began).Round(time.Second))
	text, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	return d, os.WriteFile(record, text, 0o600)
}

// fillAmber writes every version through the API, a round at a time, so that the rows of one
// document lie scattered as they would after months of use.
func (r *rig) fillAmber(ctx context.Context, d *dataset) error {
	var template *store
	held := 0
	if d.extends != nil {
		base, err := r.dataset(ctx, d.extends)
		if err != nil {
			return err
		}
		base.source, template, held = d.source, &d.extends.store, d.extends.versions
		*d = *base
	}
	s, err := r.startLoading(ctx, d, template)
	if err != nil {
		return err
	}
	defer s.stop()
	if held == 0 {
		err = s.enrol(ctx)
	}
	for version := held + 1; version <= d.versions && err == nil; version++ {
		if version%25 == 1 {
			progress("loading the %s database: version %d of %d", d.name, version, d.versions)
		}
		err = forEachAgent(s.address, func(c *client, agent int) { d.writeVersion(c, agent, version) })
	}
	return err
}

// startLoading makes the dataset's database anew, and serves it without waiting for PostgreSQL's disk.
func (r *rig) startLoading(ctx context.Context, d *dataset, template *store) (*server, error) {
	if err := r.create(ctx, d.store, template); err != nil {
		return nil, err
	}
	dsn := r.dsn(d.store)
	if d.engine == postgres {
		dsn += "&synchronous_commit=off"
	}
	return r.startAmber(ctx, d, dsn)
}

// furnish gives a new database a token for its owner, a model and a workspace.
func (s *server) furnish(ctx context.Context, c *client) {
	token, err := output(s.rig.amber(ctx, "token", "owner", "--database", s.dsn))
	c.fail(err)
	s.Admin = strings.TrimSpace(token)
	provider, name, _ := strings.Cut(model, "/")
	c.mutate(s.Admin, "putModelProvider", object{
		"name": provider, "credential": "ACME_API_KEY", "models": []object{{"name": name, "contextWindow": 200_000}},
	}, "")
	created := c.mutate(s.Admin, "createWorkspace", object{"name": "Operations", "accessMode": "ACCOUNT_WIDE"}, "workspace { id }")
	s.Workspace = created.Get("workspace.id").Str
}

func (s *server) enrol(ctx context.Context) error {
	c := dial(s.address)
	s.furnish(ctx, c)
	for steward := range stewards {
		s.Stewards[steward] = c.enrol(s.Admin, "createHuman", object{"handle": stewardHandle(steward)})
	}
	for agent := range agents {
		s.Agents[agent] = c.enrol(s.Stewards[stewardOf(agent)].Token, "createAgent",
			object{"handle": agentHandle(agent), "displayName": agentName(agent)})
	}
	return c.close()
}

func (c *client) enrol(token, mutation string, input object) member {
	created := c.mutate(token, mutation, input, "profile { id } secret")
	return member{created.Get("profile.id").Str, created.Get("secret").Str}
}

// addAgent gives the account's owner another agent.
func (s *server) addAgent(c *client, handle string) member {
	return c.enrol(s.Admin, "createAgent", object{"handle": handle})
}

func (d *dataset) writeVersion(c *client, agent, version int) {
	author := d.Agents[agent]
	if bySteward(agent, version) {
		author = d.Stewards[stewardOf(agent)]
	}
	c.mutate(author.Token, "declareConfiguration", object{
		"profile":       d.Agents[agent].ID,
		"configuration": object{"defaultModel": model},
		"promptDocuments": object{
			"systemPrompt": object{"content": content(agent, 0, version)},
			"summarizer":   object{"content": content(agent, 1, version)},
		},
	}, "")
}

func (r *rig) leaveEmpty(ctx context.Context, d *dataset) error { return r.create(ctx, d.store, nil) }
