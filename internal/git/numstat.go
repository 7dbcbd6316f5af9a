package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Added is the first column of `git log --numstat -M` for one file of a commit.
type Added struct {
	Path  string
	Lines int
	// Unreadable is the id of a blob without which git cannot count the file, or empty.
	Unreadable string
}

// AddedLines counts, by id, the lines that commits add to each file. None may be a
// merge. Files that git cannot read are named, and do not keep the others from being counted.
func (r *Repo) AddedLines(commits []string) (map[string][]Added, error) {
	return r.addedLines(commits, allFiles)
}

// AddedAtNewPaths is AddedLines, but may leave out all files that are neither created nor renamed.
func (r *Repo) AddedAtNewPaths(commits []string) (map[string][]Added, error) {
	return r.addedLines(commits, newPaths)
}

// diffFilter says which files of a commit are counted. Git applies it after it has found the renames.
type diffFilter string

const (
	allFiles diffFilter = "ADMRT"
	newPaths diffFilter = "AR"
)

func (r *Repo) addedLines(commits []string, filter diffFilter) (map[string][]Added, error) {
	added, err := r.numstat(commits, filter)
	if !isGitFailure(err) || r.ctx.Err() != nil {
		return added, err
	}
	// Git stopped in the last commit that it listed, or in the next.
	done := max(0, len(added)-1)
	rest := commits[done:]
	changes, missing, err := r.changesAndMissingBlobs(rest)
	if err != nil {
		return nil, err
	}
	var whole []string
	for _, commit := range rest {
		if slices.ContainsFunc(changes[commit], func(c Change) bool { return missing[c.Old.ID] || missing[c.New.ID] }) {
			added[commit] = r.numstatWithout(commit, changes[commit], missing)
		} else {
			whole = append(whole, commit)
		}
	}
	counted, err := r.numstat(whole, filter)
	for _, commit := range whole {
		added[commit] = counted[commit]
		// A blob that is present and corrupt shows only when it is read.
		if err != nil {
			added[commit] = r.numstatWithout(commit, changes[commit], nil)
		}
	}
	return added, r.ctx.Err()
}

func isGitFailure(err error) bool {
	var failure *Error
	return errors.As(err, &failure)
}

// numstatWithout counts one commit, apart from the files that need a missing blob.
func (r *Repo) numstatWithout(commit string, changes []Change, missing map[string]bool) []Added {
	var unreadable, all []Added
	var pathspecs []string
	for _, change := range changes {
		lacks := ""
		for _, id := range []string{change.Old.ID, change.New.ID} {
			if missing[id] {
				lacks = id
			}
		}
		switch {
		case change.New.ID == "" && lacks != "":
			pathspecs = append(pathspecs, ":(top,literal,exclude)"+change.Old.Path)
		case lacks != "":
			pathspecs = append(pathspecs, ":(top,literal,exclude)"+change.New.Path)
			unreadable = append(unreadable, Added{Path: change.New.Path, Unreadable: lacks})
		}
		if change.New.ID != "" {
			all = append(all, Added{Path: change.New.Path, Unreadable: change.New.ID})
		}
	}
	counted, err := r.numstat([]string{commit}, allFiles, pathspecs...)
	if err != nil {
		return all
	}
	return append(counted[commit], unreadable...)
}

// numstat returns what git listed, even if it then failed. The settings are git's defaults.
func (r *Repo) numstat(commits []string, filter diffFilter, pathspecs ...string) (map[string][]Added, error) {
	if len(commits) == 0 {
		return map[string][]Added{}, nil
	}
	args := []string{
		"--no-literal-pathspecs", "diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--numstat", "-M", "-l1000",
		"--diff-algorithm=myers", "--no-textconv", "--ignore-submodules=none", "--diff-filter=" + string(filter), "--",
	}
	out, err := r.runWithLines(commits, append(args, pathspecs...)...)
	return parseNumstat(string(out)), err
}

func (r *Repo) runWithLines(lines []string, args ...string) ([]byte, error) {
	cmd := r.command(r.ctx, args...)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	return output(cmd)
}

// parseNumstat reads commit ids, each followed by its files. A renamed file has
// an empty path, and then its old and new ones.
func parseNumstat(out string) map[string][]Added {
	added := map[string][]Added{}
	commit := ""
	for records := strings.Split(out, "\x00"); len(records) > 1; records = records[1:] {
		fields := strings.SplitN(records[0], "\t", 3)
		if len(fields) < 3 {
			commit = records[0]
			added[commit] = nil
			continue
		}
		file := Added{Path: fields[2]}
		if file.Path == "" && len(records) > 3 {
			records = records[2:]
			file.Path = records[0]
		}
		// A binary file has "-".
		file.Lines, _ = strconv.Atoi(fields[0])
		added[commit] = append(added[commit], file)
	}
	return added
}

// changesAndMissingBlobs lists the changes of commits, and the blobs in them that the repository lacks.
func (r *Repo) changesAndMissingBlobs(commits []string) (map[string][]Change, map[string]bool, error) {
	out, err := r.runWithLines(commits, rawDiff("--no-renames", "--stdin", "--always", "--root")...)
	if err != nil {
		return nil, nil, err
	}
	changes := parseChanges(out)
	var blobs []string
	for _, files := range changes {
		for _, change := range files {
			for _, entry := range []Entry{change.Old, change.New} {
				if entry.ID != "" && entry.Mode != ModeSubmodule {
					blobs = append(blobs, entry.ID)
				}
			}
		}
	}
	missing, err := r.MissingObjects(blobs)
	return changes, missing, err
}

// MissingObjects returns those of the ids that the repository lacks.
func (r *Repo) MissingObjects(ids []string) (map[string]bool, error) {
	missing := map[string]bool{}
	if len(ids) == 0 {
		return missing, nil
	}
	out, err := r.runWithLines(ids, "cat-file", "--batch-check=%(objectsize)", "--buffer")
	for line := range strings.Lines(string(out)) {
		if id, found := strings.CutSuffix(line, " missing\n"); found {
			missing[id] = true
		}
	}
	return missing, err
}

// DiffAttributes returns those of the paths on whose diff an attribute has a
// say, such as `binary` or `-diff`, so that only git can count their lines.
func (r *Repo) DiffAttributes(paths []string) (map[string]bool, error) {
	marked := map[string]bool{}
	if len(paths) == 0 {
		return marked, nil
	}
	cmd := r.command(r.ctx, "check-attr", "-z", "--stdin", "diff")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	out, err := output(cmd)
	for record := range slices.Chunk(strings.Split(string(out), "\x00"), 3) {
		if len(record) == 3 && (record[2] == "set" || record[2] == "unset") {
			marked[record[0]] = true
		}
	}
	return marked, err
}

// AttributesKey changes when the clone's own top-level attributes do. They bear on AddedLines.
func (r *Repo) AttributesKey() string {
	var key strings.Builder
	for _, file := range []string{filepath.Join(r.Root, ".gitattributes"), filepath.Join(r.GitDir, "info/attributes")} {
		if info, err := os.Lstat(file); err == nil {
			key.WriteString(strconv.FormatInt(info.Size(), 10))
		}
		key.WriteString(" ")
	}
	return key.String()
}
