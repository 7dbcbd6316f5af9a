//go:build linux

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/text"
)

const (
	prAgentRelease = "pr-agent==0.49.0"
	prAgentCommits = 30
	// prAgentAnswer is the least that its describe command accepts.
	prAgentAnswer = "```yaml\ntype:\n- Enhancement\ndescription: |\n  Changes the project.\n" +
		"title: |\n  A change\npr_files: []\n```"
	// recountAnswer has the length of a real section, since it is sent again for a second opinion.
	recountAnswer = "People who use the product will see that requests are handled differently after this change. " +
		"An older way of doing the same thing is removed, so those who rely on it have to move. " +
		"The author gives easier upkeep as the reason. " +
		"The change stays within the existing modules, and adds no dependency between them. " +
		"The documentation and the tests are brought up to date to match."
)

func init() {
	register("pr-agent", "REPOSITORY...   (installs PR-Agent from PyPI; BENCH_PYTHON must be 3.12 or later)",
		comparePRAgent)
}

// sizedCommit is one input of the comparison.
type sizedCommit struct {
	clone, id string
	lines     int
	diffBytes int
	paths     []string
}

// toolRun is what one tool did with one commit.
type toolRun struct {
	measurement
	calls, tokens, told int
}

// prAgentRig runs both tools against one model, which records and answers at once.
type prAgentRig struct {
	*bench
	bin   string
	model *llmtest.Server
	// pythonEnv keeps PR-Agent on loopback: it uses the tokenizer and price list
	// that its packages hold, and any other request goes to a proxy that refuses.
	pythonEnv []string
}

func comparePRAgent(b *bench, repositories []string) error {
	if len(repositories) == 0 {
		return errors.New("name at least one repository")
	}
	bin, err := b.installFromPyPI(prAgentRelease)
	if err != nil {
		return err
	}
	model, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.System, "YAML") && strings.Contains(request.System, "PRDescription") {
			return llmtest.Reply{Text: prAgentAnswer}
		}
		return llmtest.Reply{Text: recountAnswer}
	})
	defer stop()
	var refused atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		refused.Add(1)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()
	tokenizers, _ := filepath.Glob(filepath.Join(bin, "../lib/*/site-packages/litellm/litellm_core_utils/tokenizers"))
	rig := prAgentRig{b, bin, model, []string{
		"OPENAI__KEY=unused", "OPENAI__API_BASE=" + model.URL + "/v1",
		"TIKTOKEN_CACHE_DIR=" + strings.Join(tokenizers[:min(1, len(tokenizers))], ""),
		"LITELLM_LOCAL_MODEL_COST_MAP=True", "HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1",
	}}

	var commits []sizedCommit
	for i, repository := range repositories {
		chosen, err := b.commitsBySize(repository, (prAgentCommits+i)/len(repositories))
		if err != nil {
			return err
		}
		commits = append(commits, chosen...)
	}
	slices.SortStableFunc(commits, func(a, b sizedCommit) int { return a.lines - b.lines })
	var ours, theirs []toolRun
	fmt.Println("Each pair is recount / PR-Agent.")
	printHeader("Commit", "Files", "Diff", "Tokens", "Calls", "Time", "Memory, MB", "Files told of")
	for i := range commits {
		c := &commits[i]
		our, their, err := rig.runBoth(c)
		if err != nil {
			return fmt.Errorf("%s in %s: %w", c.id, filepath.Base(c.clone), err)
		}
		ours = append(ours, our)
		theirs = append(theirs, their)
		printRow(filepath.Base(c.clone)+" "+c.id[:8], strconv.Itoa(len(c.paths)),
			fmt.Sprintf("%.1f kB", float64(c.diffBytes)/1e3),
			text.Number(our.tokens)+" / "+text.Number(their.tokens), fmt.Sprintf("%d / %d", our.calls, their.calls),
			duration(our.wall)+" / "+duration(their.wall), fmt.Sprintf("%.0f / %.0f", our.peakMB, their.peakMB),
			fmt.Sprintf("%d / %d", our.told, their.told))
	}
	printHeader("Tool", "Tokens sent", "Median tokens", "Calls", "Median time",
		"Longest time", "CPU", "Median peak memory", "Files told of")
	printToolTotals("recount", ours, commits)
	printToolTotals("PR-Agent", theirs, commits)
	fmt.Printf("\nRequests refused by the proxy: %d\n", refused.Load())
	return nil
}

func (b *bench) gitOutput(dir string, args ...string) (string, error) {
	m, err := measure(b.command(dir, "git", args...))
	return string(m.stdout), err
}

