package server_test

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// writePersona is the smallest write that a Human can make.
func writePersona(human *ambertest.Client, content string) *ambertest.Response {
	return human.REST("PUT", "/profile/prompt_documents/persona", ambertest.Vars{"prompt_document": ambertest.Vars{"content": content}})
}

func TestServerKeepsWritesAcrossAPIsReplicasAndRestarts(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		app.Client("").HTTP("GET", "/healthz", nil).Want(200)
		app.Client("").HTTP("GET", "/readyz", nil).Want(200)
		app.Client("").HTTP("GET", "/", nil).Want(200)
		app.Client("").GraphQL(`{ viewer { id } }`).Want(401).Refused("unauthorized")

		ada := app.Human("ada")
		writePersona(ada, "Ada keeps bees.").Want(200)
		replica := app.Replica()
		app.Restart()
		for _, reader := range []*ambertest.Client{ada, ada.On(replica)} {
			data := reader.Must(`{ viewer { promptDocument(slot: PERSONA) { current { content } } } }`)
			if got := data.Get("viewer.promptDocument.current.content").Str; got != "Ada keeps bees." {
				t.Errorf("the persona reads %q", got)
			}
		}
	})
}

func TestPlaygroundExamplesShowSomethingOnTheDemo(t *testing.T) {
	shown := map[string]string{
		"WhoAmI":   "viewer.promptDocuments.0.current.content",
		"Declare":  "declareConfiguration.differences.0.kind",
		"History":  "viewer.promptDocument.current.blame.2.version.version",
		"LastTurn": "executions.nodes.0.capture.drift.0.kind",
		"Changes":  "changed.sequence",
	}
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		examples := app.Client("").HTTP("GET", "/assets/examples.json", nil).Want(200).Get("#.query").Array()
		found := map[string]bool{}
		for _, example := range examples {
			run := app.Lark.Must
			if strings.Contains(example.Str, "\nsubscription ") {
				changes := app.Lark.Subscribe(ambertest.WebSocket, example.Str)
				app.Lark.REST("PUT", "/profile/prompt_documents/summarizer", `{"prompt_document": {"content": "Be brief."}}`).Want(200)
				run = func(string, ...ambertest.Vars) gjson.Result { return changes.Next() }
			}
			data := run(example.Str)
			for name, path := range shown {
				found[name] = found[name] || data.Get(path).Exists()
			}
		}
		for name, path := range shown {
			if !found[name] {
				t.Errorf("the example %s shows nothing at %s", name, path)
			}
		}
	}, ambertest.Demo())
}

func TestCORSAdmitsOnlyConfiguredOrigins(t *testing.T) {
	const friend, stranger = "https://app.example.com", "https://other.example.com"
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		preflight := app.Client("").REST("OPTIONS", "/profile/configuration", nil, "Origin", friend,
			"Access-Control-Request-Method", "PUT", "Access-Control-Request-Headers", "authorization,content-type,if-match").Want(204)
		wantHeader(t, preflight, "Access-Control-Allow-Origin", friend)
		wantHeader(t, preflight, "Access-Control-Allow-Headers", "authorization,content-type,if-match")
		wantHeader(t, preflight, "Access-Control-Allow-Credentials", "")

		for _, response := range []*ambertest.Response{
			app.Owner.REST("GET", "/profile", nil, "Origin", friend).Want(200),
			app.Client("").HTTP("POST", "/graphql", "{}", "Origin", friend).Want(401),
		} {
			wantHeader(t, response, "Access-Control-Allow-Origin", friend)
			wantHeader(t, response, "Access-Control-Expose-Headers", "Etag, Retry-After, X-Request-Id")
		}
		wantHeader(t, app.Owner.REST("GET", "/profile", nil, "Origin", stranger), "Access-Control-Allow-Origin", "")
	}, ambertest.Configure(func(c *server.Config) { c.CORSOrigins = []string{friend} }))
}

func TestCORSIsOffByDefault(t *testing.T) {
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	wantHeader(t, app.Owner.REST("GET", "/profile", nil, "Origin", "https://app.example.com"), "Access-Control-Allow-Origin", "")
}

func TestAnswersAreCompressedOnlyOnRequest(t *testing.T) {
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	writePersona(app.Owner, strings.Repeat("Ada keeps bees. ", 1000)).Want(200)
	plain := app.Owner.REST("GET", "/profile/prompt_documents/persona", nil, "Accept-Encoding", "identity").Want(200)
	wantHeader(t, plain, "Content-Encoding", "")

	packed := app.Owner.REST("GET", "/profile/prompt_documents/persona", nil, "Accept-Encoding", "gzip").Want(200)
	wantHeader(t, packed, "Content-Encoding", "gzip")
	wantHeader(t, packed, "ETag", plain.Header.Get("ETag"))
	unpacking, err := gzip.NewReader(strings.NewReader(packed.Body))
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(unpacking); err != nil || string(unpacked) != plain.Body || len(packed.Body) > len(plain.Body)/10 {
		t.Errorf("%d bytes unpack to %d, want %d (%v)", len(packed.Body), len(unpacked), len(plain.Body), err)
	}
}

