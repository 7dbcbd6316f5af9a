package cli

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/publish/forge/forgetest"
)

func init() {
	scriptCommands["forge"] = scriptForge
	scriptCommands["jobscript"] = scriptJobScript
	scriptCommands["expand"] = scriptExpand
}

// scriptExpand copies a file, filling in its variables: expand FROM TO
func scriptExpand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// scriptJobScript saves the script of the GitLab job that init wrote: jobscript TO
func scriptJobScript(ts *testscript.TestScript, _ bool, args []string) {
	var jobs map[string]struct{ Script []string }
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(".gitlab/recount.yml")), &jobs))
	script := "set -eo pipefail\n" + strings.Join(jobs["recount"].Script, "\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(script), 0o600))
}

// scriptForges holds each running script's fake forge.
var scriptForges sync.Map

// scriptForge drives a fake forge whose pull request goes from main to HEAD:
//
//	forge start                     sets $FORGE, $TOKEN, $READ_TOKEN and $WEBHOOK
//	forge push                      moves the pull request to HEAD
//	forge job github|gitlab [fork]  sets what a CI job for it would find
//	forge job workflow_run          the same for a trusted job that follows it
//	forge job merge_group           the same for a merge queue
//	forge force-push                the same, by a forced push
//	forge label|unlabel ROLE NAME   by a user whose name is a role, such as maintain
//	forge comment AUTHOR TEXT
//	forge fault METHOD PATH STATUS [RETRY-AFTER]
//	forge show                      prints comments and Slack messages
func scriptForge(ts *testscript.TestScript, _ bool, args []string) {
	if args[0] == "start" {
		server, stop := forgetest.Start()
		ts.Defer(stop)
		scriptForges.Store(ts, server)
		setEnv(ts, "FORGE="+server.URL, "WEBHOOK="+server.URL+forgetest.SlackPath)
		setEnv(ts, "TOKEN="+forgetest.Token, "READ_TOKEN="+forgetest.ReadOnlyToken)
	}
	stored, _ := scriptForges.Load(ts)
	s := stored.(*forgetest.Server)
	s.Locked(func() {
		switch args[0] {
		case "start", "push", "force-push":
			ts.Check(ts.Exec("git", "rev-parse", "main", "HEAD"))
			s.Base, s.Head, _ = strings.Cut(strings.TrimSpace(ts.ReadFile("stdout")), "\n")
			s.History = append(s.History, forgetest.Event{Kind: args[0], Value: s.Head})
		case "label", "unlabel":
			s.History = append(s.History, forgetest.Event{Kind: args[0], User: args[1], Value: args[2]})
		case "job":
			fork := slices.Contains(args, "fork")
			if args[1] == "gitlab" {
				startGitLabJob(ts, s, fork)
			} else {
				startGitHubJob(ts, s, args[1], fork)
			}
		case "comment":
			s.Add(forgetest.Comment{Author: args[1], Body: args[2]})
		case "fault":
			status, err := strconv.Atoi(args[3])
			ts.Check(err)
			header := http.Header{"Retry-After": args[4:]}
			s.Faults = append(s.Faults, forgetest.Fault{Method: args[1], Path: args[2], Status: status, Header: header})
		case "show":
			out := ts.Stdout()
			for _, c := range s.Comments {
				fmt.Fprintf(out, "=== comment %d by %s at %s:%d\n%s\n", c.ID, c.Author, c.Path, c.Line, c.Body)
			}
			for _, message := range s.Messages {
				fmt.Fprintf(out, "=== slack\n%s\n", message)
			}
			for _, action := range s.QuickActions {
				ts.Fatalf("GitLab ran %s", action)
			}
		}
	})
}

func setEnv(ts *testscript.TestScript, entries ...string) {
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		ts.Setenv(name, value)
	}
}

func startGitLabJob(ts *testscript.TestScript, s *forgetest.Server, fork bool) {
	s.Self = "project_42_bot_1"
	source := forgetest.ProjectID
	token := forgetest.Token
	if fork {
		source = "43"
		token = ""
	}
	setEnv(ts,
		"CI_API_V4_URL="+s.URL+"/api/v4",
		"CI_PROJECT_ID="+source,
		"CI_COMMIT_SHA="+s.Head,
		"GITLAB_TOKEN="+token,
		"CI_MERGE_REQUEST_IID=7",
		"CI_MERGE_REQUEST_TITLE="+s.Title,
		"CI_MERGE_REQUEST_DIFF_BASE_SHA="+s.Base,
		"CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main",
		"CI_MERGE_REQUEST_PROJECT_ID="+forgetest.ProjectID,
		"CI_MERGE_REQUEST_SOURCE_PROJECT_ID="+source,
	)
}

func startGitHubJob(ts *testscript.TestScript, s *forgetest.Server, kind string, fork bool) {
	source := forgetest.Project
	token := forgetest.Token
	if fork {
		source = "fork/shop"
		token = forgetest.ReadOnlyToken
	}
	event := fmt.Sprintf(`{"pull_request": {"number": 7, "title": %q, "html_url": %q, "user": {"login": "author"},
		"base": {"ref": "main", "sha": %q, "repo": {"full_name": %q}}, "head": {"sha": %q, "repo": {"full_name": %q}}}}`,
		s.Title, s.URL+"/pull/7", s.Base, forgetest.Project, s.Head, source)
	if kind == "workflow_run" {
		event = fmt.Sprintf(`{"workflow_run": {"head_sha": %q, "head_branch": "cart", "pull_requests": [],
			"head_repository": {"owner": {"login": "fork"}}}}`, s.Head)
	}
	if kind == "merge_group" {
		event = fmt.Sprintf(`{"merge_group": {"base_ref": "refs/heads/main", "base_sha": %q, "head_sha": %q,
			"head_ref": "refs/heads/gh-readonly-queue/main/pr-7-%[1]s"}}`, s.Base, s.Head)
	}
	home := ts.Getenv("HOME")
	ts.Check(os.WriteFile(filepath.Join(home, "event.json"), []byte(event), 0o600))
	setEnv(ts,
		"GITHUB_ACTIONS=true",
		"GITHUB_API_URL="+s.URL+"/api/v3",
		"GITHUB_REPOSITORY="+forgetest.Project,
		"GITHUB_TOKEN="+token,
		"GITHUB_EVENT_PATH="+filepath.Join(home, "event.json"),
		"GITHUB_STEP_SUMMARY="+filepath.Join(home, "summary.md"),
		"GITHUB_OUTPUT="+filepath.Join(home, "output"),
		"RUNNER_TEMP="+home,
	)
}
