package bigbuffer

import "syscall"

// preferHugePages is only advice. The buffer starts at a page, as all of Go's large ones do.
func preferHugePages(buffer []byte) {
	_ = syscall.Madvise(buffer, syscall.MADV_HUGEPAGE)
}
