//go:build linux

package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/text"
)

func init() {
	register("contrib", "[-runs N] [-blame=false] [-peers] [-model] CLONE...: a first run and a push", benchContrib)
}

//go:embed contrib_pydriller.py
var pydrillerScript string

// contribFigures is what was measured on one repository.
type contribFigures struct {
	name, commits, files   string
	first, push, unchanged measurement
	blame, fame, pydriller time.Duration
	// unblamed counts the files that git cannot blame, for lack of a blob.
	agreeing, blamed, unblamed int
	calls, tokens              int
}

type contribOptions struct {
	runs         int
	blame, model bool
	// peers is the folder of the Python programs, or empty.
	peers string
}

func benchContrib(b *bench, args []string) (err error) {
	var options contribOptions
	flags := flag.NewFlagSet("contrib", flag.ContinueOnError)
	flags.IntVar(&options.runs, "runs", 5, "how many first runs and pushes to take the median of")
	flags.BoolVar(&options.blame, "blame", true, "compare the time and the lines with git blame")
	flags.BoolVar(&options.model, "model", false, "count calls and tokens with a scripted model")
	withPeers := flags.Bool("peers", false, "also time git-fame and PyDriller")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() == 0 || options.runs < 1 {
		return errors.New("name the folder of a full clone, such as one of pallets/flask, and at least one run")
	}
	if *withPeers {
		if options.peers, err = b.installFromPyPI("git-fame", "pydriller"); err != nil {
			return err
		}
	}
	var all []contribFigures
	for _, clone := range flags.Args() {
		figures, err := b.measureContrib(clone, options)
		if err != nil {
			return err
		}
		all = append(all, figures)
	}
	printContrib(all, options)
	return nil
}

func printContrib(all []contribFigures, options contribOptions) {
	megabytes := func(m measurement) string { return fmt.Sprintf("%.0f MB", m.peakMB) }
	printHeader("Repository", "Commits", "Files", "CPU", "Wall", "Memory", "git blame -w", "Lines as in git blame")
	for _, f := range all {
		agreement := text.Number(f.agreeing) + " of " + text.Number(f.blamed)
		if f.unblamed > 0 {
			agreement += "; git cannot blame " + text.Count(f.unblamed, "file")
		}
		printRow(f.name, f.commits, f.files, duration(f.first.cpu), duration(f.first.wall), megabytes(f.first),
			f.beside(f.blame), agreement)
	}
	printHeader("Repository", "CPU of one more commit", "Its memory", "CPU with nothing new", "Size of the JSON")
	for _, f := range all {
		push := fmt.Sprintf("%s (%.0f%%)", duration(f.push.cpu), 100*f.push.cpu.Seconds()/f.first.cpu.Seconds())
		size := fmt.Sprintf("%.1f MB", float64(len(f.push.stdout))/1e6)
		printRow(f.name, push, megabytes(f.push), duration(f.unchanged.cpu), size)
	}
	if options.peers != "" {
		printHeader("Repository", "git-fame", "PyDriller with blame")
		for _, f := range all {
			printRow(f.name, f.beside(f.fame), f.beside(f.pydriller))
		}
	}
	if options.model {
		printHeader("Repository", "Model calls", "Input tokens")
		for _, f := range all {
			printRow(f.name, text.Number(f.calls), text.Number(f.tokens))
		}
	}
}

// beside gives a peer's CPU time, and how many times that of a first run it is.
func (f contribFigures) beside(peer time.Duration) string {
	if peer == 0 {
		return "not run"
	}
	return fmt.Sprintf("%s (%.1fx)", duration(peer), peer.Seconds()/f.first.cpu.Seconds())
}

func (b *bench) measureContrib(clone string, options contribOptions) (f contribFigures, err error) {
	if clone, err = filepath.Abs(clone); err != nil {
		return f, err
	}
	f.name = filepath.Base(clone)
	if f.commits, err = b.gitOutput(clone, "rev-list", "--count", "--branches", "--remotes"); err != nil {
		return f, err
	}
	f.commits = strings.TrimSpace(f.commits)
	copied := filepath.Join(b.dir, "pushed", f.name)
	if _, err := b.gitOutput(b.dir, "clone", "--mirror", "--shared", clone, copied); err != nil {
		return f, err
	}
	var blames []time.Duration
	team, err := b.measureRuns(copied, options.runs, &f, func(team contrib.Team) (err error) {
		if options.blame {
			err = b.measureBlame(clone, team, &f)
		}
		blames = append(blames, f.blame)
		return err
	})
	if err != nil {
		return f, err
	}
	f.files, f.blame = text.Number(len(team.Files)), percentile(blames, 0.5)
	if options.model {
		err = b.countTokens(clone, &f)
	}
	if err == nil && options.peers != "" {
		err = b.measurePeers(clone, options.peers, &f)
	}
	return f, err
}

func (b *bench) measurePeers(clone, peers string, f *contribFigures) error {
	fame, err := measure(b.command(clone, filepath.Join(peers, "git-fame"), "--silent-progress", "--ignore-whitespace"))
	if err != nil {
		return err
	}
	// PyDriller writes to the configuration of the repository that it reads.
	copied := filepath.Join(b.dir, "pydriller-"+f.name)
	if _, err := b.gitOutput(b.dir, "clone", "--shared", clone, copied); err != nil {
		return err
	}
	pydriller, err := measure(b.command(copied, filepath.Join(peers, "python"), "-c", pydrillerScript, copied))
	f.fame = fame.cpu
	f.pydriller = pydriller.cpu
	return err
}

// measureBlame blames every file that recount does not exclude, and compares
// the lines by person and file.
func (b *bench) measureBlame(clone string, team contrib.Team, f *contribFigures) error {
	f.blame, f.agreeing, f.blamed, f.unblamed = 0, 0, 0, 0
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
		const gitFailed = 128
		cmd := b.command(clone, "git", slices.Concat(args, []string{team.Repos[0].Head, "--", file.Path})...)
		blame, err := measure(cmd, gitFailed)
		if err != nil {
			return err
		}
		if cmd.ProcessState.ExitCode() == gitFailed {
			f.unblamed++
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
	run, err := measure(cmd, exitIncomplete)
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
