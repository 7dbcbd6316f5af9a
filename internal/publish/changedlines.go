package publish

import (
	"io"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
)

// ChangedLines knows which of a post's findings are on lines that a change added.
type ChangedLines struct {
	// oldPaths has an entry for each such line: its file's name before a
	// rename, or "".
	oldPaths map[location]string
}

type location struct {
	path string
	line int
}

// ReadChangedLines looks for the post's lines in the diff from base to head.
func ReadChangedLines(repo *git.Repo, base, head string, post *Post) (*ChangedLines, error) {
	changed := &ChangedLines{oldPaths: map[location]string{}}
	wanted := map[location]bool{}
	for _, finding := range post.findings {
		wanted[location{finding.path, finding.line}] = true
	}
	if len(wanted) == 0 {
		return changed, nil
	}
	var data []byte
	err := repo.Patch(base, head, func(r io.Reader) (err error) {
		data, err = diff.ReadAll(r)
		return err
	})
	if err != nil || len(data) == 0 {
		return changed, err
	}
	patch, err := diff.Parse(data, nil)
	if err != nil {
		return nil, err
	}
	for _, file := range patch.Files {
		for _, hunk := range file.Hunks {
			at := location{file.Path, hunk.NewStart}
			for mark := range hunk.Lines() {
				if mark == '+' && wanted[at] {
					changed.oldPaths[at] = file.OldPath
				}
				if mark != '-' {
					at.line++
				}
			}
		}
	}
	return changed, nil
}

// find reports whether a line was added. With no diff at hand, any line may have been.
func (c *ChangedLines) find(path string, line int) (oldPath string, added bool) {
	if c == nil {
		return "", path != "" && line > 0
	}
	oldPath, added = c.oldPaths[location{path, line}]
	return oldPath, added
}
