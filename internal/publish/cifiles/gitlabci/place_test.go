package gitlabci

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	onRequest = `{if: '$CI_PIPELINE_SOURCE == "merge_request_event"'}`
	plainJob  = "unit: {script: make}\n"
)

func describe(place Place) string {
	var words []string
	for _, flag := range []struct {
		word string
		set  bool
	}{
		{"requests", place.InRequests}, {"branches", place.InBranches}, {"blocked", place.IsBlocked},
		{"included", place.IsIncluded}, {"taken", place.NameTaken}, {"auto", place.MayUseAutoDevOps},
	} {
		if flag.set {
			words = append(words, flag.word)
		}
	}
	return strings.Join(words, " ") + " in " + place.Stage
}

func TestFindPlace(t *testing.T) {
	for name, c := range map[string]struct{ main, want string }{
		"no rules":       {plainJob, "branches in test"},
		"empty":          {"", "branches in test"},
		"CRLF and BOM":   {"\ufeffstages:\r\n  - make\r\nunit: {stage: make, script: x}\r\n", "branches in make"},
		"no test stage":  {"stages: [.pre, build, verify]\nunit: {stage: build}", "branches in verify"},
		"job's rule":     {"unit: {rules: [" + onRequest + "]}", "requests in test"},
		"catch-all rule": {"unit: {rules: [{when: always}]}", "requests in test"},
		"only":           {"unit: {only: [merge_requests, main]}", "requests in test"},
		"only refs":      {"unit: {only: {refs: [merge_requests]}}", "requests in test"},
		"only changes":   {"unit: {only: {changes: [src]}}", "branches in .post"},
		"except":         {"unit: {except: [merge_requests]}", "branches in test"},
		"comment":        {"# merge_request_event\n" + plainJob, "branches in test"},
		"unused":         {".mr: {rules: [" + onRequest + "]}\n" + plainJob, "branches in test"},
		"never": {
			"unit: {rules: [{if: $CI_MERGE_REQUEST_IID, when: never}, {when: on_success}]}", "branches in test"},
		"not equal":   {`unit: {rules: [{if: '$CI_PIPELINE_SOURCE != "merge_request_event"'}]}`, "branches in test"},
		"deploy rule": {plainJob + "ship: {rules: [{if: $CI_COMMIT_REF_NAME == $CI_DEFAULT_BRANCH}]}", "branches in test"},
		"extends":     {".a: {only: [merge_requests]}\n.b: {extends: .a}\nunit: {extends: [.b]}", "requests in test"},
		"overridden":  {".a: {only: [merge_requests]}\nunit: {extends: .a, only: [branches]}", "branches in test"},
		"anchors":     {".a: &a {only: [merge_requests]}\n.b: &b {x: y}\nunit:\n  <<: *a\n  <<: *b", "requests in test"},
		"reference":   {".a: {rules: [" + onRequest + "]}\nunit: {rules: [!reference [.a, rules]]}", "requests in test"},
		"cycles":      {"a: {extends: b}\nb: {extends: a, rules: [!reference [b, rules]]}", "requests branches in .post"},
		"workflow":    {"workflow: {rules: [" + onRequest + "]}\n" + plainJob, "requests in test"},
		"switching workflow": {"workflow: {rules: [" + onRequest +
			", {if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS, when: never}, {if: $CI_COMMIT_BRANCH}]}\n" + plainJob,
			"requests in test"},
		"branch workflow": {
			"workflow: {rules: [{if: $CI_COMMIT_BRANCH}]}\nunit: {rules: [{when: always}]}", "branches in test"},
		"workflow, no job":    {"workflow: {rules: [{when: always}]}\nunit: {only: [branches]}", "branches in test"},
		"workflow for tags":   {"workflow: {rules: [{if: $CI_COMMIT_TAG}]}\n" + plainJob, "requests blocked in test"},
		"workflow's name":     {"workflow: {name: x}\n" + plainJob, "branches in test"},
		"sometimes a request": {plainJob + "docs: {rules: [{changes: [docs]}]}", "requests branches in .post"},
		"manual":              {plainJob + "ship: {rules: [{when: manual}]}", "branches in test"},
		"local include":       {"include: /ci/jobs.yml", "requests in lint"},
		"wildcard include":    {"include: [{local: 'ci/**.yml'}]\nstages: [lint, test]", "requests in test"},
		"foreign include":     {"include: [{project: a/b, file: c.yml}]", "requests branches in .post"},
		"scanner template":    {"include: [{template: Jobs/SAST.gitlab-ci.yml}]\n" + plainJob, "branches in test"},
		"other template":      {"include: [{template: Terraform.gitlab-ci.yml}]", "branches in .post"},
		"Auto DevOps":         {"include: [{template: Auto-DevOps.gitlab-ci.yml}]", "branches in test"},
		"workflow template": {
			"include: {template: Workflows/MergeRequest-Pipelines.gitlab-ci.yml}\n" + plainJob, "requests in test"},
		"header":          {"spec: {inputs: {}}\n---\nunit: {only: [merge_requests]}", "requests in test"},
		"set up already":  {"include: [{local: .gitlab/recount.yml}]\n" + plainJob, "branches included in test"},
		"own recount job": {"recount: {rules: [" + onRequest + "]}\n" + plainJob, "branches taken in test"},
	} {
		place, err := FindPlace(fstest.MapFS{
			MainFile:      {Data: []byte(c.main)},
			"ci/jobs.yml": {Data: []byte("include: ci/jobs.yml\nstages: [lint]\nvet: {stage: lint, only: [merge_requests]}")},
		})
		if got := describe(place); err != nil || got != c.want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, c.want)
		}
	}
}

