package diff

import (
	"bytes"
	"fmt"
	"mime"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

const (
	// mailDate is the fixed date that format-patch writes on its "From" line.
	mailDate        = " Mon Sep 17 00:00:00 2001"
	maxMessageBytes = 8 << 10
)

// startsCommit recognises the headers of git log, format-patch and --oneline.
func (p *parser) startsCommit(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	second, _, _ := strings.Cut(rest, " ")
	switch first {
	case "commit":
		return len(second) >= 7 && isID(second)
	case "From":
		return isID(second) && strings.HasSuffix(text.OneLine(line), mailDate)
	}
	isOneline := len(first) >= 7 && isID(first) && rest != ""
	return isOneline && !p.mail && (p.line == 0 || len(p.commits) > 0)
}

func (p *parser) commit() error {
	if err := p.checkDiffstat(); err != nil {
		return err
	}
	p.stat = diffstat{}
	p.firstFile = len(p.files)
	p.submodule = ""
	first, rest, _ := strings.Cut(p.next(), " ")
	commit := Commit{ID: first, Subject: rest}
	if first == "commit" || first == "From" {
		commit.ID, _, _ = strings.Cut(rest, " ")
	}
	switch first {
	case "commit":
		p.logMessage(&commit)
	case "From":
		p.mail = true
		p.mailMessage(&commit)
	}
	commit.Subject = text.OneLine(commit.Subject)
	commit.Body = strings.TrimSpace(text.Printable(commit.Body))
	p.commits = append(p.commits, commit)
	return nil
}

func (p *parser) logMessage(commit *Commit) {
	parents := 0
	for line := p.peek(); line != "" && !strings.HasPrefix(line, "diff "); line = p.peek() {
		if strings.HasPrefix(line, "parent ") {
			parents++
		}
		commit.Merge = commit.Merge || strings.HasPrefix(line, "Merge: ") || parents > 1
		p.skip()
	}
	var message strings.Builder
	for len(p.rest) > 0 && (p.at("    ") || p.peek() == "") {
		if line := p.next(); message.Len() < maxMessageBytes {
			message.WriteString(strings.TrimPrefix(line, "    ") + "\n")
		}
	}
	commit.Subject, commit.Body, _ = strings.Cut(strings.TrimSpace(message.String()), "\n")
}

func (p *parser) mailMessage(commit *Commit) {
	commit.Subject = p.mailSubject()
	// A mail's message is not indented and may quote a diff, so it runs to the
	// diffstat wherever there is one.
	statLine := p.findDiffstat()
	var body strings.Builder
	inBody := true
	for len(p.rest) > 0 && p.line != statLine {
		line := p.peek()
		if statLine < 0 && (strings.HasPrefix(line, "diff --git ") || p.startsCommit(line)) {
			break
		}
		if line == "---" || line == "-- " {
			inBody = false
		}
		if inBody && body.Len() < maxMessageBytes {
			body.WriteString(line + "\n")
		}
		p.skip()
	}
	commit.Body = body.String()
}

// mailSubject reads a mail's headers, and returns its subject without [PATCH].
func (p *parser) mailSubject() string {
	subject := ""
	inSubject := false
	for p.peek() != "" {
		line := p.next()
		isContinuation := line[0] == ' ' || line[0] == '\t'
		inSubject = strings.HasPrefix(line, "Subject: ") || inSubject && isContinuation
		if inSubject && len(subject) < maxMessageBytes {
			subject += strings.TrimPrefix(line, "Subject: ")
		}
	}
	if decoded, err := new(mime.WordDecoder).DecodeHeader(subject); err == nil {
		subject = decoded
	}
	tag, rest, found := strings.Cut(subject, "] ")
	if found && strings.HasPrefix(tag, "[") && strings.Contains(tag, "PATCH") {
		return rest
	}
	return subject
}

// findDiffstat returns how many lines precede this mail's "N files changed"
// line, which the diff follows after one blank line, or else -1.
func (p *parser) findDiffstat() int {
	ahead := parser{rest: p.rest, line: p.line, mail: true}
	found := -1
	// afterSeparator is true below the "---" that ends the message.
	afterSeparator := false
	for ; len(ahead.rest) > 0; ahead.skip() {
		switch {
		case ahead.at("diff --git "):
			if found >= 0 {
				return found
			}
		case ahead.at("From ") && ahead.startsCommit(ahead.peek()):
			return -1
		case ahead.at("---"):
			afterSeparator = ahead.peek() == "---" || afterSeparator && ahead.secondAt(" ")
			found = -1
		case ahead.at("@@"):
			afterSeparator = false
			found = -1
		case afterSeparator && ahead.at(" "):
			if _, ok := parseDiffstat(ahead.peek()); ok {
				found = ahead.line
			}
		}
	}
	return found
}

// diffstat is a "2 files changed, 3 insertions(+)" line.
type diffstat struct {
	files, lines int
}

func parseDiffstat(line string) (stat diffstat, ok bool) {
	fields := strings.Fields(line)
	if len(fields) < 3 || !strings.HasPrefix(line, " "+fields[0]+" file") || !strings.HasPrefix(fields[2], "changed") {
		return stat, false
	}
	stat.files, _ = strconv.Atoi(fields[0])
	for pair := range slices.Chunk(fields[3:], 2) {
		count, _ := strconv.Atoi(pair[0])
		stat.lines += count
	}
	return stat, stat.files > 0
}

// checkDiffstat checks that the current commit has all that its diffstat lists. Nothing
// else shows that a diff was cut off between two files or hunks.
func (p *parser) checkDiffstat() error {
	found := diffstat{files: len(p.files) - p.firstFile}
	for _, file := range p.files[p.firstFile:] {
		found.lines += file.Added + file.Removed
	}
	// With no diff at all, it is the stat of a merge or of git show --stat.
	if found.files == 0 && !p.mail || found.files >= p.stat.files && found.lines >= p.stat.lines {
		return nil
	}
	// A cover letter's stat is that of the whole series.
	if found.files == 0 && len(bytes.TrimSpace(p.rest)) > 0 {
		return nil
	}
	return p.cutOff(fmt.Sprintf("its diffstat says %s and %s, but it has %s and %s",
		text.Count(p.stat.files, "file"), text.Count(p.stat.lines, "changed line"),
		text.Number(found.files), text.Number(found.lines)))
}
