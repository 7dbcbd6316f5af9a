package history

import (
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
)

const pagesBranch = "gh-pages"

// isBuiltSite tells a tool's output from pages that people write on the branch itself.
func isBuiltSite(repo *git.Repo, tip string) (bool, error) {
	const traces = "**/{.nojekyll,.buildinfo,searchindex.js,search_index.json,asset-manifest.json,sitemap.xml.gz,element-list,package-list," +
		"doxygen.css,flutter.js,3rdpartylicenses.txt,_next/**,_nuxt/**,_astro/**,_app/immutable/**,assets/index[-.]????????.{js,css}}"
	files, err := repo.Tree(tip)
	if err != nil {
		return false, err
	}
	for _, file := range files {
		if doublestar.MatchUnvalidated(traces, file.Path) {
			return true, nil
		}
	}
	commit, err := repo.Commit(tip)
	return hasPrefixFold([]byte(commit.Subject+"\n"), "deploy", "updates\n", "site updated:"), err
}

// publishingCommits returns the commits that only built sites have, without
// their files: they show that somebody was active, and earn nothing.
func publishingCommits(repo *git.Repo, refs *Refs, inTime func(time.Time) bool) ([]*Commit, error) {
	if len(refs.Published) == 0 {
		return nil, nil
	}
	query := git.LogQuery{Exclude: refs.tips(), NoMerges: true, OldestFirst: true}
	for _, site := range refs.Published {
		query.Include = append(query.Include, site.Commit)
	}
	g := newGraph()
	err := repo.Log(query, g.addEntry)
	for _, commit := range g.commits {
		commit.Branch = pagesBranch
	}
	return slices.DeleteFunc(g.commits, func(commit *Commit) bool { return !inTime(commit.AuthorDate()) }), err
}
