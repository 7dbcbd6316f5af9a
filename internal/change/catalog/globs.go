package catalog

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// CheckPaths fails for each glob and list file that is in none of the snapshots,
// since a rule with nothing to check would always pass.
func (r *Reader) CheckPaths(snapshots ...*Snapshot) error {
	var failures []error
	for _, glob := range r.config.Globs {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) { return s.matches(glob, nil) })
		if err != nil {
			return err
		}
		if !found && !glob.Borrowed {
			hint := r.suggestPath(snapshots[0], glob.Pattern)
			failures = append(failures, r.configError(glob.Line, "%q matches no file%s", glob.Pattern, hint))
		}
	}
	for _, list := range r.config.Lists {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) { return s.hasList(list) })
		if err != nil {
			return err
		}
		if !found {
			hint := r.suggestPath(snapshots[0], list.File)
			failure := r.configError(list.Line, "the list %s reads %q, which does not exist%s", list.Name, list.File, hint)
			failures = append(failures, failure)
		}
	}
	return errors.Join(failures...)
}

func (r *Reader) configError(line int, format string, args ...any) *config.Error {
	return r.config.Folder.Errorf(config.ConfigFile, line, format, args...)
}

// hasList reports whether a list's file, if it has one, is in the snapshot or in
// the working tree.
func (s *Snapshot) hasList(list config.List) (bool, error) {
	if list.File == "" {
		return true, nil
	}
	if file, err := s.reader.listFile(s.treeish, list); err != nil || file.ID != "" {
		return true, err
	}
	_, err := s.reader.untrackedList(list)
	_, missing := errors.AsType[*reflist.Error](err)
	return !missing, nil
}

// EmptiedGlobs lists the globs whose last file a change removes, on which every
// later CheckPaths would fail. tip, which may be "", is where it will be merged.
func (r *Reader) EmptiedGlobs(base, head *Snapshot, tip string) ([]*config.Error, error) {
	var failures []*config.Error
	for _, glob := range r.config.Globs {
		emptied, err := r.isEmptied(glob, base, head, tip)
		if err != nil {
			return nil, err
		}
		if !emptied || glob.Borrowed {
			continue
		}
		failure := r.configError(glob.Line, "the change removes the last file that %q matches, "+
			"which would stop every later check; update the config in this change, or keep a file", glob.Pattern)
		if !slices.ContainsFunc(failures, func(known *config.Error) bool { return *known == *failure }) {
			failures = append(failures, failure)
		}
	}
	return failures, nil
}

func (r *Reader) isEmptied(glob config.Glob, base, head *Snapshot, tip string) (bool, error) {
	matchesHead, headErr := head.matches(glob, nil)
	matchesBase, baseErr := base.matches(glob, nil)
	if err := errors.Join(headErr, baseErr); err != nil || matchesHead || !matchesBase {
		return false, err
	}
	if tip == "" {
		return true, nil
	}
	// A file that the target branch has gained since the base will survive the merge.
	baseFiles, _ := base.files()
	matchesTip, err := r.At(head.ctx, tip).matches(glob, baseFiles)
	return !matchesTip, err
}

// matches reports whether the glob matches a file whose path is not among except,
// which is sorted.
func (s *Snapshot) matches(glob config.Glob, except []git.Entry) (bool, error) {
	files, err := s.files()
	byPath := func(entry git.Entry, path string) int { return strings.Compare(entry.Path, path) }
	return slices.ContainsFunc(files, func(file git.Entry) bool {
		_, excepted := slices.BinarySearchFunc(except, file.Path, byPath)
		return !excepted && doublestar.MatchUnvalidated(glob.Pattern, file.Path)
	}), err
}

func anySnapshot(snapshots []*Snapshot, test func(*Snapshot) (bool, error)) (bool, error) {
	for _, s := range snapshots {
		if found, err := test(s); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// suggestPath returns the end of a message, with the existing file or the matching glob
// that is spelled most like pattern.
func (r *Reader) suggestPath(s *Snapshot, pattern string) string {
	const maxFiles = 50_000
	entries, _ := r.repo.Tree(s.treeish)
	base, rest := doublestar.SplitPattern(pattern)
	candidates := map[string]bool{}
	for _, entry := range entries[:min(len(entries), maxFiles)] {
		if path.Dir(entry.Path) == config.Dir {
			continue
		}
		if !strings.ContainsAny(rest, "*{?") {
			candidates[entry.Path] = true
			continue
		}
		otherExtension := rest[:len(rest)-len(path.Ext(rest))] + path.Ext(entry.Path)
		for _, glob := range []string{path.Join(path.Dir(entry.Path), rest), path.Join(base, otherExtension)} {
			candidates[glob] = candidates[glob] || doublestar.MatchUnvalidated(glob, entry.Path)
		}
	}
	var valid []string
	for candidate, matches := range candidates {
		if matches {
			valid = append(valid, candidate)
		}
	}
	slices.Sort(valid)
	if len(valid) == 0 {
		return "; paths start at the top of the repository"
	}
	return fmt.Sprintf("; did you mean %q?", text.Nearest(pattern, valid))
}
