package git_test

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func TestASilentHostIsGivenUp(t *testing.T) {
	git.ShortenSilenceLimit(t, 2*time.Second)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("no_proxy", "*")
	t.Setenv("GIT_SSH_VARIANT", "ssh")
	for _, scheme := range []string{"https", "http", "git", "ssh"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		address := listener.Addr().String()
		// This stands for an ssh that connects, and does not end when it is asked to.
		t.Setenv("GIT_SSH_COMMAND", `trap "" TERM; GIT_ALLOW_PROTOCOL=git git ls-remote git://`+address+"/r.git; :")
		hungUp := make(chan struct{})
		go func() {
			defer close(hungUp)
			if connection, err := listener.Accept(); err == nil {
				_, _ = io.Copy(io.Discard, connection)
				connection.Close()
			}
		}()
		remote := git.Remote{URL: scheme + "://" + address + "/r.git", Protocol: scheme}
		err = git.Mirror(t.Context(), remote, filepath.Join(t.TempDir(), "copy.git"))
		if !errors.Is(err, git.ErrSilent) {
			t.Errorf("%s: got %v, want ErrSilent", scheme, err)
		}
		listener.Close()
		select {
		case <-hungUp:
		case <-time.After(time.Minute):
			t.Errorf("%s: a process still holds the connection", scheme)
		}
	}
}

func TestErrorsLeaveOutProgress(t *testing.T) {
	said := "Cloning into bare repository '/x'...\n" +
		"remote: Enumerating objects: 5, done.        \n" +
		"remote: Counting objects:  20% (1/5)        \rremote: Counting objects: 100% (5/5), done.        \n" +
		"remote: Total 5 (delta 0), reused 0 (delta 0), pack-reused 0        \n" +
		"From https://example.com/r\n * [new branch]      a -> a\n   1234567..89abcde  main -> main\n" +
		"remote: Quota: 5 GB exceeded\n" +
		"Receiving objects:  20% (1/5)\rfatal: early EOF\n"
	if got, want := git.WithoutProgress(said), "remote: Quota: 5 GB exceeded\nfatal: early EOF\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVerifyMirrorKeepsAWholeCopy(t *testing.T) {
	origin := gittest.New(t)
	dir, remote := filepath.Join(t.TempDir(), "copy.git"), git.Remote{URL: "file://" + origin.Dir, Protocol: "file"}
	for _, state := range []string{"empty", "with a commit"} {
		err := errors.Join(git.Mirror(t.Context(), remote, dir), git.VerifyMirror(t.Context(), dir))
		if err != nil || !git.Mirrored(dir) {
			t.Errorf("%s: taken for damaged: %v", state, err)
		}
		origin.Write("a", "1").Commit("first")
	}
}
