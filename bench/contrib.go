//go:build linux

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/text"
)

func init() {
	register("contrib", "[--no-peers] CLONE...: contrib beside git blame, git-fame and PyDriller", benchContrib)
}

//go:embed contrib_pydriller.py
var pydrillerScript string

// contribFigures is what was measured on one repository.
type contribFigures struct {
	name, commits, files      string
	first, rerun, unchanged   measurement
	blame, fame, pydriller    time.Duration
	agreeing, blamed          int
	newCommits, calls, tokens int
}

func benchContrib(b *bench, args []string) (err error) {
	clones := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--no-peers" })
	if len(clones) == 0 {
		return errors.New("name the folder of a full clone, such as one of pallets/flask or junegunn/fzf")
	}
	peers := ""
	if len(clones) == len(args) {
		if peers, err = b.installFromPyPI("git-fame", "pydriller"); err != nil {
			return err
		}
	}
	var all []contribFigures
	for _, clone := range clones {
		figures, err := b.measureContrib(clone, peers)
		if err != nil {
			return err
		}
		all = append(all, figures)
	}
	printHeader("Repository", "Commits", "Files", "CPU", "Wall", "Memory",
		"git blame -w", "git-fame", "PyDriller with blame")
	for _, f := range all {
		beside := func(peer time.Duration) string {
			if peer == 0 {
				return "not run"
			}
			return fmt.Sprintf("%s (%.1fx)", duration(peer), peer.Seconds()/f.first.cpu.Seconds())
		}
		printRow(f.name, f.commits, f.files, duration(f.first.cpu), duration(f.first.wall),
			fmt.Sprintf("%.0f MB", f.first.peakMB),
			beside(f.blame), beside(f.fame), beside(f.pydriller))
	}
	printHeader("Repository", "New commits", "CPU of that rerun", "CPU with nothing new",
		"Lines as in git blame", "Model calls", "Input tokens")
	for _, f := range all {
		rerunPercent := 100 * f.rerun.cpu.Seconds() / f.first.cpu.Seconds()
		rerun := fmt.Sprintf("%s (%.0f%%)", duration(f.rerun.cpu), rerunPercent)
		printRow(f.name, text.Number(f.newCommits), rerun, duration(f.unchanged.cpu),
			text.Number(f.agreeing)+" of "+text.Number(f.blamed), text.Number(f.calls), text.Number(f.tokens))
	}
	return nil
}

func (b *bench) measureContrib(clone, peers string) (f contribFigures, err error) {
	if clone, err = filepath.Abs(clone); err != nil {
		return f, err
	}
	f.name = filepath.Base(clone)
	if f.commits, err = b.gitOutput(clone, "rev-list", "--count", "--branches", "--remotes"); err != nil {
		return f, err
	}
	f.commits = strings.TrimSpace(f.commits)
	f.first, err = measureMedian(5, func() *exec.Cmd { return b.recount(clone, "contrib", "--format", "json") })
	if err != nil {
		return f, err
	}
	var report course.Report
	if err := json.Unmarshal(f.first.stdout, &report); err != nil {
		return f, err
	}
	team := report.Teams[0].Team
	err = errors.Join(b.measureBlame(clone, team, &f), b.measureReruns(clone, team.Repos[0], &f), b.countTokens(clone, &f))
	if err != nil || peers == "" {
		return f, err
	}
	fame, err := measure(b.command(clone, filepath.Join(peers, "git-fame"), "--silent-progress", "--ignore-whitespace"))
	if err != nil {
		return f, err
	}
	// PyDriller writes to the configuration of the repository that it reads.
	copied := filepath.Join(b.dir, "pydriller-"+f.name)
	if _, err := b.gitOutput(b.dir, "clone", "--shared", clone, copied); err != nil {
		return f, err
	}
	pydriller, err := measure(b.command(copied, filepath.Join(peers, "python"), "-c", pydrillerScript, copied))
	f.fame = fame.cpu
	f.pydriller = pydriller.cpu
	return f, err
}

