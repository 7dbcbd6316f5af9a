package cienv

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/settings"
)

// testEnv is an Env with no clone, whose remarks are kept.
type testEnv struct {
	Env
	notes strings.Builder
}

// newEnv takes the environment and .env, each as NAME=value with spaces between.
func newEnv(environment, dotenv string) *testEnv {
	variables := parseVariables(environment)
	lookup := func(name string) (string, bool) {
		value, found := variables[name]
		return value, found
	}
	e := &testEnv{}
	e.Getenv = func(name string) string { return variables[name] }
	e.Settings = func() *settings.Settings { return settings.New(lookup, parseVariables(dotenv)) }
	e.Repo = func() (*git.Repo, error) { return nil, git.ErrNoRepository }
	e.Notef = func(format string, args ...any) { fmt.Fprintf(&e.notes, format+"\n", args...) }
	return e
}

func parseVariables(list string) map[string]string {
	variables := map[string]string{}
	for entry := range strings.FieldsSeq(list) {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	return variables
}

func TestDetectForge(t *testing.T) {
	cases := []struct{ environment, dotenv, want string }{
		{"", "", "github"},
		{"CI_MERGE_REQUEST_IID=7", "", "gitlab"},
		{"CI_COMMIT_BRANCH=cart GITHUB_REPOSITORY=a/b", "", "gitlab"},
		{"GITHUB_EVENT_PATH=event.json CI_COMMIT_BRANCH=cart", "", "github"},
		{"", "CI_API_V4_URL=https://example.com/api/v4", "gitlab"},
		{"", "CI_MERGE_REQUEST_IID=7", "github"},
	}
	for _, c := range cases {
		if got := newEnv(c.environment, c.dotenv).DetectForge().Name; got != c.want {
			t.Errorf("%q over %q: got %s", c.environment, c.dotenv, got)
		}
	}
}

func TestParseTargets(t *testing.T) {
	accepted := map[string]Targets{
		"slack":         {Slack: true},
		"GitLab, slack": {Forge: forge.GitLab, Slack: true},
		"github,github": {Forge: forge.GitHub},
	}
	for names, want := range accepted {
		if got, err := ParseTargets(strings.Split(names, ",")); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", names, got, err)
		}
	}
	for _, names := range []string{"teams", "github,gitlab"} {
		if _, err := ParseTargets(strings.Split(names, ",")); err == nil {
			t.Errorf("%s was accepted", names)
		}
	}
}

func TestForgeAddress(t *testing.T) {
	cases := []struct{ api, project, origin, want string }{
		{"", "", "git@github.com:a/b.git", "https://api.github.com a/b"},
		{"", "c/d", "../folder", "https://api.github.com c/d"},
		{"https://example.com/api/v3", "", "https://example.com/a/b", "https://example.com/api/v3 a/b"},
		{"", "a/b", "https://example.com/a/b", "origin is on example.com, not github.com"},
		{"", "", "", "set GITHUB_REPOSITORY"},
		{"", "a/../b", "", "is no repository's name"},
		{"example.com", "a/b", "", "must start with https://"},
	}
	for _, c := range cases {
		origin, _ := remote.Parse(c.origin)
		api, project, err := forgeAddress(forge.GitHub, c.api, c.project, origin)
		if got := fmt.Sprintln(api, project, err); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
