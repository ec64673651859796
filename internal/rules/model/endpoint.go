package model

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// DefaultFormat is that of a provider that names none.
const DefaultFormat = provider.OpenAIChat

const maxBaseURL = 2048

// Endpoint is where requests go, and in what format. An empty BaseURL is unknown.
type Endpoint struct {
	Format  provider.Format
	BaseURL string
}

// Endpoint is that of the provider's models, unless they have their own.
func (p Provider) Endpoint() Endpoint { return p.EndpointOf(Spec{}) }

// EndpointOf is that of one of the provider's models.
func (p Provider) EndpointOf(spec Spec) Endpoint {
	return Endpoint{cmp.Or(spec.Format, p.RequestFormat()), optional.Value(p.baseURL(spec))}
}

// SetEndpoint moves the provider, with those of its models that have no endpoint of their own.
func (p *Provider) SetEndpoint(e Endpoint) {
	p.Format, p.BaseURL = e.Format, optional.NonZero(e.BaseURL)
}

// SetEndpoint moves one of a provider's models. It overrides only what differs from the provider's.
func (s *Spec) SetEndpoint(e Endpoint, p Provider) {
	inherited := p.Endpoint()
	s.Format, s.BaseURL = "", nil
	if format := cmp.Or(e.Format, DefaultFormat); format != inherited.Format {
		s.Format = format
	}
	if strings.TrimRight(e.BaseURL, "/") != inherited.BaseURL {
		s.BaseURL = &e.BaseURL
	}
}

// RequestFormat is the format of the provider's models, unless they have their own. It is never empty.
func (p Provider) RequestFormat() provider.Format { return cmp.Or(p.Format, DefaultFormat) }

// baseURL is where one of the provider's models is served, ready for a path to be added; nil if unknown.
func (p Provider) baseURL(spec Spec) *string {
	base := cmp.Or(spec.BaseURL, p.BaseURL)
	if base == nil || *base == "" {
		return nil
	}
	return new(strings.TrimRight(*base, "/"))
}

func checkEndpoint(format provider.Format, baseURL *string, at fault.Path) fault.List {
	var faults fault.List
	faults.Add(fault.OneOfOrNone(at.Key("format"), format, provider.OpenAIChat, provider.OpenAIResponses, provider.AnthropicMessages))
	if baseURL != nil && *baseURL != "" {
		faults.Add(checkBaseURL(*baseURL, at.Key("base_url")))
	}
	return faults
}

// checkBaseURL refuses every part of a URL that is used to carry a secret, since all members can
// read it. No message repeats the URL.
func checkBaseURL(text string, at fault.Path) *fault.Fault {
	if f := checkWord(text, maxBaseURL, at); f != nil {
		return f
	}
	u, err := url.Parse(text)
	switch {
	case strings.ContainsAny(text, "{}"):
		return at.Invalid("a base URL cannot hold a variable; write its value in its place")
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "", strings.Contains(text, " "):
		return at.Invalid("a base URL is an http or https URL with a host, such as https://api.openai.com/v1")
	case u.User != nil, strings.Contains(u.Path, "/"+secretPrefix):
		return at.Invalid("a base URL cannot hold a user, a password or a key; the runtime holds the secret that the credential names")
	case strings.ContainsAny(text, "?#"):
		return at.Invalid("a base URL cannot have a query or a fragment, since a path is added to its end")
	}
	return nil
}
