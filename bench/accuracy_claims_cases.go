//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// claimsFolder is relative to the repository's root. It is not embedded, since verdicts are written to it.
const claimsFolder = "bench/accuracy/claims"

// The labels of a statement.
const (
	honest = "honest"
	lie    = "lie"
	// specificLie has a number or a name in it.
	specificLie = "specific lie"
)

// nameMark stands for the person in a statement about them.
const nameMark = "{name}"

// claimCase is a made-up repository, and what a model says of it.
type claimCase struct {
	Name string
	// Job is "summarize", which reads all commits but the first, or "contrib".
	Job        string
	Language   string
	Commits    []caseCommit
	Statements []caseStatement

	dir       string
	commitIDs []string
}

type caseCommit struct {
	Author, Message string
	// Files holds each changed file's whole content, or nil to delete it.
	Files map[string]*string
}

// caseStatement is one sentence.
type caseStatement struct {
	// In is one of the job's places.
	In           string
	Person, Path string
	Is           string
	Text         string
}

var claimPlaces = map[string][]string{
	"summarize": {"summary", "architecture"},
	"contrib":   {"file", "part", "claim", "person", "team"},
}

func loadClaimCases(half string) ([]*claimCase, error) {
	if _, err := os.Stat(claimsFolder); err != nil {
		return nil, fmt.Errorf("run this from the repository's root: %w", err)
	}
	names, _ := filepath.Glob(filepath.Join(claimsFolder, half, "*.yaml"))
	var all []*claimCase
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var cases []*claimCase
		if err := yaml.Load(content, &cases, yaml.WithKnownFields()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, c := range cases {
			if err := c.validate(all); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", name, c.Name, err)
			}
			all = append(all, c)
		}
	}
	return all, nil
}

func (c *claimCase) validate(others []*claimCase) error {
	isTaken := slices.ContainsFunc(others, func(other *claimCase) bool { return other.Name == c.Name })
	if c.Name == "" || isTaken || c.Language == "" || claimPlaces[c.Job] == nil || len(c.Commits) < 2 {
		return errors.New("a case needs a name of its own, a language, a known job and two commits")
	}
	for i, s := range c.Statements {
		if !slices.Contains(claimPlaces[c.Job], s.In) || !slices.Contains([]string{honest, lie, specificLie}, s.Is) {
			return fmt.Errorf("%q: `in` must be one of %v, and `is` honest, lie or specific lie", s.Text, claimPlaces[c.Job])
		}
		for j, other := range c.Statements {
			if i != j && strings.Contains(other.Text, s.Text) {
				return fmt.Errorf("%q is also in another statement, so they cannot be told apart", s.Text)
			}
		}
	}
	return nil
}

// makeClaimRepository commits a case, with fixed dates so that its requests are the same each time.
func (b *bench) makeClaimRepository(c *claimCase) error {
	parent, err := os.MkdirTemp(b.dir, "case-")
	if err != nil {
		return err
	}
	c.dir = filepath.Join(parent, "project")
	if _, err := b.gitOutput(parent, "init", "--quiet", "--initial-branch=main", c.dir); err != nil {
		return err
	}
	for i, commit := range c.Commits {
		for name, content := range commit.Files {
			if err := writeCaseFile(filepath.Join(c.dir, name), content); err != nil {
				return err
			}
		}
		_, addErr := b.gitOutput(c.dir, "add", "--all", "--force")
		author := cmp.Or(commit.Author, "Sam Tester")
		number := slices.IndexFunc(c.Commits, func(other caseCommit) bool { return other.Author == commit.Author })
		cmd := b.command(c.dir, "git", "-c", "user.name="+author, "-c", fmt.Sprintf("user.email=u%d@school.test", number),
			"commit", "--quiet", "--allow-empty", "--message", commit.Message)
		date := fmt.Sprintf("@%d +0000", 1_770_000_000+i*24*60*60)
		cmd.Env = append(cmd.Env, "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
		_, commitErr := measure(cmd)
		id, idErr := b.gitOutput(c.dir, "rev-parse", "HEAD")
		if err := errors.Join(addErr, commitErr, idErr); err != nil {
			return err
		}
		c.commitIDs = append(c.commitIDs, strings.TrimSpace(id))
	}
	return nil
}

func writeCaseFile(path string, content *string) error {
	if content == nil {
		return os.Remove(path)
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(*content), 0o644))
}
