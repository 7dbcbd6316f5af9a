//go:build linux

package main

import (
	"bufio"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

func init() {
	register("workers", "[TEAMS]   (default: 200; run it under scripts/with-postgres)", benchWorkers)
}

const benchToken = "token-for-the-benchmark"

// benchWorkers runs a made-up course on PostgreSQL with one process, with two, and with two of which one is
// killed halfway. Each process has an empty cache and, where taskset is installed, one core of its own.
func benchWorkers(b *bench, args []string) (err error) {
	teams := 200
	if len(args) > 0 {
		if teams, err = strconv.Atoi(args[0]); err != nil || teams < 2 {
			return fmt.Errorf("%q is not a number of teams", args[0])
		}
	}
	database := os.Getenv("RECOUNT_TEST_DATABASE")
	if database == "" {
		return errors.New("run it under scripts/with-postgres")
	}
	dir := filepath.Join(b.dir, "course")
	if err := b.writeCourse(dir, teams); err != nil {
		return err
	}
	printHeader("Teams", "Processes", "Wall", "Teams reported once", "Answers acknowledged", "Answers stored")
	for _, trial := range []workersTrial{
		{label: "1", processes: 1}, {label: "2", processes: 2}, {label: "2, one killed halfway", processes: 2, kill: true},
	} {
		trial.bench, trial.dir, trial.teams = b, dir, teams
		if err := trial.run(database); err != nil {
			return fmt.Errorf("processes %s: %w", trial.label, err)
		}
	}
	return nil
}

type workersTrial struct {
	*bench
	dir, label       string
	teams, processes int
	kill             bool
}

func (w workersTrial) run(database string) error {
	url, drop, err := newSchema(database)
	if err != nil {
		return err
	}
	defer drop()
	var servers []*benchServer
	for core := range w.processes {
		server, err := w.startServer(url, core)
		if err != nil {
			return err
		}
		defer server.kill()
		servers = append(servers, server)
	}
	// Answers go to the last, which is the one that is killed.
	first, last := servers[0], servers[len(servers)-1]
	path, answerAt := w.setUp(first)
	start := time.Now()
	first.call("POST", path+"/runs", "")
	acknowledged := 0
	for run := (store.Run{State: store.Queued}); run.Active() && first.err == nil; time.Sleep(200 * time.Millisecond) {
		if acknowledged < store.MaxStudentAnswers {
			last.call("POST", answerAt, "verdict=wrong&note=note"+strconv.Itoa(acknowledged))
			acknowledged++
		}
		run = callFor[store.Run](first, "GET", path+"/runs/2", "")
		if w.kill && last != first && last.err == nil && run.TeamsDone >= w.teams/2 {
			last.kill()
			last = first
		}
	}
	wall := time.Since(start)
	once := reportedOnce(callFor[course.Report](first, "GET", path+"/runs/2/files/report.json", ""))
	stored := len(callFor[struct {
		Answers []store.Answer `json:"answers"`
	}](first, "GET", path+"/answers", "").Answers)
	if err := errors.Join(first.err, last.err); err != nil {
		return err
	}
	printRow(strconv.Itoa(w.teams), w.label, duration(wall), strconv.Itoa(once),
		strconv.Itoa(acknowledged), strconv.Itoa(stored))
	if once != w.teams || stored != acknowledged {
		return errors.New("a team or an answer was lost")
	}
	return nil
}

func reportedOnce(report course.Report) (once int) {
	times := map[string]int{}
	for _, team := range report.Teams {
		times[team.Name]++
	}
	for _, team := range report.Teams {
		if times[team.Name] == 1 && team.Complete {
			once++
		}
	}
	return once
}

// setUp makes the course, and runs it with only its first team, so that a student has something to answer.
func (w workersTrial) setUp(server *benchServer) (path, answerAt string) {
	type made struct {
		ID       string `json:"id"`
		Link     string `json:"link"`
		Students []made `json:"students"`
	}
	path = "/api/v1/courses/" + callFor[made](server, "POST", "/api/v1/courses", `{"name": "Spring"}`).ID
	for number := 1; number <= w.teams; number++ {
		repo := filepath.Join(w.dir, "repos", fmt.Sprintf("team-%d.git", number))
		team := callFor[made](server, "POST", path+"/teams", fmt.Sprintf(`{"name": "Team %d", "repos": [%q]}`, number, repo))
		if number > 1 {
			continue
		}
		for run := callFor[store.Run](server, "POST", path+"/runs", ""); run.Active(); time.Sleep(100 * time.Millisecond) {
			run = callFor[store.Run](server, "GET", path+"/runs/1", "")
		}
		for _, student := range callFor[made](server, "GET", path+"/teams/"+team.ID+"/students", "").Students {
			answerAt = strings.TrimPrefix(student.Link, server.url)
		}
	}
	return path, answerAt
}

func newSchema(database string) (url string, drop func(), err error) {
	db, err := sql.Open("pgx", database)
	if err != nil {
		return "", nil, err
	}
	schema := "bench_" + strings.ToLower(rand.Text()[:12])
	_, err = db.Exec(`CREATE SCHEMA ` + schema)
	separator := "?"
	if strings.Contains(database, "?") {
		separator = "&"
	}
	return database + separator + "search_path=" + schema, func() {
		_, _ = db.Exec(`DROP SCHEMA ` + schema + ` CASCADE`)
		db.Close()
	}, err
}

// benchServer is a running recount serve. After a call has failed, err is set and later calls do nothing.
type benchServer struct {
	cmd *exec.Cmd
	url string
	err error
}

func (w workersTrial) startServer(database string, core int) (*benchServer, error) {
	args := []string{w.binary, "serve", "--listen", "127.0.0.1:0", "--database", database, "--allow-folder", w.dir}
	if _, err := exec.LookPath("taskset"); err == nil {
		args = append([]string{"taskset", "--cpu-list", strconv.Itoa(core)}, args...)
	}
	server := &benchServer{cmd: w.command(w.dir, args[0], args[1:]...)}
	server.cmd.Env = append(server.cmd.Env, "RECOUNT_TOKEN="+benchToken)
	stdout, err := server.cmd.StdoutPipe()
	if err == nil {
		err = server.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stdout).ReadString(',')
	if _, err := fmt.Sscanf(strings.TrimSuffix(line, ","), "Listening on %s", &server.url); err != nil {
		server.kill()
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return server, nil
}

func (s *benchServer) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

func (s *benchServer) call(method, path, body string) []byte {
	if s.err != nil {
		return nil
	}
	request, _ := http.NewRequest(method, s.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+benchToken)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.err = err
		return nil
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 300 {
		s.err = errors.Join(err, fmt.Errorf("%s %s: status %d: %.200s", method, path, response.StatusCode, content))
	}
	return content
}

func callFor[T any](s *benchServer, method, path, body string) (value T) {
	content := s.call(method, path, body)
	if s.err == nil {
		s.err = json.Unmarshal(content, &value)
	}
	return value
}
