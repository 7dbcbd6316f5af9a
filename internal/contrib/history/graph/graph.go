// Package graph reads a repository's commits, and turns each into edits against its parents
// (read.go, with package linediff). The result depends on the commit alone, so it is cached
// (stored.go). A View is the part of a graph that existed at a deadline.
package graph

import (
	"context"
	"fmt"
	"strings"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/mention"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/git"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Graph holds the commits of a repository.
type Graph struct {
	// commits is in the order of replay once extend has run.
	commits []*Commit
	byID    map[string]*Commit
	paths   []string
	pathIDs map[string]PathID
	masker  secret.Masker
	ignored revisions
	// saved is its place in the cache.
	saved Entry
	// stored holds the commits that came from the cache, in the order of their records in edits.
	stored []*Commit
	edits  Entry
	// recounted says that git has counted the lines of some commits.
	recounted bool
	// Requests holds the pull requests that are the team's, and OutsideRequests those that were left out as not theirs.
	Requests, OutsideRequests []git.Request
	missingRequests           []git.Request
}

// Options says how a graph is read.
type Options struct {
	Filter filefilter.Filter
	Cache  *cache.Store
	// Afresh reads every commit from git, and replaces what the cache has.
	Afresh bool
}

// Read returns every commit below refs. It reads from git only those that the cache does not have.
func Read(ctx context.Context, repo *git.Repo, refs *Refs, options Options) (*Graph, error) {
	ignored, err := ignoredRevisions(repo, refs.Default.Commit)
	if err != nil {
		return nil, err
	}
	saved := entryOf(repo, ignored, options)
	g := newGraph()
	if !options.Afresh {
		g = loadGraph(repo, saved)
	}
	g.ignored, g.saved = ignored, saved
	if err := g.extend(repo, refs); err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, repo: repo, graph: g, filter: options.Filter, ignored: ignored}
	if err := r.readNewCommits(); err != nil {
		return nil, err
	}
	g.outlineNewCommits()
	g.recounted, err = g.countWithGit(repo)
	return g, err
}

// ListCommits returns those that a query finds, without their files or parents.
func ListCommits(repo *git.Repo, query git.LogQuery) ([]*Commit, error) {
	g := newGraph()
	err := repo.Log(query, g.addEntry)
	return g.commits, err
}

// Commit returns nil if the graph has none with that id.
func (g *Graph) Commit(id string) *Commit {
	return g.byID[id]
}

// ForgetChanges frees those of every commit.
func (g *Graph) ForgetChanges() {
	for _, commit := range g.byID {
		commit.tree, commit.Changes = nil, nil
	}
}

func newGraph() *Graph {
	return &Graph{byID: map[string]*Commit{}, pathIDs: map[string]PathID{}}
}

func (g *Graph) intern(path string) PathID {
	id, ok := g.pathIDs[path]
	if !ok {
		id = PathID(len(g.paths))
		g.pathIDs[path] = id
		g.paths = append(g.paths, path)
	}
	return id
}

func (g *Graph) add(commit *Commit) {
	if g.byID[commit.ID] == nil {
		g.byID[commit.ID] = commit
		g.commits = append(g.commits, commit)
	}
}

// extend adds the commits that the graph lacks, drops those that no ref
// reaches, and gives each its parents.
func (g *Graph) extend(repo *git.Repo, refs *Refs) error {
	query := git.LogQuery{Files: true}
	for _, tip := range refs.Tips() {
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
		if len(commit.Parents) == 0 {
			commit.tree = treeOf(emptyTree(len(g.paths)), []*Commit{commit})
		}
	}
	// Reading needs the tree of every new commit, and each is quickest to make from its parent's.
	for _, commit := range g.commits {
		if commit.unread {
			commit.Files()
		}
	}
	return nil
}

// leaves returns the commits without children.
func (g *Graph) leaves() []string {
	isParent := make([]bool, len(g.commits))
	for i, commit := range g.commits {
		commit.Index = i
		for _, parent := range commit.Parents {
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

func (g *Graph) addEntry(entry *git.LogEntry) {
	commit := &Commit{
		ID: entry.ID, parentIDs: entry.Parents, unread: true,
		Author:    identity.NewSignature(entry.AuthorName, entry.AuthorEmail),
		Subject:   g.subjectOf(entry.Message),
		CoAuthors: identity.CoAuthors(entry.Message),
		Mentions:  mention.Find(entry.Message),
		Authored:  entry.Authored.Unix, authorZone: entry.Authored.Zone,
		Committed: entry.Committed.Unix, committerZone: entry.Committed.Zone,
	}
	commit.Changes = make([]Change, 0, len(entry.Files))
	for _, file := range entry.Files {
		commit.Changes = append(commit.Changes, newChange(g.intern(file.Path), file.Mode, file.ID))
	}
	g.add(commit)
}

func (g *Graph) subjectOf(message string) string {
	const maxLength = 200
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return text.Shorten(g.masker.Mask(text.OneLine(subject)), maxLength)
}
