package cienv

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/publish/forge/forgetest"
)

// The variables that make gitLabJob a fork's, and that give it a token.
const (
	fromFork  = " CI_MERGE_REQUEST_SOURCE_PROJECT_ID=43"
	withToken = " GITLAB_TOKEN=" + forgetest.Token
)

// gitLabJob starts a server, and returns the environment of its merge request's job.
func gitLabJob(t *testing.T) (*forgetest.Server, string) {
	server, stop := forgetest.Start()
	t.Cleanup(stop)
	return server, fmt.Sprintf("CI_API_V4_URL=%s/api/v4 CI_MERGE_REQUEST_PROJECT_ID=%s CI_MERGE_REQUEST_IID=%d "+
		"CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main CI_COMMIT_SHA=%s",
		server.URL, forgetest.ProjectID, forgetest.Number, server.Head)
}

func TestPost(t *testing.T) {
	const readOnly = " GITLAB_TOKEN=" + forgetest.ReadOnlyToken
	otherCommit := strings.Repeat("c", 40)
	cases := []struct {
		name, variables, reportHead string
		complete                    bool
		comments                    int
		note                        string
	}{
		{"own branch", withToken, "", true, 1, "Comment created"},
		{"no token", "", "", false, 0, "no token is set"},
		{"read-only token", readOnly, "", false, 0, "answered 403"},
		{"fork with no token", fromFork, "", true, 0, "in a trusted job"},
		{"fork with a read-only token", fromFork + readOnly, "", true, 0, "in a trusted job"},
		{"superseded run", withToken + " CI_COMMIT_SHA=" + otherCommit, "", true, 0, "has a newer commit"},
		{"report of another commit", withToken, otherCommit, false, 0, "but the pull request is at"},
		{"fork's report of another commit", fromFork + withToken, otherCommit, false, 0, "but the pull request is at"},
		{"uncommitted work", withToken, git.HeadWorktree, false, 0, "not committed"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			server, job := gitLabJob(t)
			env := newEnv(job+c.variables, "")
			run, err := env.Open(t.Context(), Request{Targets: Targets{Forge: forge.GitLab}})
			if err != nil {
				t.Fatal(err)
			}
			post, err := publish.Load(fmt.Appendf(nil, `{"schema": 1, "command": "check", "head": %q}`, c.reportHead))
			if err != nil {
				t.Fatal(err)
			}
			complete := run.Post(t.Context(), post)
			notes := env.notes.String()
			if complete != c.complete || len(server.Comments) != c.comments || !strings.Contains(notes, c.note) {
				t.Errorf("complete is %t, with %d comments and the notes:\n%s", complete, len(server.Comments), notes)
			}
		})
	}
}

func TestModelIsWithheldOnlyFromAForkWithoutAKey(t *testing.T) {
	const model = " LLM_PROVIDER=anthropic LLM_MODEL=m"
	cases := map[string]bool{
		fromFork + model: true,
		fromFork + model + " ANTHROPIC_API_KEY=k": false,
		fromFork: false,
		model:    false,
	}
	for variables, want := range cases {
		_, job := gitLabJob(t)
		env := newEnv(job+variables, "")
		if _, err := env.Open(t.Context(), Request{}); err != nil || env.ModelWithheld() != want {
			t.Errorf("%s: withheld is %t, %v", variables, env.ModelWithheld(), err)
		}
	}
}

func TestDotenvCannotRedirectAToken(t *testing.T) {
	server, _ := gitLabJob(t)
	env := newEnv("CI_PROJECT_ID=42"+withToken, "CI_API_V4_URL="+server.URL+"/api/v4")
	_, err := env.Open(t.Context(), Request{Number: forgetest.Number})
	if err == nil || !strings.Contains(err.Error(), "GITLAB_TOKEN comes from the environment") {
		t.Errorf("got %v", err)
	}
}

func TestLocalRange(t *testing.T) {
	clone := gittest.New(t)
	commit := func(message string) string {
		clone.Git("commit", "--allow-empty", "-m", message)
		return strings.TrimSpace(clone.Git("rev-parse", "HEAD"))
	}
	start := commit("Start")
	tip := commit("Move on")
	clone.Git("checkout", "-b", "cart", start)
	head := commit("Add a cart")
	repo := clone.Open()

	job := func(branch, base, head string) forge.Job {
		pull := forge.PullRequest{Number: 7, BaseBranch: branch, Base: base, Head: head}
		return forge.Job{PullRequest: pull, BaseIsMergeBase: true}
	}
	cases := []struct {
		name    string
		job     forge.Job
		forGate bool
		want    string
	}{
		{"the tip replaces an older base", job("main", start, head), true, tip + "..." + head},
		{"only the branch is known", job("main", "", head), true, tip + "..." + head},
		{"merged already", job("cart", start, head), true, start + "..." + head},
		{"a summary can use the merge base", job("gone", start, head), false, start + "..." + head},
		{"a gate cannot", job("gone", start, head), true, "lacks the target branch, gone"},
		{"no head", job("main", start, strings.Repeat("c", 40)), true, "git fetch origin pull/7/head"},
		{"no base", job("", "", head), true, "give a RANGE"},
	}
	for _, c := range cases {
		pull := &pullRequest{Job: c.job, forge: forge.GitHub}
		if got := fmt.Sprintln(pull.localRange(repo, c.forGate)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}
