// Package cienv works out from the environment which forge and pull request a
// run is for, which commits that means in the clone, and what the run may post.
// It holds the policy for forks, whose runs get no secrets and may not comment.
package cienv

import (
	"context"
	"slices"
	"time"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/settings"
)

// Env is a run's surroundings. Settings and Repo are called only when needed.
type Env struct {
	// Getenv reads the process's environment. Only CI itself may say what a job is
	// for, so that is never read from Settings, which include .env.
	Getenv   func(name string) string
	Settings func() *settings.Settings
	Repo     func() (*git.Repo, error)
	// Notef prints a remark for the user.
	Notef func(format string, args ...any)
	Log   ActionsLog
	// NoModel says that the user asked for a run without a model.
	NoModel bool

	modelWithheld bool
}

// DetectForge picks the forge for a command that names none: the one whose job
// this is, or else the one that the settings or the remote "origin" point to.
func (e *Env) DetectForge() *forge.Forge {
	isSet := func(name string) bool { return e.Getenv(name) != "" }
	for _, candidate := range forge.All {
		if slices.ContainsFunc(candidate.JobVariables, isSet) {
			return candidate
		}
	}
	fallback := forge.All[0]
	others := forge.All[1:]
	for _, candidate := range others {
		if e.setting(candidate.APIVariable) != "" {
			return candidate
		}
	}
	if e.setting(fallback.ProjectVariable) != "" {
		return fallback
	}
	host := e.origin().Hostname()
	for _, candidate := range others {
		if host == candidate.PublicHost {
			return candidate
		}
	}
	return fallback
}

// origin is the zero Address if there is no such remote.
func (e *Env) origin() remote.Address {
	repo, err := e.Repo()
	if err != nil {
		return remote.Address{}
	}
	address, _ := remote.Parse(originURL(repo))
	return address
}

func originURL(repo *git.Repo) string {
	address, _ := repo.OriginURL()
	return address
}

func (e *Env) setting(name string) string { return e.Settings().Get(name) }

func (e *Env) warnf(format string, args ...any) { e.Notef("warning: "+format, args...) }

// wait is a forge.WaitFunc that tells the user why the run is waiting.
func (e *Env) wait(ctx context.Context, d time.Duration, reason string) error {
	if reason != "" {
		e.Notef("Waiting %s for %s", d, reason)
	}
	return forge.Sleep(ctx, d, reason)
}
