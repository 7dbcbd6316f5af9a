//go:build linux

// Bench measures recount as a user runs it: go run ./bench NAME [ARGUMENTS].
// docs/performance.md holds the method and the current figures.
package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

type benchmark struct {
	usage string
	run   func(b *bench, args []string) error
}

var benchmarks = map[string]benchmark{}

// register adds a benchmark, which prints Markdown on stdout. Call it from init.
func register(name, usage string, run func(b *bench, args []string) error) {
	benchmarks[name] = benchmark{usage, run}
}

// bench is what a benchmark works with.
type bench struct {
	// dir is a scratch folder, removed at the end.
	dir string
	// binary is recount: $RECOUNT_BINARY, or else a fresh build.
	binary string
}

func main() {
	if len(os.Args) < 2 || benchmarks[os.Args[1]].run == nil {
		for _, name := range slices.Sorted(maps.Keys(benchmarks)) {
			fmt.Fprintf(os.Stderr, "go run ./bench %s %s\n", name, benchmarks[name].usage)
		}
		os.Exit(2)
	}
	if err := run(benchmarks[os.Args[1]], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(chosen benchmark, args []string) error {
	dir, err := os.MkdirTemp("", "recount-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, binary: os.Getenv("RECOUNT_BINARY")}
	if b.binary == "" {
		b.binary = filepath.Join(dir, "recount")
		build := exec.Command("go", "build", "-o", b.binary, "example.com/recount/cmd/recount")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building recount: %w\n%s", err, out)
		}
	}
	return chosen.run(b, args)
}

// command prepares a program to run in dir with a clean environment and an
// empty cache. To rerun on a warm cache, reuse the first command's Env.
func (b *bench) command(dir, program string, args ...string) *exec.Cmd {
	home, _ := os.MkdirTemp(b.dir, "home-")
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C.UTF-8"}
	return cmd
}

// recount is command for recount itself.
func (b *bench) recount(dir string, args ...string) *exec.Cmd {
	return b.command(dir, b.binary, args...)
}
