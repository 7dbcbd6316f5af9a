package openapi

import (
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/text"
)

var placeholder = text.LazyRegexp(`\{[^}]*\}`)

// pair is an operation before and after a change. current is nil if it was removed.
type pair struct {
	old, current *operation
}

// versions is two descriptions, and the operations of the first that went on in the second.
type versions struct {
	base, head *Description
	pairs      []pair
}

// identities lists ways to know an operation again, the surest first. Neither the names of a
// path's placeholders matter to a client, nor whether its start is written in the server's URL.
var identities = []func(*Description, *operation) string{
	func(_ *Description, o *operation) string { return o.name() },
	func(_ *Description, o *operation) string { return placeholder().ReplaceAllString(o.name(), "{}") },
	func(d *Description, o *operation) string {
		return o.method + " " + placeholder().ReplaceAllString(path.Join("/", d.basePath, o.route), "{}")
	},
}

type describedOperation struct {
	*operation
	in *Description
}

// pairOperations finds each operation of the base at the head: in the same description, or else
// in one to which that was moved, split or merged.
func pairOperations(base, head map[string]*Description) []*versions {
	olds, currents := allOperations(base), allOperations(head)
	partners := map[*operation]describedOperation{}
	taken := map[*operation]bool{}
	for _, sameFile := range []bool{true, false} {
		for _, identity := range identities {
			key := func(o describedOperation) [2]string {
				if sameFile {
					return [2]string{o.in.file, identity(o.in, o.operation)}
				}
				return [2]string{"", identity(o.in, o.operation)}
			}
			free := map[[2]string][]describedOperation{}
			for _, current := range currents {
				free[key(current)] = append(free[key(current)], current)
			}
			for _, old := range olds {
				if partners[old.operation].operation != nil {
					continue
				}
				// Two descriptions that both stay are two APIs, and clients know only one of them.
				isOpen := func(current describedOperation) bool {
					return !taken[current.operation] && (sameFile || head[old.in.file] == nil || base[current.in.file] == nil)
				}
				partners[old.operation] = choosePartner(old, free[key(old)], isOpen)
				taken[partners[old.operation].operation] = true
			}
		}
	}
	return groupPairs(base, head, olds, partners)
}

// choosePartner prefers a file of the same name, for several APIs may move at once.
func choosePartner(
	old describedOperation, candidates []describedOperation, isOpen func(describedOperation) bool,
) describedOperation {
	var best describedOperation
	for _, candidate := range candidates {
		if !isOpen(candidate) {
			continue
		}
		if best.operation == nil || likeness(old, candidate) > likeness(old, best) {
			best = candidate
		}
	}
	return best
}

// likeness is the length of the end that the paths of two descriptions share.
func likeness(old, current describedOperation) int {
	a, b := old.in.file, current.in.file
	shared := 0
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return shared
}

func allOperations(descriptions map[string]*Description) []describedOperation {
	var all []describedOperation
	for _, file := range slices.Sorted(maps.Keys(descriptions)) {
		for _, o := range descriptions[file].operations {
			all = append(all, describedOperation{o, descriptions[file]})
		}
	}
	return all
}

func groupPairs(
	base, head map[string]*Description, olds []describedOperation, partners map[*operation]describedOperation,
) []*versions {
	var groups []*versions
	index := map[[2]*Description]*versions{}
	groupOf := func(old, current *Description) *versions {
		key := [2]*Description{old, current}
		if index[key] == nil {
			index[key] = &versions{base: old, head: current}
			groups = append(groups, index[key])
		}
		return index[key]
	}
	for _, file := range slices.Sorted(maps.Keys(base)) {
		if head[file] != nil {
			groupOf(base[file], head[file])
		}
	}
	served := map[string]bool{}
	for _, current := range allOperations(head) {
		served[identities[len(identities)-1](current.in, current.operation)] = true
	}
	deleted := &Description{version: "3.0.3"}
	for _, old := range olds {
		partner := partners[old.operation]
		switch {
		case partner.operation != nil:
		case head[old.in.file] != nil:
			partner.in = head[old.in.file]
		case served[identities[len(identities)-1](old.in, old.operation)]:
			// The deleted description was a copy of one that stays.
			continue
		default:
			partner.in = deleted
		}
		group := groupOf(old.in, partner.in)
		group.pairs = append(group.pairs, pair{old.operation, partner.operation})
	}
	return groups
}

// changedSchemas returns the names of the schemas that differ, or that lead to one that does.
func (v *versions) changedSchemas() map[string]bool {
	users := map[string][]string{}
	var work []string
	for name, current := range v.head.schemas {
		current.node.visitSchemas(func(used string) { users[used] = append(users[used], name) })
		if old := v.base.schemas[name]; old == nil || !old.node.equal(current.node) {
			work = append(work, name)
		}
	}
	return closure(work, func(name string) []string { return users[name] })
}

// schemasOf returns the names of the schemas that the nodes lead to.
func (d *Description) schemasOf(nodes ...*node) map[string]bool {
	namesIn := func(nodes ...*node) (names []string) {
		for _, n := range nodes {
			n.visitSchemas(func(name string) { names = append(names, name) })
		}
		return names
	}
	return closure(namesIn(nodes...), func(name string) []string { return namesIn(d.schemas[name].node) })
}

// closure returns the names in work, and all that next leads to from them.
func closure(work []string, next func(string) []string) map[string]bool {
	found := map[string]bool{}
	for len(work) > 0 {
		name := work[len(work)-1]
		work = work[:len(work)-1]
		if !found[name] {
			found[name] = true
			work = append(work, next(name)...)
		}
	}
	return found
}
