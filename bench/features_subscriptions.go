package main

import (
	"bufio"
	"context"
	"net/http"
	"strings"
	"time"
)

// subscriptions time an event from the start of the write that causes it.
var subscriptions = []feature{
	{"changed", func(s *scene) {
		s.hear(`subscription { changed { sequence message written { content } } }`, func() string {
			message := s.fresh()
			s.mutate(s.agent.Token, "putPromptDocument", object{"slot": "SYSTEM_PROMPT", "content": s.prose(), "message": message}, "")
			return quote(message)
		})
	}},
	{"executionChanged", func(s *scene) {
		s.hear(`subscription { executionChanged { id status requestText } }`, func() string { return quote(s.begin()) })
	}},
}

// hear opens a stream of events, makes a write, and waits for the event that has the text which that returns.
func (s *scene) hear(subscription string, write func() string) {
	const settling = 50 * time.Millisecond // for the subscription to begin, after its headers
	ctx, cancel := context.WithTimeout(s.ctx, requestTimeout)
	defer cancel()
	body := strings.NewReader(object{"query": subscription}.String())
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+s.address+"/graphql", body) // the URL is well formed
	request.Header = http.Header{"Authorization": {"Bearer " + s.agent.Token}, "Accept": {"text/event-stream"}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if s.c.fail(err); err != nil {
		return
	}
	defer response.Body.Close()
	time.Sleep(settling)

	began, want := time.Now(), write()
	for events, line := bufio.NewReader(response.Body), ""; s.c.err == nil && !strings.Contains(line, want); {
		line, err = events.ReadString('\n')
		s.c.fail(err)
	}
	s.c.took = time.Since(began)
}
