package tree

import (
	"math"
	"math/bits"
)

// FrameStewart returns the transfer of a tower that may use every peg. On more than three pegs, it
// moves the small disks to the spare peg, the large disks to the target without that peg, and the
// small disks to the target.
func FrameStewart(disks, pegs int, from, to Peg) Transfer {
	others := uint32(1)<<pegs - 1 - 1<<from - 1<<to
	classic := ClassicTransfer{0, int32(disks), PegTriple{from, to, Peg(bits.TrailingZeros32(others))}}
	if pegs == 3 {
		return Transfer{ClassicTransfer: classic}
	}
	free := others & (others - 1)
	return Transfer{classic, free, frameStewart{}.buildNode(int32(disks), int32(pegs-3))}
}

// frameStewart memoizes the nodes by height and free peg count.
type frameStewart map[[2]int32]*Node

// buildNode returns nil for a classic transfer.
func (f frameStewart) buildNode(height, free int32) *Node {
	key := [2]int32{height, free}
	if free == 0 || height <= 1 || f[key] != nil {
		return f[key]
	}
	n := newNode(height, height-countLargeDisks(height, free))
	smallNode := f.buildNode(n.small, free)
	largeNode := f.buildNode(height-n.small, free-1)
	for i, child := range []*Node{smallNode, largeNode, smallNode} {
		n.add(directSplit[i], child)
	}
	if n.len == LengthOverflow {
		n.exact = new(lengthCache).getLength(n.newTransfer())
	}
	f[key] = n
	return n
}

// countLargeDisks returns how many disks go to the target without a stop on the spare peg.
//
// In the optimal split every disk moves 2^t times, for some t. With f free pegs, at most C(t+f, f)
// disks can have each t, and low values of t are assigned first. The result is the size of the
// group with the highest t, or of the previous group if that is larger.
func countLargeDisks(height, free int32) int32 {
	if free == 1 { // the groups have sizes 1, 2, 3 and so on, which would take the loop too long
		return int32((math.Sqrt(8*float64(height)+1) - 1) / 2)
	}
	var previous, last int64
	remaining := int64(height)
	groupSize := int64(1) // C(t+free, free)
	for t := int64(0); remaining > 0; t++ {
		previous = last
		last = min(groupSize, remaining)
		remaining -= groupSize
		groupSize = groupSize * (t + 1 + int64(free)) / (t + 1)
	}
	return int32(max(last, previous))
}
