package cli

import (
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
)

// standingEndpoints is where the catalogue sends requests now, by a provider's name or a model's reference.
type standingEndpoints map[string]model.Endpoint

func (c *client) endpoints(ctx context.Context) (standingEndpoints, error) {
	var data exact.JSON
	const query = `{ providers: modelProviders { name format baseUrl } models { name: ref format baseUrl } }`
	if err := c.call(ctx, query, nil, &data); err != nil {
		return nil, err
	}
	var answer struct {
		Providers, Models []struct {
			model.Endpoint

			Name string
		}
	}
	if err := fromGraphQL(data, &answer); err != nil {
		return nil, err
	}
	standing := standingEndpoints{}
	for _, row := range append(answer.Providers, answer.Models...) {
		standing[row.Name] = row.Endpoint
	}
	return standing, nil
}

// keep leaves all that has a base URL where it is: an admin may have pointed it at a gateway, and a
// file must not send prompts and keys elsewhere. It returns a warning for each move that it declined.
func (s standingEndpoints) keep(p *model.Provider) (declined []string) {
	stays := func(name string, proposed model.Endpoint) bool {
		e := s[name]
		if e.BaseURL != "" && proposed.BaseURL != "" && e != proposed {
			declined = append(declined, fmt.Sprintf("%s stays at %s; the file has %s", name, describeEndpoint(e), describeEndpoint(proposed)))
		}
		// Where neither has a URL, a format other than the default is still a choice.
		return e.BaseURL != "" || proposed.BaseURL == "" && e.Format != "" && e.Format != model.DefaultFormat
	}
	if stays(p.Name, p.Endpoint()) {
		p.SetEndpoint(s[p.Name])
	}
	for i := range p.Models {
		spec := &p.Models[i]
		if ref := p.Name + "/" + spec.Name; stays(ref, p.EndpointOf(*spec)) {
			spec.SetEndpoint(s[ref], *p)
		}
	}
	return declined
}

func describeEndpoint(e model.Endpoint) string { return fmt.Sprintf("%s (%s)", e.BaseURL, e.Format) }

// unreachable warns of a provider's models that a runtime is not told where to call.
func unreachable(p model.Provider) []string {
	var names []string
	for _, spec := range p.Models {
		if p.EndpointOf(spec).BaseURL == "" {
			names = append(names, spec.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s has no base URL for %s: the file gives none that is complete and takes one of Amber's formats; set one with putModelProvider",
		p.Name, fault.QuoteSome(names))}
}
