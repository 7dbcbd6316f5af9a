//go:build linux

package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/check"
)

// noVerdict stands for a rule where check ends incomplete or with an error, which stops a merge too.
const noVerdict = "no-verdict"

// gateTally counts what the gate did. A block is one rule that stops one commit.
type gateTally struct {
	commits, blocks, right int
	planted, caught        int
	// initWall and initCPU are the slowest init's.
	initWall, initCPU time.Duration
}

// gateAccuracy judges the rules that init writes on later commits and on planted mistakes.
// Wrong and unlabelled blocks, which count alike, and misses go to stderr.
func (b *bench) gateAccuracy(clones string, filters []string) error {
	cases, err := loadGateCases()
	if err != nil {
		return err
	}
	totals := map[string]gateTally{}
	for _, c := range cases {
		labels := []string{"gate", c.Group, c.Half, c.Repository}
		if slices.ContainsFunc(filters, func(filter string) bool { return !slices.Contains(labels, filter) }) {
			continue
		}
		tally, err := b.runGateCase(filepath.Join(clones, c.Repository), c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Repository, err)
		}
		if len(totals) == 0 {
			printHeader("Measure", "Half", "Repository", "Commits", "Blocks right", "Planted caught", "init", "Its CPU")
		}
		tally.print(c.Half, c.Repository)
		totals[c.Half] = totals[c.Half].plus(tally)
	}
	for _, half := range slices.Sorted(maps.Keys(totals)) {
		totals[half].print(half, "all")
	}
	return nil
}

func (t gateTally) plus(other gateTally) gateTally {
	return gateTally{
		commits:  t.commits + other.commits,
		blocks:   t.blocks + other.blocks,
		right:    t.right + other.right,
		planted:  t.planted + other.planted,
		caught:   t.caught + other.caught,
		initWall: max(t.initWall, other.initWall),
		initCPU:  max(t.initCPU, other.initCPU),
	}
}

func (t gateTally) print(half, repository string) {
	share := func(part, whole int) string {
		if whole == 0 {
			return "none"
		}
		return fmt.Sprintf("%d of %d (%.0f%%)", part, whole, 100*float64(part)/float64(whole))
	}
	printRow("gate", half, repository, fmt.Sprint(t.commits), share(t.right, t.blocks), share(t.caught, t.planted),
		duration(t.initWall), duration(t.initCPU))
}

