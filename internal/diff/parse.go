package diff

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/recount/internal/text"
)

// maxHeaderBytes bounds a line outside hunks that is looked at. Lines inside
// hunks may have any length.
const maxHeaderBytes = 16 << 10

// MergeResolver returns a merge commit's diff against its first parent, or
// false if the commit is not available.
type MergeResolver func(id string) ([]byte, bool)

// Parse reads a unified diff in any form that git or diff -u writes and people
// save. It may overwrite data. resolve may be nil. A diff that is cut off, and
// text that is no diff, give an *Error; commit headers alone give no Files.
func Parse(data []byte, resolve MergeResolver) (*Patch, error) {
	data = normalize(data)
	p := &parser{rest: data, resolve: resolve}
	if err := p.run(); err != nil {
		return nil, err
	}
	if len(p.files) == 0 && len(p.commits) == 0 && len(bytes.TrimSpace(data)) > 0 {
		return nil, notADiff(data)
	}
	p.resolveOnlyIn()
	p.trimRoots()
	patch := combine(p.files, p.commits, p.mail)
	patch.NoFinalNewline = len(p.files) > 0 && data[len(data)-1] != '\n'
	return patch, nil
}

// parser reads a diff line by line. Its methods consume what they recognize.
type parser struct {
	rest []byte
	// line counts the lines consumed, so it is the number of the last one.
	line    int
	resolve MergeResolver

	files   []*File
	commits []Commit
	// mail is true for the output of git format-patch.
	mail bool
	// stat is the current commit's diffstat, and firstFile its first file.
	stat      diffstat
	firstFile int
	// oldRoot and newRoot are the folders that diff -r compared.
	oldRoot, newRoot string
	// onlyIn are the files of "Only in" lines.
	onlyIn []*File
	// noIndex is true for the output of git diff --no-index on two folders.
	noIndex bool
	// submodule is the folder whose own files diff.submodule=diff lists next.
	submodule string
}

// peek returns the next line without its end, or "" at the end of the text.
func (p *parser) peek() string {
	line, _, _ := bytes.Cut(p.rest[:min(len(p.rest), maxHeaderBytes)], []byte("\n"))
	return string(trimLineEnd(line))
}

func (p *parser) next() string {
	line := p.peek()
	p.skip()
	return line
}

func (p *parser) skip() {
	if len(p.rest) > 0 {
		_, p.rest, _ = bytes.Cut(p.rest, []byte("\n"))
		p.line++
	}
}

func (p *parser) at(prefix string) bool {
	return len(p.rest) >= len(prefix) && string(p.rest[:len(prefix)]) == prefix
}

// secondAt reports whether the line after the next one starts with prefix.
func (p *parser) secondAt(prefix string) bool {
	_, second, _ := bytes.Cut(p.rest, []byte("\n"))
	return bytes.HasPrefix(second, []byte(prefix))
}

func (p *parser) atEnd() bool {
	return len(bytes.TrimLeft(p.rest, "\r\n")) == 0
}

func (p *parser) fail(format string, args ...any) error {
	return &Error{Line: max(p.line, 1), Reason: text.Printable(fmt.Sprintf(format, args...))}
}

func (p *parser) cutOff(what string) error {
	return p.fail("the diff is cut off: %s; save or pipe it again, whole", what)
}

func (p *parser) add(file *File) {
	file.Path = text.Valid(file.Path)
	file.OldPath = text.Valid(file.OldPath)
	if p.submodule != "" && strings.HasPrefix(file.Path, p.submodule) {
		return
	}
	file.commit = len(p.commits)
	p.submodule = ""
	if n := len(p.files); n > 0 && p.files[n-1].changesTypeTo(file) {
		old := p.files[n-1]
		old.merge(file)
		if old.Binary {
			old.Added = 0
			old.Removed = 0
		}
		return
	}
	p.files = append(p.files, file)
	if len(p.commits) > 0 {
		p.commits[len(p.commits)-1].HasDiff = true
	}
}

