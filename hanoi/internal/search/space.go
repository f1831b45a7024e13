package search

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"example.com/towers/hanoi/internal/tree"
)

// A stateSpace encodes the positions of a puzzle and generates their successors.
//
// The disks form three groups. The small disks select a bit of a positionSet. The middle disks are
// the base-pegs digits of the low 32 bits of the block number. The large disks, which exist only
// above the exhaustive limit, are interned in its high 32 bits.
type stateSpace struct {
	pegs                 uint32
	disks, small, middle int
	large                *largeDiskInterner
	blockSize            uint32
	adjacency            []uint32
	vacant               []uint64 // for each peg, the bits in which no small disk is on it
	shifts               []shift
}

// A shift is the small-disk moves that add the same amount to a bit index.
type shift struct {
	mask   uint64 // the bits in which such a move is legal
	amount int
}

// A positionSet is a subset of one block. A set with one bit represents that position.
type positionSet struct{ bits, block uint64 }

// firstPosition returns the set's first position.
func (s positionSet) firstPosition() positionSet { return positionSet{s.bits & -s.bits, s.block} }

// countDisksThatFit returns the largest disks <= maxDisks with pegs^disks <= maxPositions, and that
// power.
func countDisksThatFit(pegs, maxDisks int, maxPositions uint64) (disks int, count uint64) {
	for count = 1; count*uint64(pegs) <= maxPositions && disks < maxDisks; disks++ {
		count *= uint64(pegs)
	}
	return disks, count
}

func newStateSpace(disks int, adjacency []uint32) *stateSpace {
	pegs := len(adjacency)
	small, blockSize := countDisksThatFit(pegs, disks, 64)
	middle, _ := countDisksThatFit(pegs, disks-small, math.MaxUint32)
	s := &stateSpace{pegs: uint32(pegs), disks: disks, small: small, middle: middle, blockSize: uint32(blockSize), adjacency: adjacency}
	if disks > small+middle {
		s.large = &largeDiskInterner{indexes: map[string]uint64{}}
	}
	s.findSmallMoves()
	return s
}

// findSmallMoves fills in vacant and shifts.
func (s *stateSpace) findSmallMoves() {
	pegs := int(s.pegs)
	s.vacant = make([]uint64, pegs)
	var byDifference [128]uint64 // from -64
	for bit := range int(s.blockSize) {
		var covered uint32
		for weight := 1; weight < int(s.blockSize); weight *= pegs {
			from := bit / weight % pegs
			for targets := s.findTargets(uint32(from), covered); targets != 0; targets &= targets - 1 {
				byDifference[64+(bits.TrailingZeros32(targets)-from)*weight] |= 1 << bit
			}
			covered |= 1 << from
		}
		for peg := range s.vacant {
			s.vacant[peg] |= uint64(^covered>>peg&1) << bit
		}
	}
	s.shifts = nil
	for i, from := range byDifference {
		if from != 0 {
			s.shifts = append(s.shifts, shift{from, i - 64})
		}
	}
}

// findTargets returns the bit set of pegs to which a disk on peg from may move. covered is the bit
// set of pegs that hold a smaller disk.
func (s *stateSpace) findTargets(from, covered uint32) uint32 {
	if covered>>from&1 != 0 {
		return 0
	}
	return s.adjacency[from] &^ covered
}

// reverse returns the state space with every move reversed.
func (s *stateSpace) reverse() *stateSpace {
	reversed := *s
	reversed.adjacency = make([]uint32, s.pegs)
	for from := range s.adjacency {
		for to := range s.adjacency {
			reversed.adjacency[from] |= s.adjacency[to] >> from & 1 << to
		}
	}
	if !slices.Equal(reversed.adjacency, s.adjacency) {
		reversed.findSmallMoves()
	}
	return &reversed
}

