package graph

import "slices"

const (
	treeBits  = 4
	treeWidth = 1 << treeBits
)

// Tree maps each path of a commit to the change that last wrote it. It is a
// persistent trie: a commit shares all unchanged nodes with its first parent.
type Tree struct {
	root *node
	// shift is the number of bits of a PathID that lie below the root.
	shift int
}

type node struct {
	// owner may change the node in place.
	owner    *Commit
	children *[treeWidth]*node
	files    *[treeWidth]*Change
}

// Files returns the commit's tree. Few runs need those of old commits, so each is made on demand.
func (c *Commit) Files() Tree {
	if c.tree != nil {
		return *c.tree
	}
	// Keeping a tree now and then on the way makes the next one quick.
	const keepEvery = 1024
	var path []*Commit
	base := c
	for ; base.tree == nil; base = base.FirstParent() {
		path = append(path, base)
	}
	slices.Reverse(path)
	for part := range slices.Chunk(path, keepEvery) {
		last := part[len(part)-1]
		last.tree = treeOf(*base.tree, part)
		base = last
	}
	return *c.tree
}

// treeOf returns the tree after some commits, each the first parent of the next.
func treeOf(before Tree, commits []*Commit) *Tree {
	owner := commits[len(commits)-1]
	for _, commit := range commits {
		for i := range commit.Changes {
			if file := &commit.Changes[i]; file.Blob == "" {
				before.set(owner, file.Path, nil)
			} else {
				before.set(owner, file.Path, file)
			}
		}
	}
	return &before
}

func emptyTree(paths int) Tree {
	var t Tree
	for treeWidth<<t.shift < paths {
		t.shift += treeBits
	}
	return t
}

// Get returns nil if the tree has no such file.
func (t Tree) Get(id PathID) *Change {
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
func (t *Tree) set(owner *Commit, id PathID, file *Change) {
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

// Differences visits each file of t that other lacks, in which case theirs is
// nil, or has in another version.
func (t Tree) Differences(other Tree, visit func(ours, theirs *Change)) {
	walkDifferences(t.root, other.root, visit)
}

func walkDifferences(ours, theirs *node, visit func(ours, theirs *Change)) {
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
		var file *Change
		if theirs != nil {
			file = theirs.files[i]
		}
		if ours.files[i] != nil && ours.files[i] != file {
			visit(ours.files[i], file)
		}
	}
}
