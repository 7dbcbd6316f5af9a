// Package forge is the only package that talks to GitHub, GitLab or Slack. It
// knows comments and pull requests, and nothing of what they say.
//
// Each forge is a Forge value in a file of its own, listed in All.
package forge

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"example.com/recount/internal/publish/cifiles"
	"example.com/recount/internal/text"
)

// All lists the forges. The first is used when nothing points to another.
var All = []*Forge{GitHub, GitLab}

// Forge is all that recount knows of one forge.
type Forge struct {
	// Name is the value of --post and --ci.
	Name string

	// PublicHost and PublicAPI are those of the hosted service. On a self-hosted
	// one, the API is at APIPath.
	PublicHost, PublicAPI, APIPath string
	// APIVariable and ProjectVariable name the settings for the API's address and
	// for the repository.
	APIVariable, ProjectVariable string
	// TokenVariables hold a token that may post, the preferred one first.
	TokenVariables []string
	// TokenAdvice says what that token needs.
	TokenAdvice string
	// CommentsArePublic says that a public pull request's comments can be read with no token.
	CommentsArePublic bool
	// Connect returns a client for one pull request. It sends nothing. Where there is no
	// ConnectAsJob, it also takes an empty token.
	Connect func(options Options, project string, number int) (Client, error)

	// JobTokenVariable holds a CI job's own token, on a forge where that can only
	// read. ConnectAsJob takes that token, or none. Both are optional.
	JobTokenVariable string
	ConnectAsJob     func(options Options, project string, number int) (Client, error)

	// JobVariables identify the forge's CI jobs: one of them is set there.
	JobVariables []string
	// ReadJob reads a job's environment, and returns the zero Job outside CI.
	// number is that of --pr, or 0.
	ReadJob func(getenv func(name string) string, number int) (Job, error)
	// UsesActions says that its jobs have GitHub Actions' step summary and annotations.
	UsesActions bool

	// HeadRefFormat gives the ref to fetch for a pull request's number.
	HeadRefFormat string
	// MaxBody is the size of the longest comment, in bytes.
	MaxBody int
	// CIFiles generates the files for `recount init --ci`.
	CIFiles cifiles.Generator
}

// Named returns the forge of that name, or nil.
func Named(name string) *Forge {
	for _, candidate := range All {
		if candidate.Name == name {
			return candidate
		}
	}
	return nil
}

// Names lists the names of All.
func Names() []string {
	var names []string
	for _, each := range All {
		names = append(names, each.Name)
	}
	return names
}

// CIFiles is cifiles.Generate for the forge of that name.
func CIFiles(name, source string, project fs.FS) (files []cifiles.File, steps []string, err error) {
	chosen := Named(name)
	if chosen == nil {
		return nil, nil, fmt.Errorf("%q is no forge; it must be %s", name, strings.Join(Names(), " or "))
	}
	return cifiles.Generate(chosen.CIFiles, source, project)
}

var projectPattern = text.LazyRegexp(`^[\w.-]+(/[\w.-]+)*$`)

// IsProject reports whether project is a plain path or number, which cannot
// lead a request to another part of the API.
func IsProject(project string) bool {
	parts := strings.Split(project, "/")
	return projectPattern().MatchString(project) && !slices.Contains(parts, "..") && !slices.Contains(parts, ".")
}
