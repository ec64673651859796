// Agent is a whole agent on Amber and the official OpenAI SDK. It declares itself, answers every
// conversation that is opened with it, and serves one tool.
//
// It keeps nothing of its own. Amber gives it each request, judges each tool call and decides what
// follows each failure, so the program may be killed at any moment and started again.
//
// It is set up by the environment:
//
//	AMBER_URL             the server; http://127.0.0.1:8080 if unset
//	AMBER_TOKEN           the agent's token
//	AMBER_EXECUTOR_TOKEN  the token of the agent's application
//	OPENAI_BASE_URL       any endpoint that speaks Chat Completions
//	OPENAI_API_KEY        its key
//	MODELS                provider/model references, split by commas: the default, then the fallbacks
package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Getenv)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "agent:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, env func(string) string) error {
	for _, name := range []string{"AMBER_TOKEN", "AMBER_EXECUTOR_TOKEN", "OPENAI_BASE_URL", "OPENAI_API_KEY", "MODELS"} {
		if env(name) == "" {
			return fmt.Errorf("set %s", name)
		}
	}
	url := cmp.Or(env("AMBER_URL"), "http://127.0.0.1:8080")
	agent, application := amber{url, env("AMBER_TOKEN")}, amber{url, env("AMBER_EXECUTOR_TOKEN")}
	provider := openai.NewClient(
		option.WithBaseURL(env("OPENAI_BASE_URL")),
		option.WithAPIKey(env("OPENAI_API_KEY")),
		option.WithMaxRetries(0), // Amber counts the attempts
		option.WithRequestTimeout(10*time.Minute),
	)

	if err := announce(ctx, application); err != nil {
		return fmt.Errorf("announce: %w", err)
	}
	if err := declare(ctx, agent, strings.Split(env("MODELS"), ",")); err != nil {
		return fmt.Errorf("declare: %w", err)
	}
	slog.Info("ready")

	var wg sync.WaitGroup
	wg.Go(func() { persist(ctx, "follow executions", runtime{agent, provider}.follow) })
	wg.Go(func() {
		persist(ctx, "serve tools", func(ctx context.Context) error { return serve(ctx, application) })
	})
	wg.Wait()
	return nil
}

// declare replaces the agent's whole configuration. Turns under way keep the one that they froze.
func declare(ctx context.Context, agent amber, models []string) error {
	return agent.mutate(ctx, "declareConfiguration", "", object{
		"configuration": object{
			"toolDefinitions": []any{clockDefinition},
			"kernelTools":     []string{"nexus.memory.write"},
			"approvalMode":    "RULES",
			"approvalRules": []object{
				{"tool": clock, "verdict": "ALLOW"},
				{"tool": "memory_write", "path": "path", "match": "conversation/*", "verdict": "ALLOW"},
				{"tool": "memory_write", "path": "path", "match": "agent/*", "verdict": "ASK"},
			},
			"defaultModel":   models[0],
			"fallbackModels": models[1:],
		},
		"promptDocuments": object{
			"systemPrompt": object{"content": "You are {{agent}}, and you help {{user}}. Look the time up; never guess it."},
		},
	}, nil)
}

// persist runs work until it succeeds or ctx ends, so that the agent outlives a restart of Amber.
func persist(ctx context.Context, what string, work func(context.Context) error) {
	for err := work(ctx); err != nil && ctx.Err() == nil; err = work(ctx) {
		slog.Warn("will try again to "+what, "error", err)
		sleep(ctx, time.Second)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
