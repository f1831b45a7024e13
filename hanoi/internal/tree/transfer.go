package tree

import (
	"iter"
	"math"
	"math/bits"

	"example.com/towers/tables"
)

// A Peg is an index from 0.
type Peg = uint8

// A PegTriple is the source, the target and the spare peg of a transfer.
type PegTriple struct{ From, To, Spare Peg }

// A ClassicTransfer moves disks Base+1 to Base+Height among three pegs. With Height 1 it is a
// single move.
type ClassicTransfer struct {
	Base, Height int32
	PegTriple
}

// A Transfer moves a stack of consecutive disks. Equal transfers have equal moves.
type Transfer struct {
	ClassicTransfer
	Free uint32 // bit set of the additional pegs that it may use
	Node *Node  // nil if it is classic
}

// A Move is the internal form of hanoi.Move, in half the bytes. Disk counts from 1, and is 0 if it
// is unspecified.
type Move struct {
	Disk     int32
	From, To Peg
}

// NewMove converts the fields of a hanoi.Move.
func NewMove[P ~uint8](disk int, from, to P) Move { return Move{int32(disk), Peg(from), Peg(to)} }

// LengthOverflow represents every length of 2^64-1 or more.
const LengthOverflow = math.MaxUint64

// Len returns the number of moves, or LengthOverflow.
func (t Transfer) Len() uint64 {
	if t.Node != nil {
		return t.Node.len
	}
	return 1<<uint(t.Height) - 1
}

// PartCount returns the number of parts. t must have more than one move.
func (t Transfer) PartCount() int {
	if t.Node == nil {
		return len(directSplit)
	}
	return t.Node.partCount
}

// Part returns part i, from 0.
func (t Transfer) Part(i int) Transfer {
	if t.Node == nil {
		return t.getPart(&directSplit[i], t.Height-1)
	}
	return t.getPart(&t.Node.parts[i], t.Node.small)
}

// getPart returns a part of a transfer that has the given number of small disks.
func (t Transfer) getPart(p *part, small int32) Transfer {
	t.PegTriple = p.resolvePegs(t.packRolePegs())
	t.restrictToPart(p, small)
	return t
}

func (p *part) resolvePegs(pegs rolePegs) PegTriple {
	return PegTriple{pegs.getPeg(p.from), pegs.getPeg(p.to), pegs.getPeg(p.spare)}
}

// restrictToPart reduces t to the disks that p moves.
func (t *Transfer) restrictToPart(p *part, small int32) {
	t.Node = p.node
	if !p.large {
		t.Height = small
		return
	}
	t.Base += small
	t.Height -= small
	// The small disks now cover the spare peg, so the first free peg has taken that role.
	t.Free &= t.Free - 1
}

// rolePegs packs the peg of each role into one byte. Indexing a word is faster than an array.
type rolePegs uint32

func (t Transfer) packRolePegs() rolePegs {
	return rolePegs(t.From) | rolePegs(t.To)<<8 | rolePegs(t.Spare)<<16 | rolePegs(bits.TrailingZeros32(t.Free))<<24
}

func (pegs rolePegs) getPeg(r role) Peg { return Peg(pegs >> (8 * r & 31)) }

// Roles returns the pegs of t by role: source, target, spare, and then the free pegs. It reuses
// buffer.
func (t Transfer) Roles(buffer []Peg) []Peg {
	buffer = append(buffer[:0], t.From, t.To, t.Spare)
	for free := t.Free; free != 0; free &= free - 1 {
		buffer = append(buffer, Peg(bits.TrailingZeros32(free)))
	}
	return buffer
}

// Normalize returns t with its disks renumbered from 1, and each peg replaced by its index in
// [Transfer.Roles].
func (t Transfer) Normalize() Transfer {
	renumbered := Transfer{ClassicTransfer: ClassicTransfer{0, t.Height, PegTriple{0, 1, 2}}, Node: t.Node}
	if t.Node != nil {
		renumbered.Free = (1<<bits.OnesCount32(t.Free) - 1) << 3
	}
	return renumbered
}

// Split decomposes t until isLeaf accepts every part, and yields those parts in order. It returns
// false if yield does.
func (t Transfer) Split(isLeaf func(Transfer) bool, yield func(Transfer) bool) bool {
	var buffer [16]Transfer          // a larger one would grow the stack of a short run
	pending := append(buffer[:0], t) // a stack
	for len(pending) > 0 {
		t = pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for !isLeaf(t) {
			for i := t.PartCount() - 1; i > 0; i-- {
				pending = append(pending, t.Part(i))
			}
			t = t.Part(0)
		}
		if !yield(t) {
			return false
		}
	}
	return true
}

// Prefix yields the first moves of t as complete subtrees. moves must not exceed t.Len().
func (t Transfer) Prefix(moves uint64, yield func(Transfer) bool) {
	if moves == t.Len() {
		yield(t)
		return
	}
	for i := 0; moves > 0; {
		part := t.Part(i)
		if part.Len() > moves {
			t = part
			i = 0
			continue
		}
		if !yield(part) {
			return
		}
		moves -= part.Len()
		i++
	}
}

// Moves yields the moves in order, decoded from the move table.
func (t Transfer) Moves() iter.Seq[Move] {
	isInTable := func(t Transfer) bool { return t.Node == nil && t.Height <= tables.Cap }
	return func(yield func(Move) bool) {
		t.Split(isInTable, func(t Transfer) bool {
			pegs := t.Permutation()
			for k := uint(1); k < 1<<t.Height; k++ {
				disk, from, to := tables.Move(k)
				if !yield(Move{t.Base + int32(disk), pegs[from&3], pegs[to&3]}) {
					return false
				}
			}
			return true
		})
	}
}

// Move returns the move of a transfer of length 1.
func (t Transfer) Move() Move { return Move{t.Base + 1, t.From, t.To} }
