package git

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// OverlayTree returns a scratch tree: base, with each given file holding the
// given content, or absent where that is nil. It lasts until Close.
func (r *Repo) OverlayTree(base string, files map[string][]byte) (string, error) {
	editor, err := r.newTreeEditor()
	if err != nil {
		return "", err
	}
	var entries []Entry
	var copies strings.Builder
	var present []string
	for path, content := range files {
		if content == nil {
			entries = append(entries, Entry{Path: path})
			continue
		}
		name := filepath.Join(editor.dir, strconv.Itoa(len(present)))
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return "", err
		}
		present = append(present, path)
		copies.WriteString(name + "\n")
	}
	ids, err := editor.run(copies.String(), "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return "", err
	}
	for i, id := range strings.Fields(ids) {
		entries = append(entries, Entry{Path: present[i], Mode: "100644", ID: id})
	}
	return editor.write(base, entries)
}

// Within narrows a range to the changes in some paths. It also returns how many
// changed files lie outside.
func (r *Repo) Within(span Range, paths *Paths) (narrowed Range, outside int, err error) {
	changes, err := r.Changes(span.Base, span.Head)
	if err != nil {
		return span, 0, err
	}
	var undo []Entry
	for _, change := range changes {
		change.Old.Path = cmp.Or(change.Old.Path, change.New.Path)
		if !paths.Match(change.Old.Path) {
			undo = append(undo, change.Old)
		}
	}
	span.Paths = paths
	if len(undo) == 0 {
		return span, 0, nil
	}
	editor, err := r.newTreeEditor()
	if err != nil {
		return span, 0, err
	}
	span.Head, err = editor.write(span.Head, undo)
	return span, len(undo), err
}

// treeEditor makes scratch trees through an index of its own.
type treeEditor struct {
	repo *Repo
	dir  string
}

func (r *Repo) newTreeEditor() (treeEditor, error) {
	scratch, err := r.makeScratch()
	if err != nil {
		return treeEditor{}, err
	}
	dir, err := os.MkdirTemp(scratch, "overlay-")
	return treeEditor{repo: r, dir: dir}, err
}

func (e treeEditor) run(stdin string, args ...string) (string, error) {
	settings := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}
	cmd := e.repo.command(e.repo.ctx, append(settings, args...)...)
	cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(e.dir, "index"))
	cmd.Stdin = strings.NewReader(stdin)
	out, err := output(cmd)
	return string(bytes.TrimSpace(out)), err
}

// write returns base with the entries put in. One with no id removes its path.
func (e treeEditor) write(base string, entries []Entry) (string, error) {
	noID := strings.Repeat("0", len(e.repo.EmptyTree()))
	var records strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&records, "%s %s\t%s\x00", cmp.Or(entry.Mode, "0"), cmp.Or(entry.ID, noID), entry.Path)
	}
	if _, err := e.run("", "read-tree", base); err != nil {
		return "", err
	}
	if _, err := e.run(records.String(), "update-index", "-z", "--add", "--replace", "--index-info"); err != nil {
		return "", err
	}
	return e.run("", "write-tree", "--missing-ok")
}
