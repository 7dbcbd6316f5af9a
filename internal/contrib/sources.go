package contrib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/history"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// source is an open repository of the team.
type source struct {
	name, url string
	repo      *git.Repo
	refs      *history.Refs
	history   *history.History
	// measures holds those of the files in history.Files.
	measures map[string]measure
}

type sources []*source

func (all sources) close() {
	for _, s := range all {
		s.repo.Close()
	}
}

func (all sources) named(name string) *source {
	return all[slices.IndexFunc(all, func(s *source) bool { return s.name == name })]
}

// openSources opens the repositories and lists their branches. What it returns
// must be closed, even with an error. An empty repository beside others is an omission.
func openSources(ctx context.Context, in Input) (all sources, omissions []report.Omission, err error) {
	var empty error
	for _, given := range in.Repos {
		repo, err := git.Open(ctx, given.Dir)
		if errors.Is(err, git.ErrNoRepository) {
			err = fmt.Errorf("%s is %w; name the folder of a clone", given.Dir, git.ErrNoRepository)
		}
		if err != nil {
			return all, nil, err
		}
		if slices.ContainsFunc(all, func(s *source) bool { return s.repo.GitDir == repo.GitDir }) {
			repo.Close()
			continue
		}
		s := &source{repo: repo, name: sourceName(given, repo, all)}
		if s.refs, err = history.ReadRefs(repo, in.Branch); err != nil {
			repo.Close()
			if !errors.Is(err, history.ErrEmpty) {
				return all, nil, fmt.Errorf("%s: %w", s.name, err)
			}
			empty, omissions = err, append(omissions, report.Omission{Subject: s.name, Reason: "it has no commits yet"})
			continue
		}
		if given.URL == "" {
			out, _ := repo.Run("config", "--get", "remote.origin.url")
			given.URL = strings.TrimSpace(string(out))
		}
		s.url, all = webPage(given.URL), append(all, s)
	}
	if len(all) == 0 {
		return nil, nil, cmp.Or(empty, errors.New("the team has no repository"))
	}
	for _, revision := range in.Starter {
		if err := all.addStarter(revision); err != nil {
			return all, nil, err
		}
	}
	return all, omissions, nil
}

func (all sources) addStarter(revision string) (err error) {
	found := false
	for _, s := range all {
		var id string
		if id, err = s.repo.Resolve(revision); errors.Is(err, git.ErrMissing) {
			if remote, remoteErr := s.repo.Resolve("origin/" + revision); remoteErr == nil {
				id, err = remote, nil
			}
		}
		if err == nil {
			found, s.refs.Starter = true, append(s.refs.Starter, id)
		}
	}
	if !found {
		return fmt.Errorf("--starter: %w", err)
	}
	return nil
}

func sourceName(given Source, repo *git.Repo, others sources) string {
	folder := filepath.Base(strings.TrimSuffix(repo.Root, string(filepath.Separator)+".git"))
	base := text.OneLine(cmp.Or(given.Name, strings.TrimSuffix(folder, ".git")))
	name := base
	for n := 2; slices.ContainsFunc(others, func(s *source) bool { return s.name == name }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// webPage turns a remote's address into its web page, without credentials.
func webPage(remote string) string {
	if host, path, found := strings.Cut(remote, ":"); found && !strings.HasPrefix(path, "//") && strings.Contains(host, ".") && !strings.Contains(host, "/") {
		remote = "ssh://" + host + "/" + strings.TrimPrefix(path, "/")
	}
	parsed, err := url.Parse(remote)
	if err != nil || parsed.Hostname() == "" {
		return ""
	}
	page := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.TrimSuffix(strings.TrimSuffix(parsed.Path, "/"), ".git")}
	switch parsed.Scheme {
	case "ssh", "git":
		page.Scheme, page.Host = "https", parsed.Hostname()
	case "http", "https":
	default:
		return ""
	}
	return page.String()
}
