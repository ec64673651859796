//go:build linux

package soak

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// value is what a declaration or a document holds, and how many writes it has had.
type value struct {
	number int
	mark   string
}

// request is a read if it has no mark, and a conditional write if it has an expectation.
type request struct {
	mark     string
	expected *int
}

// stale is the outcome of a conditional write that was refused.
var stale = value{number: -1}

var firstValue = value{1, "first"}

// register is how one value would behave if requests took turns.
var register = porcupine.Model{
	Init: func() any { return firstValue },
	Step: func(state, input, output any) (bool, any) {
		held, _ := state.(value)
		switch r, _ := input.(request); {
		case r.mark == "":
			return output == held, held
		case r.expected != nil && *r.expected != held.number:
			return output == stale, held
		default:
			written := value{held.number + 1, r.mark}
			return output == written, written
		}
	},
}

func TestTheRegisterModelRejectsWhatIsNotLinearizable(t *testing.T) {
	second := value{2, "second"}
	write := porcupine.Operation{Input: request{mark: second.mark}, Output: second, Call: 10, Return: 20}
	for name, c := range map[string]struct {
		request request
		outcome value
		call    int64
		want    bool
	}{
		"the old value during a write":    {request{}, firstValue, 15, true},
		"the new value after a write":     {request{}, second, 25, true},
		"a stale read":                    {request{}, firstValue, 25, false},
		"a new number on the old text":    {request{}, value{2, "first"}, 15, false},
		"a condition that no longer held": {request{"third", new(1)}, value{3, "third"}, 25, false},
		"a condition refused in error":    {request{"third", new(2)}, stale, 25, false},
		"two writes with one number":      {request{mark: "third"}, value{2, "third"}, 15, false},
	} {
		other := porcupine.Operation{Input: c.request, Output: c.outcome, Call: c.call, Return: 30}
		if got := porcupine.CheckOperations(register, []porcupine.Operation{write, other}); got != c.want {
			t.Errorf("%s: linearizable is %t", name, got)
		}
	}
}

func (tm team) readDeclaration(through api) (value, error) {
	if through == graphQL {
		data, err := tm.query(`{ viewer { sequence configuration { configuration { approvalRules { reason } } } } }`, nil)
		return value{int(data.Get("viewer.sequence").Int()), data.Get("viewer.configuration.configuration.approvalRules.0.reason").Str}, err
	}
	response, err := tm.send("GET", "/agent_api/v1/profile", nil, nil)
	if err != nil {
		return value{}, err
	}
	sequence, err := tagOf(response)
	return value{sequence, response.Get("configuration.approval_rules.0.reason").Str}, err
}

func (tm team) readCharacter(through api) (value, error) {
	if through == graphQL {
		data, err := tm.query(`query($id: ID!) { node(id: $id) { ... on Owner { promptDocument(slot: CHARACTER) { current { version content } } } } }`,
			vars{"id": tm.workspace.ID})
		current := data.Get("node.promptDocument.current")
		return value{int(current.Get("version").Int()), markOf(current.Get("content").Str)}, err
	}
	response, err := tm.send("GET", tm.characterPath(), nil, nil)
	if err != nil {
		return value{}, err
	}
	version, err := tagOf(response)
	return value{version, markOf(response.Get("prompt_document.content").Str)}, err
}

// subject is something that should behave as a register.
type subject struct {
	read  func(team, api) (value, error)
	write func(team, api, string, *int) (int, error)
}

func (s subject) ask(tm team, through api, r request) (value, error) {
	if r.mark == "" {
		return s.read(tm, through)
	}
	number, err := s.write(tm, through, r.mark, r.expected)
	if errors.Is(err, errStale) {
		return stale, nil
	}
	return value{number, r.mark}, err
}

// race has clients read and write at once, each request through either API of any server.
func (s subject) race(t *testing.T, tm team, servers []*process) []porcupine.Operation {
	t.Helper()
	const clients = 6
	must(s.write(tm.on(servers[0]), rest, firstValue.mark, nil))(t)
	began, histories := time.Now(), make([][]porcupine.Operation, clients)
	together(t, clients, func(client int) {
		random, known := rand.New(rand.NewPCG(1, uint64(client))), firstValue.number
		for i := range scaled(30, 1000) {
			mark := fmt.Sprint("write-", client, "-", i)
			r := []request{{}, {}, {mark: mark}, {mark, new(known)}}[random.IntN(4)]
			call := time.Since(began)
			outcome := must(s.ask(tm.on(servers[random.IntN(len(servers))]), api(random.IntN(int(apiCount))), r))(t)
			histories[client] = append(histories[client],
				porcupine.Operation{ClientId: client, Input: r, Output: outcome, Call: int64(call), Return: int64(time.Since(began))})
			known = max(known, outcome.number)
		}
	})
	return slices.Concat(histories...)
}

