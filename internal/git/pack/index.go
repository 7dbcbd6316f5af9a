package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"sort"
	"strings"
)

var errMalformed = errors.New("malformed pack")

// An index of version 2 has a signature, 256 running counts of the ids by their first byte, and then
// tables of the ids, their checksums, their offsets and the offsets beyond 2 GB. Two hashes end it.
const (
	indexSignature = "\xfftOc\x00\x00\x00\x02"
	indexHeadBytes = len(indexSignature) + 256*4
	isLargeOffset  = 1 << 31
)

// packFile is a pack and its index.
type packFile struct {
	data, index *os.File
	idSize      int64
	// starts has the position of each bucket's first object, and then the number of objects.
	starts [257]int64
	// buckets are read on first use, so that a few objects cost little in a large pack.
	buckets [256]bucket
}

// bucket holds the rows of the index whose ids start with the same byte.
type bucket struct{ ids, offsets []byte }

func openPack(indexPath string, idSize int) (*packFile, error) {
	index, indexErr := os.Open(indexPath)
	data, dataErr := os.Open(strings.TrimSuffix(indexPath, ".idx") + ".pack")
	p := &packFile{data: data, index: index, idSize: int64(idSize)}
	err := errors.Join(indexErr, dataErr)
	if err == nil {
		err = p.readHead()
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *packFile) close() {
	_ = p.data.Close()
	_ = p.index.Close()
}

// readHead fills in starts, and checks that the index is whole and belongs to the pack.
func (p *packFile) readHead() error {
	head, headErr := readAt(p.index, 0, int64(indexHeadBytes))
	indexEnd, indexSize, indexErr := readEnd(p.index, 2*p.idSize)
	packHash, _, packErr := readEnd(p.data, p.idSize)
	if err := errors.Join(headErr, indexErr, packErr); err != nil {
		return err
	}
	counts, isVersion2 := bytes.CutPrefix(head, []byte(indexSignature))
	if !isVersion2 || !bytes.HasPrefix(indexEnd, packHash) {
		return errMalformed
	}
	for i := range p.buckets {
		p.starts[i+1] = int64(binary.BigEndian.Uint32(counts[4*i:]))
		if p.starts[i+1] < p.starts[i] {
			return errMalformed
		}
	}
	if p.largeOffsetTable() > indexSize {
		return errMalformed
	}
	return nil
}

func (p *packFile) offsetTable() int64      { return int64(indexHeadBytes) + p.starts[256]*(p.idSize+4) }
func (p *packFile) largeOffsetTable() int64 { return p.offsetTable() + p.starts[256]*4 }

// find returns where an object starts in the pack.
func (p *packFile) find(id []byte) (offset int64, found bool) {
	rows, err := p.bucket(int(id[0]))
	if err != nil {
		return 0, false
	}
	row, found := sort.Find(len(rows.offsets)/4, func(i int) int {
		return bytes.Compare(id, rows.ids[i*len(id):][:len(id)])
	})
	if !found {
		return 0, false
	}
	offset = int64(binary.BigEndian.Uint32(rows.offsets[4*row:]))
	if offset < isLargeOffset {
		return offset, true
	}
	large, err := readAt(p.index, p.largeOffsetTable()+8*(offset-isLargeOffset), 8)
	return int64(binary.BigEndian.Uint64(large)), err == nil
}

func (p *packFile) bucket(firstByte int) (bucket, error) {
	if p.buckets[firstByte].ids == nil {
		start, count := p.starts[firstByte], p.starts[firstByte+1]-p.starts[firstByte]
		ids, idsErr := readAt(p.index, int64(indexHeadBytes)+start*p.idSize, count*p.idSize)
		offsets, offsetsErr := readAt(p.index, p.offsetTable()+start*4, count*4)
		if err := errors.Join(idsErr, offsetsErr); err != nil {
			return bucket{}, err
		}
		p.buckets[firstByte] = bucket{ids, offsets}
	}
	return p.buckets[firstByte], nil
}

func readAt(file *os.File, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	_, err := file.ReadAt(data, offset)
	return data, err
}

// readEnd returns the last bytes of a file, and its size.
func readEnd(file *os.File, count int64) (end []byte, size int64, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	end, err = readAt(file, info.Size()-count, count)
	return end, info.Size(), err
}
