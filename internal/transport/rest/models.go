package rest

import "github.com/amber-graph/amber/internal/service/account"

type model struct {
	Ref       string `json:"ref"`
	Provider  string `json:"provider"`
	Workload  string `json:"workload"`
	Available bool   `json:"available"`
}

func (s *shim) listModels(r *request) (answer, error) {
	catalogue, err := account.Models(r.Context(), r.viewer)
	var available []model
	for _, m := range catalogue {
		if m.Available {
			available = append(available, model{m.Ref, m.Provider, "text_generation", true})
		}
	}
	return ok(object("models", encode(available))), err
}
