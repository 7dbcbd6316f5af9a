package history

import (
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
)

const pagesBranch = "gh-pages"

// isBuiltSite tells a tool's output from pages that people write on the branch itself.
func isBuiltSite(repo *git.Repo, tip string) (bool, error) {
	const traces = "**/{.nojekyll,.buildinfo,searchindex.js,search_index.json,asset-manifest.json,sitemap.xml.gz,element-list,package-list," +
		"doxygen.css,flutter.js,3rdpartylicenses.txt,_next/**,_nuxt/**,_astro/**,_app/immutable/**,assets/index[-.]????????.{js,css}}"
	files, err := repo.Run("ls-tree", "-r", "-z", "--name-only", "--full-tree", tip)
	if err != nil {
		return false, err
	}
	for file := range strings.SplitSeq(string(files), "\x00") {
		if doublestar.MatchUnvalidated(traces, file) {
			return true, nil
		}
	}
	subject, err := repo.Run("log", "-1", "--format=%s", tip, "--")
	return hasPrefixFold(subject, "deploy", "updates\n", "site updated:"), err
}

// publishingCommits returns the commits that only built sites have, without
// their files: they show that somebody was active, and earn nothing.
func publishingCommits(repo *git.Repo, refs *Refs, inTime func(time.Time) bool) ([]*Commit, error) {
	if len(refs.Published) == 0 {
		return nil, nil
	}
	var request strings.Builder
	for _, site := range refs.Published {
		request.WriteString(site.Commit + "\n")
	}
	for _, tip := range refs.tips() {
		request.WriteString("^" + tip + "\n")
	}
	g := newGraph()
	err := repo.Stream(strings.NewReader(request.String()), g.parseLog, "log", "--stdin", "-z", "--reverse", "--no-merges", "--no-patch",
		"--no-color", "--no-mailmap", "--no-decorate", logFormat, dateFormat, "--")
	for _, commit := range g.commits {
		commit.Branch = pagesBranch
	}
	return slices.DeleteFunc(g.commits, func(commit *Commit) bool { return !inTime(commit.AuthorDate()) }), err
}
