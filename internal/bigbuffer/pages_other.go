//go:build !linux

package bigbuffer

func preferHugePages([]byte) {}
