//go:build !race

package script

import "syscall"

// capMemory has the kernel refuse one huge allocation, which could be filled
// before the watchdog gets a turn.
func capMemory(bytes int64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		limit.Cur = min(uint64(bytes), limit.Max)
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
}
