package history

import (
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
)

const pagesBranch = "gh-pages"

// builtSiteFiles matches files that only a site generator or a bundler writes.
const builtSiteFiles = "**/{.nojekyll,.buildinfo,searchindex.js,search_index.json,asset-manifest.json," +
	"sitemap.xml.gz,element-list,package-list,doxygen.css,flutter.js,3rdpartylicenses.txt," +
	"_next/**,_nuxt/**,_astro/**,_app/immutable/**,assets/index[-.]????????.{js,css}}"

// isBuiltSite tells a tool's output from pages that people write on the branch itself.
func isBuiltSite(repo *git.Repo, tip string) (bool, error) {
	files, err := repo.Tree(tip)
	if err != nil {
		return false, err
	}
	for _, file := range files {
		if doublestar.MatchUnvalidated(builtSiteFiles, file.Path) {
			return true, nil
		}
	}
	commit, err := repo.Commit(tip)
	return isDeploySubject(commit.Subject), err
}

// isDeploySubject recognises the subjects that publishing tools write.
func isDeploySubject(subject string) bool {
	subject = strings.ToLower(subject)
	return subject == "updates" || strings.HasPrefix(subject, "deploy") || strings.HasPrefix(subject, "site updated:")
}

// builtSiteCommits returns the commits that only built sites have, without
// their files: they show that somebody was active, and earn nothing.
func builtSiteCommits(repo *git.Repo, refs *Refs, inTime func(time.Time) bool) ([]*Commit, error) {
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
