package tree

import (
	"math/big"
	"math/bits"
)

// A Node lists the parts of a transfer, independently of its pegs and its smallest disk. It
// partitions the disks into small and large ones. Each part moves one group while the other is
// stationary.
type Node struct {
	starts    [maxParts]uint64 // the offset of each part, or LengthOverflow
	parts     [maxParts]part
	partCount int
	height    int32
	small     int32
	len       uint64
	exact     *big.Int // the length if len is LengthOverflow; only some nodes store it
	below     *level   // under a rule, the nodes with one disk fewer
}

const maxParts = 5

// A role identifies a peg relative to the enclosing transfer.
type role uint8

const (
	source role = iota
	target
	spare
	firstFree
)

type part struct {
	node            *Node
	from, to, spare role
	stationary      role // the peg of the group that does not move
	large           bool
}

// directSplit moves the small disks to the spare peg, then the large and the small to the target.
var directSplit = [3]part{
	{from: source, to: spare, spare: target, stationary: source},
	{from: source, to: target, spare: firstFree, stationary: spare, large: true},
	{from: spare, to: target, spare: source, stationary: target},
}

// indirectSplit moves the large disk in two steps, through the spare peg.
var indirectSplit = [5]part{
	{from: source, to: target, spare: spare, stationary: source},
	{from: source, to: spare, spare: target, stationary: target, large: true},
	{from: target, to: source, spare: spare, stationary: spare},
	{from: spare, to: target, spare: source, stationary: source, large: true},
	{from: source, to: target, spare: spare, stationary: target},
}

// newNode returns a node that has no parts yet.
func newNode(height, small int32) *Node {
	return &Node{starts: [maxParts]uint64{0, LengthOverflow, LengthOverflow, LengthOverflow, LengthOverflow}, height: height, small: small}
}

// add appends a part, unless it has no disks.
func (n *Node) add(p part, child *Node) {
	p.node = child
	length := n.newTransfer().getPart(&p, n.small).Len()
	if length == 0 {
		return
	}
	n.parts[n.partCount] = p
	n.starts[n.partCount] = n.len
	n.partCount++
	n.len = addLengths(n.len, length)
}

// addLengths returns a+b, saturating at LengthOverflow.
func addLengths(a, b uint64) uint64 {
	sum, carry := bits.Add64(a, b, 0)
	return sum | -carry
}

// newTransfer returns one of the transfers that have this node.
func (n *Node) newTransfer() Transfer {
	return Transfer{ClassicTransfer: ClassicTransfer{0, n.height, PegTriple{0, 1, 2}}, Node: n}
}

// A lengthCache computes exact transfer lengths. It memoizes recent ones that their nodes do not
// store, since a lookup visits neighbouring nodes in sequence.
type lengthCache map[*Node]*big.Int

// getLength returns the length of t. The caller must not modify it.
func (cache *lengthCache) getLength(t Transfer) *big.Int {
	const maxCacheEntries = 1 << 10
	if len(*cache) > maxCacheEntries {
		clear(*cache)
	}
	return cache.computeLength(t)
}

func (cache *lengthCache) computeLength(t Transfer) *big.Int {
	n := t.Node
	switch {
	case t.Len() < LengthOverflow:
		return new(big.Int).SetUint64(t.Len())
	case n == nil:
		return computeClassicLength(t.ClassicTransfer)
	case n.exact != nil:
		return n.exact
	case (*cache)[n] != nil:
		return (*cache)[n]
	}
	sum := new(big.Int)
	for i := range t.PartCount() {
		sum.Add(sum, cache.computeLength(t.Part(i)))
	}
	if *cache == nil {
		*cache = lengthCache{}
	}
	(*cache)[n] = sum
	return sum
}
