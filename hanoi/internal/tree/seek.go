package tree

import (
	"math/big"
	"math/bits"
	"strings"
)

// An Offset is a count of completed moves. Below LengthOverflow it is stored as a uint64, so that
// the usual lookup does not allocate.
type Offset struct {
	uint64Value uint64
	bigValue    *big.Int // immutable; nil if uint64Value is in use
}

// NewOffset returns k-subtrahend, which must not be negative.
func NewOffset(k *big.Int, subtrahend uint64) Offset {
	if k.IsUint64() && k.Uint64()-subtrahend < LengthOverflow {
		return Offset{uint64Value: k.Uint64() - subtrahend}
	}
	if subtrahend > 0 {
		k = new(big.Int).Sub(k, new(big.Int).SetUint64(subtrahend))
	}
	return Offset{bigValue: k}
}

func (o Offset) toBig() *big.Int {
	if o.bigValue != nil {
		return o.bigValue
	}
	return new(big.Int).SetUint64(o.uint64Value)
}

// seek descends to the classic transfer that contains move offset+1, and returns it with the offset
// within it. It calls visit, unless that is nil, for each part that it enters.
func (t Transfer) seek(offset Offset, visit func(parent Transfer, part int)) (ClassicTransfer, Offset) {
	var cache lengthCache
	for t.Node != nil && offset.bigValue != nil {
		remaining := new(big.Int).Set(offset.bigValue)
		i := 0
		for ; remaining.Cmp(cache.getLength(t.Part(i))) >= 0; i++ {
			remaining.Sub(remaining, cache.getLength(t.Part(i)))
		}
		if visit != nil {
			visit(t, i)
		}
		offset = NewOffset(remaining, 0)
		t = t.Part(i)
	}
	remaining := offset.uint64Value
	for n := t.Node; n != nil; n = t.Node {
		// The part index is unpredictable, so it is computed without branches.
		i := (compareAtLeast(remaining, n.starts[1]) + compareAtLeast(remaining, n.starts[2])) + (compareAtLeast(remaining, n.starts[3]) + compareAtLeast(remaining, n.starts[4]))
		if visit != nil {
			visit(t, int(i))
		}
		remaining -= n.starts[i]
		t.PegTriple = n.parts[i].resolvePegs(t.packRolePegs())
		t.restrictToPart(&n.parts[i], n.small)
	}
	offset.uint64Value = remaining
	return t.ClassicTransfer, offset
}

// compareAtLeast returns 1 if a >= b, and otherwise 0.
func compareAtLeast(a, b uint64) uint64 {
	_, borrow := bits.Sub64(a, b, 0)
	return 1 - borrow
}

// fillPosition stores in pegOf the pegs of the disks of t after offset moves. Each part on the
// descent determines the peg of the group that it does not move.
func (t Transfer) fillPosition(pegOf []byte, offset Offset) {
	classic, offset := t.seek(offset, func(parent Transfer, i int) {
		p := &parent.Node.parts[i]
		disks := pegOf[parent.Base:][:parent.Height]
		stationary := disks[parent.Node.small:]
		if p.large {
			stationary = disks[:parent.Node.small]
		}
		peg := parent.packRolePegs().getPeg(p.stationary)
		for i := range stationary {
			stationary[i] = peg
		}
	})
	classic.fillPosition(pegOf, offset)
}

// locate returns the only offset at which t can be in position pegOf. The caller must compare the
// position at that offset.
func (t Transfer) locate(pegOf string) *big.Int {
	var cache lengthCache
	var uint64Sum uint64 // the sum of the skipped lengths that fit a uint64
	bigSum := new(big.Int)
	for n := t.Node; n != nil; n = t.Node {
		i := t.findPart(pegOf[t.Base+n.small : t.Base+t.Height])
		if n.len < LengthOverflow {
			uint64Sum += n.starts[i]
		} else {
			for earlier := range i {
				bigSum.Add(bigSum, cache.getLength(t.Part(earlier)))
			}
		}
		t = t.Part(i)
	}
	bigSum.Add(bigSum, new(big.Int).SetUint64(uint64Sum))
	return bigSum.Add(bigSum, computeGatherLength(pegOf[t.Base:][:t.Height], t.PegTriple))
}

// findPart returns the index of the part during which the large disks are on the pegs in large: the
// part in which they are stationary there, or else the part that moves them.
func (t Transfer) findPart(large string) (movingPart int) {
	pegs := t.packRolePegs()
	stacked := strings.Count(large, large[:1]) == len(large)
	for i, p := range t.Node.parts[:t.Node.partCount] {
		isStationary := !p.large && stacked && pegs.getPeg(p.stationary) == large[0]
		// With no small disks the large disk is never stationary, so its next move is the match.
		leavesNext := t.Node.small == 0 && pegs.getPeg(p.from) == large[0]
		if isStationary || leavesNext {
			return i
		}
		if p.large {
			movingPart = i
		}
	}
	return movingPart
}
