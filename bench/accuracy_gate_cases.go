//go:build linux

package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed accuracy/gate
var gateFiles embed.FS

// gateCase is a repository that takes the rules of `init --yes` as they come.
type gateCase struct {
	// Repository is OWNER/NAME on GitHub, Half is "tuning" or "fresh", and Group its kind.
	Repository, Half, Group string
	// Init is the commit at which init runs. The first parents from there to Until are judged.
	Init, Until string
	// Verdicts are model-labelled, from each commit's diff.
	Verdicts []blockVerdict
	Planted  []plantedMistake
}

// blockVerdict says whether a rule was right to block a commit: whether what it says is true,
// and a maintainer would want to confirm it before the merge.
type blockVerdict struct {
	// Commit is the start of an id.
	Commit, Rule string
	Right        bool
	Why          string
}

// plantedMistake is an edit to one file at Init, which the gate should block.
type plantedMistake struct {
	What, Path string
	// CopyOf, if set, is the file that Path starts as.
	CopyOf string `yaml:"copy_of"`
	Delete bool
	// The first Find that follows the first After becomes Replace. With Through, so does all
	// the text up to the end of the next Through. With no Find, Replace is appended.
	After, Find, Through, Replace string
}

func loadGateCases() ([]gateCase, error) {
	names, _ := fs.Glob(gateFiles, "accuracy/gate/*.yaml")
	var all []gateCase
	for _, name := range names {
		content, _ := gateFiles.ReadFile(name)
		var cases []gateCase
		if err := yaml.Load(content, &cases, yaml.WithKnownFields()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, c := range cases {
			isInOtherHalf := func(other gateCase) bool { return other.Repository == c.Repository && other.Half != c.Half }
			if c.Init == "" || c.Until == "" || slices.ContainsFunc(all, isInOtherHalf) {
				return nil, fmt.Errorf("%s: %s needs init, until and one half", name, c.Repository)
			}
			all = append(all, c)
		}
	}
	return all, nil
}

// verdictOn returns nil for a block that has no label.
func (c gateCase) verdictOn(commit, rule string) *blockVerdict {
	for i, verdict := range c.Verdicts {
		if verdict.Rule == rule && strings.HasPrefix(commit, verdict.Commit) {
			return &c.Verdicts[i]
		}
	}
	return nil
}

// apply makes the edit in a working tree.
func (m plantedMistake) apply(dir string) error {
	file := filepath.Join(dir, m.Path)
	if m.Delete {
		return os.Remove(file)
	}
	source := file
	if m.CopyOf != "" {
		source = filepath.Join(dir, m.CopyOf)
	}
	content, err := os.ReadFile(source)
	isNewFile := errors.Is(err, fs.ErrNotExist) && m.CopyOf == "" && m.Find == ""
	if err != nil && !isNewFile {
		return err
	}
	edited, err := m.edit(string(content))
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(edited), 0o644))
}

func (m plantedMistake) edit(content string) (string, error) {
	if m.Find == "" {
		return content + m.Replace, nil
	}
	lead, rest, hasAfter := strings.Cut(content, m.After)
	between, rest, hasFind := strings.Cut(rest, m.Find)
	_, rest, hasThrough := strings.Cut(rest, m.Through)
	if !hasAfter || !hasFind || !hasThrough {
		return "", fmt.Errorf("%s lacks the text to edit", m.Path)
	}
	return lead + m.After + between + m.Replace + rest, nil
}
