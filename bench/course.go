//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/llmtest"
)

func init() {
	register("course", "[TEAMS...]   (default: 20 200)", benchCourse)
}

// benchCourse runs contrib --teams on made-up courses, with a roster and
// --output-dir: first with an empty cache, and then again with nothing new.
func benchCourse(b *bench, args []string) error {
	if len(args) == 0 {
		args = []string{"20", "200"}
	}
	printHeader("Teams", "From", "Run", "Wall", "CPU", "CPU a team", "Peak memory")
	for _, arg := range args {
		teams, err := strconv.Atoi(arg)
		if err != nil {
			return fmt.Errorf("%q is not a number of teams", arg)
		}
		dir := filepath.Join(b.dir, "course-"+arg)
		if err := b.writeCourse(dir, teams); err != nil {
			return err
		}
		for _, source := range [][2]string{{"URLs, cloned", "teams.csv"}, {"a folder of clones", "repos"}} {
			first := b.recount(dir, "contrib", "--teams", source[1], "--roster", "roster.csv", "--output-dir", "out-"+source[1])
			for i, cmd := range []*exec.Cmd{first, again(first)} {
				m, err := measure(cmd)
				if err != nil {
					return err
				}
				printRow(arg, source[0], []string{"first", "nothing new"}[i], duration(m.wall), duration(m.cpu),
					fmt.Sprintf("%.0f ms", m.cpu.Seconds()*1000/float64(teams)), fmt.Sprintf("%.0f MB", m.peakMB))
			}
		}
	}
	return countCourseCalls(b, args[0])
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
