package cli

import (
	"net"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"

	"example.com/recount/internal/git/gittest"
)

// withOwnTemp returns a command line, and a function that checks how it ended and that it left no temporary folder.
func withOwnTemp(t *testing.T, args ...string) (cmd *exec.Cmd, expectEnd func(exitCode)) {
	temp := t.TempDir()
	cmd = exec.Command("recount", args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "TMPDIR=" + temp}
	return cmd, func(want exitCode) {
		t.Helper()
		_ = cmd.Wait() // the exit code is checked below
		left, err := os.ReadDir(temp)
		if got := cmd.ProcessState.ExitCode(); got != int(want) || len(left) > 0 || err != nil {
			t.Errorf("it ended with %v, want %d, and left %v (%v)", cmd.ProcessState, want, left, err)
		}
	}
}

func TestAClosedPipeLeavesNoTemporaryFolder(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("lend.py", "books = []\n").Commit("Add books")
	repo.Write("lend.py", "books = [1]\n").Git("add", "lend.py")
	cmd, expectEnd := withOwnTemp(t, "-C", repo.Dir, "summarize", "--staged")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	cmd.Stdout = writer
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	expectEnd(exitClosedPipe)
}

func TestAHangUpLeavesNoTemporaryFolder(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("hang-ups are ignored, as under nohup")
	}
	host, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	cmd, expectEnd := withOwnTemp(t, "contrib", "--no-cache", "https://"+host.Addr().String()+"/course/owls")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	cloning, err := host.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer cloning.Close()
	if err := cmd.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	expectEnd(exitInterrupted)
}
