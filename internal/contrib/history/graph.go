package history

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/identity"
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
	query := git.LogQuery{Files: true}
	for _, tip := range refs.tips() {
		if g.byID[tip] == nil {
			query.Include = append(query.Include, tip)
		}
	}
	if len(query.Include) > 0 {
		query.Exclude = g.leaves()
		if err := repo.Log(query, g.addEntry); err != nil {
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

func (g *graph) addEntry(entry *git.LogEntry) {
	commit := &Commit{
		ID: entry.ID, parentIDs: entry.Parents, unread: true,
		Author:   identity.NewSignature(entry.AuthorName, entry.AuthorEmail),
		Authored: entry.Authored.Unix, authorZone: entry.Authored.Zone,
		Committed: entry.Committed.Unix, committerZone: entry.Committed.Zone,
	}
	commit.Subject, commit.CoAuthors = parseMessage(entry.Message)
	for _, file := range entry.Files {
		commit.changes = append(commit.changes, rawChange(g.intern(file.Path), file.Mode, file.ID))
	}
	g.add(commit)
}

func rawChange(path pathID, mode, blob string) change {
	switch mode {
	case git.ModeSymlink:
		return change{path: path, blob: blob, excluded: filefilter.Link}
	case git.ModeSubmodule:
		return change{path: path, blob: blob, excluded: filefilter.Submodule}
	}
	return change{path: path, blob: blob}
}

// parseMessage reads Co-authored-by lines anywhere in a message, because a
// squash leaves them in the middle.
func parseMessage(message string) (subject string, coAuthors []identity.Signature) {
	subject, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	return text.Shorten(secret.Mask(text.OneLine(subject)), 200), identity.CoAuthors(message)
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
