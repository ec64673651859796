package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/cli/source"
	"github.com/amber-graph/amber/internal/rules/model"
)

type modelsImportCommand struct {
	client

	File string `arg:"" help:"The catalogue; - for standard input."`
}

// Run checks the whole file, then replaces each provider that it names.
func (c *modelsImportCommand) Run(ctx context.Context, out streams) error {
	providers, err := readCatalogue(c.File)
	if err != nil {
		return listMistakes(out, err)
	}
	var standing []model.Provider
	if err := retryWhileLimited(ctx, out, func() (err error) { standing, err = c.providers(ctx); return err }); err != nil {
		return err
	}
	var endpoints standingEndpoints
	if err := retryWhileLimited(ctx, out, func() (err error) { endpoints, err = c.endpoints(ctx); return err }); err != nil {
		return err
	}
	models := 0
	for done, p := range providers {
		warnings := slices.Concat(keepChoices(&p, standing), endpoints.keep(&p), unreachable(p))
		if err := retryWhileLimited(ctx, out, func() error { return c.putProvider(ctx, p) }); err != nil {
			return fmt.Errorf("provider %q: %w (%d of %d were imported)", p.Name, err, done, len(providers))
		}
		warn(out, warnings)
		models += len(p.Models)
	}
	_, err = fmt.Fprintf(out.stdout, "Imported %s of %s.\n", count(models, "model"), count(len(providers), "provider"))
	return err
}

func readCatalogue(path string) ([]model.Provider, error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	providers, err := model.ReadModelsDev(file.JSON())
	faults := fault.In(err)
	for _, p := range providers {
		for _, f := range p.Check(nil) {
			faults.Add(f.At(modelsDevPath(p, f.Field)...))
		}
	}
	return providers, file.Judge(faults)
}

// modelsDevKeys says where api.json has each field that a rule can refuse.
var modelsDevKeys = map[string]fault.Path{
	"credential":        {"env"},
	"context_window":    {"limit", "context"},
	"max_output_tokens": {"limit", "output"},
	"max_input_tokens":  {"limit", "input"},
	"input_modalities":  {"modalities", "input"},
	"prices":            {"cost"},
	"reasoning":         {"reasoning"},
	"reasoning_efforts": {"reasoning_options"},
}

// modelsDevPath turns the path of a provider's field into the same field's path in api.json.
func modelsDevPath(p model.Provider, field fault.Path) fault.Path {
	at := fault.Path{p.Name}
	if field[0] == "models" {
		i, _ := strconv.Atoi(field[1]) // Check wrote it
		at, field = at.Key("models", p.Models[i].Name), field[2:]
	}
	return at.Key(modelsDevKeys[field[0]]...)
}

// keepChoices carries over what an admin decided and api.json cannot say. It returns a warning for each
// model that the file no longer has.
func keepChoices(p *model.Provider, standing []model.Provider) (dropped []string) {
	i := slices.IndexFunc(standing, func(old model.Provider) bool { return old.Name == p.Name })
	if i < 0 {
		return nil
	}
	p.Enabled = standing[i].Enabled
	specs := make(map[string]model.Spec, len(standing[i].Models))
	for _, spec := range standing[i].Models {
		specs[spec.Name] = spec
	}
	for j, spec := range p.Models {
		p.Models[j].Hidden, p.Models[j].Identity = specs[spec.Name].Hidden, specs[spec.Name].Identity
		delete(specs, spec.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		dropped = append(dropped, p.Name+"/"+name+" is not in the file, and has left the catalogue")
	}
	return dropped
}

func (c *client) putProvider(ctx context.Context, p model.Provider) error {
	refused, err := c.mutate(ctx, "putModelProvider", "", toGraphQL(reflect.ValueOf(p)), &struct{}{})
	return cmp.Or(err, refusal(nil, refused))
}

// retryWhileLimited makes a call again for as long as the rate limit turns it away.
func retryWhileLimited(ctx context.Context, out streams, call func() error) error {
	for {
		err := call()
		limited, ok := errors.AsType[rateLimitError](err)
		if !ok {
			return err
		}
		fmt.Fprintf(out.stderr, "The rate limit is spent; waiting %v.\n", limited.wait)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(limited.wait):
		}
	}
}

// providers rebuilds the catalogue as far as the API shows it: enough to judge a reference as the
// server would. A credential's name is not shown, only whether there is one.
func (c *client) providers(ctx context.Context) ([]model.Provider, error) {
	var answer struct {
		Models []struct {
			Ref      string   `json:"ref"`
			Identity *string  `json:"identity"`
			Efforts  []string `json:"reasoningEfforts"`
			Obstacle string   `json:"unavailableReason"`
		} `json:"models"`
	}
	if err := c.call(ctx, `{ models { ref identity reasoningEfforts unavailableReason } }`, nil, &answer); err != nil {
		return nil, err
	}
	var providers []model.Provider
	for _, m := range answer.Models { // sorted by reference, so a provider's models come together
		provider, name, _ := model.Split(m.Ref)
		if len(providers) == 0 || providers[len(providers)-1].Name != provider {
			providers = append(providers, model.Provider{Name: provider, Enabled: m.Obstacle != model.ProviderDisabled})
		}
		p := &providers[len(providers)-1]
		if m.Obstacle == "" {
			p.Credential = new("")
		}
		p.Models = append(p.Models, model.Spec{Name: name, Hidden: m.Obstacle == model.ModelHidden, Identity: m.Identity, ReasoningEfforts: m.Efforts})
	}
	return providers, nil
}
