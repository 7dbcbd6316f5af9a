//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/summary"
)

func init() {
	register("commits", "REPO...", benchCommits)
	register("large-diffs", "", benchLargeDiffs)
	register("tokens", "REPO...", benchTokens)
}

func (b *bench) summarize(cmd *exec.Cmd) (summary.Report, measurement, error) {
	var result summary.Report
	m, err := measure(cmd)
	if err == nil {
		err = json.Unmarshal(m.stdout, &result)
	}
	return result, m, err
}

// benchCommits times start-up and the last 200 commits of each repository, and
// checks their counts against git's, both by --commit and piped from git show.
func benchCommits(b *bench, repos []string) error {
	version, err := measureMedian(101, func() *exec.Cmd { return b.recount(b.dir, "--version") })
	if err != nil {
		return err
	}
	fmt.Printf("`--version`: %.1f ms\n", version.wall.Seconds()*1000)
	printHeader("Repository", "Commits", "Counts equal git's", "Piped, too",
		"Median", "Median CPU", "95th percentile", "Most memory")
	for _, repo := range repos {
		ids, err := b.gitOutput(repo, "rev-list", "-200", "HEAD")
		if err != nil {
			return err
		}
		var walls, cpus []time.Duration
		equal := 0
		pipedEqual := 0
		peak := 0.0
		for _, id := range strings.Fields(ids) {
			want, err := b.numstat(repo, id)
			if err != nil {
				return err
			}
			got, m, err := b.summarize(b.recount(repo, "summarize", "--commit", id, "--format", "json"))
			if err != nil {
				return err
			}
			walls = append(walls, m.wall)
			cpus = append(cpus, m.cpu)
			peak = max(peak, m.peakMB)
			shown, err := b.gitOutput(repo, "show", id)
			if err != nil {
				return err
			}
			pipe := b.recount(repo, "summarize", "--format", "json")
			pipe.Stdin = strings.NewReader(shown)
			piped, _, err := b.summarize(pipe)
			if err != nil {
				return err
			}
			for i, stats := range []summary.Stats{got.Stats, piped.Stats} {
				if stats == want {
					*[]*int{&equal, &pipedEqual}[i]++
				} else {
					fmt.Fprintf(os.Stderr, "%s: %v, but git says %v\n", id, stats, want)
				}
			}
		}
		printRow(filepath.Base(repo), strconv.Itoa(len(walls)), strconv.Itoa(equal), strconv.Itoa(pipedEqual),
			duration(percentile(walls, 0.5)), duration(percentile(cpus, 0.5)), duration(percentile(walls, 0.95)),
			fmt.Sprintf("%.0f MB", peak))
	}
	return nil
}

func (b *bench) numstat(repo, id string) (stats summary.Stats, err error) {
	out, err := b.gitOutput(repo, "show", "--numstat", "--format=", id)
	for line := range strings.Lines(out) {
		if fields := strings.Fields(line); len(fields) > 2 {
			added, _ := strconv.Atoi(fields[0])
			removed, _ := strconv.Atoi(fields[1])
			stats.FilesChanged++
			stats.LinesAdded += added
			stats.LinesRemoved += removed
		}
	}
	return stats, err
}

// generatedDiff adds, edits and removes Python files in equal parts, so that
// two thirds of it is parsed whole.
func generatedDiff(size, functions int) []byte {
	var out bytes.Buffer
	for n := 0; out.Len() < size; n++ {
		path := fmt.Sprintf("service%d/handlers%d/orders%d.py", n/400, n/20, n)
		lines := func(mark string) (body string) {
			for i := range functions {
				for _, line := range []string{
					fmt.Sprintf("def handle_order_%d_%d(order, retries=%d):", n, i, i),
					`    """Send the order, and report what it cost."""`,
					"    if order.total > limits.for_customer(order.customer):",
					fmt.Sprintf("        raise ValueError('order %d is over limit %d')", n, i),
					"    total = sum(item.price * item.count for item in order.items)",
					"    return gateway.charge(order.customer, total, retries)", "",
				} {
					body += mark + line + "\n"
				}
			}
			return body
		}
		fmt.Fprintf(&out, "diff --git a/%s b/%[1]s\n", path)
		switch count := functions * 7; n % 3 {
		case 0:
			fmt.Fprintf(&out, "new file mode 100644\n--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n%s", path, count, lines("+"))
		case 1:
			fmt.Fprintf(&out, "deleted file mode 100644\n--- a/%s\n+++ /dev/null\n@@ -1,%d +0,0 @@\n%s", path, count, lines("-"))
		default:
			edited := strings.ReplaceAll(lines(" "), "     return gateway", "-    return old(order)\n+    return gateway")
			fmt.Fprintf(&out, "--- a/%s\n+++ b/%[1]s\n@@ -1,%d +1,%[2]d @@\n%s", path, count, edited)
		}
	}
	return out.Bytes()
}

