package response

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
)

const (
	statusOK        = 200
	maxMessageBytes = 2 << 10
)

func failed(kind model.FailureKind, message string) Response {
	return Response{Failure: kind, Message: tidy(message)}
}

// unreadable is transient: a proxy or a dropped connection is the likeliest cause.
func unreadable(err error) Response {
	return failed(model.FailureTransient, "the response cannot be read: "+err.Error())
}

func stoppedFor(reason string) string { return "the model stopped with the reason " + reason }

// tidy makes words fit to store and to show.
func tidy(message string) string {
	message = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(message, "\x00", " "), "\uFFFD"))
	if len(message) > maxMessageBytes {
		return strings.ToValidUTF8(message[:maxMessageBytes-len("…")], "") + "…"
	}
	return strings.Clone(message) // or it would keep the whole body in memory
}

// rejected reads an error: one with a status of its own, or one within a 200.
func rejected(status int, document gjson.Result, body string) Response {
	report := document
	if nested := document.Get("error"); isSet(nested) {
		report, body = nested, nested.Raw
	}
	message := cmp.Or(report.Str, first(report, "message", "detail").String(), body)
	if upstream := report.Get("metadata.raw").String(); upstream != "" {
		message += ": " + upstream // OpenRouter's own message is only that the provider returned an error
	}
	message = tidy(message)
	if status == 0 {
		return failed(model.FailureTransient, cmp.Or(message, "the provider did not answer"))
	}
	return failed(kindOf(status, report, message), cmp.Or(message, fmt.Sprintf("the provider answered with status %d", status)))
}

// kindOf goes by an error's code, then its words, then its status, since each says less than the one before.
func kindOf(status int, report gjson.Result, message string) model.FailureKind {
	var codes []string
	for _, path := range []string{"code", "metadata.error_type", "type", "status"} {
		codes = append(codes, strings.ToLower(report.Get(path).Str))
	}
	if status/100 == 2 {
		status = statusWithin(report, codes)
	}
	for _, code := range codes {
		if kind := kindsByCode[code]; kind != "" {
			return kind
		}
	}
	if isSet(report.Get("metadata.flagged_input")) { // OpenRouter's moderation, under a 403
		return model.FailureBlocked
	}
	// A rate limit can speak of tokens and of a prompt's length too.
	if status != 429 {
		message = strings.ToLower(message)
		for _, row := range kindsByWords {
			if slices.ContainsFunc(row.phrases, func(phrase string) bool { return strings.Contains(message, phrase) }) {
				return row.kind
			}
		}
	}
	return kindOfStatus(status)
}

// statusWithin returns the status that an error within a 200 would have had by itself.
func statusWithin(report gjson.Result, codes []string) int {
	if status := report.Get("code").Int(); status >= 400 && status < 600 {
		return int(status)
	}
	for _, code := range codes {
		if status := statusesByCode[code]; status != 0 {
			return status
		}
	}
	return 500
}

func kindOfStatus(status int) model.FailureKind {
	switch status {
	case 429, 498, 503, 529: // 498 is Groq's for a tier that is full
		return model.FailureOverloaded
	case 408, 409, 425, 499:
		return model.FailureTransient
	case 401, 402, 403, 404, 405, 407, 410, 451:
		return model.FailureUnavailable
	case 413:
		return model.FailureOverflow
	}
	switch status / 100 {
	case 3:
		return model.FailureUnavailable
	case 4:
		return model.FailureRequestError
	}
	return model.FailureTransient
}

// kindsByCode has the codes that say more than their status.
var kindsByCode = map[string]model.FailureKind{
	"context_length_exceeded":   model.FailureOverflow,
	"request_too_large":         model.FailureOverflow,
	"exceed_context_size_error": model.FailureOverflow,

	"content_filter":                 model.FailureBlocked,
	"content_policy_violation":       model.FailureBlocked,
	"image_content_policy_violation": model.FailureBlocked,
	"misalignment_policy_violation":  model.FailureBlocked,
	"bio_policy":                     model.FailureBlocked,
	"cyber_policy":                   model.FailureBlocked,

	"insufficient_quota":         model.FailureUnavailable,
	"billing_hard_limit_reached": model.FailureUnavailable,
	"model_not_found":            model.FailureUnavailable,
	"model_decommissioned":       model.FailureUnavailable,
	"data_residency_mismatch":    model.FailureUnavailable,

	"overloaded_error":     model.FailureOverloaded,
	"server_is_overloaded": model.FailureOverloaded,

	"tool_use_failed": model.FailureTransient, // Groq's 400, when the model wrote a call badly
}

var statusesByCode = map[string]int{
	"invalid_request_error": 400,
	"invalid_prompt":        400,
	"invalid_image":         400,
	"authentication_error":  401,
	"invalid_api_key":       401,
	"billing_error":         402,
	"permission_error":      403,
	"not_found_error":       404,
	"rate_limit_error":      429,
	"rate_limit_exceeded":   429,
}

// kindsByWords is for the providers that have no code for these.
var kindsByWords = []struct {
	kind    model.FailureKind
	phrases []string
}{
	{model.FailureOverflow, []string{
		"prompt is too long",                   // Anthropic
		"exceed context limit",                 // Anthropic, of the input and max_tokens together
		"input is too long",                    // Bedrock
		"maximum context length",               // OpenAI, OpenRouter, DeepSeek, Mistral, vLLM
		"exceeds the context window",           // OpenAI
		"tokens exceed the configured limit",   // OpenAI
		"context_length_exceeded",              // OpenAI's code, quoted by a gateway
		"exceeds the maximum number of tokens", // Gemini
		"maximum prompt length",                // xAI
		"reduce the length of the messages",    // Groq
		"exceeded model token limit",           // Moonshot
		"context window exceeds limit",         // MiniMax
		"exceeds the available context size",   // llama.cpp
		"greater than the context length",      // LM Studio
	}},
	{model.FailureBlocked, []string{
		"violating our usage policy", // OpenAI
		"content filtering policy",   // Anthropic
		"content exists risk",        // DeepSeek
		"request blocked:",           // a guardrail at OpenRouter
	}},
	{model.FailureUnavailable, []string{
		"credit balance is too low",  // Anthropic
		"specified api usage limits", // Anthropic
		"api key not valid",          // Gemini
		"pass a valid api key",       // Gemini
		"incorrect api key",          // xAI
		"not a valid model id",       // OpenRouter
		"model not exist",            // DeepSeek
	}},
}
