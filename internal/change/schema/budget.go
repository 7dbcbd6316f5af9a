package schema

import (
	"errors"

	"example.com/recount/internal/source/asset"
)

// The work on one change may take baseSteps, and stepsPerByte more for each byte of schema
// that it reads. Shared and cyclic references cost little; it takes unions of unions to run out.
const (
	baseSteps    = 8_000_000
	stepsPerByte = 20
)

// What costs more than a step, roughly by the memory that it holds.
const (
	partCost  = 8
	shapeCost = 60
)

var errTooComplex = errors.New("its references and unions combine in too many ways to compare; simplify them")

// budget keeps the work linear in the size of the schemas.
type budget struct {
	left int
	// counted holds the schemas whose size has been added.
	counted map[*byte]bool
}

func newBudget() *budget {
	return &budget{left: baseSteps, counted: map[*byte]bool{}}
}

// allow adds the steps for a schema, once. A budget that ran out stays so.
func (b *budget) allow(schema asset.Value) {
	if b.left >= 0 && !b.counted[schema.Address()] {
		b.counted[schema.Address()] = true
		b.left += stepsPerByte * len(schema.Encoded())
	}
}

// spend reports whether the work may go on.
func (b *budget) spend(steps int) bool {
	b.left -= steps
	return b.left >= 0
}

func (b *budget) err() error {
	if b.left < 0 {
		return errTooComplex
	}
	return nil
}
