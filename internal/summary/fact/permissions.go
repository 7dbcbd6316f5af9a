package fact

import (
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface/permission"
)

// Permissions are the facts about rights.
type Permissions struct {
	Widened, Changed, Removed Fact
}

// AboutPermissions words the changes to permissions. A new one that widens nothing, such as
// a workflow that runs on a push, is left out.
func AboutPermissions(changes []surfaces.Change[permission.Permission]) Permissions {
	var widened, changed, removed []string
	for _, c := range changes {
		right := c.Latest()
		holder := Code(right.File)
		if right.Holder != "" {
			holder = Code(right.Holder) + " in " + holder
		}
		switch {
		case right.LeftToCallers:
			changed = append(changed, holder+" "+DescribeLeftToCallers(right))
		case c.After == nil:
			removed = append(removed, holder+" "+WithAdverb("no longer", right.Phrase))
		case right.Widens:
			widened = append(widened, holder+" "+WithAdverb("now", right.Phrase))
		case c.Before != nil:
			changed = append(changed, holder+" "+WithAdverb("now", right.Phrase))
		}
	}
	return Permissions{
		Widened: New("Widens %s", "permission", widened),
		Changed: New("Changes %s", "permission", changed),
		Removed: New("Removes %s", "permission", removed),
	}
}

// DescribeLeftToCallers words a trigger that gave way to workflow_call. It holds whether or not a caller exists.
func DescribeLeftToCallers(trigger permission.Permission) string {
	return "now " + trigger.Phrase + " only if another workflow calls it"
}

// WithAdverb gives "now runs as root", but "is now open".
func WithAdverb(adverb, phrase string) string {
	if rest, found := strings.CutPrefix(phrase, "is "); found {
		return "is " + adverb + " " + rest
	}
	return adverb + " " + phrase
}
