//go:build linux

package soak

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

type vars = ambertest.Vars

// api is REST or GraphQL.
type api int

const (
	rest api = iota
	graphQL
	apiCount
)

var (
	// errOutage means that the server or its database was gone, so a write may or may not have been kept.
	errOutage = errors.New("outage")
	errStale  = errors.New("stale_object")
)

var httpClient = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// team is a person, their agent and their workspace. Its methods act as the agent, on the server
// at url, and return errors because that server may be killed under them.
type team struct {
	human, agent *ambertest.Client
	workspace    ambertest.Workspace
	url          string
}

// populate gives an empty database some teams, and leaves no server running on it.
func populate(t *testing.T, dsn string, count int) []team {
	t.Helper()
	app := ambertest.Start(t, dsn)
	defer app.Stop()
	teams := make([]team, count)
	for i := range teams {
		human := app.Human(fmt.Sprint("human", i))
		teams[i] = team{human: human, agent: app.Agent(human, fmt.Sprint("agent", i)), workspace: app.Workspace(human)}
	}
	return teams
}

func (tm team) on(p *process) team {
	tm.url = p.url
	return tm
}

// send makes a request that should succeed. A condition is the number for If-Match, or nil.
func (tm team) send(method, path string, body any, condition *int) (*ambertest.Response, error) {
	payload, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(method, tm.url+path, bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + tm.agent.Token}, "Content-Type": {"application/json"}}
	if condition != nil {
		request.Header.Set("If-Match", fmt.Sprintf(`"%d"`, *condition))
	}
	answer, err := httpClient.Do(request)
	if err != nil {
		return nil, errors.Join(errOutage, err)
	}
	text, err := io.ReadAll(answer.Body)
	if err := errors.Join(err, answer.Body.Close()); err != nil {
		return nil, errors.Join(errOutage, err)
	}
	response := &ambertest.Response{Status: answer.StatusCode, Header: answer.Header, Body: string(text)}
	switch code := response.Code(); {
	case code == "unavailable":
		return nil, fmt.Errorf("%w: %s", errOutage, response)
	case code == "stale_object":
		return nil, errStale
	case len(response.Errors()) > 0 || response.Status != http.StatusOK:
		return nil, fmt.Errorf("%s %s %.200s: %s", method, path, payload, response)
	}
	return response, nil
}

func (tm team) query(query string, variables vars) (gjson.Result, error) {
	response, err := tm.send("POST", "/graphql", vars{"query": query, "variables": variables}, nil)
	if err != nil {
		return gjson.Result{}, err
	}
	return response.Get("data"), nil
}

// mutate runs a mutation whose input type is named after it, and returns its payload.
func (tm team) mutate(name, selection string, input vars) (gjson.Result, error) {
	data, err := tm.query(fmt.Sprintf("mutation($input: %s%sInput!) { %s(input: $input) { %s userErrors { code message } } }",
		strings.ToUpper(name[:1]), name[1:], name, selection), vars{"input": input})
	return data.Get(name), err
}

// marked is a text of a few pages of storage, whose first line says which write it came from.
func marked(mark string) string { return mark + "\n" + strings.Repeat("A line of "+mark+".\n", 150) }

// markOf returns the mark of a whole marked text.
func markOf(text string) string {
	mark, _, _ := strings.Cut(text, "\n")
	if text != marked(mark) {
		return fmt.Sprintf("damaged: %.100q", text)
	}
	return mark
}

func tagOf(response *ambertest.Response) (int, error) {
	return strconv.Atoi(strings.Trim(response.Header.Get("ETag"), `"`))
}

// declare writes a mark into the configuration and both documents, and returns the change's sequence.
func (tm team) declare(through api, mark string, expectedSequence *int) (int, error) {
	const model, tool = "openrouter/z-ai/glm-5.3", "nexus.models.list"
	document := vars{"content": marked(mark)}
	if through == graphQL {
		payload, err := tm.mutate("declareConfiguration", "change { sequence }", vars{
			"configuration": vars{
				"defaultModel": model, "kernelTools": []string{tool}, "approvalMode": "BYPASS",
				"approvalRules": []vars{{"tool": "shell", "verdict": "DENY", "reason": mark}},
			},
			"promptDocuments": vars{"systemPrompt": document, "summarizer": document}, "expectedSequence": expectedSequence,
		})
		return int(payload.Get("change.sequence").Int()), err
	}
	response, err := tm.send("PUT", "/agent_api/v1/profile/configuration", vars{
		"configuration": vars{
			"default_model": model, "kernel_tools": []string{tool}, "approval_mode": "bypass",
			"approval_rules": []vars{{"tool": "shell", "verdict": "deny", "reason": mark}},
		},
		"prompt_documents": vars{"system_prompt": document, "summarizer": document},
	}, expectedSequence)
	if err != nil {
		return 0, err
	}
	return tagOf(response)
}

func (tm team) characterPath() string {
	return "/agent_api/v1/workspaces/" + tm.workspace.PublicID + "/prompt_documents/character"
}

// writeCharacter writes a mark into the workspace's document, and returns the version. Nothing else
// writes to the workspace, so that is the change's sequence too.
func (tm team) writeCharacter(through api, mark string, expectedVersion *int) (int, error) {
	if through == graphQL {
		payload, err := tm.mutate("putPromptDocument", "version { version }",
			vars{"owner": tm.workspace.ID, "slot": "CHARACTER", "content": marked(mark), "expectedVersion": expectedVersion})
		return int(payload.Get("version.version").Int()), err
	}
	response, err := tm.send("PUT", tm.characterPath(), vars{"prompt_document": vars{"content": marked(mark)}}, expectedVersion)
	if err != nil {
		return 0, err
	}
	return tagOf(response)
}

func (tm team) openConversation() (string, error) {
	payload, err := tm.mutate("createConversation", "conversation { id }", vars{"workspace": tm.workspace.ID, "answerer": tm.agent.ID})
	return payload.Get("conversation.id").Str, err
}

// turn is as much of a turn as the server has acknowledged.
type turn struct {
	execution, digest, mark string
	steps                   int
	completed               bool
}

const stepsInATurn = 2

func (tm team) startTurn(conversation, mark string) (turn, error) {
	payload, err := tm.mutate("submitInput", "input { execution { id capture { digest } } }", vars{"conversation": conversation, "text": mark})
	execution := payload.Get("input.execution")
	if err == nil && !execution.IsObject() {
		err = fmt.Errorf("the input did not start: %s", payload)
	}
	return turn{execution: execution.Get("id").Str, digest: execution.Get("capture.digest").Str, mark: mark}, err
}

// finishTurn records the steps, each with a call that Amber runs, and then the answer.
func (tm team) finishTurn(u *turn) error {
	for ; u.steps < stepsInATurn; u.steps++ {
		call := vars{"callId": fmt.Sprint(u.mark, "-", u.steps), "name": "models_list", "arguments": vars{}}
		_, err := tm.mutate("recordStep", "", vars{"execution": u.execution, "number": u.steps + 1, "text": u.mark, "toolCalls": []vars{call}})
		if err != nil {
			return err
		}
	}
	_, err := tm.mutate("completeExecution", "", vars{"execution": u.execution, "answer": u.mark})
	u.completed = err == nil
	return err
}
