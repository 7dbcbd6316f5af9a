package pack

import "github.com/hashicorp/golang-lru/v2/simplelru"

// A file's versions are read one after another, so the cache needs room for little more than
// one chain of deltas. More would only be fresh memory, which is slow to touch.
const (
	objectsBesideChain = 32
	maxRecentBytes     = 32 << 20
)

// recentObjects holds the objects that were used last, since others are deltas against them.
type recentObjects struct {
	objects          *simplelru.LRU[location, object]
	room, totalBytes int
	// spare is the memory of the object that was dropped last.
	spare []byte
}

func newRecentObjects() *recentObjects {
	r := &recentObjects{room: objectsBesideChain}
	// It fails only for a size below 1.
	r.objects, _ = simplelru.NewLRU(r.room, func(_ location, dropped object) {
		r.totalBytes -= cap(dropped.content)
		r.spare = dropped.content
	})
	return r
}

// fitChain makes room for a chain of this length.
func (r *recentObjects) fitChain(length int) {
	r.room = max(r.room, length+objectsBesideChain)
	r.objects.Resize(r.room)
}

func (r *recentObjects) get(at location) (object, bool) {
	return r.objects.Get(at)
}

// add takes over an object's memory.
func (r *recentObjects) add(at location, built object) {
	r.objects.Add(at, built)
	r.totalBytes += cap(built.content)
	for r.totalBytes > maxRecentBytes {
		r.objects.RemoveOldest()
	}
}

// buffer returns memory for an object. It is not cleared.
func (r *recentObjects) buffer(size int) []byte {
	spare := r.spare
	r.spare = nil
	// A small object in a large buffer would keep others out.
	if size > cap(spare) || cap(spare) > max(4*size, maxRecentBytes/r.room) {
		return make([]byte, size, size+size/2)
	}
	return spare[:size]
}
