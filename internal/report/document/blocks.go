package document

import "strings"

// blocks puts an empty line between blocks, but not between the items of a list.
type blocks struct {
	out    strings.Builder
	inList bool
}

// String returns the document so far.
func (b *blocks) String() string {
	return b.out.String()
}

func (b *blocks) startBlock() {
	if b.out.Len() > 0 {
		b.out.WriteByte('\n')
	}
	b.inList = false
}

func (b *blocks) startItem() {
	if !b.inList {
		b.startBlock()
	}
	b.inList = true
}

func (b *blocks) line(s string) {
	b.out.WriteString(s)
	b.out.WriteByte('\n')
}

// block writes a block that is already laid out.
func (b *blocks) block(s string) {
	b.startBlock()
	b.line(s)
}
