package rest

import (
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/directory"
)

// executor is what both an executor itself and those who can reach it are told of it.
type executor struct {
	PublicID    string              `json:"public_id"`
	Kind        access.ExecutorKind `json:"kind"`
	DisplayName string              `json:"display_name"`
	Status      string              `json:"status"`
	Presence    directory.Presence  `json:"presence"`
	LastSeenAt  *seconds            `json:"last_seen_at"`
}

func executorOf(e *directory.Executor, credentials account.Credentials) executor {
	status := "revoked"
	if credentials.Usable {
		status = "active"
	}
	return executor{e.PublicID, e.Kind, e.DisplayName, status, e.Presence, (*seconds)(e.LastSeenAt)}
}

func showOwnExecutor(r *request, e *directory.Executor) (answer, error) {
	credentials, err := account.CredentialsOf(r.Context(), r.viewer, e)
	own := encode(executorOf(e, credentials[e.ID])).with("credential_epoch", encode(credentials[e.ID].Issued))
	return ok(object("executor", own).with("measured_at", encode(seconds(r.viewer.DB.Now())))), err
}

func getOwnExecutor(r *request) (none answer, err error) {
	e, err := account.OwnExecutor(r.Context(), r.viewer.DB, r.viewer)
	if err != nil {
		return none, err
	}
	return showOwnExecutor(r, e)
}

func announce(r *request) (none answer, err error) {
	var faults fault.List
	body, err := r.object(new(fault.List), "tools", "environment", "documents") // ReadAnnouncement reports the unknown keys
	if err != nil {
		return none, err
	}
	if body.Get("tools").Into(&faults).WithCode(fault.ParameterMissing).Required(); faults != nil {
		return none, faults
	}
	announcement := tool.ReadAnnouncement(body.Into(&faults))
	if faults != nil {
		return none, faults
	}
	e, err := account.Announce(r.Context(), r.viewer, announcement)
	if err != nil {
		return none, err
	}
	shown, err := showOwnExecutor(r, e)
	return shown.withWarnings(announcement.Warnings()), err
}
