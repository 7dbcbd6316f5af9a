package schema

import "errors"

// maxSteps bounds the work on all the schemas of one change. References that are merely
// shared or cyclic cost a step each; it takes unions of unions to reach the limit.
const maxSteps = 40_000_000

// What costs more than a step, roughly by the memory that it holds.
const (
	partCost  = 8
	shapeCost = 60
)

var errTooComplex = errors.New("its references and unions combine in too many ways to compare; simplify them")

// budget counts the steps that were spent.
type budget struct {
	spent int
}

// spend reports whether the work may go on.
func (b *budget) spend(steps int) bool {
	b.spent += steps
	return b.spent <= maxSteps
}

func (b *budget) err() error {
	if b.spent > maxSteps {
		return errTooComplex
	}
	return nil
}
