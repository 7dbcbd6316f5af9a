package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// Dir is the folder, at the top of a repository, that holds the settings.
const Dir = ".recount"

// Files in Dir.
const (
	ConfigFile         = "config.yaml"
	RulesFile          = "rules.yaml"
	WaiversFile        = "waivers.yaml"
	ReferenceFile      = "reference.json"
	ModelReferenceFile = "reference.llm.json"
	CompiledDir        = "compiled"
)

// Folder is one version of the files in Dir that check reads: the config, rules,
// waivers and compiled files. The reference files are only output, and are left out.
type Folder struct {
	// Origin says in errors where the files came from; "" is the working tree.
	Origin string
	// Files is keyed by paths relative to Dir, such as "compiled/x.star".
	Files map[string][]byte
}

// Empty reports whether the folder has neither a config nor rules.
func (f Folder) Empty() bool {
	_, hasConfig := f.Files[ConfigFile]
	_, hasRules := f.Files[RulesFile]
	return !hasConfig && !hasRules
}

// Decides reports whether the file at this path, relative to Dir, is part of a
// Folder.
func Decides(name string) bool {
	return name == ConfigFile || name == RulesFile || name == WaiversFile || path.Dir(name) == CompiledDir
}

// ReadWorktree reads Dir in the working tree, with the tracked files that a
// sparse checkout leaves out. A missing folder is empty.
func ReadWorktree(repo *git.Repo) (Folder, error) {
	folder, err := ReadFS(os.DirFS(filepath.Join(repo.Root, Dir)))
	if err != nil {
		return folder, err
	}
	entries, err := repo.NotCheckedOut(Dir)
	if err != nil {
		return folder, err
	}
	return folder, folder.addEntries(repo, entries)
}

// ReadFS reads a folder that is laid out as Dir is.
func ReadFS(files fs.FS) (Folder, error) {
	folder := Folder{Files: map[string][]byte{}}
	for _, dir := range []string{".", CompiledDir} {
		entries, err := fs.ReadDir(files, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return folder, fmt.Errorf("reading %s: %w", Dir, err)
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if entry.IsDir() || !Decides(name) {
				continue
			}
			// A link could name any file on the machine, and git stores only its target.
			info, err := entry.Info()
			if err != nil || !info.Mode().IsRegular() {
				return folder, folder.notAFile(name)
			}
			if info.Size() > asset.MaxBytes {
				return folder, folder.Errorf(name, 0, "%s", asset.TooLarge().Reason)
			}
			if folder.Files[name], err = fs.ReadFile(files, name); err != nil {
				return folder, fmt.Errorf("reading %s: %w", Dir, err)
			}
		}
	}
	return folder, nil
}

// ReadTree reads Dir in a commit or tree. A missing folder is empty.
func ReadTree(repo *git.Repo, treeish string) (Folder, error) {
	folder := Folder{Origin: git.Short(treeish), Files: map[string][]byte{}}
	for _, dir := range []string{Dir, path.Join(Dir, CompiledDir)} {
		entries, err := repo.Folder(treeish, dir)
		if err != nil {
			return folder, err
		}
		if err := folder.addEntries(repo, entries); err != nil {
			return folder, err
		}
	}
	return folder, nil
}

// addEntries reads from git those of the entries that belong in a Folder.
func (f Folder) addEntries(repo *git.Repo, entries []git.Entry) error {
	for _, entry := range entries {
		name := strings.TrimPrefix(entry.Path, Dir+"/")
		if entry.Mode == git.ModeFolder || !Decides(name) {
			continue
		}
		if !entry.IsFile() {
			return f.notAFile(name)
		}
		content, err := repo.Blob(entry.ID, asset.MaxBytes)
		if errors.Is(err, git.ErrTooLarge) {
			return f.Errorf(name, 0, "%s", asset.TooLarge().Reason)
		}
		if err != nil {
			return err
		}
		f.Files[name] = content
	}
	return nil
}

func (f Folder) notAFile(name string) error {
	return f.Errorf(name, 0, "this is a link or a special file; put the file itself here")
}

// Error is a mistake in a file of a Folder.
type Error struct {
	// File is relative to the repository.
	File   string
	Line   int
	Origin string
	Reason string
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += fmt.Sprintf(":%d", e.Line)
	}
	if e.Origin != "" {
		place += " (at " + e.Origin + ")"
	}
	return place + ": " + e.Reason
}

// Errorf makes the Error for a line of one of the folder's files.
func (f Folder) Errorf(name string, line int, format string, args ...any) *Error {
	return &Error{File: path.Join(Dir, name), Line: line, Origin: f.Origin, Reason: fmt.Sprintf(format, args...)}
}