func benchLargeDiffs(b *bench, _ []string) error {
	printHeader("Diff", "Files", "Time", "CPU", "CPU per MB", "Peak memory", "Aim")
	for _, shape := range [][2]int{{5, 40}, {15, 40}, {50, 40}, {50, 3}} {
		megabytes := shape[0]
		data := generatedDiff(megabytes*1e6, shape[1])
		pipe := b.recount(b.dir, "summarize", "--format", "json")
		pipe.Stdin = bytes.NewReader(data)
		got, m, err := b.summarize(pipe)
		if err != nil {
			return err
		}
		printRow(fmt.Sprintf("%d MB", megabytes), strconv.Itoa(got.Stats.FilesChanged), duration(m.wall), duration(m.cpu),
			duration(m.cpu/time.Duration(megabytes)), fmt.Sprintf("%.0f MB", m.peakMB), fmt.Sprintf("%d MB", 50+4*megabytes))
	}
	return nil
}

// benchTokens sends diffs over 500 kB to a model that answers at full length:
// from each repository the shortest range of recent history that is so large,
// and one four times as long; then generated ones.
func benchTokens(b *bench, repos []string) error {
	printHeader("Change", "Diff", "Files", "Calls", "Tokens", "Of the raw diff twice", "Full", "Outline", "Name")
	row := func(label, dir string, data []byte) error {
		server, stop := llmtest.Start(func(llmtest.Request) llmtest.Reply {
			return llmtest.Reply{Text: strings.Repeat("The orders are handled anew. ", 30)}
		})
		defer stop()
		pipe := b.recount(dir, "summarize", "--format", "json")
		pipe.Stdin = bytes.NewReader(data)
		pipe.Env = append(pipe.Env, server.Env("openai")...)
		got, _, err := b.summarize(pipe)
		if err != nil {
			return err
		}
		shown := map[summary.Shown]int{}
		for _, file := range got.Files {
			shown[file.Shown]++
		}
		percent := func(part, whole int) string { return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole)) }
		files := len(got.Files)
		tokens := got.Model.InputTokens
		printRow(label, fmt.Sprintf("%.1f MB", float64(len(data))/1e6), strconv.Itoa(files),
			strconv.Itoa(got.Model.Calls), strconv.Itoa(tokens),
			percent(tokens, 2*llm.Tokens(string(data))), percent(shown[summary.ShownFull], files),
			percent(shown[summary.ShownOutline], files), percent(shown[summary.ShownName], files))
		return nil
	}
	for _, repo := range repos {
		for back, rows := 5, 0; rows < 2; back += back/4 + 1 {
			data, err := b.gitOutput(repo, "diff", fmt.Sprintf("HEAD~%d", back), "HEAD")
			if err != nil {
				break // the history is no longer
			}
			if len(data) > 500e3 {
				if err := row(fmt.Sprintf("%s, last %d changes", filepath.Base(repo), back), repo, []byte(data)); err != nil {
					return err
				}
				back = back * 3
				rows++
			}
		}
	}
	for _, size := range []int{501e3, 5e6} {
		if err := row("generated", b.dir, generatedDiff(size, 40)); err != nil {
			return err
		}
	}
	return nil
}
