package config

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

const (
	// minRowBytes leaves out the lines that any file could have.
	minRowBytes = 8
	// maxLinks is how many links in a row are followed.
	maxLinks = 8
)

// findCopies marks the files that hold a private list under another path: what
// a list links to, links to it, and its copies. It reads nothing unless a
// config marks a list.
func (p *PrivateFiles) findCopies(repo *git.Repo, revisions []string) {
	if len(p.names) == 0 && len(p.broken) == 0 {
		return
	}
	files := map[git.Entry]bool{}
	for _, revision := range revisions {
		entries, err := repo.Tree(revision)
		p.unknown = p.unknown || err != nil
		for _, entry := range entries {
			files[entry] = true
		}
	}
	p.followLinks(repo, files)
	if !repo.Bare {
		p.learnWorktreeLists(repo.Root)
	}
	listIDs := map[string]bool{}
	for file := range files {
		if file.IsFile() && couldBeList(path.Base(file.Path)) && p.Holds(file.Path) && !listIDs[file.ID] {
			content := p.read(repo, file)
			listIDs[file.ID] = len(content) >= minRowBytes
			p.LearnRows(file.Path, content)
		}
	}
	for file := range files {
		switch {
		case !file.IsFile() || p.Holds(file.Path):
		case listIDs[file.ID]:
			p.renamed[file.Path] = true
		case p.mayBeEditedCopy(file.Path):
			p.MarkIfCopy(file.Path, p.read(repo, file))
		}
	}
}

// read returns a file's text. If git cannot give it, no list can be ruled out.
func (p *PrivateFiles) read(repo *git.Repo, file git.Entry) string {
	content, err := repo.Blob(file.ID, asset.MaxBytes)
	if err != nil {
		p.unknown = true
	}
	return string(text.Decode(content))
}

func (p *PrivateFiles) followLinks(repo *git.Repo, files map[git.Entry]bool) {
	var links [][2]string
	for file := range files {
		if file.Mode == git.ModeSymlink {
			links = append(links, [2]string{file.Path, path.Join(path.Dir(file.Path), p.read(repo, file))})
		}
	}
	for range maxLinks {
		for _, link := range links {
			p.Follow(link[0], link[1])
		}
	}
}

// learnWorktreeLists reads the lists that git may not have, such as ignored ones.
func (p *PrivateFiles) learnWorktreeLists(dir string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	for _, config := range p.configs {
		for _, list := range config.Lists {
			info, err := root.Stat(filepath.FromSlash(list.File))
			if !list.Private || err != nil || !info.Mode().IsRegular() || info.Size() > asset.MaxBytes {
				continue
			}
			content, err := fs.ReadFile(root.FS(), list.File)
			p.unknown = p.unknown || err != nil
			p.LearnRows(list.File, string(text.Decode(content)))
		}
	}
}

// mayBeEditedCopy picks the files that are worth opening: tables, and those named after a list.
func (p *PrivateFiles) mayBeEditedCopy(file string) bool {
	for name := range p.names {
		if strings.Contains(path.Base(file), strings.TrimSuffix(name, path.Ext(name))) && len(p.rows) > 0 {
			return true
		}
	}
	return isTable(file)
}

func isTable(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".csv" || extension == ".tsv"
}

// LearnRows notes the lines of a private list, by which MarkIfCopy knows its copies.
func (p *PrivateFiles) LearnRows(file, content string) {
	if path.Base(file) == ReferenceFile || !couldBeList(path.Base(file)) {
		return // it holds public lists too, or is only named by a broken config
	}
	if isTable(file) {
		_, content, _ = strings.Cut(content, "\n") // other tables have the same header
	}
	for line := range strings.Lines(content) {
		row := strings.TrimSpace(line)
		if len(row) >= minRowBytes {
			p.rows[row] = p.rows[row] || isTable(file) && strings.ContainsAny(row, ",;\t")
		}
	}
}

// MarkIfCopy makes a file private if this text of it has a whole row of a private
// table, or if half its lines are a private list's. It must not run at the same time as Holds.
func (p *PrivateFiles) MarkIfCopy(file, content string) {
	lines := 0
	shared := 0
	for line := range strings.Lines(content) {
		row := strings.TrimSpace(line)
		isTableRow, isShared := p.rows[row]
		if isTableRow {
			p.renamed[file] = true
			return
		}
		if len(row) >= minRowBytes {
			lines++
		}
		if isShared {
			shared++
		}
	}
	if shared > 0 && 2*shared >= lines {
		p.renamed[file] = true
	}
}

// HasRows reports whether any line of a private list is known.
func (p *PrivateFiles) HasRows() bool {
	return len(p.rows) > 0
}
