package pack

import (
	"bufio"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zlib"

	"example.com/recount/internal/bigbuffer"
)

// ReadLoose is Read for an object that has a file of its own, as new ones do. It reads
// up to limit bytes, or MaxObjectBytes if that is more.
func (s *Store) ReadLoose(id string, limit int64) (kind string, content []byte, ok bool) {
	if raw, err := hex.DecodeString(id); err != nil || len(raw) != s.idSize {
		return "", nil, false
	}
	file, err := os.Open(filepath.Join(s.objectsDir, id[:2], id[2:]))
	if err != nil {
		return "", nil, false
	}
	defer file.Close()
	kind, content, err = readLoose(file, max(limit, MaxObjectBytes))
	return kind, content, err == nil
}

// readLoose inflates "KIND SIZE", a zero byte and the content.
func readLoose(file io.Reader, limit int64) (kind string, content []byte, err error) {
	inflater, err := zlib.NewReader(file)
	if err != nil {
		return "", nil, err
	}
	const maxHeaderBytes = 32 // as in git
	in := bufio.NewReaderSize(inflater, maxHeaderBytes)
	header, err := in.ReadSlice(0)
	if err != nil {
		return "", nil, err
	}
	kind, digits, _ := strings.Cut(string(header[:len(header)-1]), " ")
	size, err := strconv.ParseUint(digits, 10, 31)
	switch {
	case err != nil || kind == "" || !slices.Contains(kindNames[:], kind):
		return "", nil, errMalformed
	case int64(size) > limit:
		return "", nil, errTooLarge
	}
	content = bigbuffer.Make(int(size))
	if _, err := io.ReadFull(in, content); err != nil {
		return "", nil, err
	}
	return kind, content, checkEnd(in)
}