// commitsBySize clones a repository and picks commits whose sizes rise by equal
// factors, from two changed lines to the largest commit there is.
func (b *bench) commitsBySize(repository string, count int) ([]sizedCommit, error) {
	source, _ := filepath.Abs(repository)
	clone := filepath.Join(b.dir, filepath.Base(source))
	if _, err := b.gitOutput(b.dir, "clone", "--quiet", "--shared", source, clone); err != nil {
		return nil, err
	}
	log, err := b.gitOutput(clone, "log", "--min-parents=1", "--max-parents=1", "--shortstat", "--format=%x00%H")
	if err != nil {
		return nil, err
	}
	var all, chosen []sizedCommit
	largest := 2
	for entry := range strings.SplitSeq(log, "\x00") {
		if words := strings.Fields(entry); len(words) > 5 { // ID N files changed, N insertions(+), N deletions(-)
			c := sizedCommit{clone: clone, id: words[0]}
			for _, word := range words[4:] {
				lines, _ := strconv.Atoi(word)
				c.lines += lines
			}
			all = append(all, c)
			largest = max(largest, c.lines)
		}
	}
	for step := range min(count, len(all)) {
		target := 2 * math.Pow(float64(largest)/2, float64(step)/float64(max(1, count-1)))
		nearest := slices.MinFunc(all, func(a, b sizedCommit) int {
			return cmp.Compare(math.Abs(float64(a.lines)-target), math.Abs(float64(b.lines)-target))
		})
		chosen = append(chosen, nearest)
		all = slices.DeleteFunc(all, func(c sizedCommit) bool { return c.id == nearest.id })
	}
	return chosen, nil
}

// runBoth gives each tool the same diff file, in a checkout of the commit.
func (r prAgentRig) runBoth(c *sizedCommit) (ours, theirs toolRun, err error) {
	_, checkoutErr := r.gitOutput(c.clone, "checkout", "--quiet", "--force", c.id)
	diff, diffErr := r.gitOutput(c.clone, "diff", c.id+"^", c.id)
	names, namesErr := r.gitOutput(c.clone, "diff", "--name-only", "-z", c.id+"^", c.id)
	file := filepath.Join(r.dir, "change.diff")
	// PR-Agent refuses a diff that is not UTF-8.
	writeErr := os.WriteFile(file, []byte(text.Valid(diff)), 0o600)
	if err := errors.Join(checkoutErr, diffErr, namesErr, writeErr); err != nil {
		return ours, theirs, err
	}
	c.diffBytes = len(diff)
	c.paths = strings.Split(strings.TrimSuffix(names, "\x00"), "\x00")

	recount := r.recount(c.clone, "summarize", "--diff", file)
	recount.Env = append(recount.Env, r.model.Env("openai")...)
	if ours, err = r.record(recount, c.paths); err != nil {
		return ours, theirs, err
	}
	peer := r.command(c.clone, filepath.Join(r.bin, "pr-agent"), "--diff-file", file, "describe")
	peer.Env = append(peer.Env, r.pythonEnv...)
	theirs, err = r.record(peer, c.paths)
	return ours, theirs, err
}

func (r prAgentRig) record(cmd *exec.Cmd, paths []string) (run toolRun, err error) {
	before := len(r.model.Requests())
	if run.measurement, err = measure(cmd); err != nil {
		return run, err
	}
	var prompts []string
	for _, request := range r.model.Requests()[before:] {
		prompts = append(prompts, request.System+"\n"+request.User)
	}
	sent := strings.Join(prompts, "\n")
	run.calls = len(prompts)
	for _, path := range paths {
		if strings.Contains(sent, path) {
			run.told++
		}
	}
	// One tokenizer counts for both tools.
	counter := r.command(r.dir, filepath.Join(r.bin, "python"), "-c",
		`import sys, tiktoken; print(len(tiktoken.get_encoding("o200k_base").encode_ordinary(sys.stdin.read())))`)
	counter.Env = append(counter.Env, r.pythonEnv...)
	counter.Stdin = strings.NewReader(sent)
	counted, err := measure(counter)
	if err == nil {
		err = json.Unmarshal(bytes.TrimSpace(counted.stdout), &run.tokens)
	}
	return run, err
}

func printToolTotals(name string, runs []toolRun, commits []sizedCommit) {
	var total toolRun
	var tokens []int
	var times []time.Duration
	// The median, because a sample taken during a fork counts a process twice.
	var peaks []float64
	files := 0
	for i, run := range runs {
		total.tokens += run.tokens
		total.calls += run.calls
		total.told += run.told
		total.cpu += run.cpu
		peaks = append(peaks, run.peakMB)
		tokens = append(tokens, run.tokens)
		times = append(times, run.wall)
		files += len(commits[i].paths)
	}
	printRow(name, text.Number(total.tokens), text.Number(percentile(tokens, 0.5)), strconv.Itoa(total.calls),
		duration(percentile(times, 0.5)), duration(slices.Max(times)), duration(total.cpu),
		fmt.Sprintf("%.0f MB", percentile(peaks, 0.5)),
		fmt.Sprintf("%d of %d (%.0f%%)", total.told, files, 100*float64(total.told)/float64(files)))
}
