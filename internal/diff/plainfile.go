package diff

import (
	"cmp"
	"path"
	"strings"
)

// plainFile reads a file of diff -u, or of a tool that writes its format.
func (p *parser) plainFile() error {
	oldName, oldStamp := headerName(p.next())
	newName, newStamp := headerName(p.next())
	file := &File{Status: Modified, Path: p.plainPath(oldName, newName)}
	if err := p.hunks(file); err != nil {
		return err
	}
	first := file.Hunks[0]
	switch {
	case isAbsent(oldName, oldStamp) && first.OldLines == 0 && first.OldStart == 0:
		file.Status = Added
	case isAbsent(newName, newStamp) && first.NewLines == 0 && first.NewStart == 0:
		file.Status = Removed
	}
	p.add(file)
	return nil
}

// isAbsent reads the marks for "no such file": diff -N dates it at the epoch.
func isAbsent(name, stamp string) bool {
	isEpoch := strings.Contains(stamp, "1970") || strings.Contains(stamp, "1969")
	return name == devNull || isEpoch || strings.Contains(stamp, "nonexistent")
}

// plainPath finds a file's path from its two names, and learns which folders
// were compared.
func (p *parser) plainPath(oldName, newName string) string {
	switch {
	case oldName == devNull:
		return strings.TrimPrefix(newName, cmp.Or(p.newRoot, "b/"))
	case newName == devNull:
		return strings.TrimPrefix(oldName, cmp.Or(p.oldRoot, "a/"))
	}
	shared := sharedPath(oldName, newName)
	if shared == "" {
		return withoutStandardPrefix(oldName, newName)
	}
	if oldName != newName {
		p.oldRoot = strings.TrimSuffix(oldName, shared)
		p.newRoot = strings.TrimSuffix(newName, shared)
	}
	return strings.TrimPrefix(shared, "./")
}

func (p *parser) plainBinary(line string) {
	names, ok := strings.CutSuffix(strings.TrimPrefix(line, "Binary files "), " differ")
	if oldName, newName := splitNames(names, " and "); ok && newName != "" {
		p.add(&File{Status: Modified, Path: p.plainPath(oldName, newName), Binary: true})
	}
}

func (p *parser) noteOnlyIn(line string) {
	// A sentence in a commit message can start with "Only in" too.
	if dir, name, ok := strings.Cut(strings.TrimPrefix(line, "Only in "), ": "); ok && len(p.commits) == 0 {
		file := &File{Status: Modified, Path: path.Join(unquoted(dir), unquoted(name)), Uncounted: true}
		p.onlyIn = append(p.onlyIn, file)
		p.add(file)
	}
}

// resolveOnlyIn tells, once the compared folders are known, on which side each
// "Only in" file is.
func (p *parser) resolveOnlyIn() {
	for _, file := range p.onlyIn {
		inOld, isOld := strings.CutPrefix(file.Path, path.Clean(p.oldRoot)+"/")
		inNew, isNew := strings.CutPrefix(file.Path, path.Clean(p.newRoot)+"/")
		switch {
		case isOld && (!isNew || len(inOld) < len(inNew)):
			file.Path = inOld
			file.Status = Removed
		case isNew:
			file.Path = inNew
			file.Status = Added
		}
	}
}
