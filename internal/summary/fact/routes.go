package fact

import (
	"slices"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface/route"
)

// Routes are the facts about routes.
type Routes struct {
	Removed, Moved, LostGuards, GainedGuards, Added Fact
}

// AboutRoutes words the changes to routes. One that only gets another handler is left out.
func AboutRoutes(changes []surfaces.Change[route.Route]) Routes {
	var removed, moved, lostGuards, gainedGuards, added []string
	for _, c := range changes {
		name := Code(c.Latest().Name())
		if c.Before == nil {
			added = append(added, name)
			continue
		}
		if c.After == nil {
			removed = append(removed, name)
			continue
		}
		if c.Before.Method != c.After.Method || !route.SamePath(c.Before.Path, c.After.Path) {
			moved = append(moved, Code(c.Before.Name())+" to "+name)
		}
		lost := missingFrom(c.After.Guards, c.Before.Guards)
		gained := missingFrom(c.Before.Guards, c.After.Guards)
		switch {
		case len(lost) > 0 && len(gained) > 0:
			lostGuards = append(lostGuards, name+" has "+codeList(gained)+" in place of "+codeList(lost))
		case len(lost) > 0:
			lostGuards = append(lostGuards, name+" no longer has "+codeList(lost))
		case len(gained) > 0:
			gainedGuards = append(gainedGuards, name+" gains "+codeList(gained))
		}
	}
	return Routes{
		Removed:      New("Removes %s", "route", removed),
		Moved:        New("Changes the address of %s", "route", moved),
		LostGuards:   New("Removes or replaces guards on %s", "route", lostGuards),
		GainedGuards: New("Adds guards to %s", "route", gainedGuards),
		Added:        New("Adds %s", "route", added),
	}
}

func missingFrom(list, items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(list, item) })
}
