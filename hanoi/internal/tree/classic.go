package tree

import (
	"encoding/binary"
	"math/big"
	"math/bits"

	"example.com/towers/tables"
)

// Every classic transfer is a prefix of the infinite move sequence of package tables, with its pegs
// permuted. This file has the closed forms for that sequence. A residue is a move number modulo 3.

// A PegPermutation maps pegs 0, 1 and 2 of the infinite sequence to actual pegs. The fourth entry
// only eliminates a bounds check.
type PegPermutation [4]Peg

// Permutation returns the permutation that turns a prefix of the sequence into s.
func (t ClassicTransfer) Permutation() PegPermutation {
	if t.Height%2 == 1 {
		return PegPermutation{t.From, t.Spare, t.To}
	}
	return PegPermutation{t.From, t.To, t.Spare}
}

// Move returns the pegs of move k, given residue = k%3 and the trailing zero count of k.
//
// Move k goes from peg (k - 2^zeros) % 3 to peg (k + 2^zeros) % 3. Modulo 3, 2^zeros is 1 for even
// zeros and 2 for odd, so the residues suffice and nothing overflows.
func (p PegPermutation) Move(residue, zeros uint) PegTriple {
	step := 1 + zeros%2
	return PegTriple{p[(residue+3-step)%3], p[(residue+step)%3], p[residue%3]}
}

// nextTransfer returns the pegs of the transfer of disks 1 to disks that starts after move k, given
// residue = k%3. k must be a multiple of 2^disks.
func (p PegPermutation) nextTransfer(residue, disks uint) PegTriple {
	step := 1 + disks%2
	return PegTriple{p[residue], p[(residue+step)%3], p[(residue+3-step)%3]}
}

// addPowerOfTwo returns the residue of k + 2^exponent, given that of k.
func addPowerOfTwo(residue, exponent uint) uint { return (residue + 1 + exponent%2) % 3 }

// getMoveAfter returns move offset+1.
func (t ClassicTransfer) getMoveAfter(offset Offset) Move {
	// The trailing ones of offset are the trailing zeros of offset+1.
	ones := uint(bits.TrailingZeros64(^offset.uint64Value))
	residue := uint(offset.uint64Value % 3)
	if offset.bigValue != nil {
		residue = mod3(offset.bigValue)
		for offset.bigValue.Bit(int(ones)) == 1 {
			ones++
		}
	}
	r := t.Permutation().Move(residue+1, ones)
	return Move{t.Base + int32(ones) + 1, r.From, r.To}
}

// fillPosition stores in pegOf the pegs of the disks of s after offset moves. Each 64-bit word of
// offset determines 64 disks, largest first.
func (t ClassicTransfer) fillPosition(pegOf []byte, offset Offset) {
	pegs := t.Permutation()
	pegOf = pegOf[t.Base:][:t.Height]
	size := (len(pegOf) + 63) / 64 * 8
	words := append(make([]byte, 0, 8), make([]byte, size)...) // one word stays off the heap
	binary.BigEndian.PutUint64(words[size-8:], offset.uint64Value)
	if offset.bigValue != nil {
		offset.bigValue.FillBytes(words)
	}
	var start uint8 // the peg on which the next 64 disks start, given the higher words
	for ; len(words) > 0; words = words[8:] {
		word := binary.BigEndian.Uint64(words)
		on1, on2 := tables.Position(word, start)
		start = (start + uint8(word%3)) % 3
		smallest := (len(words) - 8) * 8
		for i := smallest; i < min(smallest+64, len(pegOf)); i++ {
			pegOf[i] = pegs[on1&1|on2&1<<1]
			on1 >>= 1
			on2 >>= 1
		}
	}
}

// splitFrom yields the moves after offset, as transfers of at most limit moves and the single moves
// between them. It keeps only a counter, so it needs no stack proportional to the height.
func (t ClassicTransfer) splitFrom(offset *big.Int, limit uint64, yield func(Transfer) bool) bool {
	pegs := t.Permutation()
	maxDisks := uint(bits.Len64(limit+1) - 1)
	var k, step big.Int
	k.Set(offset)
	residue := mod3(&k)
	zeros := uint(t.Height)
	if k.Sign() != 0 {
		zeros = k.TrailingZeroBits()
	}
	for {
		disks := min(zeros, maxDisks)
		small := ClassicTransfer{t.Base, int32(disks), pegs.nextTransfer(residue, disks)}
		if disks > 0 && !yield(Transfer{ClassicTransfer: small}) {
			return false
		}
		k.Add(&k, step.SetUint64(1<<disks))
		residue = addPowerOfTwo(residue, disks)
		zeros = k.TrailingZeroBits()
		if zeros == uint(t.Height) {
			return true
		}
		single := ClassicTransfer{t.Base + int32(zeros), 1, pegs.Move(residue, zeros)}
		if !yield(Transfer{ClassicTransfer: single}) {
			return false
		}
	}
}

// mod3 returns k%3. The weight of each word of k is a power of 4, which is 1 modulo 3.
func mod3(k *big.Int) uint {
	var sum big.Word
	for _, word := range k.Bits() {
		sum += word % 3
	}
	return uint(sum % 3)
}

// computeClassicLength returns the total length of the transfers, which is 2^Height-1 for each.
//
// Adding big integers one by one would take quadratic time. Instead each power of two is added to
// the 32-bit digit that contains it, and the carries are propagated once at the end.
func computeClassicLength(transfers ...ClassicTransfer) *big.Int {
	var digits []uint64
	for _, s := range transfers {
		missing := int(s.Height)/32 + 2 - len(digits)
		if missing > 0 {
			digits = append(digits, make([]uint64, missing)...)
		}
		digits[s.Height/32] += 1 << (s.Height % 32)
	}
	words := make([]big.Word, len(digits)*32/bits.UintSize+1)
	var carry uint64
	for i, digit := range digits {
		carry += digit
		words[i*32/bits.UintSize] |= big.Word(uint32(carry)) << (i * 32 % bits.UintSize)
		carry >>= 32
	}
	sum := new(big.Int).SetBits(words)
	return sum.Sub(sum, big.NewInt(int64(len(transfers))))
}

// computeGatherLength returns the classic distance between pegOf and a tower on r.From. Each disk d that must
// move costs 2^(d-1) moves, including those of the smaller disks, so it sets bit d-1. The smaller
// disks must then form a tower on the third peg.
func computeGatherLength(pegOf string, r PegTriple) *big.Int {
	tower := r.From
	allPegs := r.From ^ r.To ^ r.Spare
	words := make([]big.Word, len(pegOf)/bits.UintSize+1)
	for i := len(pegOf) - 1; i >= 0; i-- {
		peg := pegOf[i]
		moves := (uint(peg^tower) + 255) >> 8 // 1 if they differ; a branch would be mispredicted
		words[uint(i)/bits.UintSize] |= big.Word(moves) << (uint(i) % bits.UintSize)
		tower ^= (allPegs ^ peg) & Peg(-moves)
	}
	return new(big.Int).SetBits(words)
}
