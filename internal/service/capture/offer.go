package capture

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/store/database"
)

// tightened reports whether the input made the approval mode stricter than the declaration has it.
func (f *Frozen) tightened() bool { return f.ApprovalMode() != f.Configuration.ApprovalMode }

// withholds reports whether a tool that a provider hosts is left out. No one can approve its calls.
func (f *Frozen) withholds(name string) bool {
	return slices.ContainsFunc(f.allRules(), func(rules *Rules) bool { return rules.Tightened || rules.policy().Restricts(name) })
}

func (f *Frozen) hosted(route model.Route) []exact.JSON {
	name := model.ProviderOf(route.Model)
	return f.Tools.Hosted(name, f.withholds)
}

func (f *Frozen) toolCount(route model.Route) int { return f.Tools.OfferedLen() + len(f.hosted(route)) }

// CheckTools refuses a route whose provider does not take so many tools.
func (f *Frozen) CheckTools(route model.Route) error {
	if refusal := route.CheckTools(f.toolCount(route)); refusal != nil {
		return refusal
	}
	return nil
}

// offersAs reports whether every provider is shown the same tools for both captures.
func (f *Frozen) offersAs(other *Frozen) bool {
	return f.Tools.digest == other.Tools.digest &&
		(!f.Tools.HasHosted() || f.tightened() == other.tightened() && f.Configuration.Digest() == other.Configuration.Digest() &&
			f.Post.Terms.Lineage.Rules == other.Post.Terms.Lineage.Rules)
}

type offerKey struct {
	format                                  provider.Format
	tools, hosted, model, identity, baseURL string
}

var offers = database.NewCache[offerKey](func(offer exact.JSON) int { return len(offer) })

// offer returns the tools as a body in some format has them.
func (f *Frozen) offer(r database.Reader, route model.Route, format provider.Format) exact.JSON {
	target, hosted := route.Target(format), []exact.JSON(nil)
	if target.Format == route.RequestFormat() { // they are written for no other
		hosted = f.hosted(route)
	}
	key := offerKey{target.Format, f.Tools.digest, string(exact.Array(hosted)), target.Model, target.Identity, target.BaseURL}
	offer, _ := offers.Derive(r, key, func() (exact.JSON, error) { return target.Tools(f.Tools.Offered(), hosted, f.Tools.names), nil })
	return offer
}

// DeclaredName returns the name of the tool that a model calls by the spelling that it was sent.
func (f *Frozen) DeclaredName(sent string) string { return f.Tools.names.Declared(sent) }
