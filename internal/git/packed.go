package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"strings"
)

// errUnpacked is an object that is not to be had from the packs, so that git has to be asked.
var errUnpacked = errors.New("not in a pack")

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

// readPacked is batches.read without git, for a full id and for "ID:PATH".
func (r *Repo) readPacked(name string, limit int64) (Object, error) {
	id, path, hasPath := strings.Cut(name, ":")
	object, err := r.packedByID(id)
	if err == nil && hasPath {
		object, err = r.packedAtPath(object, path)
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

func (r *Repo) packedByID(id string) (Object, error) {
	kind, data, ok := r.packs.Read(id, nil)
	if !ok {
		return Object{}, errUnpacked
	}
	return Object{ID: strings.ToLower(id), Type: kind, Size: int64(len(data)), Data: data}, nil
}

// packedAtPath follows a path from a commit or a tree. It leaves all that is unusual to git.
func (r *Repo) packedAtPath(object Object, path string) (_ Object, err error) {
	if object.Type == "commit" {
		firstLine, _, _ := bytes.Cut(object.Data, []byte("\n"))
		object, err = r.packedByID(strings.TrimPrefix(string(firstLine), "tree "))
	}
	if err != nil || object.Type != "tree" || path != "" && !fs.ValidPath(path) || path == "." {
		return Object{}, errUnpacked
	}
	if path == "" {
		return object, nil
	}
	first, rest, _ := strings.Cut(path, "/")
	for data := object.Data; len(data) > 0; {
		var entry treeEntry
		if entry, data = nextTreeEntry(data, len(object.ID)/2); entry.id == nil {
			return Object{}, errUnpacked
		}
		if string(entry.name) != first {
			continue
		}
		if string(entry.mode) == ModeSubmodule {
			return Object{}, errUnpacked
		}
		if object, err = r.packedByID(hex.EncodeToString(entry.id)); err != nil || rest == "" {
			return object, err
		}
		return r.packedAtPath(object, rest)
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
