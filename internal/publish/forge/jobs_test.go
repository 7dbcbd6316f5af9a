package forge

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func readEvent(t *testing.T, event string) (Job, error) {
	path := filepath.Join(t.TempDir(), "event.json")
	if err := os.WriteFile(path, []byte(event), 0o600); err != nil {
		t.Fatal(err)
	}
	return GitHub.ReadJob(func(string) string { return path }, 0)
}

func TestGitHubEvents(t *testing.T) {
	cases := map[string]Job{
		`{"pull_request": {"number": 7, "head": {"sha": "b", "repo": null}, "base": {"repo": {"full_name": "a/b"}}}}`: {
			PullRequest: PullRequest{Number: 7, Head: "b"}, Restricted: true,
		},
		`{"pull_request": {"number": 7, "user": {"login": "dependabot[bot]"}}}`: {
			PullRequest: PullRequest{Number: 7}, Restricted: true,
		},
		`{"pull_request": {"number": 7, "created_at": "never"}}`: {PullRequest: PullRequest{Number: 7}},
		`{"issue": {"number": 7, "pull_request": {}}}`:           {PullRequest: PullRequest{Number: 7}},
		`{"issue": {"number": 7}}`:                               {},
		`{"ref": "refs/heads/a", "after": "b", "repository": {"default_branch": "main"}}`: {
			PullRequest: PullRequest{BaseBranch: "main", Head: "b"}, NoPullRequest: true,
		},
		`{"ref": "refs/heads/main", "after": "b", "repository": {"default_branch": "main"}}`: {},
	}
	for event, want := range cases {
		if got, err := readEvent(t, event); !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%s: got %+v, %v", event, got, err)
		}
	}
}

func FuzzGitHubEvent(f *testing.F) {
	f.Add(`{"merge_group": {"base_ref": "refs/heads/main"}, "workflow_run": null}`)
	f.Fuzz(func(t *testing.T, event string) {
		if job, err := readEvent(t, event); err != nil && job.HasChange() {
			t.Errorf("got %+v beside %v", job, err)
		}
	})
}