func (p *parser) run() error {
	for len(p.rest) > 0 {
		var err error
		line := p.peek()
		switch {
		case strings.HasPrefix(line, "diff --git "):
			err = p.gitFile()
		case strings.HasPrefix(line, "diff --cc "), strings.HasPrefix(line, "diff --combined "):
			err = p.combined()
		case strings.HasPrefix(line, "--- ") && p.secondAt("+++ "):
			err = p.plainFile()
		case p.startsCommit(line):
			err = p.commit()
		default:
			p.skip()
			err = p.otherLine(line)
		}
		if err != nil {
			return err
		}
	}
	if len(p.commits) == 1 && p.commits[0].Merge && !p.commits[0].HasDiff {
		return p.resolveMerge()
	}
	return p.checkDiffstat()
}

// otherLine deals with a line that opens neither a file nor a commit. Most can
// be ignored, but some show that a part of the diff is missing.
func (p *parser) otherLine(line string) error {
	switch {
	case strings.HasPrefix(line, "@@ -"), strings.HasPrefix(line, "+++ "):
		return p.fail("this hunk has no file header before it, so the diff is cut off or damaged; " +
			"save or pipe it again, whole")
	case strings.HasPrefix(line, "* Unmerged path "):
		return p.fail("%s has an unresolved conflict; resolve it first", line[len("* Unmerged path "):])
	case len(p.files) > 0 && p.atEnd() && opensFile(line):
		return p.cutOff("it ends inside a file's header")
	case strings.HasPrefix(line, "Binary files "):
		p.plainBinary(line)
	case strings.HasPrefix(line, "Only in "):
		p.noteOnlyIn(line)
	case strings.HasPrefix(line, "Submodule "):
		p.submoduleSummary(line)
	case strings.HasPrefix(line, "File ") && strings.Contains(line, " while file "):
		return p.fail("diff could not compare a file with a folder; use git diff --no-index instead")
	default:
		if stat, ok := parseDiffstat(line); ok && len(p.files) == p.firstFile {
			p.stat = stat
		}
	}
	return nil
}

// opensFile reports whether line is the start, maybe partial, of a header.
func opensFile(line string) bool {
	return strings.HasPrefix(line, "diff ") || strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "@") ||
		line != "" && strings.HasPrefix("diff ", line)
}

// combined skips a merge's combined diff, which shows only what differs from
// every parent, and takes the merge's whole change instead.
func (p *parser) combined() error {
	p.skip()
	if err := p.resolveMerge(); err != nil {
		return err
	}
	for len(p.rest) > 0 && !p.startsCommit(p.peek()) {
		p.skip()
	}
	return nil
}

func (p *parser) resolveMerge() error {
	if len(p.commits) == 0 {
		return p.fail("this is the combined diff of a merge or a conflict, which leaves out most of the change; " +
			"in the repository, use --commit REV")
	}
	current := &p.commits[len(p.commits)-1]
	current.Merge = true
	var data []byte
	found := false
	if p.resolve != nil {
		data, found = p.resolve(current.ID)
	}
	if !found {
		return p.fail("commit %.10s is a merge, and git show leaves out most of a merge's change; "+
			"in its repository, use --commit %.10s", current.ID, current.ID)
	}
	inner := &parser{rest: data}
	if err := inner.run(); err != nil {
		return err
	}
	for _, file := range inner.files {
		p.add(file)
	}
	current.HasDiff = true
	p.stat = diffstat{}
	return nil
}

func notADiff(data []byte) error {
	opening := bytes.TrimLeft(data, "\r\n")
	first, _, _ := bytes.Cut(opening[:min(len(opening), 200)], []byte("\n"))
	remedy := "give the output of git diff, git show, git format-patch or diff -u"
	switch {
	case bytes.IndexByte(opening[:min(len(opening), 1000)], 0) >= 0:
		first, remedy = []byte("binary data"), "if it is compressed, unpack it first"
	case bytes.Contains(data, []byte(" diff --git ")):
		remedy = "its lines are indented or quoted, as by git log --graph; give the diff as git wrote it"
	case bytes.Contains(data, []byte("\n***************")), bytes.Contains(data, []byte("\n---\n> ")):
		remedy = "it is not in the unified format; run diff with -u"
	}
	shown := text.Shorten(text.OneLine(string(first)), 50)
	return &Error{
		Line:   1 + bytes.Count(data[:len(data)-len(opening)], []byte("\n")),
		Reason: fmt.Sprintf("this is not a diff (it starts with %q); %s", shown, remedy),
	}
}
