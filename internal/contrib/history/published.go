package history

import (
	"math"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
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

// addBuiltSites adds the commits that only built sites have, without their
// files: they show that somebody was active, and earn nothing.
func addBuiltSites(h *History, repo *git.Repo, refs *Refs, options Options) error {
	read := refs.tips()
	for _, site := range refs.Published {
		g := newGraph()
		query := git.LogQuery{Include: []string{site.Commit}, Exclude: read, NoMerges: true, OldestFirst: true}
		if err := repo.Log(query, g.addEntry); err != nil {
			return err
		}
		read = append(read, site.Commit)
		lines, err := siteLines(repo, g.commits, options.Cache)
		if err != nil {
			return err
		}
		path := PathID(len(h.Paths))
		h.Paths = append(h.Paths, pagesBranch)
		for _, commit := range g.commits {
			commit.Branch = pagesBranch
			commit.Tip = site.Commit
			if options.inTime(commit.AuthorDate()) {
				commit.Index = len(h.Commits)
				h.Commits = append(h.Commits, commit)
			} else {
				commit.Index = int(NoCommit)
				h.Late = append(h.Late, commit)
			}
			added := int32(min(lines[commit.ID], math.MaxInt32))
			commit.Additions = []Addition{{Path: path, Lines: added, reason: h.numberOf(BuiltSite)}}
		}
	}
	return nil
}

// siteLines returns, by id, the lines that git counts in each of a built site's commits.
func siteLines(repo *git.Repo, commits []*Commit, store *cache.Store) (map[string]int, error) {
	const kind = "site"
	key := cache.Key(repo.GitDir, repo.AttributesKey())
	var lines map[string]int
	if stored, found := store.Get(kind, key); !found || repo.Shallow || json.Unmarshal(stored, &lines) != nil {
		lines = map[string]int{}
	}
	var ids []string
	for _, commit := range commits {
		if _, known := lines[commit.ID]; !known {
			ids = append(ids, commit.ID)
		}
	}
	counts, err := repo.AddedLines(ids)
	if err != nil || len(ids) == 0 {
		return lines, err
	}
	whole := !repo.Shallow
	for id, files := range counts {
		lines[id] = 0
		for _, file := range files {
			lines[id] += file.Lines
			whole = whole && file.Unreadable == ""
		}
	}
	if stored, err := json.Marshal(lines); err == nil && whole {
		store.Put(kind, key, stored)
	}
	return lines, nil
}
