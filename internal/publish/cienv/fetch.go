package cienv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/secret"
)

// TemporaryRepo holds the pull request's commits if no clone here could, and is nil
// otherwise. The caller closes it.
func (r *Run) TemporaryRepo() *git.Repo {
	if r.pull == nil {
		return nil
	}
	return r.pull.temporary
}

// Name is how a report names the pull request that --pr asked for, or "".
func (r *Run) Name() string {
	if r.pull == nil || !r.pull.isNamed {
		return ""
	}
	if page, found := r.pull.page(); found {
		return fmt.Sprintf("pull request %d of %s", r.pull.Number, page.Project)
	}
	return fmt.Sprintf("pull request %d", r.pull.Number)
}

// Description is the pull request's, as far as it is known without asking the forge again.
func (r *Run) Description() string {
	if r.pull == nil {
		return ""
	}
	return r.pull.Description
}

// pullRange names the pull request's change. One that --pr names is fetched if need be.
func (e *Env) pullRange(ctx context.Context, p *pullRequest, forGate bool) (string, error) {
	clone, err := e.Repo()
	needsNoClone := p.isNamed && errors.Is(err, git.ErrNoRepository)
	if err != nil && !needsNoClone {
		return "", err
	}
	if !p.isNamed {
		return p.localRange(clone, forGate)
	}
	if clone != nil {
		name, err := p.comparableRange(clone, forGate)
		if err == nil || errors.Is(err, errAlreadyMerged) {
			return name, err
		}
	}
	repo := clone
	if clone == nil || !clone.IsComplete() || !p.belongsTo(clone) {
		if repo, err = git.OpenTemporary(ctx, p.Head); err != nil {
			return "", err
		}
		p.temporary = repo
	}
	name := ""
	if err = e.fetchCommits(p, repo, p.sources(clone)); err == nil {
		name, err = p.comparableRange(repo, forGate)
	}
	if err != nil && p.temporary != nil {
		p.temporary.Close()
	}
	return name, err
}

var errAlreadyMerged = errors.New("the forge gives a base that already holds the pull request's commits, " +
	"so what they changed is not known; name the merge with --commit, or give a RANGE")

// comparableRange is localRange, if repo has enough history to compare its two ends.
func (p *pullRequest) comparableRange(repo *git.Repo, forGate bool) (string, error) {
	name, err := p.localRange(repo, forGate)
	if err != nil {
		return "", err
	}
	span, err := repo.Range(git.RangeSpec{Range: name})
	if err == nil && span.Base == span.Head && span.Tip != span.Head {
		return "", errAlreadyMerged
	}
	return name, err
}

// belongsTo reports whether the clone is of the pull request's project, or of a fork.
func (p *pullRequest) belongsTo(clone *git.Repo) bool {
	if p.address == nil || hasCommit(clone, p.Base) || hasCommit(clone, p.Head) {
		return true
	}
	origin, _ := remote.Parse(originURL(clone))
	site, _ := remote.Parse(p.address.Repository())
	return origin.Hostname() == site.Hostname() && strings.EqualFold(origin.Project(), site.Project())
}

// page is the pull request's URL, if that is known to be on the forge that was asked.
// The forge's own answer comes first, since it has a renamed project's present name.
func (p *pullRequest) page() (forge.PullURL, bool) {
	if page, err := forge.ParsePullURL(p.URL); err == nil {
		if _, sameSite := page.ProjectAt(p.api); sameSite {
			return page, true
		}
	}
	if p.address != nil {
		return *p.address, true
	}
	return forge.PullURL{}, false
}

// sources lists where the commits may be, in the order to try. clone may be nil.
func (p *pullRequest) sources(clone *git.Repo) []git.Source {
	var sources []git.Source
	if clone != nil && p.belongsTo(clone) && !p.InFork {
		address := originURL(clone)
		if origin, err := remote.Parse(address); err == nil && address != "" {
			from := git.Remote{URL: address, Protocol: cmp.Or(origin.Scheme, "file")}
			sources = append(sources, git.Source{Remote: from, UsersCredentials: true})
		}
	}
	if page, found := p.page(); found {
		scheme, _, _ := strings.Cut(page.Site, ":")
		sources = append(sources, git.Source{Remote: git.Remote{URL: page.Repository(), Protocol: scheme}, Token: p.token})
	}
	return sources
}

// fetchCommits tries each source until repo has the pull request's commits.
func (e *Env) fetchCommits(p *pullRequest, repo *git.Repo, sources []git.Source) error {
	err := errors.New("there is no remote named origin")
	for _, source := range sources {
		address, _ := remote.Parse(source.URL)
		e.Notef("Fetching pull request %d from %s, for this run only", p.Number, cmp.Or(address.WebURL(), "origin"))
		if err = p.fetchFrom(repo, source); err == nil {
			return nil
		}
	}
	return fmt.Errorf("cannot fetch the pull request's commits: %s. In a clone of its project, run `git fetch origin %s`",
		secret.Mask(err.Error()), p.headRef())
}

func (p *pullRequest) fetchFrom(repo *git.Repo, source git.Source) error {
	ids, err := repo.Fetch(source, "refs/"+p.headRef(), "refs/heads/"+p.BaseBranch)
	if err == nil {
		p.fetchedTip = ids[1]
	}
	// The branch may have been deleted, or either end pushed over since the forge answered.
	var missing []string
	for _, id := range []string{p.Head, p.Base} {
		if id != "" && !hasCommit(repo, id) {
			missing = append(missing, id)
		}
	}
	if len(missing) > 0 {
		_, err = repo.Fetch(source, missing...)
		return err
	}
	return nil
}

func hasCommit(repo *git.Repo, id string) bool {
	_, err := repo.Resolve(id)
	return id != "" && err == nil
}
