//go:build unix

package git

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// runTransfer runs git and copies to traffic all that it sends and receives. If git is
// cancelled, ssh and the helpers that it started end with it.
func runTransfer(cmd *exec.Cmd, traffic io.Writer) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer reader.Close()
	defer writer.Close()
	go func() { _, _ = io.Copy(traffic, reader) }()
	cmd.ExtraFiles = []*os.File{writer}
	cmd.Env = append(cmd.Env, "GIT_TRACE_PACKET=3", "GIT_TRACE_PACKFILE=3")

	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cancelled := false
	cmd.Cancel = func() error {
		cancelled = true
		// Asked to end, git removes its lock files.
		return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
	}
	err = cmd.Run()
	if cancelled {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // most often, none is left
	}
	return err
}
