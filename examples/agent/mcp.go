package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// mcpServer is an MCP server on standard input and output, for one request at a time. Its tools stay
// raw JSON, since decoding a schema would reorder its keys.
type mcpServer struct {
	in       *json.Encoder
	out      *json.Decoder
	requests int
	stop     func()
}

func startMCP(ctx context.Context, command []string) (*mcpServer, error) {
	ctx, kill := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, command[0], command[1:]...) //nolint:gosec // whoever starts the agent names it
	process.Stderr, process.Env = os.Stderr, slices.DeleteFunc(os.Environ(), isSecret)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		kill()
		return nil, err
	}
	s := &mcpServer{in: json.NewEncoder(in), out: json.NewDecoder(out), stop: func() { kill(); _ = process.Wait() }}
	hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "amber-example", "version": "1"}}
	if err := s.call("initialize", hello, new(object)); err != nil {
		s.stop()
		return nil, err
	}
	return s, s.in.Encode(object{"jsonrpc": "2.0", "method": "notifications/initialized"})
}

// isSecret keeps Amber's tokens and the providers' keys from the server, whose tools might show them to a model.
func isSecret(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return strings.HasPrefix(name, "AMBER_") || slices.ContainsFunc(list(os.Getenv("KEYS")), func(pair string) bool { return strings.HasPrefix(pair, name+"=") })
}

func (s *mcpServer) listTools() (tools []json.RawMessage, err error) {
	for params := (object{}); ; {
		var page struct {
			Tools      []json.RawMessage
			NextCursor string
		}
		if err := s.call("tools/list", params, &page); err != nil {
			return nil, err
		}
		if tools, params["cursor"] = append(tools, page.Tools...), page.NextCursor; page.NextCursor == "" {
			return tools, nil
		}
	}
}

func (s *mcpServer) call(method string, params object, result any) error {
	s.requests++
	err := s.in.Encode(object{"jsonrpc": "2.0", "id": s.requests, "method": method, "params": params})
	for err == nil {
		var message struct {
			ID, Result json.RawMessage
			Method     string
			Error      *struct{ Message string }
		}
		switch err = s.out.Decode(&message); {
		case message.Method == "ping":
			err = s.in.Encode(object{"jsonrpc": "2.0", "id": message.ID, "result": object{}})
		case message.Method != "", string(message.ID) != strconv.Itoa(s.requests): // a notification
		case message.Error != nil:
			return errors.New(message.Error.Message)
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
	return err
}
