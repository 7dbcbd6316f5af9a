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
	mailDate    = " Mon Sep 17 00:00:00 2001"
	longestBody = 8 << 10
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
	return len(first) >= 7 && isID(first) && rest != "" && !p.mail && (p.line == 0 || len(p.commits) > 0)
}

func (p *parser) commit() error {
	if err := p.keepPromise(); err != nil {
		return err
	}
	p.promised, p.firstFile, p.submodule = diffstat{}, len(p.files), ""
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
	commit.Subject, commit.Body = text.OneLine(commit.Subject), strings.TrimSpace(text.Printable(commit.Body))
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
		if line := p.next(); message.Len() < longestBody {
			message.WriteString(strings.TrimPrefix(line, "    ") + "\n")
		}
	}
	commit.Subject, commit.Body, _ = strings.Cut(strings.TrimSpace(message.String()), "\n")
}

func (p *parser) mailMessage(commit *Commit) {
	commit.Subject = ""
	for inSubject := false; p.peek() != ""; {
		line := p.next()
		inSubject = strings.HasPrefix(line, "Subject: ") || inSubject && (line[0] == ' ' || line[0] == '\t')
		if inSubject && len(commit.Subject) < longestBody {
			commit.Subject += strings.TrimPrefix(line, "Subject: ")
		}
	}
	if decoded, err := new(mime.WordDecoder).DecodeHeader(commit.Subject); err == nil {
		commit.Subject = decoded
	}
	if tag, rest, found := strings.Cut(commit.Subject, "] "); found && strings.HasPrefix(tag, "[") && strings.Contains(tag, "PATCH") {
		commit.Subject = rest
	}
	// A mail's message is not indented and may quote a diff, so it runs to the
	// diffstat wherever there is one.
	statLine := p.findDiffstat()
	var body strings.Builder
	for inBody := true; len(p.rest) > 0; p.skip() {
		line := p.peek()
		if p.line == statLine || statLine < 0 && (strings.HasPrefix(line, "diff --git ") || p.startsCommit(line)) {
			break
		}
		if inBody = inBody && line != "---" && line != "-- "; inBody && body.Len() < longestBody {
			body.WriteString(line + "\n")
		}
	}
	commit.Body = body.String()
}

// findDiffstat returns how many lines precede this mail's "N files changed"
// line, which the diff follows after one blank line, or else -1.
func (p *parser) findDiffstat() int {
	ahead := parser{rest: p.rest, line: p.line, mail: true}
	for found, ruled := -1, false; ; ahead.skip() {
		switch {
		case ahead.at("diff --git "), len(ahead.rest) == 0:
			if found >= 0 || len(ahead.rest) == 0 {
				return found
			}
		case ahead.at("From ") && ahead.startsCommit(ahead.peek()):
			return -1
		case ahead.at("---"):
			ruled, found = ahead.peek() == "---" || ruled && ahead.secondAt(" "), -1
		case ahead.at("@@"):
			ruled, found = false, -1
		case ruled && ahead.at(" "):
			if _, ok := parseDiffstat(ahead.peek()); ok {
				found = ahead.line
			}
		}
	}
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

// keepPromise checks the current commit against its diffstat. Nothing else
// shows a cut between two files or hunks.
func (p *parser) keepPromise() error {
	found := diffstat{files: len(p.files) - p.firstFile}
	for _, file := range p.files[p.firstFile:] {
		found.lines += file.Added + file.Removed
	}
	// With no diff at all, it is the stat of a merge or of git show --stat.
	if found.files == 0 && !p.mail || found.files >= p.promised.files && found.lines >= p.promised.lines {
		return nil
	}
	// A cover letter's stat is that of the whole series.
	if found.files == 0 && len(bytes.TrimSpace(p.rest)) > 0 {
		return nil
	}
	return p.cutOff(fmt.Sprintf("its diffstat says %s and %s, but it has %s and %s",
		text.Count(p.promised.files, "file"), text.Count(p.promised.lines, "changed line"), text.Number(found.files), text.Number(found.lines)))
}
