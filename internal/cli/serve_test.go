package cli

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/llm/llmtest"
)

// servedProgram is recount serve as a process of its own.
type servedProgram struct {
	t          *testing.T
	cmd        *exec.Cmd
	url, token string
}

// startServe reads the token from the output if it is given none.
func startServe(t *testing.T, home, token string, env []string, args ...string) *servedProgram {
	t.Helper()
	cmd := exec.Command("recount", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Dir, cmd.Stderr = home, t.Output()
	cmd.Env = append(env, "PATH="+os.Getenv("PATH"), "HOME="+home, "GIT_CONFIG_NOSYSTEM=1")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p := &servedProgram{t: t, cmd: cmd, token: token}
	t.Cleanup(p.kill)
	for lines := bufio.NewScanner(stdout); p.url == "" || p.token == ""; {
		if !lines.Scan() {
			t.Fatal("the server ended without giving its address and token")
		}
		_, _ = fmt.Sscanf(strings.ReplaceAll(lines.Text(), ",", " "), "Listening on %s", &p.url)
		_, _ = fmt.Sscanf(lines.Text(), "Instructor's token: %s", &p.token)
	}
	return p
}

func (p *servedProgram) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

// served holds the members of the API's answers that the test needs.
type served struct {
	ID    string `json:"id"`
	Link  string `json:"link"`
	State string `json:"state"`
	Body  string `json:"-"`

	Students []served `json:"students"`
}

func (p *servedProgram) call(method, path, body string) (answer served) {
	p.t.Helper()
	request, _ := http.NewRequest(method, p.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+p.token)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	if response.StatusCode >= 300 {
		p.t.Fatalf("%s %s: status %d: %s", method, path, response.StatusCode, content)
	}
	_ = json.Unmarshal(content, &answer)
	answer.Body = string(content)
	return answer
}

func (p *servedProgram) awaitRun(path string) {
	p.t.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for ; p.call("GET", path, "").State != "done"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("the run is still %s", p.call("GET", path, "").Body)
		}
	}
}

func TestKillingTheServerMidRunLosesNothing(t *testing.T) {
	asked, release := make(chan struct{}), make(chan struct{})
	first := sync.OnceFunc(func() { close(asked) })
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		first()
		<-release
		return llmtest.Reply{Status: 400}
	})
	defer close(release)
	repo, home := coursetest.Team(t, "library", "Ana Lima"), t.TempDir()
	allow := "--allow-folder=" + filepath.Dir(repo.Dir)

	p := startServe(t, home, "", nil, allow)
	course := "/api/v1/courses/" + p.call("POST", "/api/v1/courses", `{"name": "Spring"}`).ID
	owls := fmt.Sprintf(`{"name": "Owls", "repos": [%q]}`, repo.Dir)
	team := p.call("POST", course+"/teams", owls)
	link := strings.TrimPrefix(team.Link, p.url)
	p.call("POST", course+"/runs", "")
	p.awaitRun(course + "/runs/1")
	own := strings.TrimPrefix(p.call("GET", course+"/teams/"+team.ID+"/students", "").Students[0].Link, p.url)
	p.kill()

	// The model holds run 2 in the middle.
	coursetest.Work(repo, "Bo Chen", "fines", 3)
	p = startServe(t, home, p.token, model.Env("openai"), allow)
	p.call("POST", course+"/runs", "")
	<-asked
	p.call("PATCH", course, `{"sprint": "Lend books"}`)
	p.call("POST", own, "verdict=wrong&note=Sent+just+in+time")
	if state := p.call("GET", course+"/runs/2", "").State; state != "wording" {
		t.Fatalf("run 2 is %s before the kill", state)
	}
	p.kill()

	p = startServe(t, home, p.token, nil, allow)
	p.awaitRun(course + "/runs/2")
	for path, want := range map[string]string{
		course: "Lend books", course + "/answers": "Sent just in time", link: "Bo Chen",
		course + "/runs/1/files/people.csv": "Ana Lima", course + "/runs/2/files/people.csv": "Bo Chen",
	} {
		if !strings.Contains(p.call("GET", path, "").Body, want) {
			t.Errorf("after the restart, %s lacks %q", path, want)
		}
	}
}
