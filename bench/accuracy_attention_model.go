//go:build linux

package main

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"example.com/recount/internal/llm/llmtest"
)

var errUnanswered = errors.New("a request has no answer yet")

// runWithRecordedModel runs recount against the answers in dir, and writes each request that has
// none beside them. Writing and checking get a folder each, so that different models can answer.
// The requests hold other projects' code, so dir belongs outside this repository.
func runWithRecordedModel(cmd *exec.Cmd, dir string) (string, error) {
	var lock sync.Mutex
	var failure error
	server, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		role := "write"
		if request.Questions() != nil {
			role = "check"
		}
		content := request.System + "\n\n" + request.User + "\n"
		base := filepath.Join(dir, role, digest(content))
		answer, err := os.ReadFile(base + ".answer")
		if err == nil {
			return llmtest.Reply{Text: string(answer)}
		}
		lock.Lock()
		defer lock.Unlock()
		failure = cmp.Or(writeCaseFile(base+".request", &content), failure, errUnanswered)
		return llmtest.Reply{Status: http.StatusBadRequest, Text: `{"error": {"message": "not recorded"}}`}
	})
	server.SetJudge(nil)
	cmd.Args = append(cmd.Args, "--no-cache")
	cmd.Env = slices.Concat(cmd.Env, server.Env("openai"))
	run, err := measure(cmd)
	stop()
	return string(run.stdout), cmp.Or(failure, err)
}
