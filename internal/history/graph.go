package history

import (
	"bufio"
	"cmp"
	"container/heap"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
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
	// ignored says that heirs inherit ownership too.
	ignored bool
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
	key   uint64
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
			"--format=%H%x00%P%x00%an%x00%ae%x00%at%x00%ct%x00%B", "--")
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
			commit.Authored, _ = strconv.ParseInt(field(), 10, 64)
			commit.Committed, _ = strconv.ParseInt(field(), 10, 64)
			commit.Subject, commit.CoAuthors = parseMessage(field())
			g.add(commit)
		}
		if err != nil {
			return fmt.Errorf("git log was cut short: %w", err)
		}
	}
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
	return text.Shorten(text.OneLine(subject), 200), coAuthorsOf(message)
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

// order sorts the reachable commits so that parents come first and, beyond
// that, whoever wrote a line first is replayed first.
func (g *graph) order(refs *Refs) error {
	for i, commit := range g.commits {
		commit.Index = i
		for _, id := range commit.parentIDs {
			if g.byID[id] == nil {
				return fmt.Errorf("commit %s is missing; fetch or clone the repository again", id)
			}
			commit.parents = append(commit.parents, g.byID[id])
		}
	}
	queue := &commitQueue{onDefault: make([]bool, len(g.commits))}
	reached, waiting := make([]bool, len(g.commits)), make([]int, len(g.commits))
	children := make([][]*Commit, len(g.commits))
	for i, tip := range refs.tips() {
		if g.byID[tip] == nil {
			return fmt.Errorf("commit %s is missing; fetch or clone the repository again", tip)
		}
		ancestors(g.byID[tip], func(commit *Commit) bool {
			if reached[commit.Index] {
				return false
			}
			reached[commit.Index], queue.onDefault[commit.Index], waiting[commit.Index] = true, i == 0, len(commit.parents)
			for _, parent := range commit.parents {
				children[parent.Index] = append(children[parent.Index], commit)
			}
			if len(commit.parents) == 0 {
				queue.commits = append(queue.commits, commit)
			}
			return true
		})
	}
	for _, tip := range refs.Starter {
		ancestors(g.byID[tip], func(commit *Commit) bool {
			first := !commit.Starter
			commit.Starter = true
			return first
		})
	}
	g.commits = g.commits[:0]
	for heap.Init(queue); queue.Len() > 0; {
		commit := heap.Pop(queue).(*Commit)
		g.commits = append(g.commits, commit)
		for _, child := range children[commit.Index] {
			if waiting[child.Index]--; waiting[child.Index] == 0 {
				heap.Push(queue, child)
			}
		}
	}
	return nil
}

// commitQueue yields starter code first, then the oldest commit. Of two equally
// old ones, that on the default branch is more likely the squash or the rebase.
type commitQueue struct {
	commits   []*Commit
	onDefault []bool
}

func (q *commitQueue) Less(i, j int) bool {
	a, b := q.commits[i], q.commits[j]
	if a.Starter != b.Starter {
		return a.Starter
	}
	if order := cmp.Or(cmp.Compare(a.Authored, b.Authored), cmp.Compare(a.Committed, b.Committed)); order != 0 {
		return order < 0
	}
	if q.onDefault[a.Index] != q.onDefault[b.Index] {
		return q.onDefault[b.Index]
	}
	return a.ID < b.ID
}

func (q *commitQueue) Len() int      { return len(q.commits) }
func (q *commitQueue) Swap(i, j int) { q.commits[i], q.commits[j] = q.commits[j], q.commits[i] }
func (q *commitQueue) Push(x any)    { q.commits = append(q.commits, x.(*Commit)) }

func (q *commitQueue) Pop() any {
	last := q.commits[len(q.commits)-1]
	q.commits = q.commits[:len(q.commits)-1]
	return last
}
