package pack

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// The kinds of entry that are no whole object, but a delta against the object at an offset or with an id.
const (
	offsetDelta = 6
	idDelta     = 7
)

var kindNames = [8]string{1: "commit", 2: "tree", 3: "blob", 4: "tag"}

// maxChain is the longest chain of deltas that git writes. It also ends one that is a circle.
const maxChain = 4095

var errTooLarge = errors.New("too large")

// location is where an entry starts.
type location struct {
	pack   *packFile
	offset int64
}

type object struct {
	kind    byte
	content []byte
}

// reader builds objects from the entries of packs.
type reader struct {
	packs    []*packFile
	recent   *recentObjects
	in       *bufio.Reader
	inflater io.ReadCloser
	// deltas holds those of the chain that is being read.
	deltas []byte
}

// link is an entry on the way from an object to its base. Its delta starts at an offset in reader.deltas.
type link struct {
	at    location
	start int
}

func newReader(packs []*packFile) *reader {
	// Most deltas are small, and a larger buffer would be filled for each in vain.
	return &reader{packs: packs, recent: newRecentObjects(), in: bufio.NewReaderSize(nil, 2048)}
}

// read returns an object, which is valid until the next call.
func (r *reader) read(at location) (object, error) {
	built, chain, err := r.readChain(at)
	if err != nil {
		return object{}, err
	}
	r.recent.fitChain(len(chain))
	for _, next := range slices.Backward(chain) {
		if built.content, err = applyDelta(built.content, r.deltas[next.start:], r.recent.buffer); err != nil {
			return object{}, err
		}
		r.deltas = r.deltas[:next.start]
		r.recent.add(next.at, built)
	}
	return built, nil
}

// readChain follows deltas until it reaches an object that is whole, or was built lately.
func (r *reader) readChain(at location) (base object, chain []link, err error) {
	r.deltas = r.deltas[:0]
	for len(chain) <= maxChain {
		if base, found := r.recent.get(at); found {
			return base, chain, nil
		}
		kind, size, err := r.readHeader(at)
		if err != nil {
			return object{}, nil, err
		}
		if size > MaxObjectBytes || len(r.deltas)+size > maxRecentBytes {
			return object{}, nil, errTooLarge
		}
		if kindNames[kind] != "" {
			base = object{kind, r.recent.buffer(size)}
			if err := r.inflate(base.content); err != nil {
				return object{}, nil, err
			}
			r.recent.add(at, base)
			return base, chain, nil
		}
		start := len(r.deltas)
		chain = append(chain, link{at, start})
		if at.offset, err = r.readBaseOffset(at, kind); err != nil {
			return object{}, nil, err
		}
		r.deltas = slices.Grow(r.deltas, size)[:start+size]
		if err := r.inflate(r.deltas[start:]); err != nil {
			return object{}, nil, err
		}
	}
	return object{}, nil, errMalformed
}

// readHeader moves to an entry, and returns its kind and its size when inflated.
func (r *reader) readHeader(at location) (kind byte, size int, err error) {
	if at.offset <= 0 {
		return 0, 0, errMalformed
	}
	r.in.Reset(io.NewSectionReader(at.pack.data, at.offset, math.MaxInt64))
	// The header is a varint, whose bits 4 to 6 are the kind and the others the size.
	header, err := binary.ReadUvarint(r.in)
	if err != nil {
		return 0, 0, err
	}
	return byte(header >> 4 & 7), int(min(header>>7<<4|header&0xf, math.MaxInt32)), nil
}

// readBaseOffset reads what follows the header of a delta.
func (r *reader) readBaseOffset(at location, kind byte) (int64, error) {
	switch kind {
	case idDelta:
		id := make([]byte, at.pack.idSize)
		if _, err := io.ReadFull(r.in, id); err != nil {
			return 0, err
		}
		if offset, found := at.pack.find(id); found {
			return offset, nil
		}
	case offsetDelta:
		for distance := int64(0); distance < at.offset; {
			next, err := r.in.ReadByte()
			if err != nil {
				return 0, err
			}
			distance = distance<<7 | int64(next&0x7f)
			if next < 0x80 {
				return at.offset - distance, nil
			}
			distance++
		}
	}
	return 0, errMalformed
}

// inflate fills out with the rest of the entry, and checks it against zlib's checksum.
func (r *reader) inflate(out []byte) error {
	if err := r.inflateStart(out); err != nil {
		return err
	}
	return checkEnd(r.inflater)
}

// checkEnd reads the end of a zlib stream, which is where its checksum is compared.
func checkEnd(inflater io.Reader) error {
	var beyond [1]byte
	if n, err := inflater.Read(beyond[:]); n > 0 || !errors.Is(err, io.EOF) {
		return errMalformed
	}
	return nil
}

func (r *reader) inflateStart(out []byte) (err error) {
	if r.inflater == nil {
		r.inflater, err = zlib.NewReader(r.in)
	} else {
		err = r.inflater.(zlib.Resetter).Reset(r.in, nil)
	}
	if err == nil {
		_, err = io.ReadFull(r.inflater, out)
	}
	return err
}
