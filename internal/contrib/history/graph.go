package history

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/mention"
	"example.com/recount/internal/contrib/history/provenance"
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
	pathIDs map[string]PathID
	masker  secret.Masker
	// stored holds the commits that came from the cache, in the order of their records in edits.
	stored []*Commit
	edits  entry
	// recounted says that git has counted the lines of some commits.
	recounted bool
	// requests holds the pull requests that extend kept, and the other two those that it left out.
	requests, outsideRequests, missingRequests []git.Request
}

// change is what one commit did to one path.
type change struct {
	path PathID
	// identical says that the file is that of its only source, unchanged.
	identical bool
	// rendered says that a file which this one may be made from was there and, unless this one is new, changed too.
	rendered bool
	// given is set, after reading, if the lines that this change adds were given or generated.
	given Fate
	// blob is empty for a deletion.
	blob string
	// excluded is the reason why this version earns no credit, or empty.
	excluded string
	// sources are what the file was made from. A line that several have comes from the first.
	sources []source
	// diff is noDiff if nothing was compared. It is nil, and the sources have no edits, until loadEdits has run.
	diff    *linediff.Result
	numstat numstat
	outline

	// version is set by replay. An identical file shares its source's.
	version *version
	// added is set by replay too, and holds the lines that no source has.
	added provenance.Range
}

// noDiff is shared, since most changes of a history with many merges have none.
var noDiff = &linediff.Result{}

// isBuilt reports whether the replay gives the change lines of its own.
func (c *change) isBuilt() bool {
	return c.blob != "" && c.excluded == "" && !c.identical
}

// source is the same file in one of the commit's parents.
type source struct {
	// parent is an index into Commit.parents.
	parent int32
	path   PathID
	length int32
	edits  []diff.Edit
}

// in returns the change that wrote a source of this commit.
func (s source) in(commit *Commit) *change {
	return commit.parents[s.parent].files().get(s.path)
}

// firstEdits returns the edits against the first source, within which all added lines lie.
func (c *change) firstEdits() []diff.Edit {
	if len(c.sources) == 0 {
		return []diff.Edit{{NewLines: c.diff.Length}}
	}
	return c.sources[0].edits
}

// isRegular reports whether the path is neither a symbolic link nor a submodule.
func (c *change) isRegular() bool {
	return c.excluded != filefilter.Link && c.excluded != filefilter.Submodule
}

func newGraph() *graph {
	return &graph{byID: map[string]*Commit{}, pathIDs: map[string]PathID{}}
}

func (g *graph) intern(path string) PathID {
	id, ok := g.pathIDs[path]
	if !ok {
		id = PathID(len(g.paths))
		g.pathIDs[path] = id
		g.paths = append(g.paths, path)
	}
	return id
}

func (g *graph) add(commit *Commit) {
	if g.byID[commit.ID] == nil {
		g.byID[commit.ID] = commit
		g.commits = append(g.commits, commit)
	}
}

// extend adds the commits that the graph lacks, drops those that no ref
// reaches, and gives each its parents.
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
			return fmt.Errorf("reading the history of %s: %w; if the repository is damaged, clone it again",
				repo.Root, err)
		}
	}
	if err := g.linkParents(); err != nil {
		return fmt.Errorf("%s: %w", repo.Root, err)
	}
	if err := g.order(g.withTeamRequests(refs)); err != nil {
		return fmt.Errorf("%s: %w", repo.Root, err)
	}
	for _, commit := range g.commits {
		if len(commit.parents) == 0 {
			commit.tree = treeOf(emptyTree(len(g.paths)), []*Commit{commit})
		}
	}
	// Reading needs the tree of every new commit, and each is quickest to make from its parent's.
	for _, commit := range g.commits {
		if commit.unread {
			commit.files()
		}
	}
	return nil
}

// leaves returns the commits without children.
func (g *graph) leaves() []string {
	isParent := make([]bool, len(g.commits))
	for i, commit := range g.commits {
		commit.Index = i
		for _, parent := range commit.parents {
			isParent[parent.Index] = true
		}
	}
	var leaves []string
	for i, commit := range g.commits {
		if !isParent[i] {
			leaves = append(leaves, commit.ID)
		}
	}
	return leaves
}

func (g *graph) addEntry(entry *git.LogEntry) {
	commit := &Commit{
		ID: entry.ID, parentIDs: entry.Parents, unread: true,
		Author:    identity.NewSignature(entry.AuthorName, entry.AuthorEmail),
		Subject:   g.subjectOf(entry.Message),
		CoAuthors: identity.CoAuthors(entry.Message),
		Mentions:  mention.Find(entry.Message),
		Authored:  entry.Authored.Unix, authorZone: entry.Authored.Zone,
		Committed: entry.Committed.Unix, committerZone: entry.Committed.Zone,
	}
	commit.changes = make([]change, 0, len(entry.Files))
	for _, file := range entry.Files {
		commit.changes = append(commit.changes, newChange(g.intern(file.Path), file.Mode, file.ID))
	}
	g.add(commit)
}

func newChange(path PathID, mode, blob string) change {
	// The id is part of a longer line of git's, which need not be kept.
	file := change{path: path, blob: strings.Clone(blob), diff: noDiff}
	switch mode {
	case git.ModeSymlink:
		file.excluded = filefilter.Link
	case git.ModeSubmodule:
		file.excluded = filefilter.Submodule
	}
	return file
}

func (g *graph) subjectOf(message string) string {
	const maxLength = 200
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return text.Shorten(g.masker.Mask(text.OneLine(subject)), maxLength)
}
