package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// LogQuery picks the commits that Include reaches and Exclude does not. Both
// hold ids, and an id that the repository lacks is ignored.
type LogQuery struct {
	Include, Exclude []string
	// Files asks for each commit's changes against its first parent.
	Files                 bool
	NoMerges, OldestFirst bool
	// NoMergeFiles leaves a merge's Files empty, which saves comparing its trees.
	NoMergeFiles bool
	// ParentsFirst lists every commit after its parents, whatever their dates.
	ParentsFirst bool
}

// LogEntry is a commit as its author wrote it: .mailmap is not applied.
type LogEntry struct {
	ID                      string
	Parents                 []string
	AuthorName, AuthorEmail string
	Authored, Committed     Date
	Message                 string
	// Files holds each changed path as the commit leaves it. A removed one has
	// neither mode nor id.
	Files []Entry
	// Created counts the files that are new, less those that are removed.
	Created int
}

// SplitMessage returns a message's first line and the rest, without control characters.
func SplitMessage(message string) (subject, body string) {
	subject, body, _ = strings.Cut(strings.TrimSpace(text.Printable(message)), "\n")
	return text.OneLine(subject), strings.TrimSpace(body)
}

// Date is a time, with the time zone that it was recorded in.
type Date struct {
	Unix int64
	// Zone is in seconds east of UTC.
	Zone int32
}

// Time returns the date in its own zone.
func (d Date) Time() time.Time {
	return time.Unix(d.Unix, 0).In(time.FixedZone("", int(d.Zone)))
}

// parseDate reads a date such as "1774053000 -0700". Git stores whatever a tool
// wrote, so a time that is no number is read as 0, and an impossible zone as UTC.
func parseDate(raw string) (date Date) {
	seconds, offset, _ := strings.Cut(raw, " ")
	date.Unix, _ = strconv.ParseInt(seconds, 10, 64)
	if parsed, err := time.Parse("-0700", offset); err == nil {
		_, east := parsed.Zone()
		date.Zone = int32(east)
	}
	return date
}

// Log visits commits as git lists them. The entry's Files is reused for the next.
func (r *Repo) Log(query LogQuery, visit func(*LogEntry)) error {
	args := []string{
		"log", "--ignore-missing", "--stdin", "-z", "--no-color", "--no-mailmap", "--no-decorate",
		"--date=raw", "--format=%H%x00%P%x00%an%x00%ae%x00%ad%x00%cd%x00%B",
	}
	if query.Files {
		args = append(args, "--raw", "--root", "--no-abbrev", "--no-renames", "--diff-merges=first-parent",
			"--no-relative", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", "-O"+os.DevNull)
	}
	if query.NoMergeFiles {
		args = append(args, "--diff-merges=off")
	}
	if query.ParentsFirst {
		args = append(args, "--topo-order", "--reverse")
	}
	if query.NoMerges {
		args = append(args, "--no-merges")
	}
	if query.OldestFirst {
		args = append(args, "--reverse")
	}
	var revisions strings.Builder
	for _, id := range query.Include {
		revisions.WriteString(id + "\n")
	}
	for _, id := range query.Exclude {
		revisions.WriteString("^" + id + "\n")
	}
	read := func(output io.Reader) error { return parseLog(output, visit) }
	return r.stream(strings.NewReader(revisions.String()), read, append(args, "--")...)
}

func parseLog(output io.Reader, visit func(*LogEntry)) error {
	in := bufio.NewReaderSize(output, 64<<10)
	var err error
	field := func() string {
		var s string
		if err == nil {
			s, err = in.ReadString(0)
		}
		return strings.TrimSuffix(s, "\x00")
	}
	var entry LogEntry
	for {
		// Each record starts with a commit's id, or with a file's modes and ids.
		first := strings.TrimPrefix(field(), "\n")
		ended := first == "" && errors.Is(err, io.EOF)
		if raw := strings.Split(first, " "); len(raw) == 5 && entry.ID != "" {
			file := Entry{Path: field()}
			if raw[4] != "D" {
				file.Mode = raw[1]
				file.ID = raw[3]
			}
			entry.Files = append(entry.Files, file)
			switch raw[4] {
			case "A":
				entry.Created++
			case "D":
				entry.Created--
			}
		} else {
			if entry.ID != "" {
				visit(&entry)
			}
			if ended {
				return nil
			}
			entry = LogEntry{ID: first, Parents: strings.Fields(field()), Files: entry.Files[:0]}
			entry.AuthorName = field()
			entry.AuthorEmail = field()
			entry.Authored = parseDate(field())
			entry.Committed = parseDate(field())
			entry.Message = field()
		}
		if err != nil {
			return fmt.Errorf("git log was cut short: %w", err)
		}
	}
}

// FirstParentQuery picks commits from a branch's first-parent history.
type FirstParentQuery struct {
	From string
	// Until, if set, is the commit to stop before, and Limit the most to list.
	Until string
	Limit int
	// Paths, if set, keeps only the commits that change something under them.
	Paths []string
}

// FirstParents returns the ids of the commits, newest first.
func (r *Repo) FirstParents(query FirstParentQuery) ([]string, error) {
	args := []string{"rev-list", "--first-parent", query.From}
	if query.Until != "" {
		args = append(args, "^"+query.Until)
	}
	if query.Limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(query.Limit))
	}
	args = append(args, "--")
	out, err := r.run(append(args, query.Paths...)...)
	return strings.Fields(string(out)), err
}

// IsAncestor reports whether commit is ancestor, or descends from it.
func (r *Repo) IsAncestor(ancestor, commit string) (bool, error) {
	_, err := r.run("merge-base", "--is-ancestor", "--end-of-options", ancestor, commit)
	// Git also exits with 1 at a commit that it cannot read, but then says why.
	if exitedWith(err, 1) && !strings.Contains(err.Error(), "error:") {
		return false, nil
	}
	return err == nil, err
}
