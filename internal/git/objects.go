package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrMissing is an object, or a path in a tree, that the repository lacks.
	ErrMissing = errors.New("not in the repository")
	// ErrTooLarge is an object over the caller's limit.
	ErrTooLarge = errors.New("too large")
)

// Object is a blob, tree, commit or tag.
type Object struct {
	ID   string
	Type string
	Size int64
	Data []byte
}

// Object reads the object with this name: an id, a revision or "TREE:PATH".
// Over limit bytes (0 is no limit) it returns ErrTooLarge and no Data.
func (r *Repo) Object(name string, limit int64) (Object, error) {
	if name == "" || strings.ContainsAny(name, "\n\x00") {
		return Object{}, fmt.Errorf("%q is %w", name, ErrMissing)
	}
	return r.batches.read(r, name, limit)
}

// Blob reads a file's content by id or as "TREE:PATH", within Object's limit.
func (r *Repo) Blob(name string, limit int64) ([]byte, error) {
	object, err := r.Object(name, limit)
	if err == nil && object.Type != "blob" {
		return nil, fmt.Errorf("the file %s is %w", name, ErrMissing)
	}
	return object.Data, err
}

// Modes of tree entries.
const (
	ModeFolder    = "040000"
	ModeSymlink   = "120000"
	ModeSubmodule = "160000"
)

// Entry is a file, symbolic link or submodule in a tree.
type Entry struct {
	Path string
	Mode string
	ID   string
}

// IsFile reports whether the entry is an ordinary file.
func (e Entry) IsFile() bool {
	return strings.HasPrefix(e.Mode, "100")
}

// Tree lists everything in a commit or tree in git's order, or only what lies
// under the given paths.
func (r *Repo) Tree(id string, under ...string) ([]Entry, error) {
	out, err := r.Run(append([]string{"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", id}, under...)...)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for record := range strings.SplitSeq(string(out), "\x00") {
		info, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(info); len(fields) == 3 {
			entries = append(entries, Entry{Path: path, Mode: fields[0], ID: fields[2]})
		}
	}
	return entries, nil
}

// Folder lists one folder of a commit or tree ("" is the top), subfolders
// included. Unlike Tree it starts no process. A missing folder is empty.
func (r *Repo) Folder(id, dir string) ([]Entry, error) {
	object, err := r.Object(id+":"+dir, 0)
	if errors.Is(err, ErrMissing) || err == nil && object.Type != "tree" {
		return nil, nil
	}
	if dir != "" {
		dir += "/"
	}
	idSize := len(object.ID) / 2
	var entries []Entry
	for data := object.Data; len(data) > 0; {
		head, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			return nil, fmt.Errorf("tree %s is damaged; run git fsck", object.ID)
		}
		mode, name, _ := strings.Cut(string(head), " ")
		entries = append(entries, Entry{Path: dir + name, Mode: fmt.Sprintf("%06s", mode), ID: hex.EncodeToString(rest[:idSize])})
		data = rest[idSize:]
	}
	return entries, err
}

// EmptyTree is the id of the tree with no files, which every repository has.
func (r *Repo) EmptyTree() string {
	if r.sha256 {
		return "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
	}
	return "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
}
