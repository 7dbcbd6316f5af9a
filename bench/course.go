//go:build linux

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/llmtest"
)

func init() {
	register("course", "[-against BINARY] [TEAMS...]   (default: 20 200)", benchCourse)
}

// benchCourse runs contrib --teams on made-up courses, with a roster and
// --output-dir: first with an empty cache, and then again with nothing new.
func benchCourse(b *bench, args []string) error {
	flags := flag.NewFlagSet("course", flag.ContinueOnError)
	against := flags.String("against", "", "another build of recount, which takes turns with this one")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if args = flags.Args(); len(args) == 0 {
		args = []string{"20", "200"}
	}
	binaries := []string{b.binary}
	columns := []string{"Teams", "From", "Run", "Wall", "CPU", "CPU a team", "Peak memory"}
	if *against != "" {
		other, err := filepath.Abs(*against)
		if err != nil {
			return err
		}
		binaries = append(binaries, other)
		columns = append(columns, "CPU of "+filepath.Base(other))
	}
	printHeader(columns...)
	for _, arg := range args {
		teams, err := strconv.Atoi(arg)
		if err != nil {
			return fmt.Errorf("%q is not a number of teams", arg)
		}
		if err := b.writeCourse(filepath.Join(b.dir, "course-"+arg), teams); err != nil {
			return err
		}
		if err := b.measureCourse(binaries, teams, "URLs, cloned", "teams.csv"); err != nil {
			return err
		}
		if err := b.measureCourse(binaries, teams, "a folder of clones", "repos"); err != nil {
			return err
		}
	}
	return countCourseCalls(b, args[0])
}

// measureCourse prints the rows of one list of teams. Each first run has a cache and a folder of its own.
func (b *bench) measureCourse(binaries []string, teams int, from, list string) error {
	const runs = 3
	dir := filepath.Join(b.dir, fmt.Sprint("course-", teams))
	var firsts, reruns []func() *exec.Cmd
	for _, binary := range binaries {
		var latest *exec.Cmd
		firsts = append(firsts, func() *exec.Cmd {
			out, _ := os.MkdirTemp(b.dir, "out-")
			latest = b.command(dir, binary, "contrib", "--teams", list, "--roster", "roster.csv", "--output-dir", out)
			return latest
		})
		reruns = append(reruns, func() *exec.Cmd { return again(latest) })
	}
	for i, rivals := range [][]func() *exec.Cmd{firsts, reruns} {
		measured, err := measureInTurn(runs, rivals)
		if err != nil {
			return err
		}
		own := measured[0]
		row := []string{
			strconv.Itoa(teams), from, []string{"first", "nothing new"}[i], duration(own.wall), duration(own.cpu),
			fmt.Sprintf("%.0f ms", own.cpu.Seconds()*1000/float64(teams)), fmt.Sprintf("%.0f MB", own.peakMB),
		}
		for _, other := range measured[1:] {
			row = append(row, fmt.Sprintf("%s (%.2fx)", duration(other.cpu), other.cpu.Seconds()/own.cpu.Seconds()))
		}
		printRow(row...)
	}
	return nil
}

// countCourseCalls counts, at a scripted model, the calls of a first run and of a rerun.
func countCourseCalls(b *bench, teams string) error {
	model, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		var body struct {
			Format answerSchema `json:"format"`
		}
		_ = json.Unmarshal([]byte(request.Body), &body)
		answer, _ := json.Marshal(body.Format.example(), json.Deterministic(true))
		return llmtest.Reply{Text: string(answer)}
	})
	defer stop()
	first := b.recount(filepath.Join(b.dir, "course-"+teams),
		"contrib", "--teams", "teams.csv", "--roster", "roster.csv", "--output-dir", "out-model")
	first.Env = append(first.Env, model.Env("ollama")...)
	printHeader("Teams", "Run with a scripted model", "Model calls", "Wall", "Peak memory")
	for i, cmd := range []*exec.Cmd{first, again(first)} {
		before := len(model.Requests())
		m, err := measure(cmd)
		if err != nil {
			return err
		}
		printRow(teams, []string{"first", "nothing new"}[i], strconv.Itoa(len(model.Requests())-before),
			duration(m.wall), fmt.Sprintf("%.0f MB", m.peakMB))
	}
	return nil
}

// again repeats a command, with the cache that it leaves.
func again(first *exec.Cmd) *exec.Cmd {
	cmd := exec.Command(first.Path, first.Args[1:]...)
	cmd.Dir = first.Dir
	cmd.Env = first.Env
	return cmd
}

// answerSchema is the shape that a request asks its answer to have.
type answerSchema struct {
	Type       string                  `json:"type"`
	Enum       []string                `json:"enum"`
	Properties map[string]answerSchema `json:"properties"`
	Items      *answerSchema           `json:"items"`
}

// example returns a value of that shape.
func (s answerSchema) example() any {
	switch {
	case len(s.Enum) > 0:
		return s.Enum[0]
	case s.Type == "object":
		object := map[string]any{}
		for name, member := range s.Properties {
			object[name] = member.example()
		}
		return object
	case s.Type == "array":
		return []any{s.Items.example()}
	case s.Type == "string":
		return "Filters and sorts the shop's records."
	}
	return 1
}
