package git

import (
	"encoding/hex"
	"errors"
	"fmt"
	"path"
	"strings"
)

var (
	// ErrMissing is a revision that does not exist, or a path that its tree does
	// not list. It is never a failure to read something that should be there.
	ErrMissing = errors.New("not in the repository")
	// ErrDamaged is an object that the repository refers to and cannot produce.
	ErrDamaged = errors.New("the clone is damaged; run `git fsck`, or clone it again")
	// errPartial is an object that a partial clone has left on its remote.
	errPartial = errors.New("this partial clone lacks some file contents; " +
		"fetch them with: git fetch --refetch --no-filter")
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

// Object reads an object by its id, or as "TREE:PATH". Over limit bytes (0 is
// no limit) it returns ErrTooLarge and no Data.
func (r *Repo) Object(name string, limit int64) (Object, error) {
	if name == "" || strings.ContainsAny(name, "\n\x00") {
		return Object{}, fmt.Errorf("%q is %w", name, ErrMissing)
	}
	object, err := r.readDirect(name, limit)
	if errors.Is(err, errAskGit) {
		object, err = r.batches.read(r, name, limit)
	}
	if errors.Is(err, errNotFound) {
		err = r.explainNotFound(name)
	}
	failed := err != nil && !errors.Is(err, ErrMissing) && !errors.Is(err, ErrTooLarge)
	// A bare id may come from the diff of another repository.
	if failed && strings.Contains(name, ":") {
		r.failure.CompareAndSwap(nil, &err)
	}
	return object, err
}

// explainNotFound tells a path that is absent from one that cannot be read,
// since git answers "missing" to both.
func (r *Repo) explainNotFound(name string) error {
	tree, file, _ := strings.Cut(name, ":")
	if file == "" && !isHex(tree) {
		if _, err := r.Resolve(tree); err != nil {
			return err
		}
	}
	if file == "" {
		return fmt.Errorf("git cannot read the object %s: %w", Short(tree), r.whyUnreadable())
	}
	dir, _ := path.Split(file)
	siblings, err := r.Folder(tree, strings.TrimSuffix(dir, "/"))
	if err != nil {
		return err
	}
	for _, entry := range siblings {
		if entry.Path == file && entry.Mode != ModeSubmodule {
			return fmt.Errorf("git cannot read %s at %s: %w", file, Short(tree), r.whyUnreadable())
		}
	}
	return fmt.Errorf("%s is %w", name, ErrMissing)
}

// whyUnreadable explains an object that git calls missing. For one that a partial
// clone lacks, older versions of git fail instead.
func (r *Repo) whyUnreadable() error {
	if r.isPartial() {
		return errPartial
	}
	return ErrDamaged
}

// Failure returns the first path that could not be read, if any. A command
// checks it before reporting, so that an unreadable file is not taken for an absent one.
func (r *Repo) Failure() error {
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	return nil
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
	out, err := r.run(append([]string{"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", id}, under...)...)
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
	var entries []Entry
	for data := object.Data; len(data) > 0; {
		var next treeEntry
		if next, data = nextTreeEntry(data, len(object.ID)/2); next.id == nil {
			return nil, fmt.Errorf("tree %s is damaged; run git fsck", object.ID)
		}
		mode := fmt.Sprintf("%06s", next.mode)
		entries = append(entries, Entry{Path: dir + string(next.name), Mode: mode, ID: hex.EncodeToString(next.id)})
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
