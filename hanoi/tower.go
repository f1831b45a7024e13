package hanoi

import (
	"fmt"
	"iter"
	"math"
	"math/bits"

	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/tables"
)

// A Tower is the shortest solution for up to 64 disks, from one of three pegs
// to another. Its methods take constant time and do not allocate. The zero Tower
// has no disks.
type Tower struct {
	last uint64 // the number of moves
	// pegPairTable has a 16-bit lane for each k%3, in the order 0, 1, 2, 0. A lane has a byte for
	// odd disks, then one for even disks: From in its low nibble, To in its high nibble.
	pegPairTable uint64
	disks        uint8
	pegs         pegPermutation
}

// A pegPermutation maps pegs 0, 1 and 2 of the infinite sequence of package tables to actual pegs.
type pegPermutation struct{ zero, one, two Peg }

// NewTower returns the solution that transfers disks from one peg to another. It
// has no moves if they are the same peg.
func NewTower(disks int, from, to Peg) (Tower, error) {
	if disks < 0 || disks > packedDisks {
		return Tower{}, fmt.Errorf("a Tower has 0 to %d disks, not %d; a Solution can have more", packedDisks, disks)
	}
	if err := checkPuzzle(disks, 3, from, to); err != nil {
		return Tower{}, err
	}
	t := Tower{disks: uint8(disks)}
	if from == to {
		to = (from + 1) % 3 // any permutation that starts on from
	} else {
		t.last = 1<<disks - 1
	}
	pegs := tree.FrameStewart(disks, 3, tree.Peg(from), tree.Peg(to)).Permutation()
	t.pegs = pegPermutation{Peg(pegs[0]), Peg(pegs[1]), Peg(pegs[2])}
	for kind := range uint(8) {
		r := pegs.Move(kind/2, kind%2)
		t.pegPairTable |= uint64(r.From|r.To<<4) << (8 * kind)
	}
	return t, nil
}

// Len returns the number of moves.
func (t Tower) Len() uint64 { return t.last }

// Move returns move k. It reports false unless k is from 1 to t.Len().
//
// With the pegs suitably numbered 0, 1 and 2, move k of every tower goes
//
//	from (k&(k-1)) % 3 to ((k|(k-1))+1) % 3
//
// and its disk is z+1, where z counts the trailing zeros of k. The target wraps around at
// k = 2^63, so Move uses an equivalent form. k&(k-1) is k - 2^z, and (k|(k-1))+1 is k + 2^z.
// Modulo 3, 2^z is 1 for even z and 2 for odd z. Both pegs therefore depend only on k%3 and z%2,
// and a table of six entries holds them.
func (t Tower) Move(k uint64) (Move, bool) {
	if k == 0 || k > t.last { // knowing that k is not 0 saves a test in TrailingZeros64
		return Move{}, false
	}
	// The multiplication gives (k-1)/3 without a division. The lane is then k-3*thirds, which
	// is 1, 2 or 3. Modulo 4 that equals k+thirds, and the shift drops the higher bits anyway.
	thirds, _ := bits.Mul64(k, math.MaxUint64/3)
	zeros := bits.TrailingZeros64(k)
	r := Peg(t.pegPairTable >> (((k+thirds)*2 + uint64(zeros&1)) * 8 & 63))
	return Move{zeros + 1, r & 15, r >> 4}, true
}

// Position returns the position after k moves. It reports false if k is past
// t.Len().
func (t Tower) Position(k uint64) (Position, bool) {
	if k > t.last {
		return Position{}, false
	}
	on1, on2 := tables.Position(k, 0)
	var on [4]uint64
	on[t.pegs.zero&3] = ^(on1 | on2)
	on[t.pegs.one&3] = on1
	on[t.pegs.two&3] = on2
	all := uint64(1)<<t.disks - 1
	return Position{on[B] & all, on[C] & all, allOnA[:t.disks]}, true
}

// Index returns the number of moves after which p is reached. It reports false
// if the solution does not pass through p.
func (t Tower) Index(p Position) (uint64, bool) {
	if t.disks == 0 || p.Disks() != int(t.disks) {
		return 0, t.disks == 0 && p == Position{}
	}
	// Two neighbouring bits of k are equal exactly when their disks share a peg,
	// and the top bit is set once the largest disk has left. So the changes of peg
	// are the Gray code of k, which a running xor decodes.
	largest := uint64(1) << (t.disks - 1)
	start := uint64(t.pegs.zero)
	k := (p.onB ^ (p.onB>>1 | start&1*largest)) | (p.onC ^ (p.onC>>1 | start>>1*largest))
	k ^= k >> 1
	k ^= k >> 2
	k ^= k >> 4
	k ^= k >> 8
	k ^= k >> 16
	k ^= k >> 32
	reached, ok := t.Position(k)
	if !ok || reached.onB != p.onB || reached.onC != p.onC {
		return 0, false
	}
	return k, true
}

// Moves yields every move in order.
func (t Tower) Moves() iter.Seq[Move] { return t.MovesFrom(1) }

// MovesFrom yields moves k, k+1 and so on; nothing if there is no move k.
func (t Tower) MovesFrom(k uint64) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		k := k
		for ; k%4 != 0; k++ {
			m, ok := t.Move(k)
			if !ok || !yield(m) {
				return
			}
		}
		// From a multiple of 4, the moves form groups of four: a larger disk, then disks 1, 2 and
		// 1. Adding 4 to k adds 1 to k%3, so the lanes rotate by one after each group.
		for lanes := rotateLanes(t.pegPairTable, k%3); k-1 < t.last; k, lanes = k+4, rotateLanes(lanes, 1) {
			zeros := bits.TrailingZeros64(k)
			shouldContinue := yield(unpackMove(zeros+1, lanes>>(zeros&1*8))) &&
				yield(unpackMove(1, lanes>>16)) &&
				yield(unpackMove(2, lanes>>40)) &&
				yield(unpackMove(1, lanes))
			if !shouldContinue {
				return
			}
		}
	}
}

// rotateLanes rotates the three lanes of a pegPairTable, and repeats the first in the fourth.
func rotateLanes(lanes, by uint64) uint64 { return lanes>>(16*by) | lanes<<(48-16*by) }

func unpackMove(disk int, pegPair uint64) Move {
	return Move{disk, Peg(pegPair) & 15, Peg(pegPair) >> 4}
}

// Backward yields moves k, k-1 and so on down to 1; nothing if there is no move
// k. Each is given as it was made: [Move.Reverse] undoes it.
func (t Tower) Backward(k uint64) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for k := k; ; k-- {
			m, ok := t.Move(k)
			if !ok || !yield(m) {
				return
			}
		}
	}
}