// measureBlame blames every file that recount does not exclude, and compares
// the lines by person and file.
func (b *bench) measureBlame(clone string, team contrib.Team, f *contribFigures) error {
	type key struct{ person, path string }
	people := map[string]string{}
	owned := map[key]int{}
	for _, person := range team.People {
		for _, id := range person.Identities {
			people[strings.ToLower(id.Email)] = person.Name
		}
		for _, file := range person.Files {
			owned[key{person.Name, file.Path}] = file.LinesOwned
		}
	}
	log, err := b.gitOutput(clone, "log", "--format=%H %ae", team.Repos[0].Head)
	if err != nil {
		return err
	}
	authors := map[string]string{}
	for line := range strings.SplitSeq(log, "\n") {
		id, email, _ := strings.Cut(line, " ")
		authors[id] = people[strings.ToLower(email)]
	}
	args := []string{"blame", "-w", "-l", "-s", "--root"}
	if slices.ContainsFunc(team.Files, func(file contrib.File) bool { return file.Path == ".git-blame-ignore-revs" }) {
		args = append(args, "--ignore-revs-file=.git-blame-ignore-revs")
	}
	for _, file := range team.Files {
		blame, err := measure(b.command(clone, "git", slices.Concat(args, []string{team.Repos[0].Head, "--", file.Path})...))
		if err != nil {
			return err
		}
		f.blame += blame.cpu
		for line := range strings.Lines(string(blame.stdout)) {
			id, _, _ := strings.Cut(line, " ")
			if own := (key{authors[id], file.Path}); own.person != "" {
				f.blamed++
				if owned[own] > 0 {
					owned[own]--
					f.agreeing++
				}
			}
		}
	}
	f.files = text.Number(len(team.Files))
	return nil
}

// measureReruns runs once with the default branch at least ten commits back and without
// the branches that hold those, and measures the runs after everything is restored.
func (b *bench) measureReruns(clone string, repo contrib.Repo, f *contribFigures) error {
	copied := filepath.Join(b.dir, "rerun-"+f.name)
	if _, err := b.gitOutput(b.dir, "clone", "--mirror", "--shared", clone, copied); err != nil {
		return err
	}
	// One step back along first parents may pass a merge, and so several commits.
	steps := 0
	for f.newCommits < 10 {
		steps++
		count, err := b.gitOutput(copied, "rev-list", "--count", fmt.Sprintf("%[1]s~%[2]d..%[1]s", repo.Head, steps))
		if err != nil {
			return err
		}
		f.newCommits, _ = strconv.Atoi(strings.TrimSpace(count))
	}
	var reruns []measurement
	for range 5 {
		newer, err := b.gitOutput(copied, "for-each-ref", "--format=delete %(refname)",
			"--contains", fmt.Sprint(repo.Head, "~", steps-1), "refs/heads", "refs/remotes")
		if err != nil {
			return err
		}
		rewind := b.command(copied, "git", "update-ref", "--no-deref", "--stdin")
		rewind.Stdin = strings.NewReader(newer)
		earlier := b.recount(copied, "contrib", "--format", "json")
		for _, step := range []*exec.Cmd{
			rewind, b.command(copied, "git", "update-ref", "HEAD", fmt.Sprint(repo.Head, "~", steps)),
			earlier, b.command(copied, "git", "fetch", "--quiet"),
		} {
			if _, err := measure(step); err != nil {
				return err
			}
		}
		again := func() (measurement, error) {
			cmd := b.recount(copied, "contrib", "--format", "json")
			cmd.Env = earlier.Env
			return measure(cmd)
		}
		rerun, err := again()
		if err != nil {
			return err
		}
		if !strings.Contains(string(rerun.stdout), `"head": "`+repo.Head) {
			return errors.New("the rerun did not see the new commits")
		}
		if f.unchanged, err = again(); err != nil {
			return err
		}
		reruns = append(reruns, rerun)
	}
	slices.SortFunc(reruns, func(a, b measurement) int { return int(a.cpu - b.cpu) })
	f.rerun = reruns[len(reruns)/2]
	return nil
}

// countTokens runs against a scripted model whose answers have an ordinary
// length, since they are part of later requests.
func (b *bench) countTokens(clone string, f *contribFigures) error {
	server, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		sentence := strings.Repeat("Some words here. ", 8)
		var rows []string
		for id := range strings.Count(request.User, "\nid: ") {
			row := `{"id": %d, "purpose": %q, "difficulty": "low", "why": "short", "description": %[2]q}`
			rows = append(rows, fmt.Sprintf(row, id+1, sentence))
		}
		answer := fmt.Sprintf(`{"rows": [%s], "claims": [], "summary": %q}`, strings.Join(rows, ","), sentence)
		return llmtest.Reply{Text: answer}
	})
	defer stop()
	cmd := b.recount(clone, "contrib", "--format", "json")
	cmd.Env = append(append(cmd.Env, server.Env("openai")...), "LLM_RUN_TOKENS=10000000")
	run, err := measure(cmd)
	if err != nil {
		return err
	}
	var report course.Report
	if err := json.Unmarshal(run.stdout, &report); err != nil {
		return err
	}
	f.calls = report.Model.Calls
	f.tokens = report.Model.InputTokens
	return nil
}
