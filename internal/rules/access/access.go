// Package access is the table of who may read and write what. What a party may not read must look
// absent to them; what they may read and not write is not_authorized.
package access

import "cmp"

// Kind says what a party is.
type Kind string

// The kinds of party. Humans and agents are profiles.
const (
	Human     Kind = "human"
	Agent     Kind = "agent"
	Workspace Kind = "workspace"
)

// Role is a profile's rank in the account.
type Role string

// The roles. An agent is always a Member.
const (
	Owner  Role = "owner"
	Admin  Role = "admin"
	Member Role = "member"
)

// Mode says whether an agent, a workspace or an executor serves one person and their agents, or everyone.
type Mode string

// The access modes.
const (
	Private     Mode = "private"
	AccountWide Mode = "account_wide"
)

// ExecutorKind says whose tools an executor runs.
type ExecutorKind string

// The kinds of executor.
const (
	Application  ExecutorKind = "application"
	Runner       ExecutorKind = "runner"
	ToolProvider ExecutorKind = "tool_provider"
)

// Party is what the rules need to know of a profile or a workspace.
type Party struct {
	ID   int64
	Kind Kind
	Role Role
	Mode Mode
	// StewardID is the Human behind an agent or a workspace.
	StewardID int64
	// CreatorID is the declarer of a named agent, or the profile that created a workspace.
	CreatorID int64
	// Published marks a named agent that all its steward's agents may read.
	Published bool

	// These are set on a party that acts: its token's scope and, for a Human, what they have been granted.
	Scope  Scope
	Grants Grants
}

// Nobody is the party behind an executor's token: it belongs to no person and manages nothing.
var Nobody = Party{ID: -1}

// HumanID returns p's own id if it is a Human, else its steward's. A person and their agents share it.
func (p Party) HumanID() int64 { return cmp.Or(p.StewardID, p.ID) }

// IsMember reports whether p is a profile of the account.
func (p Party) IsMember() bool { return p.Kind == Human || p.Kind == Agent }

// IsAdmin reports whether p administers the account, as its owners do too.
func (p Party) IsAdmin() bool { return p.Role == Owner || p.Role == Admin }

// Manages reports whether p is the other party itself, its creator or its steward.
func (p Party) Manages(other Party) bool {
	return p.ID == other.ID || p.ID == other.CreatorID || p.ID == other.StewardID
}

// CanUse reports whether p may talk to an agent, or enter a workspace.
func (p Party) CanUse(other Party) bool {
	return p.HumanID() == other.HumanID() || other.Mode == AccountWide && p.IsMember()
}

// CanRead reports whether p may read an owner's configuration, documents, memory and history.
func (p Party) CanRead(owner Party) bool {
	switch owner.Kind {
	case Agent:
		return p.May(Read, owner)
	case Workspace:
		return p.CanUse(owner)
	default:
		return p.ID == owner.ID
	}
}

// CanWrite reports whether p may change an owner's configuration, documents and memory.
func (p Party) CanWrite(owner Party) bool {
	switch {
	case !p.Scope.IsFull():
		return false
	case owner.Kind == Agent:
		return p.May(Write, owner)
	case owner.Kind == Human:
		return p.ID == owner.ID
	case owner.Mode == AccountWide:
		return p.Manages(owner) || p.IsAdmin()
	default:
		return p.HumanID() == owner.HumanID()
	}
}

// CanRedact reports whether p may erase text from an owner's history.
func (p Party) CanRedact(owner Party) bool {
	if owner.Kind == Agent { // permission to write does not include erasing
		return p.ID == owner.StewardID || p.IsAdmin()
	}
	return p.Kind == Human && (p.CanWrite(owner) || p.IsAdmin() && owner.Kind != Human)
}

// CanRename reports whether p may change the name of a profile or a workspace.
func (p Party) CanRename(owner Party) bool {
	if owner.Kind == Workspace {
		return p.Manages(owner) && p.HumanID() == owner.HumanID() || p.IsAdmin() && owner.Mode == AccountWide
	}
	return p.Manages(owner) || p.CanAppoint(owner.Role)
}

// CanShare reports whether p may change whom an agent answers, or who may enter a workspace.
func (p Party) CanShare(owner Party) bool { return p.ID == owner.StewardID }

// CanAppoint reports whether p may create or remove a Human who has the given role.
func (p Party) CanAppoint(role Role) bool {
	return p.Role == Owner || p.Role == Admin && role == Member
}

// CanRemove reports whether p may remove a profile from the account.
func (p Party) CanRemove(profile Party) bool {
	return p.CanAppoint(profile.Role) || p.ID == profile.StewardID
}

// CanIssueTokens reports whether p may issue tokens to a profile, or to the executors that it holds.
func (p Party) CanIssueTokens(holder Party) bool { return p.Kind == Human && p.ID == holder.HumanID() }

// CanManageTokens reports whether p may list and revoke a holder's tokens.
func (p Party) CanManageTokens(holder Party) bool {
	return p.ID == holder.ID || p.ID == holder.StewardID || p.IsAdmin()
}
