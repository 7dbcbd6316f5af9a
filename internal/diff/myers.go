package diff

import "math"

// search is Myers's linear-space comparison. Diagonal k holds the points where
// x-y = k, with x a place in a and y a place in b.
type search struct {
	a, b sequence
	// forward and backward hold the furthest x on each diagonal, at k+offset.
	forward, backward []int32
	offset            int
	// costLimit is the number of edits at which a split settles for a good point.
	costLimit int
}

// box is the part of the two sequences that is still to be compared.
type box struct{ x0, x1, y0, y1 int }

// cut is where a box is split. A half is exact when its cost is known to be
// low, so that it needs no heuristics.
type cut struct {
	x, y                int
	exactLow, exactHigh bool
}

// frontier is the range of diagonals that one direction has reached.
type frontier struct{ low, middle, high int }

const (
	// A match of longRun lines is trusted as a split once the cost passes heuristicMinCost.
	longRun          = 20
	heuristicMinCost = 256
)

// run marks the changed lines of a and b.
func (s *search) run() {
	diagonals := len(s.a.hashes) + len(s.b.hashes) + 3
	s.forward = zeroed(s.forward, diagonals)
	s.backward = zeroed(s.backward, diagonals)
	s.offset = len(s.b.hashes) + 1
	s.costLimit = max(approxSqrt(diagonals), heuristicMinCost)
	s.compare(box{0, len(s.a.hashes), 0, len(s.b.hashes)}, false)
}

// compare marks the changed lines within a box.
func (s *search) compare(in box, exact bool) {
	for in.x0 < in.x1 && in.y0 < in.y1 && s.a.hashes[in.x0] == s.b.hashes[in.y0] {
		in.x0++
		in.y0++
	}
	for in.x0 < in.x1 && in.y0 < in.y1 && s.a.hashes[in.x1-1] == s.b.hashes[in.y1-1] {
		in.x1--
		in.y1--
	}
	if in.x0 < in.x1 && in.y0 < in.y1 {
		at := s.split(in, exact)
		s.compare(box{in.x0, at.x, in.y0, at.y}, at.exactLow)
		s.compare(box{at.x, in.x1, at.y, in.y1}, at.exactHigh)
		return
	}
	for _, line := range s.a.lines[in.x0:in.x1] {
		s.a.changed[line] = 1
	}
	for _, line := range s.b.lines[in.y0:in.y1] {
		s.b.changed[line] = 1
	}
}

// split searches from both corners of a box until the two searches meet.
func (s *search) split(in box, exact bool) cut {
	a := s.a.hashes
	b := s.b.hashes
	o := s.offset
	ahead := frontier{in.x0 - in.y0, in.x0 - in.y0, in.x0 - in.y0}
	behind := frontier{in.x1 - in.y1, in.x1 - in.y1, in.x1 - in.y1}
	odd := (ahead.middle-behind.middle)&1 != 0
	s.forward[ahead.middle+o] = int32(in.x0)
	s.backward[behind.middle+o] = int32(in.x1)
	for cost := 1; ; cost++ {
		sawLongRun := false
		s.widen(&ahead, in, s.forward, -1)
		for k := ahead.high; k >= ahead.low; k -= 2 {
			from := int(max(s.forward[k-1+o]+1, s.forward[k+1+o]))
			x := from
			for x < in.x1 && x-k < in.y1 && a[x] == b[x-k] {
				x++
			}
			sawLongRun = sawLongRun || x-from > longRun
			s.forward[k+o] = int32(x)
			if odd && behind.low <= k && k <= behind.high && int(s.backward[k+o]) <= x {
				return cut{x, x - k, true, true}
			}
		}
		s.widen(&behind, in, s.backward, math.MaxInt32)
		for k := behind.high; k >= behind.low; k -= 2 {
			from := int(min(s.backward[k-1+o], s.backward[k+1+o]-1))
			x := from
			for x > in.x0 && x-k > in.y0 && a[x-1] == b[x-k-1] {
				x--
			}
			sawLongRun = sawLongRun || from-x > longRun
			s.backward[k+o] = int32(x)
			if !odd && ahead.low <= k && k <= ahead.high && x <= int(s.forward[k+o]) {
				return cut{x, x - k, true, true}
			}
		}
		if !exact && sawLongRun && cost > heuristicMinCost {
			if at, ok := s.cutAtLongRun(in, ahead, behind, cost); ok {
				return at
			}
		}
		if !exact && cost >= s.costLimit {
			return s.cutAtFurthest(in, ahead, behind)
		}
	}
}

// widen takes in one more diagonal on each side, or steps back at the box's edge.
func (s *search) widen(f *frontier, in box, reach []int32, unreached int32) {
	if f.low > in.x0-in.y1 {
		f.low--
		reach[f.low-1+s.offset] = unreached
	} else {
		f.low++
	}
	if f.high < in.x1-in.y0 {
		f.high++
		reach[f.high+1+s.offset] = unreached
	} else {
		f.high--
	}
}

// cutAtLongRun looks for a path that has come far for its cost and has just
// passed a long run of equal lines.
func (s *search) cutAtLongRun(in box, ahead, behind frontier, cost int) (best cut, found bool) {
	equalRun := func(x, y int) bool {
		for i := range longRun {
			if s.a.hashes[x+i] != s.b.hashes[y+i] {
				return false
			}
		}
		return true
	}
	bestProgress := 4 * cost
	for k := ahead.high; k >= ahead.low; k -= 2 {
		x := int(s.forward[k+s.offset])
		y := x - k
		progress := x - in.x0 + y - in.y0 - max(k-ahead.middle, ahead.middle-k)
		inBox := in.x0+longRun <= x && x < in.x1 && in.y0+longRun <= y && y < in.y1
		if progress > bestProgress && inBox && equalRun(x-longRun, y-longRun) {
			bestProgress = progress
			best = cut{x: x, y: y, exactLow: true}
			found = true
		}
	}
	if found {
		return best, true
	}
	for k := behind.high; k >= behind.low; k -= 2 {
		x := int(s.backward[k+s.offset])
		y := x - k
		progress := in.x1 - x + in.y1 - y - max(k-behind.middle, behind.middle-k)
		inBox := in.x0 < x && x <= in.x1-longRun && in.y0 < y && y <= in.y1-longRun
		if progress > bestProgress && inBox && equalRun(x, y) {
			bestProgress = progress
			best = cut{x: x, y: y, exactHigh: true}
			found = true
		}
	}
	return best, found
}

// cutAtFurthest gives up on the shortest script, to bound the time, and takes
// the point that is furthest from its corner.
func (s *search) cutAtFurthest(in box, ahead, behind frontier) cut {
	front := cut{x: -1, exactLow: true}
	for k := ahead.high; k >= ahead.low; k -= 2 {
		x := min(int(s.forward[k+s.offset]), in.x1, in.y1+k)
		if 2*x-k > front.x+front.y {
			front.x = x
			front.y = x - k
		}
	}
	back := cut{x: math.MaxInt32, exactHigh: true}
	for k := behind.high; k >= behind.low; k -= 2 {
		x := max(int(s.backward[k+s.offset]), in.x0, in.y0+k)
		if 2*x-k < back.x+back.y {
			back.x = x
			back.y = x - k
		}
	}
	if in.x1+in.y1-back.x-back.y < front.x+front.y-in.x0-in.y0 {
		return front
	}
	return back
}
