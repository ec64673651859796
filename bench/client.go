package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	restPrefix     = "/agent_api/v1"
	requestTimeout = 2 * time.Minute
)

// A client is one keep-alive connection. It shares the cores with the servers, so it does without
// http.Client's goroutines, and reuses its buffers: a body is good until the next request.
//
// Its first error sticks, and later calls do nothing, so that a scenario reads straight down.
type client struct {
	conn    net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
	// took is how long the last request took, from its first byte to the answer's last.
	took time.Duration
	// patience replaces requestTimeout.
	patience time.Duration
	err      error
}

func dial(address string) *client {
	conn, err := net.Dial("tcp", address)
	return &client{conn: conn, reader: bufio.NewReaderSize(conn, 64<<10), err: err}
}

// close returns the client's first error.
func (c *client) close() error {
	if c.conn != nil {
		_ = c.conn.Close() // every answer has been read
	}
	return c.err
}

// fail keeps err if it is the first.
func (c *client) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// expect fails the client, showing the last answer, unless ok.
func (c *client) expect(ok bool, what string) {
	if !ok {
		c.fail(fmt.Errorf("expected %s, but got %.600s", what, c.body.Bytes()))
	}
}

// send makes a request whose body is the parts joined, and expects success.
func (c *client) send(method, path, token string, parts ...string) []byte {
	if c.err != nil {
		return nil
	}
	c.compose(method, path, token, parts)
	start := time.Now()
	status, err := c.exchange(start.Add(cmp.Or(c.patience, requestTimeout)))
	c.took = time.Since(start)
	if err == nil && status/100 != 2 {
		err = fmt.Errorf("status %d: %.600s", status, c.body.Bytes())
	}
	if err != nil {
		c.fail(fmt.Errorf("%s %s: %w", method, path, err))
	}
	return c.body.Bytes()
}

func (c *client) compose(method, path, token string, parts []string) {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	c.request = c.request[:0]
	c.write(method, " ", path, " HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: application/json\r\n")
	if token != "" {
		c.write("Authorization: Bearer ", token, "\r\n")
	}
	if length > 0 {
		c.write("Content-Type: application/json\r\nContent-Length: ", strconv.Itoa(length), "\r\n")
	}
	c.write("\r\n")
	c.write(parts...)
}

func (c *client) write(parts ...string) {
	for _, part := range parts {
		c.request = append(c.request, part...)
	}
}

func (c *client) exchange(deadline time.Time) (status int, err error) {
	c.body.Reset()
	if err := c.conn.SetDeadline(deadline); err != nil {
		return 0, err
	}
	if _, err := c.conn.Write(c.request); err != nil {
		return 0, err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = c.body.ReadFrom(response.Body)
	return response.StatusCode, err
}

// A document is a GraphQL operation, as a JSON string.
type document string

func gql(text string) document { return document(quote(strings.Join(strings.Fields(text), " "))) }

// post sends an operation with the variables that the parts spell, and leaves the answer unchecked.
func (c *client) post(token string, d document, variables ...string) []byte {
	parts := append(make([]string, 0, 16), `{"query":`, string(d), `,"variables":{`)
	return c.send(http.MethodPost, "/graphql", token, append(append(parts, variables...), "}}")...)
}

// graphql is post that expects neither errors nor a refusal, and returns the first root field.
func (c *client) graphql(token string, d document, variables ...string) gjson.Result {
	body := c.post(token, d, variables...)
	c.expect(succeeded(body), "no errors")
	return root(body)
}

func root(body []byte) gjson.Result { return gjson.GetBytes(body, "data.*") }

// succeeded reports whether a GraphQL answer has data, no errors and no userErrors. Inside a string
// the quotation marks that it looks for would be escaped.
func succeeded(body []byte) bool {
	return bytes.HasPrefix(body, []byte(`{"data":{`)) &&
		!bytes.Contains(body, []byte(`"errors":[`)) && !bytes.Contains(body, []byte(`Errors":[{`))
}

// mutate calls a mutation of Amber's by name, and returns the selection of its payload.
func (c *client) mutate(token, name string, input object, selection string) gjson.Result {
	inputType, irregular := inputTypes[name]
	if !irregular {
		inputType = strings.ToUpper(name[:1]) + name[1:] + "Input"
	}
	d := gql(fmt.Sprintf(`mutation($input: %s!) { %s(input: $input) { %s userErrors { message } } }`, inputType, name, selection))
	return c.graphql(token, d, `"input":`, input.String())
}

// inputTypes has the mutations whose input type is not named after them.
var inputTypes = map[string]string{
	"deletePreset": "NameInput", "deleteNamedAgent": "NameInput",
	"restoreDocumentVersion": "DocumentVersionRefInput", "redactDocumentVersion": "DocumentVersionRefInput",
	"retryInput": "IdInput", "withdrawInput": "IdInput", "cancelExecution": "IdInput",
	"removeProfile": "IdInput", "revokeToken": "IdInput", "removeExecutor": "IdInput", "eraseConversation": "IdInput",
	"pauseSchedule": "IdInput", "resumeSchedule": "IdInput", "cancelSchedule": "IdInput", "runSchedule": "IdInput",
}
