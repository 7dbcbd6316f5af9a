package cli

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/store/storetest"
)

func decoded[T any](t *testing.T, answer served) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(answer.Body), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestKillingOneOfTwoServersLosesNothing(t *testing.T) {
	const teams = 24
	random := rand.New(rand.NewPCG(1, 2))
	database := "--database=" + storetest.NeedURL(t)
	allow := "--allow-folder=" + filepath.Dir(t.TempDir())
	survivor := startServe(t, t.TempDir(), "", nil, database, allow)
	victim := startServe(t, t.TempDir(), survivor.token, nil, database, allow)

	path := "/api/v1/courses/" + survivor.call("POST", "/api/v1/courses", `{"name": "Spring"}`).ID
	lines := map[string]float64{}
	var answerAt string
	for i := range teams {
		name, functions := fmt.Sprint("Team ", i), 1+random.IntN(40)
		repo := coursetest.Team(t, "")
		coursetest.Work(repo, "Ana Lima", fmt.Sprint("module", i), functions)
		lines[name] = float64(2 * functions)
		team := survivor.call("POST", path+"/teams", fmt.Sprintf(`{"name": %q, "repos": [%q]}`, name, repo.Dir))
		if i == 0 {
			survivor.call("POST", path+"/runs", "")
			survivor.awaitRun(path + "/runs/1")
			students := survivor.call("GET", path+"/teams/"+team.ID+"/students", "").Students
			answerAt = strings.TrimPrefix(students[0].Link, survivor.url)
		}
	}

	// The server that is asked for a run joins its queue first, and so has jobs when it is killed.
	victim.call("POST", path+"/runs", "")
	sent := 0
	var run store.Run
	for killAt := 1 + random.IntN(3); run.TeamsDone < killAt; time.Sleep(5 * time.Millisecond) {
		if sent < store.MaxStudentAnswers {
			victim.call("POST", answerAt, fmt.Sprint("verdict=wrong&note=note", sent))
			sent++
		}
		run = decoded[store.Run](t, survivor.call("GET", path+"/runs/2", ""))
	}
	victim.kill()
	t.Logf("killed after %d of %d teams and %d answers", run.TeamsDone, run.TeamsTotal, sent)
	survivor.awaitRun(path + "/runs/2")

	report := decoded[course.Report](t, survivor.call("GET", path+"/runs/2/files/report.json", ""))
	for _, team := range report.Teams {
		if want, due := lines[team.Name]; !due || team.People[0].CreditedLines != want {
			t.Errorf("%s has %v lines, want one report with %v", team.Name, team.People[0].CreditedLines, want)
		}
		delete(lines, team.Name)
	}
	if len(lines) > 0 || !report.Complete {
		t.Errorf("not reported: %v; omissions: %v", lines, report.Omissions)
	}
	answers := survivor.call("GET", path+"/answers", "").Body
	for i := range sent {
		if count := strings.Count(answers, fmt.Sprintf(`"note%d"`, i)); count != 1 {
			t.Errorf("answer %d is stored %d times", i, count)
		}
	}
}
