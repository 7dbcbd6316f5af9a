//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// measurement is one run of a program, its child processes included.
type measurement struct {
	wall, cpu time.Duration
	// peakMB is the most resident memory that the processes held together.
	peakMB float64
	stdout []byte
}

// measure runs cmd, which must end with exit code 0 or one of those allowed.
func measure(cmd *exec.Cmd, allowed ...int) (measurement, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return measurement{}, err
	}
	// The kernel's own peak is no use here: it is that of one process, and a
	// child inherits this program's. So the tree is sampled.
	done := make(chan struct{})
	peak := make(chan int)
	go func() {
		most := 0
		for tick := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-tick:
				resident, highWater := memoryKB(strconv.Itoa(cmd.Process.Pid))
				most = max(most, resident, highWater)
			case <-done:
				peak <- most
				return
			}
		}
	}()
	err := cmd.Wait()
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	m := measurement{wall: time.Since(start), cpu: cpu, stdout: stdout.Bytes()}
	close(done)
	m.peakMB = float64(<-peak) * 1024 / 1e6
	if err != nil && !slices.Contains(allowed, cmd.ProcessState.ExitCode()) {
		return m, fmt.Errorf("%s: %w\n%s", cmd, err, stderr.Bytes())
	}
	return m, nil
}

// memoryKB returns what a process and its descendants hold now, and the most
// that any one of them has held.
func memoryKB(pid string) (resident, highWater int) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	for line := range strings.Lines(string(status)) {
		_, _ = fmt.Sscanf(line, "VmRSS: %d", &resident)
		_, _ = fmt.Sscanf(line, "VmHWM: %d", &highWater)
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			// Until a child has started its program, it shows its parent's memory as its own.
			if commandLine(child) == commandLine(pid) {
				continue
			}
			childResident, childHighWater := memoryKB(child)
			resident += childResident
			highWater = max(highWater, childHighWater)
		}
	}
	return resident, highWater
}

func commandLine(pid string) string {
	line, _ := os.ReadFile("/proc/" + pid + "/cmdline")
	return string(line)
}

// measureMedian runs a fresh command several times, and returns the run with
// the median wall time, given the median CPU time and the highest peak of all.
func measureMedian(runs int, newCommand func() *exec.Cmd, allowed ...int) (measurement, error) {
	medians, err := measureInTurn(runs, []func() *exec.Cmd{newCommand}, allowed...)
	if err != nil {
		return measurement{}, err
	}
	return medians[0], nil
}

// measureInTurn is measureMedian for several commands. They run alternately, so
// that a slow period of the machine affects them all.
func measureInTurn(runs int, rivals []func() *exec.Cmd, allowed ...int) ([]measurement, error) {
	all := make([][]measurement, len(rivals))
	for range runs {
		for i, newCommand := range rivals {
			m, err := measure(newCommand(), allowed...)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], m)
		}
	}
	medians := make([]measurement, len(rivals))
	for i, own := range all {
		slices.SortFunc(own, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
		medians[i] = own[len(own)/2]
		slices.SortFunc(own, func(a, b measurement) int { return cmp.Compare(a.cpu, b.cpu) })
		medians[i].cpu = own[len(own)/2].cpu
		for _, m := range own {
			medians[i].peakMB = max(medians[i].peakMB, m.peakMB)
		}
	}
	return medians, nil
}

// percentile returns the value that the given share of values do not exceed.
func percentile[T cmp.Ordered](values []T, share float64) T {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[min(int(share*float64(len(sorted))), len(sorted)-1)]
}

// duration formats d for a table.
func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// printHeader starts a Markdown table, and printRow adds a row to it.
func printHeader(columns ...string) {
	fmt.Println()
	printRow(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
}

func printRow(cells ...string) {
	fmt.Println("| " + strings.Join(cells, " | ") + " |")
}
