// Package slab hands out many small values from a few large allocations. A long history
// has millions, and the garbage collector's time goes by the number of allocations.
package slab

// Slab is memory for values that are freed together. The zero value is ready to use.
type Slab[T any] struct {
	free []T
	// size is that of the latest allocation. It grows, so that a short history takes little.
	size int
}

// Make returns count zero values, or nil for none.
func (s *Slab[T]) Make(count int) []T {
	const maxSize = 4096
	if count == 0 {
		return nil
	}
	if count > len(s.free) {
		s.size = min(maxSize, 2*s.size+16)
		if count > s.size/4 {
			return make([]T, count)
		}
		s.free = make([]T, s.size)
	}
	values := s.free[:count:count]
	s.free = s.free[count:]
	return values
}

// New returns a pointer to a copy of value.
func (s *Slab[T]) New(value T) *T {
	pointer := &s.Make(1)[0]
	*pointer = value
	return pointer
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}
