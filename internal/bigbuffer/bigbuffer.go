// Package bigbuffer makes buffers that may hold a whole large file. The kernel hands out fresh
// memory 4 KiB at a time, which can cost more than parsing what is put in it.
package bigbuffer

const hugePageBytes = 2 << 20

// Make is make([]byte, size), for a buffer that will be filled from its start.
func Make(size int) []byte {
	buffer := make([]byte, size)
	if size >= 2*hugePageBytes {
		preferHugePages(buffer)
	}
	return buffer
}
