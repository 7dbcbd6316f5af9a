//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/check/backtest"
)

func init() {
	register("backtest", "CLONE   (of open-telemetry/semantic-conventions; run from the top of this project)",
		measureBacktest)
}

func measureBacktest(b *bench, args []string) error {
	if len(args) != 1 {
		return errors.New("name a clone of open-telemetry/semantic-conventions")
	}
	dir := filepath.Join(b.dir, "semconv")
	if out, err := b.command(".", "git", "clone", "-q", "--shared", args[0], dir).CombinedOutput(); err != nil {
		return fmt.Errorf("cloning: %w\n%s", err, out)
	}
	if err := os.CopyFS(filepath.Join(dir, ".recount"), os.DirFS("examples/semconv/.recount")); err != nil {
		return err
	}
	// Many commits do not touch the catalog, so one run goes back until it has 200 that do.
	changing, err := b.gitWords(dir, "rev-list", "--first-parent", "--max-count=200", "HEAD",
		"--", "model/*.yaml", "model/*.yml")
	if err != nil || len(changing) == 0 {
		return errors.Join(errors.New("the clone has no history of model/"), err)
	}
	longer, err := b.gitWords(dir, "rev-list", "--first-parent", "HEAD", "--not", changing[len(changing)-1]+"^")
	if err != nil {
		return err
	}
	printHeader("Replay", "Commits", "With assets", "Rules", "Findings", "Parsed", "File versions",
		"Wall", "CPU", "Memory")
	for _, run := range []struct {
		label string
		last  int
		flags []string
	}{
		{"All rules", 200, nil},
		{"All rules, 200 commits to the catalog", len(longer), nil},
		{"enum_overlap at three thresholds", 200, []string{"enum_overlap", "--param", "threshold=0.5,0.6,0.8"}},
	} {
		command := []string{"rules", "backtest", "--branch", "HEAD", "--last", strconv.Itoa(run.last), "--format", "json"}
		command = append(command, run.flags...)
		m, err := measureMedian(3, func() *exec.Cmd { return b.recount(dir, command...) })
		if err != nil {
			return err
		}
		var rep backtest.Report
		if err := json.Unmarshal(m.stdout, &rep); err != nil {
			return err
		}
		versions, err := b.fileVersions(dir, run.last)
		if err != nil {
			return err
		}
		printRow(run.label, strconv.Itoa(rep.Commits), strconv.Itoa(rep.Relevant),
			strconv.Itoa(len(rep.Runs[0].Rules)), strconv.Itoa(rep.Runs[0].Total.Findings),
			strconv.Itoa(rep.FilesParsed), strconv.Itoa(versions),
			duration(m.wall), duration(m.cpu), fmt.Sprintf("%.0f MB", m.peakMB))
	}
	return nil
}

func (b *bench) gitWords(dir string, args ...string) ([]string, error) {
	out, err := b.command(dir, "git", args...).Output()
	return strings.Fields(string(out)), err
}

// fileVersions asks git how many distinct catalog files the last commits and
// their base hold. Parsing each version once can take no more parses than that.
func (b *bench) fileVersions(dir string, last int) (int, error) {
	commits, err := b.gitWords(dir, "rev-list", "--first-parent", "--max-count="+strconv.Itoa(last+1), "HEAD")
	blobs := map[string]bool{}
	for _, commit := range commits {
		words, err := b.gitWords(dir, "ls-tree", "-r", "--format=%(objectname):%(path)", commit, "model")
		if err != nil {
			return 0, err
		}
		for _, word := range words {
			if id, path, _ := strings.Cut(word, ":"); strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml") {
				blobs[id] = true
			}
		}
	}
	return len(blobs), err
}
