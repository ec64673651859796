package declaration

import (
	"fmt"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
)

// hostedWarnings lists the hosted tools that none of the declared models would be sent. With no
// default model every input names its own, so there is nothing to go by.
func hostedWarnings(c *Configuration) (warnings []string) {
	if c.DefaultModel == nil {
		return nil
	}
	providers := collect.Map(append([]string{*c.DefaultModel}, c.FallbackModels...), model.ProviderOf)
	for d := range c.Tools().All() {
		if d.IsHosted() && !slices.Contains(providers, d.Provider) {
			warnings = append(warnings, fmt.Sprintf("the hosted tool %s goes only to the provider %s, which neither default_model nor fallback_models names",
				fault.Quote(d.Name), fault.Quote(d.Provider)))
		}
	}
	return fault.FirstWarnings("hosted tools", warnings)
}
