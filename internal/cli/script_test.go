package cli

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/recount/internal/llm/llmtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

// scriptCommands are the commands that scripts have beside testscript's own.
// Other test files add theirs in init.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"status": scriptStatus,
	"commit": scriptCommit,
	"model":  scriptModel,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"recount": Main})
}

// TestScripts runs testdata/COMMAND/*.txtar, each in a clean environment.
func TestScripts(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*/*.txtar")
	for i, script := range scripts {
		scripts[i] = filepath.Dir(script)
	}
	for _, dir := range slices.Compact(scripts) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:           dir,
				Cmds:          scriptCommands,
				UpdateScripts: *update,
				Setup:         func(env *testscript.Env) error { return setUpScript(env, t.TempDir()) },
			})
		})
	}
}

// setUpScript gives a script its own home and cache, and a fixed git identity and date.
func setUpScript(env *testscript.Env, home string) error {
	root, err := filepath.Abs("../..")
	if err != nil {
		return err
	}
	env.Setenv("PROJECT", root)
	env.Setenv("HOME", home)
	env.Setenv("TMPDIR", home)
	env.Setenv("RECOUNT_CACHE_DIR", filepath.Join(home, "cache"))
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		env.Setenv(role+"NAME", "Author")
		env.Setenv(role+"EMAIL", "author@example.com")
		env.Setenv(role+"DATE", "2026-03-02T09:00:00Z")
	}
	return nil
}

// scriptStatus runs a program and checks its exit code: status 2 recount ARGS...
func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

// scriptCommit commits everything in the current folder, making a repository
// on the branch main if there is none: commit MESSAGE
func scriptCommit(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main", "--template="))
	}
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", args[0]))
}

// scriptModel starts a scripted model and points the settings at it:
//
//	model PROVIDER [PATTERN ANSWER]...
//
// The first PATTERN that matches the prompt picks the ANSWER: a file, an HTTP
// status, "refuse" or "cut". Prompts are appended to the file $PROMPTS.
func scriptModel(ts *testscript.TestScript, _ bool, args []string) {
	var patterns []*regexp.Regexp
	var replies []llmtest.Reply
	for pair := range slices.Chunk(args[1:], 2) {
		reply := llmtest.Reply{Refused: pair[1] == "refuse", CutOff: pair[1] == "cut"}
		if status, err := strconv.Atoi(pair[1]); err == nil {
			const body = `{"error":"scripted failure"}`
			reply = llmtest.Reply{Status: status, Text: body, Header: map[string][]string{"Retry-After": {"0"}}}
		} else if !reply.Refused && !reply.CutOff {
			reply.Text = ts.ReadFile(pair[1])
		}
		patterns = append(patterns, regexp.MustCompile(pair[0]))
		replies = append(replies, reply)
	}
	log := filepath.Join(ts.Getenv("HOME"), "prompts.txt")
	ts.Check(os.WriteFile(log, nil, 0o600))
	var lock sync.Mutex
	var prompts []byte
	server, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		prompt := request.System + "\n" + request.User
		lock.Lock()
		defer lock.Unlock()
		prompts = append(prompts, "=== request to "+request.Model+"\n"+prompt+"\n"...)
		_ = os.WriteFile(log, prompts, 0o600)
		if i := slices.IndexFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(prompt) }); i >= 0 {
			return replies[i]
		}
		return llmtest.Reply{Status: 400, Text: `{"error": "the script expects no such request"}`}
	})
	ts.Defer(stop)
	setEnv(ts, server.Env(args[0])...)
	ts.Setenv("PROMPTS", log)
}