// runPlainly is measure without the sampling of memory, which would cost more than the thousands of short runs.
func runPlainly(cmd *exec.Cmd, allowed ...int) (measurement, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	stdout, err := cmd.Output()
	if err != nil && !slices.Contains(allowed, cmd.ProcessState.ExitCode()) {
		return measurement{}, fmt.Errorf("%s: %w\n%s", cmd, err, stderr.Bytes())
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return measurement{wall: time.Since(start), cpu: cpu, stdout: stdout}, nil
}

// gateTrial is one case in a scratch repository. After the first error, its steps do nothing.
type gateTrial struct {
	gateCase
	bench *bench
	dir   string
	tally gateTally
	err   error
}

func (b *bench) runGateCase(clone string, c gateCase) (gateTally, error) {
	clone, err := filepath.Abs(clone)
	if err != nil {
		return gateTally{}, err
	}
	t := &gateTrial{gateCase: c, bench: b}
	t.dir, t.err = os.MkdirTemp(b.dir, "gate-")
	defer os.RemoveAll(t.dir)
	t.setUp(clone)
	for line := range strings.Lines(t.git("log", "--first-parent", "--reverse", "--format=%H %cs", c.Init+".."+c.Until)) {
		commit, date, _ := strings.Cut(strings.TrimSpace(line), " ")
		t.judge(commit, date)
	}
	today := t.git("log", "-1", "--format=%cs", c.Init)
	t.git("add", "--force", ".recount")
	t.git("commit", "-qm", "Add rules")
	for _, mistake := range c.Planted {
		t.plant(mistake, today)
	}
	return t.tally, t.err
}

func (t *gateTrial) git(args ...string) string {
	if t.err != nil {
		return ""
	}
	identity := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.com"}
	var run measurement
	run, t.err = runPlainly(t.bench.command(t.dir, "git", append(identity, args...)...))
	return strings.TrimSpace(string(run.stdout))
}

// setUp runs init in a checkout whose only branch ends at Init, so that it learns from nothing later.
func (t *gateTrial) setUp(clone string) {
	objects := t.git("-C", clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
	t.git("init", "--quiet", "--initial-branch=main")
	if t.err == nil {
		t.err = os.WriteFile(filepath.Join(t.dir, ".git", "objects", "info", "alternates"), []byte(objects), 0o644)
	}
	t.git("reset", "--quiet", t.Init)
	if t.err != nil {
		return
	}
	// It fails for a large file that the clone lacks, and writes the others.
	if _, t.err = runPlainly(t.bench.command(t.dir, "git", "checkout-index", "--all", "--index"), 1, 128); t.err != nil {
		return
	}
	var run measurement
	run, t.err = runPlainly(t.bench.recount(t.dir, "init", "--yes"))
	t.tally.initWall = run.wall
	t.tally.initCPU = run.cpu
}

// blocksOf returns the first message of each rule that stops a commit.
func (t *gateTrial) blocksOf(commit, today string) map[string]string {
	if t.err != nil {
		return nil
	}
	cmd := t.bench.recount(t.dir,
		"check", "--commit", commit, "--rules-from", "worktree", "--today", today, "--format", "json")
	run, err := runPlainly(cmd, 1)
	if err != nil {
		return map[string]string{noVerdict: err.Error()}
	}
	var verdict check.Report
	t.err = json.Unmarshal(run.stdout, &verdict)
	blocks := map[string]string{}
	for _, finding := range verdict.Findings {
		if finding.Blocking && blocks[finding.Rule] == "" {
			blocks[finding.Rule] = fmt.Sprintf("%s:%d: %s", finding.Path, finding.Line, finding.Message)
		}
	}
	return blocks
}

func (t *gateTrial) judge(commit, date string) {
	t.tally.commits++
	blocks := t.blocksOf(commit, date)
	for _, rule := range slices.Sorted(maps.Keys(blocks)) {
		t.tally.blocks++
		verdict := t.verdictOn(commit, rule)
		switch {
		case verdict == nil:
			fmt.Fprintf(os.Stderr, "%s: unlabelled %.10s %s: %s\n", t.Repository, commit, rule, blocks[rule])
		case verdict.Right:
			t.tally.right++
		default:
			fmt.Fprintf(os.Stderr, "%s: wrong %.10s %s: %s\n", t.Repository, commit, rule, blocks[rule])
		}
	}
	for _, verdict := range t.Verdicts {
		if verdict.Right && strings.HasPrefix(commit, verdict.Commit) && blocks[verdict.Rule] == "" {
			fmt.Fprintf(os.Stderr, "%s: no longer blocked %.10s %s\n", t.Repository, commit, verdict.Rule)
		}
	}
}

// plant commits a mistake, checks it and reverts it.
func (t *gateTrial) plant(mistake plantedMistake, today string) {
	if t.err != nil {
		return
	}
	if err := mistake.apply(t.dir); err != nil {
		t.err = fmt.Errorf("planting %q: %w", mistake.What, err)
	}
	t.git("add", "--force", "--", mistake.Path)
	t.git("commit", "-qm", "Change a file")
	blocks := t.blocksOf("HEAD", today)
	t.git("revert", "--no-edit", "HEAD")
	if t.err != nil {
		return
	}
	t.tally.planted++
	// An edit that breaks the file's syntax is not the mistake that was meant.
	if len(blocks) > 0 && blocks[noVerdict] == "" && blocks["parse-error"] == "" {
		t.tally.caught++
	} else {
		fmt.Fprintf(os.Stderr, "%s: missed %s %v\n", t.Repository, mistake.What, slices.Collect(maps.Values(blocks)))
	}
}
