package graph

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
)

// PagesBranch may hold a built site.
const PagesBranch = "gh-pages"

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

// builtSiteFiles matches files that only a site generator or a bundler writes.
const builtSiteFiles = "**/{.nojekyll,.buildinfo,searchindex.js,search_index.json,asset-manifest.json," +
	"sitemap.xml.gz,element-list,package-list,doxygen.css,flutter.js,3rdpartylicenses.txt," +
	"_next/**,_nuxt/**,_astro/**,_app/immutable/**,assets/index[-.]????????.{js,css}}"
