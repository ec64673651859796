package rest

import (
	"cmp"
	"strconv"
	"strings"

	catalogue "github.com/amber-graph/amber/internal/rules/model"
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
	Pricing pricing `json:"pricing"`
}

// pricing has the rates for the smallest inputs, as decimal text.
type pricing struct {
	State  string `json:"state"`
	Unit   string `json:"unit,omitzero"`
	Input  string `json:"input_per_mtok,omitzero"`
	Output string `json:"output_per_mtok,omitzero"`
}

// pricingOf uses Nexus's states, in which a model with no price is not a free one.
func pricingOf(m catalogue.Model) pricing {
	if len(m.Prices) == 0 {
		return pricing{State: "unmetered"}
	}
	p := pricing{State: "priced", Unit: "USD", Input: decimal(m.Prices[0].Input), Output: decimal(m.Prices[0].Output)}
	if m.Free() {
		p.State = "known_free_candidate"
	}
	return p
}

// decimal writes a number as Nexus does: always with a point, and never with an exponent.
func decimal(number float64) string {
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func listModels(r *request) (none answer, err error) {
	workload, err := filter(r, "workload", textGeneration, "embedding", "image_generation", "speech_generation", "transcription")
	if err != nil {
		return none, err
	}
	models, err := account.Models(r.Context(), r.viewer)
	var listed []model
	for _, m := range models {
		if !m.Available || workload != nil && *workload != textGeneration {
			continue
		}
		shown := model{
			Ref: m.Ref, Provider: m.Provider, Identity: *cmp.Or(m.Identity, &m.Ref), Workload: textGeneration,
			Visible: !m.Hidden, Available: m.Available, UnavailableReason: m.UnavailableReason, Pricing: pricingOf(m),
		}
		shown.Capabilities.ToolCalls = m.ToolCalls
		listed = append(listed, shown)
	}
	return ok(object("models", encode(listed))), err
}
