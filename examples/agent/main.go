// Agent is a whole agent on Amber, for any provider and with no SDK. It declares itself with the tools
// of an MCP server, answers every conversation that is opened with it, and shows answers as they stream.
//
// It keeps nothing of its own. Amber writes each request, reads each response, judges each tool call and
// decides what follows each failure. So it may be killed at any moment, and any number of copies may run.
//
//	agent [MCP-SERVER [ARGUMENT…]]
//
// It is set up by the environment:
//
//	AMBER_URL             the server; http://127.0.0.1:8080 if unset
//	AMBER_TOKEN           the agent's token
//	AMBER_EXECUTOR_TOKEN  the token of the agent's application, if there is an MCP server
//	MODELS                provider/model references, split by commas: the default, then the fallbacks
//	KEYS                  which variable's key may go where, as OPENAI_API_KEY=https://api.openai.com, split by commas
//	ALLOW                 the tools that run unasked, as read_*|search; any other waits for a person
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"
)

// workers is how many calls to a model one copy has under way at most.
const workers = 4

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Getenv, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "agent:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, command []string, env func(string) string, out io.Writer) error {
	for _, name := range []string{"AMBER_TOKEN", "MODELS", "KEYS"} {
		if env(name) == "" {
			return fmt.Errorf("set %s", name)
		}
	}
	url := cmp.Or(env("AMBER_URL"), "http://127.0.0.1:8080")
	agent, application := amber{url, env("AMBER_TOKEN")}, amber{url, env("AMBER_EXECUTOR_TOKEN")}

	var wg sync.WaitGroup
	defer wg.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	var tools []json.RawMessage
	if len(command) > 0 {
		server, err := startMCP(ctx, command)
		if err != nil {
			return fmt.Errorf("start %s: %w", command[0], err)
		}
		defer server.stop()
		if tools, err = server.listTools(); err != nil {
			return fmt.Errorf("list the tools of %s: %w", command[0], err)
		}
		if err := application.mutate(ctx, "announceTools", "", object{"tools": tools}, nil); err != nil {
			return fmt.Errorf("announce with AMBER_EXECUTOR_TOKEN: %w", err)
		}
		wg.Go(func() { repeat(ctx, "serve tools", executor{application, server}.serve) })
	}
	if err := declare(ctx, agent, tools, list(env("MODELS")), env("ALLOW")); err != nil {
		return fmt.Errorf("declare: %w", err)
	}
	slog.Info("ready")

	r := runtime{agent, providers{env, list(env("KEYS")), out}}
	for range workers {
		wg.Go(func() { repeat(ctx, "take a round", r.takeRound) })
	}
	<-ctx.Done()
	return nil
}

func list(setting string) []string {
	return strings.FieldsFunc(setting, func(r rune) bool { return r == ',' || r == ' ' })
}

// declare replaces the agent's whole configuration. Turns under way keep the one that they froze.
func declare(ctx context.Context, agent amber, tools []json.RawMessage, models []string, allowed string) error {
	if len(models) == 0 {
		return errors.New("MODELS names no model")
	}
	configuration := object{"toolDefinitions": tools, "approvalMode": "ASK", "defaultModel": models[0], "fallbackModels": models[1:]}
	if allowed != "" {
		configuration["approvalRules"] = []object{{"tool": allowed, "verdict": "ALLOW"}}
	}
	return agent.mutate(ctx, "declareConfiguration", "", object{
		"configuration":   configuration,
		"promptDocuments": object{"systemPrompt": object{"content": "You are {{agent}}, and you help {{user}}."}},
	}, nil)
}

// repeat runs work over and over until ctx ends, so that the agent outlives a restart of Amber.
func repeat(ctx context.Context, what string, work func(context.Context) error) {
	for ctx.Err() == nil {
		if err := work(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("could not "+what, "error", err)
			sleep(ctx, time.Second)
		}
	}
}

// sleep reports whether it slept to the end.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
