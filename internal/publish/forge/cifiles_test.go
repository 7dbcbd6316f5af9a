package forge

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v4"
)

func TestCIFiles(t *testing.T) {
	for forgeName, wanted := range map[string][]string{
		"github": {
			"uses: acme/recount@v1.2.0", "fetch-depth: 0", "permissions: {}", "merge_group:",
			"labeled, unlabeled, edited]", "actions: read",
		},
		"gitlab": {`"https://github.com/acme/recount.git"`, `RECOUNT_REF: "v1.2.0"`, `GIT_DEPTH: "0"`, "rules test"},
	} {
		files, steps, err := CIFiles(forgeName, "https://github.com/acme/recount.git#v1.2.0", fstest.MapFS{})
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if !strings.Contains(string(files[0].Content), want) {
				t.Errorf("%s lacks %q", files[0].Path, want)
			}
		}
		for _, file := range files {
			if err := yaml.Unmarshal(file.Content, &yaml.Node{}); err != nil {
				t.Errorf("%s: %v", file.Path, err)
			}
		}
		_, unnamed, _ := CIFiles(forgeName, "", fstest.MapFS{})
		if len(unnamed) != len(steps)+1 || !strings.Contains(unnamed[0], "replace OWNER") {
			t.Errorf("with no source, the steps are %q", unnamed)
		}
	}
}

func TestCISource(t *testing.T) {
	for source, acceptedBy := range map[string]string{
		"https://GitHub.com/a/b/":                                         "github gitlab",
		"git@github.com:a/b.git#release/1":                                "github gitlab",
		"ssh://git@ssh.github.com:443/a/b":                                "github gitlab",
		"https://gitlab.com/a/b":                                          "gitlab",
		"git@git.example.com:a/b.git":                                     "gitlab",
		"https://github.com.example.com/a/b":                              "gitlab",
		"https://notgithub.com/a/b":                                       "gitlab",
		"https://example.com/github.com/b":                                "gitlab",
		"https://github.com/a/b/tree/main":                                "gitlab",
		"https://github.com/../b":                                         "gitlab",
		"https://gıthub.com/a/b":                                          "",
		"https://github.com@example.com/a/b":                              "",
		"https://secret@github.com/a/b":                                   "",
		"ssh://me:secret@github.com/a/b":                                  "",
		"me:secret@github.com:a/b":                                        "",
		"https://github.com/a/b?t=secret":                                 "",
		"https://github.com/a/b#x\ny":                                     "",
		"https://github.com/a/b#--upload":                                 "",
		"file://github.com/a/b":                                           "",
		"https://github.com/a/b#0c41d7be92":                               "",
		"https://github.com/a/b#20260301":                                 "github gitlab",
		"https://github.com/a/b#0c41d7be920c41d7be920c41d7be920c41d7be92": "github gitlab",
		"../recount": "",
	} {
		for _, forgeName := range []string{"github", "gitlab"} {
			_, _, err := CIFiles(forgeName, source, fstest.MapFS{})
			showsSecret := err != nil && strings.Contains(err.Error(), "secret")
			if (err == nil) != strings.Contains(acceptedBy, forgeName) || showsSecret {
				t.Errorf("%q for %s: %v", source, forgeName, err)
			}
		}
	}
}

// The workflows are linted against the real action.yml, and its steps as a
// workflow of their own, since actionlint does not read a composite's steps.
func TestWorkflowsPassActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("actionlint is not installed")
	}
	read := func(path string) string {
		content, err := os.ReadFile(filepath.Join("../../..", path))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	action := read("action.yml")
	_, steps, _ := strings.Cut(action, "  steps:\n")
	inputs := ""
	for _, name := range []string{"summarize", "check", "fail-on", "no-model", "post", "token"} {
		inputs += name + ": {type: string}, "
	}
	stepsWorkflow := "on: {workflow_call: {inputs: {" + inputs + "}}}\n" +
		"jobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n" + steps
	dir := t.TempDir()
	for path, content := range map[string]string{
		".git/HEAD":                     "",
		"action.yml":                    action,
		".github/workflows/recount.yml": strings.ReplaceAll(gitHubWorkflow, "OWNER/recount@main", "./"),
		".github/workflows/post.yml":    strings.ReplaceAll(read("docs/recount-post.yml"), "OWNER/recount@main", "./"),
		".github/workflows/steps.yml":   stepsWorkflow,
	} {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	lint := exec.Command("actionlint", "-no-color")
	lint.Dir = dir
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
