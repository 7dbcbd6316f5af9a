//go:build !unix

package git

import (
	"io"
	"os/exec"
)

// runTransfer has no pipe to pass to git here, so its progress is the only sign of life.
func runTransfer(cmd *exec.Cmd, _ io.Writer) error {
	return cmd.Run()
}
