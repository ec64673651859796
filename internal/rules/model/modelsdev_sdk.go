package model

import (
	"cmp"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// sdk is how models.dev says where a model is served: by the npm package that calls it, the URL
// to give that package, and which of OpenAI's two formats to use.
type sdk struct {
	npm, api, shape string
	// borrowed says that the package is not the provider's, so that the URL it knows is another's.
	borrowed bool
}

func sdkOf(fields exact.Object) sdk {
	return sdk{npm: fields.Get("npm").Word(), api: fields.Get("api").Word(), shape: fields.Get("shape").Word()}
}

// packages has the format that each package speaks, and the URL that the file leaves out because
// the package knows it. One with no format speaks its maker's own, and its URL is the maker's
// second API, which takes Chat Completions.
var packages = map[string]Endpoint{
	"@ai-sdk/anthropic":           {provider.AnthropicMessages, "https://api.anthropic.com/v1"},
	"@ai-sdk/azure":               {provider.OpenAIResponses, ""},
	"@ai-sdk/cerebras":            {provider.OpenAIChat, "https://api.cerebras.ai/v1"},
	"@ai-sdk/cohere":              {"", "https://api.cohere.ai/compatibility/v1"},
	"@ai-sdk/deepinfra":           {provider.OpenAIChat, "https://api.deepinfra.com/v1/openai"},
	"@ai-sdk/gateway":             {"", "https://ai-gateway.vercel.sh/v1"},
	"@ai-sdk/google":              {"", "https://generativelanguage.googleapis.com/v1beta/openai"},
	"@ai-sdk/groq":                {provider.OpenAIChat, "https://api.groq.com/openai/v1"},
	"@ai-sdk/mistral":             {provider.OpenAIChat, "https://api.mistral.ai/v1"},
	"@ai-sdk/openai":              {provider.OpenAIResponses, "https://api.openai.com/v1"},
	"@ai-sdk/openai-compatible":   {provider.OpenAIChat, ""},
	"@ai-sdk/perplexity":          {provider.OpenAIChat, "https://api.perplexity.ai"},
	"@ai-sdk/togetherai":          {provider.OpenAIChat, "https://api.together.xyz/v1"},
	"@ai-sdk/xai":                 {provider.OpenAIChat, "https://api.x.ai/v1"},
	"@openrouter/ai-sdk-provider": {provider.OpenAIChat, "https://openrouter.ai/api/v1"},
}

var shapes = map[string]provider.Format{"completions": provider.OpenAIChat, "responses": provider.OpenAIResponses}

// overriddenBy applies what one of a provider's models says.
func (s sdk) overriddenBy(model sdk) sdk {
	npm := cmp.Or(model.npm, s.npm)
	return sdk{npm: npm, api: cmp.Or(model.api, s.api), shape: cmp.Or(model.shape, s.shape), borrowed: npm != s.npm}
}

// endpoint has no URL if the file's cannot be used as it is, such as one with a variable in it, or
// if none of Amber's formats is spoken there.
func (s sdk) endpoint() Endpoint {
	known := packages[cmp.Or(s.npm, "@ai-sdk/openai-compatible")]
	e := Endpoint{Format: cmp.Or(shapes[s.shape], known.Format)}
	switch {
	case s.api == "" && !s.borrowed:
		e.BaseURL = known.BaseURL
	case e.Format != "" && checkBaseURL(s.api, fault.Path{"api"}) == nil:
		e.BaseURL = s.api
	}
	return e
}