// appendSuccessors appends the positions that are one move from those in from. Their order decides
// which of several shortest paths is found, and stored output depends on it.
func (s *stateSpace) appendSuccessors(sets []positionSet, from positionSet) []positionSet {
	var sameBlock uint64
	for _, shift := range s.shifts {
		sameBlock |= bits.RotateLeft64(from.bits&shift.mask, shift.amount)
	}
	sets = append(sets, positionSet{sameBlock, from.block})

	var covered uint32
	digits, weight := uint32(from.block), uint64(1)
	for range s.middle {
		if !s.leavesTwoPegs(covered) {
			return sets
		}
		peg := digits % s.pegs
		for targets := s.findTargets(peg, covered); targets != 0; targets &= targets - 1 {
			to := uint32(bits.TrailingZeros32(targets))
			free := from.bits & s.vacant[peg] & s.vacant[to]
			if free != 0 {
				sets = append(sets, positionSet{free, from.block + (uint64(to)-uint64(peg))*weight})
			}
		}
		covered |= 1 << peg
		digits /= s.pegs
		weight *= uint64(s.pegs)
	}
	if s.large != nil && s.leavesTwoPegs(covered) {
		return s.appendLargeMoves(sets, from, covered)
	}
	return sets
}

// leavesTwoPegs reports whether a larger disk could still move.
func (s *stateSpace) leavesTwoPegs(covered uint32) bool {
	return bits.OnesCount32(covered) < int(s.pegs)-1
}

func (s *stateSpace) appendLargeMoves(sets []positionSet, from positionSet, covered uint32) []positionSet {
	pegOf := s.large.lookUp(from.block >> 32)
	for i := 0; i < len(pegOf) && s.leavesTwoPegs(covered); i++ {
		peg := uint32(pegOf[i])
		for targets := s.findTargets(peg, covered); targets != 0; targets &= targets - 1 {
			to := bits.TrailingZeros32(targets)
			free := from.bits & s.vacant[peg] & s.vacant[to]
			if free != 0 {
				index := s.large.intern(pegOf[:i] + string(rune(to)) + pegOf[i+1:])
				sets = append(sets, positionSet{free, index<<32 | from.block&math.MaxUint32})
			}
		}
		covered |= 1 << peg
	}
	return sets
}

// encode returns the set of one position.
func (s *stateSpace) encode(pegOf string) positionSet {
	parseDigits := func(digits string) (n uint64) {
		for i := len(digits) - 1; i >= 0; i-- {
			n = n*uint64(s.pegs) + uint64(digits[i])
		}
		return n
	}
	position := positionSet{1 << parseDigits(pegOf[:s.small]), parseDigits(pegOf[s.small:][:s.middle])}
	if s.large != nil {
		position.block |= s.large.intern(pegOf[s.small+s.middle:]) << 32
	}
	return position
}

// decode returns the first position of a set.
func (s *stateSpace) decode(position positionSet) []byte {
	pegOf := make([]byte, s.small+s.middle, s.disks)
	digits := uint64(uint32(position.block))*uint64(s.blockSize) + uint64(bits.TrailingZeros64(position.bits))
	for i := range pegOf {
		pegOf[i] = byte(digits % uint64(s.pegs))
		digits /= uint64(s.pegs)
	}
	if s.large != nil {
		pegOf = append(pegOf, s.large.lookUp(position.block>>32)...)
	}
	return pegOf
}

// findMove returns the move between two neighbouring positions.
func (s *stateSpace) findMove(before, after positionSet) tree.Move {
	from, to := s.decode(before), s.decode(after)
	disk := tree.FindLargestMisplaced(string(from), string(to))
	return tree.Move{Disk: int32(disk), From: from[disk-1], To: to[disk-1]}
}

// A largeDiskInterner assigns an index to each peg assignment of the large disks on first use. A
// large disk moves only while two pegs are free of smaller disks, so a search visits few.
type largeDiskInterner struct {
	mutex       sync.Mutex
	assignments []string
	indexes     map[string]uint64
}

func (in *largeDiskInterner) intern(pegOf string) uint64 {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	index, ok := in.indexes[pegOf]
	if !ok {
		index = uint64(len(in.assignments))
		in.indexes[pegOf] = index
		in.assignments = append(in.assignments, pegOf)
	}
	return index
}

func (in *largeDiskInterner) lookUp(index uint64) string {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.assignments[index]
}

// estimateBytes returns the approximate memory use.
func (in *largeDiskInterner) estimateBytes() int {
	const overhead = 80
	if in == nil {
		return 0
	}
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return len(in.assignments) * (len(in.assignments[0]) + overhead)
}
