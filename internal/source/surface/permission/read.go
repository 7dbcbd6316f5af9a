package permission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/surface"
)

// A format is one sort of file that grants rights.
type format struct {
	// covers goes by the path alone.
	covers func(path string) bool
	read   func(file *surface.File) ([]Permission, error)
	// compare, if set, replaces the usual test of what widens. It reads both sides itself.
	compare func(before, after *surface.File) (old, current []Permission, err error)
}

// formats are tried in order.
var formats = []format{
	{covers: isAndroidManifest, read: readAndroidManifest},
	{covers: isAppleList, read: readAppleList},
	{covers: IsWorkflow, compare: compareWorkflows},
	{covers: isDockerfile, compare: compareDockerfiles},
	{covers: isYAML, read: readContainers},
}

// Covers reports whether a file at this path may grant rights.
func Covers(path string) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return f.covers(path) })
}

// Compare returns the permissions in two versions of a file, either of which may be nil. It
// sets Widens on those of the new version that allow more than the old one did.
func Compare(before, after *surface.File) (old, current []Permission, err error) {
	path := cmp.Or(after, before).Path
	index := slices.IndexFunc(formats, func(f format) bool { return f.covers(path) })
	if index < 0 {
		return nil, nil, nil
	}
	f := formats[index]
	// A file that moves to where it takes effect is new.
	if before != nil && !f.covers(before.Path) {
		before = nil
	}
	if f.compare != nil {
		old, current, err = f.compare(before, after)
	} else {
		old, current, err = compareByRank(f.read, before, after)
	}
	for _, side := range [][]Permission{old, current} {
		for i := range side {
			side[i].File = path
		}
	}
	return old, current, err
}

func compareByRank(read func(*surface.File) ([]Permission, error), before, after *surface.File) (
	old, current []Permission, err error,
) {
	if before != nil {
		// If the old version does not parse, all that the new one grants is new.
		old, _ = read(before)
	}
	if after != nil {
		current, err = read(after)
	}
	if err != nil {
		return nil, nil, err
	}
	markWidening(old, current)
	return old, current, nil
}

func markWidening(old, current []Permission) {
	held := map[string]int{}
	for _, p := range old {
		held[p.What] = max(held[p.What], p.rank)
	}
	for i, p := range current {
		current[i].Widens = p.rank > held[p.What]
	}
}

// phrases say what the holder of each kind of right may do. %s is the right's subject.
var phrases = map[Kind]string{
	AndroidPermission: "asks for `%s`",
	ExportedComponent: "is open to other apps%s",
	Cleartext:         "allows unencrypted traffic%s",
	Debuggable:        "can be debugged%s",
	ApplePermission:   "asks for `%s`",
	Trigger:           "runs on `%s`",
	TokenScope:        "has a token with %s",
	Privileged:        "runs with `%s`",
	HostNamespace:     "shares the host's %s namespace",
	Capability:        "has the capability `%s`",
	Root:              "runs as root%s",
	DockerSocket:      "can control the host's containers through `%s`",
}

// grant makes a permission of rank 1.
func grant(kind Kind, line int, holder, what, value, subject string) Permission {
	return Permission{
		Place:  surface.Place{Line: line},
		What:   what,
		Kind:   kind,
		Value:  value,
		Holder: holder,
		Phrase: fmt.Sprintf(phrases[kind], subject),
		rank:   1,
	}
}

// MayChange reports whether a file's hunks can change a permission, for when the file itself
// is not at hand. The lines around a change count, since they may hold its key.
func MayChange(file *diff.File) bool {
	if isAndroidManifest(file.Path) || isAppleList(file.Path) {
		return true
	}
	return slices.ContainsFunc(file.Hunks, func(hunk diff.Hunk) bool {
		text := hunk.Section + "\n" + string(hunk.Body)
		switch {
		case IsWorkflow(file.Path):
			return containsAny(text, "permissions", ": write", ": read", "on:") || containsAny(text, openTriggers...)
		case isDockerfile(file.Path):
			return containsAny(strings.ToUpper(text), "USER ", "FROM ")
		}
		return mentionsRights([]byte(text)) || containsAny(text, sockets...)
	})
}
