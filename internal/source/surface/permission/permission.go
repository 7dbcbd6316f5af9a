// Package permission reads the rights that apps, CI workflows and containers ask for.
package permission

import "example.com/recount/internal/source/surface"

// Kind is the sort of a permission. The values appear in reports.
type Kind string

// The kinds of permission.
const (
	AndroidPermission Kind = "android_permission"
	ExportedComponent Kind = "exported_component"
	Cleartext         Kind = "cleartext"
	Debuggable        Kind = "debuggable"
	// ApplePermission is an entitlement, or a right for which an Info.plist gives a reason.
	ApplePermission Kind = "apple_permission"

	Trigger    Kind = "trigger"
	TokenScope Kind = "token_scope"

	Privileged    Kind = "privileged"
	HostNamespace Kind = "host_namespace"
	Capability    Kind = "capability"
	Root          Kind = "root"
	DockerSocket  Kind = "docker_socket"
)

// Permission is one right. Only what is granted is a permission, so to remove one never
// widens anything: a restriction that is lifted shows as the right that it withheld.
type Permission struct {
	surface.Place
	// What names it within its file.
	What  string `json:"-"`
	Kind  Kind   `json:"kind"`
	Value string `json:"value"`
	// Widens is set on the new side of a change, if it allows more than the old side did.
	Widens bool `json:"widens"`
	// Holder is the component, job, service or container that has the right. It is empty
	// if the whole app, workflow or image has it.
	Holder string `json:"-"`
	// Phrase says what the holder may do, as in "runs on `pull_request_target`".
	Phrase string `json:"-"`
	// LeftToCallers marks a trigger that is gone from a workflow which other workflows can call.
	LeftToCallers bool `json:"-"`

	// rank orders the values of one right by how much they allow. It is 0 for a harmless one.
	rank int
}

// Name is FILE::what.
func (p Permission) Name() string { return p.File + "::" + p.What }
