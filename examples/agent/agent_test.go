package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

// stage is a real server with one agent, and a model whose part the test plays.
type stage struct {
	t         *testing.T
	app       *ambertest.App
	env       map[string]string
	changes   *ambertest.Subscription
	execution string

	requests chan string
	replies  chan reply
}

type reply struct {
	status int
	body   string
}

// play runs a scenario on each engine, once a person has asked the running agent a question.
func play(t *testing.T, scenario func(s *stage, kill func())) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		s := &stage{t: t, app: app, requests: make(chan string), replies: make(chan reply)}
		model := httptest.NewServer(s)
		t.Cleanup(model.Close)
		wren := app.Agent(app.Owner, "wren")
		s.env = map[string]string{
			"AMBER_URL": app.URL, "AMBER_TOKEN": wren.Token, "AMBER_EXECUTOR_TOKEN": app.Executor(wren, "APPLICATION").Token,
			"OPENAI_BASE_URL": model.URL, "OPENAI_API_KEY": "key", "MODELS": "openrouter/z-ai/glm-5.3,openrouter/moonshotai/kimi-k3",
		}
		declared := wren.Subscribe(ambertest.SSE, `subscription { changed { sequence } }`)
		kill := s.start()
		declared.Next()

		s.changes = wren.Subscribe(ambertest.SSE, `subscription { executionChanged { settledAt status answer failure attempts { outcome } } }`)
		conversation := app.Owner.Must(`mutation($in: CreateConversationInput!) { createConversation(input: $in) { conversation { id } } }`,
			ambertest.Vars{"in": object{"workspace": app.Workspace(app.Owner).ID, "answerer": wren.ID}}).Get("createConversation.conversation.id").Str
		s.execution = app.Owner.Must(`mutation($in: SubmitInputInput!) { submitInput(input: $in) { input { execution { id } } } }`,
			ambertest.Vars{"in": object{"conversation": conversation, "text": "What time is it in <Tokyo>?"}}).Get("submitInput.input.execution.id").Str
		scenario(s, kill)
	})
}

func (s *stage) start() (kill func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var wg sync.WaitGroup
	wg.Go(func() {
		if err := run(ctx, func(name string) string { return s.env[name] }); err != nil {
			s.t.Error(err)
		}
	})
	kill = func() { cancel(); wg.Wait() }
	s.t.Cleanup(kill)
	return kill
}

func (s *stage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/chat/completions" || r.Header.Get("Authorization") != "Bearer key" {
		s.t.Errorf("the model got %s with the headers %v", r.URL, r.Header)
	}
	body, _ := io.ReadAll(r.Body)
	select {
	case s.requests <- string(body):
	case <-r.Context().Done():
	}
	select {
	case next := <-s.replies:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	case <-r.Context().Done():
	}
}

// hear takes the model's next request, which must be Amber's to the byte.
func (s *stage) hear() gjson.Result {
	s.t.Helper()
	sent := <-s.requests
	want := s.app.Owner.Must(`query($id: ID!) { node(id: $id) { ... on Execution { request } } }`, ambertest.Vars{"id": s.execution}).Get("node.request")
	if sent != want.Raw {
		s.t.Errorf("the model got\n%s\nand Amber wrote\n%s", sent, want.Raw)
	}
	return want
}

// answer hears a request and replies to it.
func (s *stage) answer(with reply) gjson.Result {
	s.t.Helper()
	request := s.hear()
	s.replies <- with
	return request
}

func says(message string) reply {
	return reply{http.StatusOK, `{"choices":[{"message":{"role":"assistant",` + message + `}}]}`}
}

func calls(name, arguments string) reply {
	return says(fmt.Sprintf(`"reasoning":"Hm.","tool_calls":[{"id":"c","type":"function","function":{"name":%q,"arguments":%q}}]`, name, arguments))
}

func fails(status int) reply { return reply{status, `{"error":{"message":"No."}}`} }

func (s *stage) want(got gjson.Result, part string) {
	s.t.Helper()
	if !strings.Contains(got.Raw, part) {
		s.t.Errorf("want %s in %s", part, got.Raw)
	}
}

func (s *stage) wantSettled(outcome string) {
	s.t.Helper()
	for {
		if e := s.changes.Next().Get("executionChanged"); e.Get("settledAt").Str != "" {
			s.want(e.Get("[status,answer,failure,attempts.#.outcome]"), outcome)
			return
		}
	}
}

const lastResult = "messages.@reverse.0.content"

func TestItRunsToolsAndFallsBack(t *testing.T) {
	play(t, func(s *stage, _ func()) {
		s.answer(calls(clock, `{"zone":"Asia/Tokyo"}`))
		second := s.answer(fails(http.StatusTooManyRequests))
		s.want(second.Get(lastResult), "+09:00")
		s.want(second.Get("messages.2.reasoning"), "Hm.")
		s.answer(fails(http.StatusInternalServerError))
		s.want(s.answer(calls(clock, `{"zone":"a","zone":"b"}`)).Get("model"), "glm")

		s.want(s.answer(calls(clock, `{"zone":`)).Get("model"), "kimi")
		s.want(s.answer(calls("memory_write", `{"path":"workspace/a","content":""}`)).Get(lastResult), "the arguments must be like")
		s.want(s.answer(says(`"content":"It is late."`)).Get(lastResult), "approval_denied")
		s.wantSettled(`["COMPLETED","It is late.",null,["overloaded","transient","transient"]]`)
	})
}

func TestItGivesUpWhenNoModelIsLeft(t *testing.T) {
	play(t, func(s *stage, _ func()) {
		s.answer(says(`"refusal":"I would rather not."`))
		s.answer(fails(http.StatusNotFound))
		s.wantSettled(`["FAILED",null,"no_selectable_fallback",["refused","unavailable"]]`)
	})
}

func TestItCarriesOnAfterBeingKilled(t *testing.T) {
	play(t, func(s *stage, kill func()) {
		s.answer(calls(clock, `{"zone":"Asia/Tokyo"}`))
		s.answer(calls(clock, `{"zone":"Asia/Kolkata"}`))
		third := s.hear()
		kill()

		s.start()
		s.want(s.answer(says(`"content":"It is late."`)), third.Raw)
		s.wantSettled(`["COMPLETED","It is late.",null,[]]`)
	})
}

func TestItNeedsToBeToldItsEndpoint(t *testing.T) {
	env := map[string]string{"AMBER_TOKEN": "a", "AMBER_EXECUTOR_TOKEN": "b", "OPENAI_API_KEY": "c", "MODELS": "d/e"}
	if err := run(t.Context(), func(name string) string { return env[name] }); err == nil || !strings.Contains(err.Error(), "OPENAI_BASE_URL") {
		t.Errorf("got %v", err)
	}
}
