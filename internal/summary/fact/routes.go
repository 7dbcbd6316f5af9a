package fact

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// Routes are the facts about routes.
type Routes struct {
	Removed, Moved, LostGuards, GainedGuards, Added Fact
}

// AboutRoutes words the changes to routes. One that only gets another handler is left out.
func AboutRoutes(changes []surfaces.Change[route.Route]) Routes {
	var removed, moved, lostGuards, gainedGuards, added []string
	for _, c := range WithoutTwins(changes) {
		name := Code(c.Latest().Name())
		if c.Before == nil {
			added = append(added, name)
			continue
		}
		if c.After == nil {
			removed = append(removed, name)
			continue
		}
		if IsMoved(c) {
			moved = append(moved, Code(c.Before.Name())+" to "+name)
		}
		lost, gained := GuardChanges(c)
		switch {
		case len(lost) > 0 && len(gained) > 0:
			lostGuards = append(lostGuards, name+" has "+CodeList(gained)+" in place of "+CodeList(lost))
		case len(lost) > 0:
			lostGuards = append(lostGuards, name+" no longer has "+CodeList(lost))
		case len(gained) > 0:
			gainedGuards = append(gainedGuards, name+" gains "+CodeList(gained))
		}
	}
	return Routes{
		Removed:      New("Removes %s", "route", removed),
		Moved:        New("Changes the address of %s", "route", moved),
		LostGuards:   New("Removes or replaces guards or middleware on %s", "route", lostGuards),
		GainedGuards: New("Adds guards to %s", "route", gainedGuards),
		Added:        New("Adds %s", "route", added),
	}
}

// WithoutTwins leaves out a route under an unknown prefix if its declaration also gives a known
// address. A router that is mounted twice would otherwise double every count.
func WithoutTwins(changes []surfaces.Change[route.Route]) []surfaces.Change[route.Route] {
	type declaration struct {
		at            surface.Place
		method        string
		isNew, isGone bool
	}
	declarationOf := func(c surfaces.Change[route.Route]) declaration {
		return declaration{c.Latest().Place, c.Latest().Method, c.Before == nil, c.After == nil}
	}
	isKnown := map[declaration]bool{}
	for _, c := range changes {
		if !strings.Contains(c.Latest().Path, route.UnknownPrefix) {
			isKnown[declarationOf(c)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c surfaces.Change[route.Route]) bool {
		return strings.Contains(c.Latest().Path, route.UnknownPrefix) && isKnown[declarationOf(c)]
	})
}

// IsMoved reports whether a route that is on both sides answers at another address.
func IsMoved(c surfaces.Change[route.Route]) bool {
	return c.Before.Method != c.After.Method || !route.SamePath(c.Before.Path, c.After.Path)
}

// GuardChanges compares the guards of a route that is on both sides.
func GuardChanges(c surfaces.Change[route.Route]) (lost, gained []string) {
	return missingFrom(c.After.Guards, c.Before.Guards), missingFrom(c.Before.Guards, c.After.Guards)
}

func missingFrom(list, items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(list, item) })
}