func TestTwoReplicasAreLinearizable(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		c, servers := populate(t, dsn, 1)[0], replicas(t, dsn)
		for name, s := range map[string]subject{
			"declaration": {team.readDeclaration, team.declare},
			"document":    {team.readCharacter, team.writeCharacter},
		} {
			history := s.race(t, c, servers)
			if !porcupine.CheckOperations(register, history) {
				t.Errorf("the history of the %s is not linearizable: %.4000s", name, fmt.Sprint(history))
			}
			conditions := map[bool]int{}
			for _, operation := range history {
				if r, _ := operation.Input.(request); r.expected != nil {
					conditions[operation.Output != stale]++
				}
			}
			t.Logf("%s: %d requests; %d conditions held and %d did not", name, len(history), conditions[true], conditions[false])
		}
	})
}

func TestRevocationAndRedactionHoldOnTheOtherReplicaAtOnce(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		c, servers := populate(t, dsn, 1)[0], replicas(t, dsn)
		for round := range scaled(2, 50) {
			here, there := servers[round%2], servers[1-round%2]
			revokeAcross(t, c, here, there)
			redactAcross(t, c, here, there, fmt.Sprint("secret-", round, "-"))
		}
		verify(t, dsn)
	})
}

func revokeAcross(t *testing.T, tm team, here, there *process) {
	t.Helper()
	human := here.dial(t, tm.human)
	issued := human.Must(`mutation($holder: ID!) { issueToken(input: {holder: $holder}) { secret token { id } } }`, vars{"holder": tm.agent.ID})
	holder := ambertest.Dial(t, there.url, issued.Get("issueToken.secret").Str)
	wantStatus := func(status int) {
		holder.REST("GET", "/profile", nil).Want(status)
		holder.GraphQL(`{ viewer { id } }`).Want(status)
	}
	wantStatus(200)
	human.Must(`mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { code } } }`, vars{"id": issued.Get("issueToken.token.id").Str})
	wantStatus(401)
}

func redactAcross(t *testing.T, tm team, here, there *process, secret string) {
	t.Helper()
	tm = tm.on(here)
	must(tm.declare(rest, "plain", nil))(t)
	number := must(tm.writeCharacter(rest, secret, nil))(t)
	u := must(tm.startTurn(must(tm.openConversation())(t), "hello"))(t)
	succeed(t, tm.finishTurn(&u))
	must(tm.writeCharacter(rest, "plain", nil))(t)

	reader := there.dial(t, tm.human)
	read := func(id, selection string) string {
		return reader.GraphQL(`query($id: ID!) { node(id: $id) { `+selection+` } }`, vars{"id": id}).Want(200).Body
	}
	wantShown := func(want bool) {
		for path, answer := range map[string]string{
			"content":     read(tm.workspace.ID, fmt.Sprintf(`... on Owner { promptDocuments { version(number: %d) { content } } }`, number)),
			"diff":        read(tm.workspace.ID, `... on Owner { promptDocuments { current { diff { unified } } } }`),
			"differences": read(tm.workspace.ID, `... on Owner { changes(first: 2) { nodes { differences { before after textDiff { unified } } } } }`),
			"capture":     read(u.execution, `... on Execution { capture { entries } }`),
			"request":     read(u.execution, `... on Execution { request }`),
			"search":      reader.Must(`query($text: String!) { searchDocuments(text: $text) { nodes { content } } }`, vars{"text": secret}).Raw,
		} {
			if strings.Contains(answer, secret) != want {
				t.Fatalf("want the text shown in the %s: %t, got %.500s", path, want, answer)
			}
		}
	}
	wantShown(true) // which also fills that replica's caches
	version := reader.Must(`query($text: String!) { searchDocuments(text: $text) { nodes { id } } }`, vars{"text": secret}).Get("searchDocuments.nodes.0.id")
	here.dial(t, tm.human).Must(`mutation($id: ID!) { redactDocumentVersion(input: {version: $id}) { userErrors { code } } }`, vars{"id": version.Str})
	wantShown(false)
}
