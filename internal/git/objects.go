package git

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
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

// batch is a running `git cat-file --batch`.
type batch struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr bytes.Buffer
}

// Object reads the object with this name: an id, a revision or "TREE:PATH".
// Over limit bytes (0 is no limit) it returns ErrTooLarge and no Data.
func (r *Repo) Object(name string, limit int64) (Object, error) {
	if name == "" || strings.ContainsAny(name, "\n\x00") {
		return Object{}, fmt.Errorf("%q is %w", name, ErrMissing)
	}
	r.batchLock.Lock()
	defer r.batchLock.Unlock()
	if r.batch == nil {
		if err := r.startBatch(); err != nil {
			return Object{}, err
		}
	}
	object, err := r.batch.read(name, limit)
	switch {
	case err == nil, errors.Is(err, ErrMissing):
	case errors.Is(err, ErrTooLarge):
		// Restarting git is quicker than letting a huge object pass.
		if object.Size > 4<<20 {
			_ = r.batch.cmd.Process.Kill()
			_ = r.endBatch()
		} else {
			_, _ = r.batch.stdout.Discard(int(object.Size) + 1)
		}
	default:
		if reason := r.endBatch(); reason != nil {
			err = reason
		}
		err = fmt.Errorf("reading %s: %w", name, err)
	}
	return object, err
}

// Blob reads a file's content by id or as "TREE:PATH", within Object's limit.
func (r *Repo) Blob(name string, limit int64) ([]byte, error) {
	object, err := r.Object(name, limit)
	if err == nil && object.Type != "blob" {
		return nil, fmt.Errorf("the file %s is %w", name, ErrMissing)
	}
	return object.Data, err
}

func (r *Repo) startBatch() error {
	b := &batch{cmd: r.Command(r.ctx, "cat-file", "--batch")}
	b.cmd.Stderr = &b.stderr
	stdout, err := b.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if b.stdin, err = b.cmd.StdinPipe(); err != nil {
		return err
	}
	if err := b.cmd.Start(); err != nil {
		return explain(b.cmd, err, "")
	}
	b.stdout = bufio.NewReaderSize(stdout, 64<<10)
	r.batch = b
	return nil
}

func (r *Repo) stopBatch() {
	r.batchLock.Lock()
	defer r.batchLock.Unlock()
	if r.batch != nil {
		_ = r.endBatch()
	}
}

func (r *Repo) endBatch() error {
	b := r.batch
	r.batch = nil
	b.stdin.Close()
	_, _ = io.Copy(io.Discard, b.stdout)
	err := b.cmd.Wait()
	return explain(b.cmd, err, b.stderr.String())
}

func (b *batch) read(name string, limit int64) (Object, error) {
	if _, err := io.WriteString(b.stdin, name+"\n"); err != nil {
		return Object{}, err
	}
	header, err := b.stdout.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil || len(fields) != 3 {
		return Object{}, fmt.Errorf("%s is %w", name, ErrMissing)
	}
	object := Object{ID: fields[0], Type: fields[1], Size: size}
	if limit > 0 && size > limit {
		return object, ErrTooLarge
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(b.stdout, data); err != nil {
		return Object{}, err
	}
	object.Data = data[:size]
	return object, nil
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
