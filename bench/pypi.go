//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// installFromPyPI installs peers into a virtual environment, and returns the
// folder of their programs. $BENCH_VENV names an environment to keep between
// runs, and $BENCH_PYTHON the interpreter that makes it.
func (b *bench) installFromPyPI(requirements ...string) (bin string, err error) {
	venv, err := filepath.Abs(cmp.Or(os.Getenv("BENCH_VENV"), filepath.Join(b.dir, "venv")))
	if err != nil {
		return "", err
	}
	bin = filepath.Join(venv, "bin")
	steps := [][]string{append([]string{filepath.Join(bin, "python"), "-m", "pip", "install", "--quiet"}, requirements...)}
	if _, err := os.Stat(bin); err != nil {
		steps = append([][]string{{cmp.Or(os.Getenv("BENCH_PYTHON"), "python3"), "-m", "venv", venv}}, steps...)
	}
	for _, step := range steps {
		if out, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("installing %v: %w\n%s", requirements, err, out)
		}
	}
	return bin, nil
}
