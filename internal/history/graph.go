package history

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// graph holds the commits of a repository.
type graph struct {
	// commits is in the order of replay once extend has run.
	commits []*Commit
	byID    map[string]*Commit
	paths   []string
	pathIDs map[string]pathID
}

// change is what one commit did to one path.
type change struct {
	path pathID
	// blob is empty for a deletion.
	blob     string
	excluded string
	// whole says that the file is that of the only source, unchanged.
	whole bool
	// sources are offered the file's lines, in order.
	sources []source
	length  int32
	// fresh holds the lines that no source has, in order.
	fresh []freshLine
	// heirs ties fresh lines to the lines of the first source that they restate.
	heirs []heir
	// swaps ties lines in the same way, where names in them were changed.
	swaps []swap
	// guesses holds the heirs that git blame finds in an ignored revision.
	guesses []heir
	// reclassed holds unchanged lines that went into or out of a comment.
	reclassed []reclassedLine
	// respaced counts the lines in which only white space changed.
	respaced int32

	// version is shared with the source when the file is taken whole.
	version *version
}

// source is the same file in one of the commit's parents.
type source struct {
	parent int32
	path   pathID
	length int32
	edits  []diff.Edit
}

type freshLine struct {
	// key is equal for lines that differ only in formatting.
	key uint64
	// size is the length of the text that key stands for.
	size  uint16
	class Class
	// weight is the number of letters and digits, up to 255.
	weight uint8
	// fate is Surviving unless the line is known to be no new work.
	fate Fate
}

type heir struct{ before, after int32 }

type reclassedLine struct {
	at    int32
	class Class
}

func (s source) in(commit *Commit) *change {
	return commit.parents[s.parent].tree.get(s.path)
}

func newGraph() *graph {
	return &graph{byID: map[string]*Commit{}, pathIDs: map[string]pathID{}}
}

func (g *graph) intern(path string) pathID {
	id, ok := g.pathIDs[path]
	if !ok {
		id = pathID(len(g.paths))
		g.pathIDs[path], g.paths = id, append(g.paths, path)
	}
	return id
}

func (g *graph) add(commit *Commit) {
	if g.byID[commit.ID] == nil {
		g.byID[commit.ID], g.commits = commit, append(g.commits, commit)
	}
}

// extend adds the commits that the graph lacks, drops those that no ref
// reaches any more, and gives each its parents and its tree.
func (g *graph) extend(repo *git.Repo, refs *Refs) error {
	var request strings.Builder
	for _, tip := range refs.tips() {
		if g.byID[tip] == nil {
			request.WriteString(tip + "\n")
		}
	}
	if request.Len() > 0 {
		for _, leaf := range g.leaves() {
			request.WriteString("^" + leaf + "\n")
		}
		// A cached commit may since have been pruned, hence --ignore-missing.
		err := repo.Stream(strings.NewReader(request.String()), g.parseLog, "log", "--ignore-missing", "--stdin", "-z",
			"--raw", "--root", "--no-abbrev", "--no-renames", "--diff-merges=first-parent", "--no-color", "--no-relative",
			"--no-ext-diff", "--no-textconv", "--no-mailmap", "--no-decorate", "--ignore-submodules=none", "-O"+os.DevNull,
			logFormat, dateFormat, "--")
		if err != nil {
			return fmt.Errorf("reading the history of %s: %w; if the repository is damaged, clone it again", repo.Root, err)
		}
	}
	if err := g.order(refs); err != nil {
		return fmt.Errorf("%s: %w", repo.Root, err)
	}
	for _, commit := range g.commits {
		commit.tree = emptyTree(len(g.paths))
		if len(commit.parents) > 0 {
			commit.tree = commit.parents[0].tree
		}
		for i := range commit.changes {
			if file := &commit.changes[i]; file.blob == "" {
				commit.tree.set(commit, file.path, nil)
			} else {
				commit.tree.set(commit, file.path, file)
			}
		}
	}
	return nil
}

func (g *graph) leaves() []string {
	isParent := make(map[string]bool, len(g.commits))
	for _, commit := range g.commits {
		for _, id := range commit.parentIDs {
			isParent[id] = true
		}
	}
	var leaves []string
	for _, commit := range g.commits {
		if !isParent[commit.ID] {
			leaves = append(leaves, commit.ID)
		}
	}
	return leaves
}

// logFormat is what parseLog reads, with dateFormat.
const logFormat = "--format=%H%x00%P%x00%an%x00%ae%x00%ad%x00%cd%x00%B"

const dateFormat = "--date=raw"

func (g *graph) parseLog(output io.Reader) error {
	in := bufio.NewReaderSize(output, 64<<10)
	var err error
	field := func() string {
		var s string
		if err == nil {
			s, err = in.ReadString(0)
		}
		return strings.TrimSuffix(s, "\x00")
	}
	var commit *Commit
	for {
		first := strings.TrimPrefix(field(), "\n")
		if first == "" && errors.Is(err, io.EOF) {
			return nil
		}
		if raw := strings.Split(first, " "); len(raw) == 5 && commit != nil {
			commit.changes = append(commit.changes, rawChange(g.intern(field()), raw[1], raw[3]))
		} else {
			commit = &Commit{ID: first, parentIDs: strings.Fields(field()), unread: true}
			commit.Author = newSignature(field(), field())
			commit.Authored, commit.authorZone = parseDate(field())
			commit.Committed, commit.committerZone = parseDate(field())
			commit.Subject, commit.CoAuthors = parseMessage(field())
			g.add(commit)
		}
		if err != nil {
			return fmt.Errorf("git log was cut short: %w", err)
		}
	}
}

// parseDate reads a date such as "1774053000 -0700". Git stores whatever a tool
// wrote, so a time that is no number is read as 0, and an impossible zone as UTC.
func parseDate(raw string) (unix int64, zone int32) {
	seconds, offset, _ := strings.Cut(raw, " ")
	unix, _ = strconv.ParseInt(seconds, 10, 64)
	if parsed, err := time.Parse("-0700", offset); err == nil {
		_, east := parsed.Zone()
		zone = int32(east)
	}
	return unix, zone
}

func rawChange(path pathID, mode, blob string) change {
	switch mode {
	case "000000":
		return change{path: path}
	case git.ModeSymlink:
		return change{path: path, blob: blob, excluded: Link}
	case git.ModeSubmodule:
		return change{path: path, blob: blob, excluded: Submodule}
	}
	return change{path: path, blob: blob}
}

func newSignature(name, email string) Signature {
	return Signature{text.Shorten(text.OneLine(name), 200), text.Shorten(text.OneLine(email), 254)}
}

// parseMessage reads Co-authored-by lines anywhere in a message, because a
// squash leaves them in the middle.
func parseMessage(message string) (subject string, coAuthors []Signature) {
	subject, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	return text.Shorten(secret.Mask(text.OneLine(subject)), 200), coAuthorsOf(message)
}

// ancestors visits commit and its ancestors, stopping wherever enter is false.
func ancestors(commit *Commit, enter func(*Commit) bool) {
	for stack := []*Commit{commit}; len(stack) > 0; {
		commit, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if enter(commit) {
			stack = append(stack, commit.parents...)
		}
	}
}
