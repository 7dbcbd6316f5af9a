package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/recount/internal/bigbuffer"
)

// LargeCheckedOut reads a large file of the working tree, as the blob that has its very bytes.
// If that is the wanted one, this is several times quicker than having git inflate it. It returns
// the zero Object for a file that is small, over the limit or unreadable.
func (r *Repo) LargeCheckedOut(path string, limit int64) Object {
	path = filepath.Join(r.Root, path)
	info, err := os.Lstat(path)
	if r.Bare || err != nil || !info.Mode().IsRegular() || info.Size() < largeObject || info.Size() > limit {
		return Object{}
	}
	file, err := os.Open(path)
	if err != nil {
		return Object{}
	}
	defer file.Close()
	data := bigbuffer.Make(int(info.Size()))
	if _, err := io.ReadFull(file, data); err != nil {
		return Object{}
	}
	hash := sha1.New()
	if r.sha256 {
		hash = sha256.New()
	}
	_, _ = hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	_, _ = hash.Write(data)
	return Object{ID: hex.EncodeToString(hash.Sum(nil)), Type: "blob", Size: info.Size(), Data: data}
}
