package hanoi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

// A Position says which peg each disk is on. Disks on a peg are in order of
// size, so every Position is legal. Compare positions with == and use them as
// map keys. The zero Position is three empty pegs.
type Position struct {
	// Up to 64 disks on three pegs are bit-packed: bit d-1 of onB or onC is set for disk d, and
	// pegOf is a slice of allOnA whose length is the disk count. Any other position is unpacked:
	// pegOf has a byte for each disk, and onB and onC both hold the peg count. Packed bits never
	// overlap, which distinguishes the two forms.
	onB, onC uint64
	pegOf    string
}

const (
	packedDisks = 64
	eightOnA    = "\x00\x00\x00\x00\x00\x00\x00\x00"
	allOnA      = eightOnA + eightOnA + eightOnA + eightOnA + eightOnA + eightOnA + eightOnA + eightOnA
)

// The reasons why a move is illegal, for [errors.Is].
var (
	ErrNoSuchPeg       = errors.New("no such peg")
	ErrSamePeg         = errors.New("a disk must move to another peg")
	ErrEmptyPeg        = errors.New("the peg to move from is empty")
	ErrNotOnTop        = errors.New("that disk is not on top")
	ErrLargerOnSmaller = errors.New("a larger disk cannot go on a smaller one")
)

// NewPosition returns the position on the given number of pegs in which disk d
// is on pegOf[d-1].
func NewPosition(pegs int, pegOf ...Peg) (Position, error) {
	text := append(make([]byte, 0, packedDisks), make([]byte, len(pegOf))...) // small positions stay on the stack
	highest := A
	for i, peg := range pegOf {
		text[i] = byte(peg)
		highest = max(highest, peg)
	}
	if err := checkPuzzle(len(pegOf), pegs, highest); err != nil {
		return Position{}, err
	}
	return makePosition(pegs, text), nil
}

// PositionFromStacks returns the position with the given disks on each peg, bottom first. It is
// the inverse of [Position.Stacks]. The disks must be numbered from 1, each once.
func PositionFromStacks(stacks [][]int) (Position, error) {
	diskCount := 0
	for _, stack := range stacks {
		diskCount += len(stack)
	}
	if err := checkPuzzle(diskCount, len(stacks)); err != nil {
		return Position{}, err
	}
	const unassigned = 0xff
	pegOf := bytes.Repeat([]byte{unassigned}, diskCount)
	for peg, stack := range stacks {
		for i, disk := range stack {
			switch {
			case disk < 1 || disk > diskCount:
				return Position{}, fmt.Errorf("disk %d is out of range: the disks must be numbered 1 to %d", disk, diskCount)
			case pegOf[disk-1] != unassigned:
				return Position{}, fmt.Errorf("disk %d appears twice", disk)
			case i > 0 && stack[i-1] < disk:
				return Position{}, fmt.Errorf("%w: disk %d on disk %d (stacks are bottom first)", ErrLargerOnSmaller, disk, stack[i-1])
			}
			pegOf[disk-1] = byte(peg)
		}
	}
	return makePosition(len(stacks), pegOf), nil
}

// Stacked returns the position with all the disks on one peg.
func Stacked(disks, pegs int, on Peg) (Position, error) {
	if err := checkPuzzle(disks, pegs, on); err != nil {
		return Position{}, err
	}
	if disks > packedDisks { // makePosition would copy the bytes again
		return Position{uint64(pegs), uint64(pegs), strings.Repeat(string(rune(on)), disks)}, nil
	}
	return makePosition(pegs, bytes.Repeat([]byte{byte(on)}, disks)), nil
}

// lowBits has the lowest bit of each byte.
const lowBits = 0x0101010101010101

// packLowBits returns the lowest bit of each byte of eight. The product has them adjacent in its
// top byte.
func packLowBits(eight uint64) uint64 { return eight & lowBits * 0x0102040810204080 >> 56 }

// unpackLowBits inverts packLowBits. It replicates the byte eight times, masks a different bit of
// each copy, and lets that bit carry into the top of its byte.
func unpackLowBits(eight uint64) uint64 {
	return (uint64(byte(eight))*lowBits&0x8040201008040201 + 0x7f*lowBits) >> 7 & lowBits
}

func makePosition(pegs int, pegOf []byte) Position {
	if pegs > 3 || len(pegOf) > packedDisks {
		return Position{uint64(pegs), uint64(pegs), string(pegOf)}
	}
	var padded [packedDisks]byte
	copy(padded[:], pegOf)
	p := Position{pegOf: allOnA[:len(pegOf)]}
	for i := 0; i < len(pegOf); i += 8 {
		eight := binary.LittleEndian.Uint64(padded[i:])
		p.onB |= packLowBits(eight) << i
		p.onC |= packLowBits(eight>>1) << i
	}
	return p
}

