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
// since a rule over nothing would pass in silence.
func (r *Reader) CheckPaths(snapshots ...*Snapshot) error {
	var failures []error
	for _, glob := range r.config.Globs {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) { return s.matches(glob, nil) })
		if err != nil {
			return err
		}
		if !found && !glob.Borrowed {
			failures = append(failures, r.config.Folder.Errorf(config.ConfigFile, glob.Line, "%q matches no file%s", glob.Pattern, r.suggestPath(snapshots[0], glob.Pattern)))
		}
	}
	for _, list := range r.config.Lists {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) {
			if list.File == "" {
				return true, nil
			}
			if file, err := r.listFile(s.treeish, list); err != nil || file.ID != "" {
				return true, err
			}
			_, err := r.untrackedList(list)
			_, missing := errors.AsType[*reflist.Error](err)
			return !missing, nil
		})
		if err != nil {
			return err
		}
		if !found {
			failures = append(failures, r.config.Folder.Errorf(config.ConfigFile, list.Line, "the list %s reads %q, which does not exist%s", list.Name, list.File, r.suggestPath(snapshots[0], list.File)))
		}
	}
	return errors.Join(failures...)
}

// EmptiedGlobs lists the globs whose last file a change removes, on which every
// later CheckPaths would fail. tip, which may be "", is where it will be merged.
func (r *Reader) EmptiedGlobs(base, head *Snapshot, tip string) ([]*config.Error, error) {
	var emptied []*config.Error
	for _, glob := range r.config.Globs {
		stays, headErr := head.matches(glob, nil)
		was, baseErr := base.matches(glob, nil)
		old, _ := base.files()
		var tipErr error
		if was && !stays && tip != "" {
			stays, tipErr = r.At(head.ctx, tip).matches(glob, old)
		}
		if err := errors.Join(headErr, baseErr, tipErr); err != nil {
			return nil, err
		}
		mistake := r.config.Folder.Errorf(config.ConfigFile, glob.Line,
			"the change removes the last file that %q matches, which would stop every later check; update the config in this change, or keep a file", glob.Pattern)
		if was && !stays && !glob.Borrowed && !slices.ContainsFunc(emptied, func(known *config.Error) bool { return *known == *mistake }) {
			emptied = append(emptied, mistake)
		}
	}
	return emptied, nil
}

// matches reports whether the glob matches a file whose path is not among except,
// which is sorted.
func (s *Snapshot) matches(glob config.Glob, except []git.Entry) (bool, error) {
	files, err := s.files()
	return slices.ContainsFunc(files, func(file git.Entry) bool {
		_, excepted := slices.BinarySearchFunc(except, file.Path, func(entry git.Entry, path string) int { return strings.Compare(entry.Path, path) })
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

// suggestPath offers the file, or the glob over a real folder, that is nearest.
func (r *Reader) suggestPath(s *Snapshot, pattern string) string {
	entries, _ := r.repo.Tree(s.treeish)
	base, rest := doublestar.SplitPattern(pattern)
	candidates := map[string]bool{}
	for _, entry := range entries[:min(len(entries), 50_000)] {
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
	if slices.Sort(valid); len(valid) == 0 {
		return "; paths start at the top of the repository"
	}
	return fmt.Sprintf("; did you mean %q?", text.Nearest(pattern, valid))
}
