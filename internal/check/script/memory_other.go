//go:build !linux || race

package script

// capMemory leaves it to the watchdog. Other systems do not enforce a limit on
// mapped memory, and the race detector maps far more than a script does.
func capMemory(int64) {}
