package openapi

import (
	"io/fs"
	"strings"
	"testing"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

func joinText(content string) (*Description, error) {
	return Join(func(file string) (*asset.Document, error) {
		if file != "openapi.yaml" {
			return nil, fs.ErrNotExist
		}
		return asset.Parse([]byte(content), asset.YAML)
	}, "openapi.yaml")
}

// compareTexts returns nil if either description does not parse.
func compareTexts(before, after string) *change.Diff {
	base, baseErr := joinText(before)
	head, headErr := joinText(after)
	if baseErr != nil || headErr != nil {
		return nil
	}
	diff := &change.Diff{}
	c := &comparer{Diff: diff, results: change.NewAttacher(diff)}
	for _, v := range pairOperations(map[string]*Description{base.file: base}, map[string]*Description{head.file: head}) {
		c.compareVersions(v)
	}
	return diff
}

const sample = `{openapi: 3.0.0, paths: {/a: {get: {parameters: [{name: n, in: query, schema: {$ref: "#/x"}}]}}},
  x: {maximum: 1, items: {$ref: "#/x"}}}`

func TestWhatOasdiffCannotLoadIsAFailure(t *testing.T) {
	huge := strings.Replace(sample, "maximum: 1", "maxLength: 9999999999999999999, maximum: 1e999", 1)
	diff := compareTexts(sample, huge)
	if len(diff.Failures) != 1 || !strings.Contains(diff.Failures[0].Reason, "oasdiff could not compare it") {
		t.Errorf("failures: %v", diff.Failures)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	if _, err := judge(nil, nil); err == nil {
		t.Error("no error")
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(sample)
	f.Add(`{swagger: "2.0", paths: {/a: {$ref: "#/paths/~1a"}}, definitions: {A: {$ref: "#/definitions/A/b"}}}`)
	f.Fuzz(func(t *testing.T, content string) {
		if diff := compareTexts(content, content); diff != nil && len(diff.Failures) > 0 {
			t.Errorf("a description that did not change has failures: %v", diff.Failures)
		}
		compareTexts(sample, content)
	})
}
