package history

import (
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
)

// packedLines is the lines of a version as a checkpoint has them: runs of consecutive ids.
// Most versions are those of old branches, which a resumed run only passes over once.
type packedLines struct {
	runs []byte
	// length counts the lines, and limit is above all their ids.
	length, limit int32
}

func pack(ids []provenance.ID) []byte {
	return codec.Encode(nil, func(c *codec.Codec) { codeRuns(c, ids, 0) })
}

// unpack fills ids, which must have the right length.
func (p *packedLines) unpack(ids []provenance.ID) []provenance.ID {
	codec.Decode(p.runs, func(c *codec.Codec) { codeRuns(c, ids, int(p.limit)) })
	return ids
}

func codeRuns(c *codec.Codec, ids []provenance.ID, limit int) {
	var last provenance.ID
	for len(ids) > 0 {
		var further int32
		for !c.Reading() && int(further)+1 < len(ids) && ids[further+1] == ids[further]+1 {
			further++
		}
		codec.Index(c, &ids[0], last, limit)
		codec.Index(c, &further, 0, min(len(ids), limit-int(ids[0])))
		for i := range further {
			ids[i+1] = ids[i] + 1
		}
		last, ids = ids[further], ids[further+1:]
	}
}

// linesOf returns the lines of a file, and keeps them unpacked.
func (r *replayer) linesOf(file *graph.Change) []provenance.ID {
	v := r.versionOf(file)
	if v.packed != nil {
		v.lines, v.packed = v.packed.unpack(r.pool.get(int(v.packed.length))), nil
	}
	return v.lines
}

// withLines lends use the lines of a file, and leaves them packed if they are.
func (r *replayer) withLines(file *graph.Change, use func([]provenance.ID)) {
	v := r.versionOf(file)
	if v.packed == nil {
		use(v.lines)
		return
	}
	ids := v.packed.unpack(r.pool.get(int(v.packed.length)))
	use(ids)
	r.pool.put(ids)
}

// forgetPacked frees the versions that are still packed.
func (r *replayer) forgetPacked() {
	for i := range r.versions {
		r.versions[i].packed = nil
	}
}