func (p Position) isUnpacked() bool { return p.onB&p.onC != 0 }

// unpack returns each disk's peg as a byte, smallest disk first.
func (p Position) unpack() string {
	if p.isUnpacked() {
		return p.pegOf
	}
	return string(p.appendPegs(make([]byte, 0, packedDisks), 0))
}

// appendPegs appends a byte for each disk: its peg, counted from first.
func (p Position) appendPegs(dst []byte, first byte) []byte {
	if p.isUnpacked() {
		dst = append(dst, p.pegOf...)
		for i := len(dst) - p.Disks(); first != 0 && i < len(dst); i++ {
			dst[i] += first
		}
		return dst
	}
	var pegs [packedDisks]byte
	for i := 0; i < p.Disks(); i += 8 {
		binary.LittleEndian.PutUint64(pegs[i:], unpackLowBits(p.onB>>i)+2*unpackLowBits(p.onC>>i)+uint64(first)*lowBits)
	}
	return append(dst, pegs[:p.Disks()]...)
}

// Disks returns the number of disks.
func (p Position) Disks() int { return len(p.pegOf) }

// Pegs returns the number of pegs.
func (p Position) Pegs() int {
	if p.isUnpacked() {
		return int(p.onB)
	}
	return 3
}

// Peg returns the peg that a disk is on. It panics if there is no such disk.
func (p Position) Peg(disk int) Peg {
	peg := Peg(p.pegOf[disk-1])
	if !p.isUnpacked() {
		peg = Peg(p.onB>>(disk-1)&1 | p.onC>>(disk-1)&1<<1)
	}
	return peg
}

// Top returns the smallest disk on a peg, or 0 if it has none.
func (p Position) Top(peg Peg) int {
	if p.isUnpacked() || peg > C {
		return strings.IndexByte(p.pegOf, byte(peg)) + 1
	}
	on := [3]uint64{^(p.onB | p.onC), p.onB, p.onC}[peg]
	disk := bits.TrailingZeros64(on) + 1
	if disk <= p.Disks() {
		return disk
	}
	return 0
}

// Tower reports whether all the disks are on one peg, and which. No disks are a
// tower on A.
func (p Position) Tower() (Peg, bool) {
	if p.Disks() == 0 {
		return A, true
	}
	if p.isUnpacked() { // every disk is on the peg of the next
		return p.Peg(1), p.pegOf[1:] == p.pegOf[:len(p.pegOf)-1]
	}
	all := uint64(1)<<p.Disks() - 1
	return p.Peg(1), p.onB|p.onC == 0 || p.onB == all || p.onC == all
}

// Stacks returns the disks on each peg, bottom first.
func (p Position) Stacks() [][]int {
	stacks := make([][]int, p.Pegs())
	pegOf := p.unpack()
	for peg := range stacks {
		stacks[peg] = make([]int, 0, strings.Count(pegOf, string(rune(peg))))
	}
	for disk := len(pegOf); disk > 0; disk-- {
		peg := pegOf[disk-1]
		stacks[peg] = append(stacks[peg], disk)
	}
	return stacks
}

// String returns the letter of each disk's peg, smallest disk first.
func (p Position) String() string {
	return string(p.appendPegs(make([]byte, 0, packedDisks), 'A'))
}

// Apply returns the position after a move, or p and the reason why the move is
// illegal. A move with Disk 0 takes whichever disk is on top. Above 64 disks or
// three pegs, Apply copies the position.
func (p Position) Apply(m Move) (Position, error) {
	if err := checkPuzzle(p.Disks(), p.Pegs(), m.From, m.To); err != nil {
		return p, err
	}
	disk, targetTop := p.Top(m.From), p.Top(m.To)
	switch {
	case m.From == m.To:
		return p, ErrSamePeg
	case disk == 0:
		return p, ErrEmptyPeg
	case m.Disk != 0 && m.Disk != disk:
		return p, fmt.Errorf("%w: the top disk there is %d, not %d", ErrNotOnTop, disk, m.Disk)
	case targetTop != 0 && targetTop < disk:
		return p, fmt.Errorf("%w: disk %d on disk %d", ErrLargerOnSmaller, disk, targetTop)
	case p.isUnpacked():
		p.pegOf = p.pegOf[:disk-1] + string(rune(m.To)) + p.pegOf[disk:]
	default:
		change := uint64(m.From ^ m.To)
		p.onB ^= change & 1 << (disk - 1)
		p.onC ^= change >> 1 << (disk - 1)
	}
	return p, nil
}
