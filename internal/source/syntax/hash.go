package syntax

import "bytes"

// digest is FNV-1a, inlined because it is fed a few bytes at a time.
type digest uint64

const (
	emptyDigest digest = 14695981039346656037
	digestPrime digest = 1099511628211
)

func (d digest) with(value uint64) digest { return (d ^ digest(value)) * digestPrime }

// tokenDigest ignores line endings and the style of quotes, and outside
// literals all white space.
func tokenDigest(token []byte, literal bool) digest {
	d := emptyDigest
	for _, c := range token {
		if c == '\r' || c <= ' ' && !literal {
			continue
		}
		if c == '\'' {
			c = '"'
		}
		d = d.with(uint64(c))
	}
	return d
}

// hasher feeds a symbol's two hashes at once.
type hasher struct {
	own, nameless digest
}

func (h *hasher) add(token digest, isName bool) {
	if token == emptyDigest {
		return
	}
	h.own = h.own.with(uint64(token))
	if !isName {
		h.nameless = h.nameless.with(uint64(token))
	}
}

// hash needs the hashes of the symbol's members, and reuses them so that each
// token is read once.
func (r *reader) hash(s *scope) (own, nameless uint64) {
	h := hasher{emptyDigest, emptyDigest}
	name := s.nameNode.Bytes()
	members := s.members
	position := s.first.Start()
	// skip hashes any text before n that has no node of its own, and returns the
	// index after the nodes from n to last.
	skip := func(n, last Node) int32 {
		if position < n.Start() {
			h.add(tokenDigest(r.src[position:n.Start()], false), false)
		}
		position = max(position, last.End())
		return last.raw().after
	}
	for i, after := s.first.index, s.last.raw().after; i < after; {
		n := Node{r.tree, i}
		info := n.info()
		switch {
		case len(members) > 0 && members[0].first.index <= i:
			h.addMember(s, members[0], r.file.Symbols[members[0].symbol])
			i = max(i, skip(members[0].first, members[0].last))
			members = members[1:]
		case info.comment || info.insignificant || r.docstrings[i] || isTrailingComma(n):
			i = skip(n, n)
		case info.literal || n == s.nameNode || n.raw().after == i+1:
			i = skip(n, n)
			h.add(tokenDigest(n.Bytes(), info.literal), bytes.Equal(n.Bytes(), name))
		default:
			if n.Is("block") && s.kind.Callable() {
				h.add(digest(r.statementCount(n)), false)
			}
			i++
		}
	}
	return uint64(h.own), uint64(h.nameless)
}

func (h *hasher) addMember(s, member *scope, symbol Symbol) {
	if s.kind.Callable() {
		h.own = h.own.with(symbol.Hash)
	}
	if member.name == s.name { // a constructor is renamed with its class
		h.nameless = h.nameless.with(symbol.NamelessHash)
	} else {
		h.nameless = h.nameless.with(symbol.Hash)
	}
}

// statementCount makes Python's indentation count, where it changes meaning.
func (r *reader) statementCount(block Node) int {
	count := 0
	for child := range block.Children() {
		if child.Named() && !child.info().comment && !r.docstrings[child.index] {
			count++
		}
	}
	return count
}

func isTrailingComma(n Node) bool {
	if n.Kind() != "," {
		return false
	}
	next := n.Next()
	for next.info().comment {
		next = next.Next()
	}
	// In "(a,)" the comma makes the tuple.
	return next.Is(")", "]", "}") && (!n.Parent().Is("tuple", "tuple_expression") || n.Previous().Previous().Is(","))
}