func TestEventStreamsAreNeverCompressedOrHeldBack(t *testing.T) {
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	const query = `{"query": "subscription { changed { sequence } }"}`
	conn := sendHead(t, app, "POST /graphql", app.Owner.Token, len(query), "Accept: text/event-stream", "Accept-Encoding: gzip")
	sendText(t, conn, query)
	response, body := readAnswer(t, conn)
	if first, err := bufio.NewReader(body).ReadString('\n'); first != ":\n" || response.Header.Get("Content-Encoding") != "" {
		t.Errorf("the stream opens with %q (%v) under %v", first, err, response.Header)
	}
}

func TestRequestIDsAreEchoedAndLogged(t *testing.T) {
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	wantHeader(t, app.Owner.REST("GET", "/profile", nil, "X-Request-Id", "edge-41"), "X-Request-Id", "edge-41")
	first := app.Client("").REST("GET", "/profile", nil, "X-Request-Id", `"level":"ERROR" <b>`).Header.Get("X-Request-Id")
	second := app.Client("").HTTP("GET", "/nowhere", nil).Want(404).Header.Get("X-Request-Id")
	if first == "" || first == second || strings.Contains(first, "<") {
		t.Errorf("the server chose the ids %q and %q", first, second)
	}
	app.Stop()
	for _, want := range []string{
		`"request_id":"edge-41","method":"GET","route":"/agent_api/v1/profile","status":200`,
		`"request_id":"` + first + `","method":"GET","route":"/agent_api/v1/profile","status":401`,
	} {
		if !strings.Contains(app.Log(), want) {
			t.Errorf("the log lacks %s:\n%s", want, app.Log())
		}
	}
}

func TestLogHoldsNoTokenContentOrQuery(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		writePersona(app.Owner, "hush-content").Want(200)
		writePersona(app.Owner, "{{hush_macro}}").Want(422)
		app.Owner.HTTP("GET", "/graphql?query={hush_alias:viewer{id}}", nil).Want(200)
		app.Owner.REST("GET", "/profile/prompt_documents/hush-path", nil).Want(422)
		app.Client("amber_hush").REST("GET", "/profile", nil).Want(401)
		app.Stop()
		if log := app.Log(); strings.Contains(log, "hush") || strings.Contains(log, app.Owner.Token) || !strings.Contains(log, `"status":422`) {
			t.Errorf("the log is:\n%s", log)
		}
	})
}

func wantHeader(t *testing.T, response *ambertest.Response, name, want string) {
	t.Helper()
	if got := response.Header.Get(name); got != want {
		t.Errorf("%s is %q, want %q", name, got, want)
	}
}

// sendHead opens a connection and sends the head of a request, for a test that paces the rest itself.
func sendHead(t *testing.T, app *ambertest.App, target, token string, bodyBytes int, headers ...string) net.Conn {
	t.Helper()
	conn := dialServer(t, app)
	headers = append(headers, "Host: amber", "Content-Type: application/json", "Authorization: Bearer "+token)
	sendText(t, conn, fmt.Sprintf("%s HTTP/1.1\r\nContent-Length: %d\r\n%s\r\n\r\n", target, bodyBytes, strings.Join(headers, "\r\n")))
	return conn
}

func dialServer(t *testing.T, app *ambertest.App) net.Conn {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(app.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute)) // so that a broken test ends
	return conn
}

func sendText(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
}

// readAnswer returns the next answer's head, and its body unread.
func readAnswer(t *testing.T, conn net.Conn) (*ambertest.Response, io.Reader) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // it goes with the connection
	if err != nil {
		t.Fatal(err)
	}
	return &ambertest.Response{Status: response.StatusCode, Header: response.Header}, response.Body
}

func TestIntrospectionListsOnlyObjectsAsPossibleTypes(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	kinds := app.Owner.Must(`{ __type(name: "Node") { possibleTypes { kind } } }`).Get("__type.possibleTypes.#.kind").Raw
	if !strings.Contains(kinds, "OBJECT") || strings.Contains(kinds, "INTERFACE") {
		t.Errorf("Node's possible types have the kinds %s", kinds)
	}
}
