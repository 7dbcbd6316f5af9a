package history

const (
	treeBits  = 4
	treeWidth = 1 << treeBits
)

// tree maps each path of a commit to the change that last wrote it. It is a
// persistent trie: a commit shares all unchanged nodes with its first parent.
type tree struct {
	root *node
	// shift is the number of bits of a pathID that lie below the root.
	shift int
}

type node struct {
	// owner may change the node in place.
	owner    *Commit
	children *[treeWidth]*node
	files    *[treeWidth]*change
}

func emptyTree(paths int) tree {
	var t tree
	for treeWidth<<t.shift < paths {
		t.shift += treeBits
	}
	return t
}

func (t tree) get(id pathID) *change {
	n := t.root
	for shift := t.shift; shift > 0 && n != nil; shift -= treeBits {
		n = n.children[id>>shift%treeWidth]
	}
	if n == nil {
		return nil
	}
	return n.files[id%treeWidth]
}

// set stores file, which is nil for a deletion, in the tree of owner.
func (t *tree) set(owner *Commit, id pathID, file *change) {
	at := &t.root
	for shift := t.shift; ; shift -= treeBits {
		if old := *at; old == nil || old.owner != owner {
			if old == nil {
				old = &node{}
			}
			if shift > 0 {
				*at = &node{owner: owner, children: copyOf(old.children)}
			} else {
				*at = &node{owner: owner, files: copyOf(old.files)}
			}
		}
		if shift == 0 {
			(*at).files[id%treeWidth] = file
			return
		}
		at = &(*at).children[id>>shift%treeWidth]
	}
}

func copyOf[T any](original *T) *T {
	copied := new(T)
	if original != nil {
		*copied = *original
	}
	return copied
}

// differences visits each file of t that other lacks, in which case theirs is
// nil, or has in another version.
func (t tree) differences(other tree, visit func(ours, theirs *change)) {
	walkDifferences(t.root, other.root, visit)
}

func walkDifferences(ours, theirs *node, visit func(ours, theirs *change)) {
	if ours == nil || ours == theirs {
		return
	}
	for i := range treeWidth {
		if ours.children != nil {
			var child *node
			if theirs != nil {
				child = theirs.children[i]
			}
			walkDifferences(ours.children[i], child, visit)
			continue
		}
		var file *change
		if theirs != nil {
			file = theirs.files[i]
		}
		if ours.files[i] != nil && ours.files[i] != file {
			visit(ours.files[i], file)
		}
	}
}
