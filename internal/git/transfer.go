package git

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// ErrSilent is a host that sent nothing for silenceLimit.
var ErrSilent = errors.New("the host sent nothing for a minute")

// silenceLimit is shortened by tests.
var silenceLimit = time.Minute

// run returns the output of a git command that may reach the remote. Git's own limits
// miss a host that never answers, so it is stopped when it shows no sign of life. A clone
// or fetch needs --progress, which is the only sign while git indexes what it got.
func (r Remote) run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := watchdog{time.AfterFunc(silenceLimit, func() { cancel(ErrSilent) })}
	defer silence.timer.Stop()

	if r.NoRedirects {
		args = append([]string{"-c", "http.followRedirects=false"}, args...)
	}
	cmd := command(ctx, dir, args...)
	cmd.Env = append(cmd.Env, strings.TrimSuffix("GIT_ALLOW_PROTOCOL=https:ssh:"+r.Protocol, ":"))
	cmd.Env = append(cmd.Env, "GCM_INTERACTIVE=never")
	cmd.Env = append(cmd.Env, r.env...)
	if os.Getenv("SSH_ASKPASS") == "" {
		// Many copies run at once, so ssh must fail rather than ask at the terminal.
		cmd.Env = append(cmd.Env, "SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force")
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, io.MultiWriter(&stderr, silence)
	// A shared ssh connection or a credential daemon may outlive git, and hold its pipes.
	cmd.WaitDelay = 2 * time.Second
	err := runTransfer(cmd, silence)
	switch {
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	return nil, commandError(cmd, err, withoutProgress(stderr.String()))
}

// watchdog puts its timer back whenever it is written to.
type watchdog struct {
	timer *time.Timer
}

func (w watchdog) Write(data []byte) (int, error) {
	w.timer.Reset(silenceLimit)
	return len(data), nil
}

var (
	// progressMeter is redrawn after a carriage return, and an error may follow on the same line.
	progressMeter = text.LazyRegexp(`(?:remote: )?[A-Z][a-z ]+: +\d[^\r\n]*(?:\r|done\. *\n|objects?\.\n)`)
	progressLine  = text.LazyRegexp(`(?m)^(?:Cloning into |From |remote: Total | [ *+=t-] ).*\n`)
)

// withoutProgress leaves of git's messages those that it would print under --quiet.
func withoutProgress(stderr string) string {
	return progressLine().ReplaceAllString(progressMeter().ReplaceAllString(stderr, ""), "")
}
