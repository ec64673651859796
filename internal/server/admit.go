package server

import (
	"net/http"

	"github.com/amber-graph/amber/internal/service/account"
)

// admit is what both APIs do before they read a body. The address is counted first, since that
// needs no database, and the token only once it is known, so that invented ones take no memory.
func (s *Server) admit(r *http.Request, authorization string) (*account.Viewer, error) {
	if err := s.admitAddress(r); err != nil {
		return nil, err
	}
	viewer, err := s.Tokens.Authenticate(r.Context(), authorization)
	if err != nil {
		return nil, err
	}
	x := exchangeOf(r.Context())
	x.tokenID.Store(viewer.Token.ID)
	if err := s.tokenRate.take(viewer.Token.ID); err != nil {
		return nil, err
	}
	if err := s.bodies.reserveBody(x, r); err != nil {
		return nil, err
	}
	return viewer, nil
}

func (s *Server) admitAddress(r *http.Request) error {
	return s.addressRate.take(subscriber(sourceOf(r, s.config.TrustedProxies)))
}
