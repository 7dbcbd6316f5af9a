package git

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// ErrCannotMerge is a file that both sides edit, where git is older than 2.38.
var ErrCannotMerge = errors.New("both sides edit a file, and it takes git 2.38 or later to merge it")

// TrialMerge is what merging a change into a commit would give.
type TrialMerge struct {
	// Tree is a scratch tree, which lasts until Close. It is "" if there are conflicts.
	Tree      string
	Conflicts []string
}

// Merge merges a range's head, which need not be committed, into the commit target. The
// repository is not changed, and none of its merge drivers or other settings is used.
func (r *Repo) Merge(span Range, target string) (TrialMerge, error) {
	scratch, err := r.makeScratch()
	if err != nil {
		return TrialMerge{}, err
	}
	if err := r.initBare(scratch); err != nil {
		return TrialMerge{}, err
	}
	head := span.Head
	if head != span.HeadCommit {
		out, err := output(r.isolated(scratch, "commit-tree", "-m", "Uncommitted work", "-p", span.Base, head))
		if err != nil {
			return TrialMerge{}, err
		}
		head = strings.TrimSpace(string(out))
	}
	out, err := output(r.isolated(scratch,
		"merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", target, head))
	records := strings.Split(strings.TrimRight(string(out), "\x00"), "\x00")
	const usageError = 129
	switch {
	case exitedWith(err, usageError):
		return r.mergeWholeFiles(span, target)
	case exitedWith(err, 1) && IsID(records[0]):
		return TrialMerge{Conflicts: records[1:]}, nil
	case err != nil:
		return TrialMerge{}, err
	}
	return TrialMerge{Tree: records[0]}, nil
}

// isolated prepares git to run in the scratch repository, where it sees this one's objects
// but no config or attributes: not the repository's, the user's or the system's.
func (r *Repo) isolated(scratch string, args ...string) *exec.Cmd {
	cmd := command(r.ctx, scratch, args...)
	cmd.Env = slices.DeleteFunc(cmd.Env, func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") && !strings.HasPrefix(entry, "GIT_ALTERNATE_OBJECT_DIRECTORIES=")
	})
	cmd.Env = append(cmd.Env, "GIT_DIR="+scratch, "HOME="+scratch, "XDG_CONFIG_HOME="+scratch,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=recount", "GIT_AUTHOR_EMAIL=recount@invalid",
		"GIT_COMMITTER_NAME=recount", "GIT_COMMITTER_EMAIL=recount@invalid")
	if r.Shallow {
		cmd.Env = append(cmd.Env, "GIT_SHALLOW_FILE="+filepath.Join(filepath.Dir(r.objectsDir), "shallow"))
	}
	return cmd
}

// mergeWholeFiles is Merge for an old git. It works where the sides edit different files.
func (r *Repo) mergeWholeFiles(span Range, target string) (TrialMerge, error) {
	own, ownErr := r.Changes(span.Base, span.Head)
	others, othersErr := r.Changes(span.Base, target)
	if err := errors.Join(ownErr, othersErr); err != nil {
		return TrialMerge{}, err
	}
	inTarget := map[string]Entry{}
	for _, change := range others {
		inTarget[cmp.Or(change.New.Path, change.Old.Path)] = change.New
	}
	var entries []Entry
	for _, change := range own {
		file := cmp.Or(change.New.Path, change.Old.Path)
		if other, isEdited := inTarget[file]; isEdited && other != change.New {
			return TrialMerge{}, ErrCannotMerge
		}
		entries = append(entries, Entry{Path: file, Mode: change.New.Mode, ID: change.New.ID})
	}
	editor, err := r.newTreeEditor()
	if err != nil {
		return TrialMerge{}, err
	}
	tree, err := editor.write(target, entries)
	return TrialMerge{Tree: tree}, err
}

// BranchPoint returns the newest commit of target that the next commit will descend from.
// During a merge, that counts the commits being merged. It is "" if the clone has none.
func (r *Repo) BranchPoint(target, head string) (string, error) {
	parents := append([]string{head}, r.mergeHeads()...)
	if slices.Contains(parents, target) {
		return target, nil
	}
	out, err := r.run(append([]string{"merge-base", target}, parents...)...)
	if exitedWith(err, 1) {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// mergeHeads lists the commits that are being merged into HEAD.
func (r *Repo) mergeHeads() []string {
	content, _ := os.ReadFile(filepath.Join(r.GitDir, "MERGE_HEAD"))
	ids := strings.Fields(string(content))
	// The pre-merge-commit hook runs before that file is written, and has these instead.
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if id, found := strings.CutPrefix(name, "GITHEAD_"); found {
			ids = append(ids, id)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !IsID(id) })
}
