package git

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// OverlayTree returns a scratch tree: base, with each given file holding the
// given content, or absent where that is nil. It lasts until Close.
func (r *Repo) OverlayTree(base string, files map[string][]byte) (string, error) {
	scratch, err := r.makeScratch()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(scratch, "overlay-")
	if err != nil {
		return "", err
	}
	run := func(stdin string, args ...string) (string, error) {
		cmd := r.Command(r.ctx, append([]string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}, args...)...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(dir, "index")), strings.NewReader(stdin)
		out, err := output(cmd)
		return string(bytes.TrimSpace(out)), err
	}
	var entries, copies strings.Builder
	var present []string
	for path, content := range files {
		if content == nil {
			fmt.Fprintf(&entries, "0 %s\t%s\x00", strings.Repeat("0", len(r.EmptyTree())), path)
			continue
		}
		name := filepath.Join(dir, strconv.Itoa(len(present)))
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return "", err
		}
		present = append(present, path)
		copies.WriteString(name + "\n")
	}
	ids, err := run(copies.String(), "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return "", err
	}
	for i, id := range strings.Fields(ids) {
		fmt.Fprintf(&entries, "100644 %s\t%s\x00", id, present[i])
	}
	if _, err := run("", "read-tree", base); err != nil {
		return "", err
	}
	if _, err := run(entries.String(), "update-index", "-z", "--add", "--replace", "--index-info"); err != nil {
		return "", err
	}
	return run("", "write-tree", "--missing-ok")
}
