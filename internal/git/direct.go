package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"strings"
)

// errAskGit is an object that package pack cannot read.
var errAskGit = errors.New("git has to be asked")

// IsPacked reports whether the object with this id is in a pack, and so is quick to read.
func (r *Repo) IsPacked(id string) bool {
	return r.packs.Has(id)
}

// StartsAsBinary reports whether the start of a large blob shows that git takes it
// for binary, which saves reading the rest. False means only that it is not known.
func (r *Repo) StartsAsBinary(id string) bool {
	const probeBytes = 8000 // as git does
	start, ok := r.packs.ReadStart(id, probeBytes)
	return ok && bytes.IndexByte(start, 0) >= 0
}

// readDirect is batches.read without git, for a full id and for "ID:PATH".
func (r *Repo) readDirect(name string, limit int64) (Object, error) {
	id, path, hasPath := strings.Cut(name, ":")
	object, err := r.directByID(id, limit)
	if err == nil && hasPath {
		object, err = r.directAtPath(object, path, limit)
	}
	switch {
	case err != nil:
		return Object{}, err
	case limit > 0 && object.Size > limit:
		object.Data = nil
		return object, ErrTooLarge
	}
	return object, r.ctx.Err()
}

func (r *Repo) directByID(id string, limit int64) (Object, error) {
	kind, data, ok := r.packs.Read(id, nil)
	if !ok {
		kind, data, ok = r.packs.ReadLoose(id, limit)
	}
	if !ok {
		return Object{}, errAskGit
	}
	return Object{ID: strings.ToLower(id), Type: kind, Size: int64(len(data)), Data: data}, nil
}

// directAtPath follows a path from a commit or a tree. It leaves all that is unusual to git.
func (r *Repo) directAtPath(object Object, path string, limit int64) (_ Object, err error) {
	if object.Type == "commit" {
		firstLine, _, _ := bytes.Cut(object.Data, []byte("\n"))
		object, err = r.directByID(strings.TrimPrefix(string(firstLine), "tree "), limit)
	}
	if err != nil || object.Type != "tree" || path != "" && !fs.ValidPath(path) || path == "." {
		return Object{}, errAskGit
	}
	if path == "" {
		return object, nil
	}
	first, rest, _ := strings.Cut(path, "/")
	for data := object.Data; len(data) > 0; {
		var entry treeEntry
		if entry, data = nextTreeEntry(data, len(object.ID)/2); entry.id == nil {
			return Object{}, errAskGit
		}
		if string(entry.name) != first {
			continue
		}
		if string(entry.mode) == ModeSubmodule {
			return Object{}, errAskGit
		}
		if object, err = r.directByID(hex.EncodeToString(entry.id), limit); err != nil || rest == "" {
			return object, err
		}
		return r.directAtPath(object, rest, limit)
	}
	return Object{}, errNotFound
}

// treeEntry is as a tree stores it.
type treeEntry struct{ mode, name, id []byte }

// nextTreeEntry returns an entry without an id if the tree is cut short.
func nextTreeEntry(tree []byte, idSize int) (entry treeEntry, rest []byte) {
	head, rest, _ := bytes.Cut(tree, []byte{0})
	if len(rest) < idSize {
		return treeEntry{}, nil
	}
	mode, name, _ := bytes.Cut(head, []byte(" "))
	return treeEntry{mode, name, rest[:idSize]}, rest[idSize:]
}
