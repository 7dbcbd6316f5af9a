package dispute

import (
	"net/url"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// Target is the commit or file that an objection points at. It is zero if it points at neither.
type Target struct {
	// Repo is empty if the report did not have the commit or file.
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Path   string `json:"path"`
}

var (
	// commitID is an id alone, or in the address of a forge's page.
	commitID = text.LazyRegexp(`(?i)^(?:https?://\S+/commits?/)?([0-9a-f]{7,64})(?:[/?#]\S*)?$`)
	// filePage gives the path in the address of a forge's page on a file or folder.
	filePage = text.LazyRegexp(`^https?://\S+?/(?:blob|blame|tree)/[^/]+/([^?#]+)`)
)

// ParseTarget reads what a student typed or pasted: a commit's id, a path or its end, or a forge's page on either.
// What the report does not have is kept as it was typed, since its absence may be the objection.
func ParseTarget(team *contrib.Team, typed string) Target {
	typed = strings.Trim(typed, " \t`\"'")
	if typed == "" {
		return Target{}
	}
	commits, files := targetsOf(team)
	path := strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(typed, `\`, "/"), "./"), "/")
	if match := filePage().FindStringSubmatch(typed); match != nil {
		if unescaped, err := url.PathUnescape(match[1]); err == nil {
			path = unescaped
		}
	}
	for _, fits := range []func(Target) bool{
		func(file Target) bool { return file.Path == path },
		func(file Target) bool { return file.Repo+"/"+file.Path == path },
		// Phones capitalize the first letter.
		func(file Target) bool {
			return strings.HasSuffix(strings.ToLower("/"+file.Path), strings.ToLower("/"+path))
		},
	} {
		if found := filter(files, fits); len(found) == 1 {
			return found[0]
		}
	}
	match := commitID().FindStringSubmatch(typed)
	if match == nil {
		return Target{Path: path}
	}
	id := strings.ToLower(match[1])
	if found := filter(commits, func(c Target) bool { return strings.HasPrefix(c.Commit, id) }); len(found) == 1 {
		return found[0]
	}
	return Target{Commit: id}
}

func filter(targets map[Target]bool, keep func(Target) bool) (kept []Target) {
	for target := range targets {
		if keep(target) {
			kept = append(kept, target)
		}
	}
	return kept
}

// targetsOf returns the commits and files that a report names.
func targetsOf(team *contrib.Team) (commits, files map[Target]bool) {
	commits, files = map[Target]bool{}, map[Target]bool{}
	for _, file := range team.Files {
		files[Target{Repo: file.Repo, Path: file.Path}] = true
	}
	for _, file := range team.Excluded {
		files[Target{Repo: file.Repo, Path: file.Path}] = true
	}
	for i := range team.People {
		for _, fate := range fatesOf(&team.People[i]) {
			for _, commit := range fate.Commits {
				commits[Target{Repo: commit.Repo, Commit: commit.Commit}] = true
			}
			for _, file := range fate.Files {
				files[Target{Repo: file.Repo, Path: file.Path}] = true
			}
		}
	}
	return commits, files
}

// Label names the target in a few words, or is empty.
func (t Target) Label() string {
	if t.Commit != "" {
		return "commit " + git.Short(t.Commit)
	}
	return t.Path
}

// URL is the forge's page on a commit, or empty.
func (t Target) URL(team *contrib.Team) string {
	i := slices.IndexFunc(team.Repos, func(repo contrib.Repo) bool { return repo.Name == t.Repo || len(team.Repos) == 1 })
	if i < 0 || t.Commit == "" || team.Repos[i].URL == "" {
		return ""
	}
	return team.Repos[i].URL + "/commit/" + t.Commit
}

func (t Target) isIn(repo string) bool { return t.Repo == "" || t.Repo == repo }

func (t Target) hasCommit(repo, commit string) bool {
	return t.Commit != "" && t.isIn(repo) && strings.HasPrefix(commit, t.Commit)
}

// hasFile takes the target's path for a file or a folder.
func (t Target) hasFile(repo, path string) bool {
	return t.Path != "" && t.isIn(repo) && strings.HasPrefix(path+"/", strings.TrimSuffix(t.Path, "/")+"/")
}
