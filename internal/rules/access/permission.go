package access

import "slices"

// Permission is one thing that may be done with an agent.
type Permission string

// The permissions. Any implies Read, and Approve implies ReadTurns.
const (
	Read      Permission = "read"
	Write     Permission = "write"
	Release   Permission = "release"
	ReadTurns Permission = "read_turns"
	Approve   Permission = "approve"
)

// everyPermission is in the order of the stored bits.
var everyPermission = []Permission{Read, Write, Release, ReadTurns, Approve}

// Permissions is a set of them.
type Permissions int

func (p Permission) bit() Permissions { return 1 << slices.Index(everyPermission, p) }

// PermissionsOf returns the given permissions with those that they imply.
func PermissionsOf(list ...Permission) (set Permissions) {
	for _, p := range list {
		if set |= p.bit() | Read.bit(); p == Approve {
			set |= ReadTurns.bit()
		}
	}
	return set
}

// Has reports whether the set has a permission.
func (set Permissions) Has(p Permission) bool { return set&p.bit() != 0 }

// List returns the set's permissions, in the order of their declaration.
func (set Permissions) List() []Permission {
	return slices.DeleteFunc(slices.Clone(everyPermission), func(p Permission) bool { return !set.Has(p) })
}

var (
	stewardPermissions  = PermissionsOf(everyPermission...)
	managerPermissions  = PermissionsOf(Write, ReadTurns)
	readOnlyPermissions = PermissionsOf(ReadTurns)
)

// Permissions returns what p may do with an agent. A grant for an agent also covers the named agents that it declares.
func (p Party) Permissions(agent Party) (set Permissions) {
	switch {
	case agent.Kind != Agent:
		return 0
	case p.ID == agent.StewardID:
		set = stewardPermissions
	case p.Manages(agent):
		set = managerPermissions
	case p.IsAdmin(), agent.Published && p.HumanID() == agent.HumanID():
		set = Read.bit()
	}
	if set |= p.Grants[agent.ID].Permissions | p.Grants[agent.CreatorID].Permissions; !p.Scope.IsFull() {
		set &= readOnlyPermissions
	}
	return set
}

// May reports whether p has a permission for an agent.
func (p Party) May(permission Permission, agent Party) bool {
	return p.Permissions(agent).Has(permission)
}

// CanGrant reports whether p may give others permissions for an agent, or give it away.
func (p Party) CanGrant(agent Party) bool { return p.ID == agent.StewardID }

// Grants are what a Human has been granted, by the agent's id.
type Grants map[int64]Grant

// Grant is what a Human has been granted for one agent.
type Grant struct {
	Permissions Permissions
	// Transferred is set if the agent has ever been transferred to or from the Human.
	Transferred bool
}

// With lists the agents for which a permission has been granted, in order.
func (g Grants) With(permission Permission) (agents []int64) {
	for id, grant := range g {
		if grant.Permissions.Has(permission) {
			agents = append(agents, id)
		}
	}
	slices.Sort(agents)
	return agents
}

// HasTransfers reports whether any agent has ever been transferred to or from the Human.
func (g Grants) HasTransfers() bool {
	for _, grant := range g {
		if grant.Transferred {
			return true
		}
	}
	return false
}
