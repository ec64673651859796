package rest_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/transport/rest"
)

// No request can make the real server panic, so this is tried on the handler alone.
func TestPanicIsPresentedAndNotShown(t *testing.T) {
	var presented error
	handler := rest.New(rest.Config{
		Admit: func(*http.Request) (*account.Viewer, error) { panic(errors.New("a secret")) },
		Present: func(_ context.Context, err error) *fault.Fault {
			presented = err
			return nil
		},
	})
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, rest.Prefix+"/profile", nil))

	const want = `{"error":{"code":"internal","message":"internal error"}}`
	if response.Code != http.StatusInternalServerError || response.Body.String() != want {
		t.Errorf("got %d %s, want 500 %s", response.Code, response.Body, want)
	}
	if presented == nil || !strings.Contains(presented.Error(), "a secret") {
		t.Errorf("presented %v, want the panic", presented)
	}
}