func TestWithoutMainFile(t *testing.T) {
	for file, want := range map[string]string{"events.yaml": "requests in test", "Dockerfile": "branches auto in test"} {
		place, err := FindPlace(fstest.MapFS{file: {}})
		if got := describe(place); err != nil || got != want || place.HasMainFile {
			t.Errorf("with %s: got %q and %v", file, got, err)
		}
	}
}

func TestBrokenFileIsNamed(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	for _, content := range []string{"a: [", "- a list", bomb} {
		_, err := FindPlace(fstest.MapFS{MainFile: {Data: []byte("include: b.yml")}, "b.yml": {Data: []byte(content)}})
		if err == nil || !strings.Contains(err.Error(), "b.yml: ") {
			t.Errorf("%.20q: %v", content, err)
		}
	}
}

func TestEvaluate(t *testing.T) {
	for expression, want := range map[string]answer{
		`$CI_COMMIT_BRANCH`:                               yes,
		`$CI_COMMIT_TAG == null`:                          yes,
		`$CI_PIPELINE_SOURCE =~ /^(PUSH|web)$/i`:          yes,
		`$CI_COMMIT_BRANCH !~ /^release\/.*/`:             yes,
		`$CI_COMMIT_BRANCH || $CI_COMMIT_TAG && $OTHER`:   yes,
		`($CI_COMMIT_BRANCH || $OTHER) && $CI_COMMIT_TAG`: no,
		`$CI_MERGE_REQUEST_TARGET_BRANCH_NAME == 'main'`:  no,
		`$OTHER == "a && b"`:                              maybe,
		`$CI_COMMIT_BRANCH == `:                           maybe,
		`($CI_COMMIT_BRANCH`:                              maybe,
		`$[[ inputs.when ]]`:                              maybe,
	} {
		if got := evaluate(expression, branchPipeline.variables); got != want {
			t.Errorf("%s: got %d, want %d", expression, got, want)
		}
	}
}

func FuzzFindPlace(f *testing.F) {
	f.Add(".a: &a {rules: [{if: '($A || $B =~ /x/)'}]}\nb: {<<: *a, extends: .a, only: !reference [.a, rules]}")
	f.Fuzz(func(t *testing.T, main string) {
		place, err := FindPlace(fstest.MapFS{MainFile: {Data: []byte(main)}})
		if err == nil && (place.Stage == "" || !place.InRequests && !place.InBranches) {
			t.Errorf("the job has no place: %+v", place)
		}
	})
}
