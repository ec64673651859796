package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
	_ "time/tzdata" // for machines that have no zone files
)

const clock = "current_time"

// clockDefinition is raw JSON, since a map would lose the order of its keys.
var clockDefinition = json.RawMessage(`{
	"type": "function",
	"function": {
		"name": "` + clock + `",
		"description": "Tell the date and time in a time zone.",
		"parameters": {
			"type": "object",
			"properties": {"zone": {"type": "string", "description": "An IANA name, such as Asia/Tokyo."}},
			"required": ["zone"]
		}
	}
}`)

func currentTime(arguments json.RawMessage) (string, error) {
	var in struct{ Zone string }
	if err := json.Unmarshal(arguments, &in); err != nil {
		return "", fmt.Errorf(`the arguments must be like {"zone": "Asia/Tokyo"}: %w`, err)
	}
	zone, err := time.LoadLocation(in.Zone)
	if err != nil {
		return "", err
	}
	return time.Now().In(zone).Format(time.RFC3339), nil
}

// announce says which tools the application serves. If this program dies holding a call, the turn
// goes on without its result once the timeout has passed.
func announce(ctx context.Context, application amber) error {
	return application.mutate(ctx, "announceTools", "", object{"tools": []object{{"name": clock, "timeout_ms": 30_000}}}, nil)
}

// serve runs the calls in the application's inbox. Whatever is there has passed the approval rules.
func serve(ctx context.Context, application amber) error {
	for {
		var inbox struct {
			ToolCalls []struct {
				ID        string
				Arguments json.RawMessage
			}
		}
		if err := application.mutate(ctx, "claimToolCalls", "toolCalls { id arguments }", object{"waitSeconds": 30}, &inbox); err != nil {
			return err
		}
		for _, call := range inbox.ToolCalls {
			outcome := object{"toolCall": call.ID}
			if result, err := currentTime(call.Arguments); err != nil {
				outcome["failure"] = err.Error()
			} else {
				outcome["result"] = result
			}
			// No call is handed out twice, so its outcome must get through. Sending it twice is safe.
			persist(ctx, "finish a call", func(ctx context.Context) error {
				return unlessRefused(application.mutate(ctx, "finishToolCall", "", outcome, nil))
			})
		}
	}
}
