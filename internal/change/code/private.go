package code

import (
	"path"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// PrivateFiles tells which files hold a private list on either side of the
// change. repo may be nil, and the change may come from a diff text.
func (d *Diff) PrivateFiles(repo *git.Repo) *config.PrivateFiles {
	private := config.FindPrivateFiles(repo, d.Range.Base, d.Range.Head, d.Range.Tip)
	for _, file := range d.Files {
		if isConfigFile(file.Path) || isConfigFile(file.OldPath) {
			d.addConfig(private, file)
		}
	}
	for _, file := range d.Files {
		private.Follow(file.OldPath, file.Path)
	}
	for _, file := range d.Files {
		if private.Holds(file.Path) {
			private.LearnRows(file.Path, linesOf(file))
		}
	}
	for _, file := range d.Files {
		if private.HasRows() {
			private.MarkIfCopy(file.Path, linesOf(file))
		}
	}
	return private
}

// Sides returns a file before and after the change, or nil if it is not available or is
// larger than limit.
func (d *Diff) Sides(file *File, limit int64) (before, after []byte) {
	before, after, err := d.contents.bothSides(file.File, limit)
	if err != nil {
		return nil, nil
	}
	return before, after
}

func isConfigFile(file string) bool {
	return strings.HasSuffix("/"+file, "/"+path.Join(config.Dir, config.ConfigFile))
}

func (d *Diff) addConfig(private *config.PrivateFiles, file *File) {
	before, after, err := d.contents.bothSides(file.File, asset.MaxBytes)
	if err == nil {
		private.AddConfig(before)
		private.AddConfig(after)
		return
	}
	private.AddExcerpt(linesOf(file))
}

// linesOf returns the lines that a file's hunks show, from both sides.
func linesOf(file *File) string {
	var lines strings.Builder
	for _, line := range file.Lines() {
		lines.Write(line)
		lines.WriteByte('\n')
	}
	return lines.String()
}
