package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// An answer is what a scene got through any door, with ways to check it.
type answer struct {
	gjson.Result

	c *client
}

// text returns what stands at a path, and expects something to.
func (a answer) text(path string) string {
	got := a.Get(path).String()
	a.c.expect(got != "", "a value at "+path)
	return got
}

func (a answer) is(path string, want any) answer {
	a.c.expect(a.Get(path).String() == fmt.Sprint(want), fmt.Sprintf("%s to be %.80v", path, fmt.Sprint(want)))
	return a
}

func (a answer) has(path, part string) answer {
	a.c.expect(strings.Contains(a.Get(path).String(), part), fmt.Sprintf("%s to hold %.80q", path, part))
	return a
}

// query sends a query that is made as by fmt.Sprintf.
func (s *scene) query(token, format string, args ...any) answer {
	return answer{s.c.graphql(token, gql(fmt.Sprintf(format, args...))), s.c}
}

// queryWith sends a query whose one variable is $input.
func (s *scene) queryWith(input object, query string) answer {
	return answer{s.c.graphql(s.agent.Token, gql(query), `"input":`, input.String()), s.c}
}

func (s *scene) mutate(token, name string, input object, selection string) answer {
	return answer{s.c.mutate(token, name, input, selection), s.c}
}

// rest calls a route that is given as "METHOD /path". The body may be nil.
func (s *scene) rest(token, route string, body object) answer {
	method, path, _ := strings.Cut(route, " ")
	var parts []string
	if body != nil {
		parts = append(parts, body.String())
	}
	return answer{gjson.ParseBytes(s.c.send(method, restPrefix+path, token, parts...)), s.c}
}

// command runs amber to its end, timed like a request, and expects it to print something.
func (s *scene) command(token, stdin, prints string, args ...string) {
	cmd := s.rig.amber(s.ctx, args...)
	cmd.Env = append(cmd.Env, "AMBER_URL=http://"+s.address, "AMBER_TOKEN="+token, "AMBER_DATABASE="+s.dsn)
	cmd.Stdin = strings.NewReader(stdin)
	began := time.Now()
	printed, err := cmd.CombinedOutput()
	s.c.took = time.Since(began)
	if err != nil || !strings.Contains(string(printed), prints) {
		s.c.fail(fmt.Errorf("expected %q, but it ended with %s and printed %.600s", prints, cmd.ProcessState, printed))
	}
}
