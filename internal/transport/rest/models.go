package rest

import (
	"cmp"

	"github.com/amber-graph/amber/internal/service/account"
)

// textGeneration is the workload of every model in the catalogue.
const textGeneration = "text_generation"

type model struct {
	Ref               string  `json:"ref"`
	Provider          string  `json:"provider"`
	Identity          string  `json:"model_identity"`
	Workload          string  `json:"workload"`
	Visible           bool    `json:"visible"`
	Available         bool    `json:"available"`
	UnavailableReason *string `json:"unavailable_reason"`
	Capabilities      struct {
		ToolCalls bool `json:"tool_calls"`
	} `json:"capabilities"`
	Pricing struct {
		State string `json:"state"`
	} `json:"pricing"`
}

func (s *shim) listModels(r *request) (none answer, err error) {
	workload, err := filter(r, "workload", textGeneration, "embedding", "image_generation", "speech_generation", "transcription")
	if err != nil {
		return none, err
	}
	catalogue, err := account.Models(r.Context(), r.viewer)
	var listed []model
	for _, m := range catalogue {
		if !m.Available || workload != nil && *workload != textGeneration {
			continue
		}
		shown := model{
			Ref: m.Ref, Provider: m.Provider, Identity: *cmp.Or(m.Identity, &m.Ref), Workload: textGeneration,
			Visible: !m.Hidden, Available: m.Available, UnavailableReason: m.UnavailableReason,
		}
		shown.Capabilities.ToolCalls = m.ToolCalls
		shown.Pricing.State = "unmetered" // Nexus's word for a model whose cost the server does not compute
		listed = append(listed, shown)
	}
	return ok(object("models", encode(listed))), err
}
