package tree

import (
	"bytes"
	"iter"
	"math/big"
	"slices"
	"sync"
)

// A Path is a solution: one transfer, or a sequence of them. The zero Path has no moves. The offset
// passed to a lookup must be less than Len.
type Path struct {
	Len      *big.Int // immutable
	root     Transfer
	sequence *sequence // nil if the path is one transfer
}

// A sequence stores transfers without their nodes, which halves the memory.
type sequence struct {
	transfers []ClassicTransfer
	start     string  // the pegs of the disks that move
	rule      *Rule   // nil unless it is a shortest path on three pegs
	levels    []level // nil if the transfers are classic

	// Indexes for lookups, used if the length fits a uint64.
	starts        []uint64 // the offset of each transfer
	snapshots     []byte   // the position before every snapshotInterval transfers
	snapshotsOnce sync.Once
}

const snapshotInterval = 16

// NewTransferPath returns the path that is one transfer.
func NewTransferPath(t Transfer) Path { return Path{Len: new(lengthCache).getLength(t), root: t} }

// NewMovePath returns the path that consists of moves. start has the pegs of the disks that move.
func NewMovePath(start string, moves []Move) Path {
	s := &sequence{transfers: make([]ClassicTransfer, len(moves)), start: start}
	for i, m := range moves {
		s.transfers[i] = ClassicTransfer{m.Disk - 1, 1, PegTriple{From: m.From, To: m.To}}
	}
	return s.toPath(big.NewInt(int64(len(moves))))
}

func (s *sequence) toPath(length *big.Int) Path {
	if length.IsUint64() {
		s.starts = make([]uint64, len(s.transfers))
		for i, classic := range s.transfers[:len(s.transfers)-1] {
			s.starts[i+1] = s.starts[i] + s.newTransfer(classic).Len()
		}
	}
	return Path{Len: length, sequence: s}
}

// newTransfer attaches the node to an element of the sequence.
func (s *sequence) newTransfer(classic ClassicTransfer) Transfer {
	if s.levels == nil || classic.Height == 1 && s.rule[classic.From][classic.To] {
		return Transfer{ClassicTransfer: classic}
	}
	return Transfer{ClassicTransfer: classic, Node: s.levels[classic.Height].nodes[classic.From][classic.To]}
}

// sumLengths returns the total length of elements of the sequence.
func (s *sequence) sumLengths(transfers []ClassicTransfer) *big.Int {
	if s.levels == nil {
		return computeClassicLength(transfers...)
	}
	var cache lengthCache
	sum := new(big.Int)
	for _, classic := range transfers {
		sum.Add(sum, cache.getLength(s.newTransfer(classic)))
	}
	return sum
}

// findTransfer returns the transfer that contains move offset+1, its index in the sequence, and the
// offset within it.
func (p *Path) findTransfer(offset Offset) (Transfer, int, Offset) {
	s := p.sequence
	if s == nil {
		return p.root, 0, offset
	}
	if s.starts != nil {
		i, exact := slices.BinarySearch(s.starts, offset.uint64Value)
		if !exact {
			i--
		}
		return s.newTransfer(s.transfers[i]), i, Offset{uint64Value: offset.uint64Value - s.starts[i]}
	}
	// Each iteration sums half as many elements as the previous one, so the total work is linear.
	low, high := 0, len(s.transfers)
	remaining := new(big.Int).Set(offset.toBig())
	for high-low > 1 {
		middle := (low + high) / 2
		moves := s.sumLengths(s.transfers[low:middle])
		if remaining.Cmp(moves) < 0 {
			high = middle
		} else {
			low = middle
			remaining.Sub(remaining, moves)
		}
	}
	return s.newTransfer(s.transfers[low]), low, NewOffset(remaining, 0)
}

// MoveAfter returns move offset+1.
func (p *Path) MoveAfter(offset Offset) Move {
	t, _, offset := p.findTransfer(offset)
	if t.Node != nil {
		t.ClassicTransfer, offset = t.seek(offset, nil)
	}
	return t.getMoveAfter(offset)
}

// FillPosition advances pegOf, which must hold the start, by offset moves.
func (p *Path) FillPosition(pegOf []byte, offset Offset) {
	t, i, offset := p.findTransfer(offset)
	s := p.sequence
	if s != nil {
		snapshot := 0
		if s.starts != nil {
			s.snapshotsOnce.Do(s.addSnapshots)
			snapshot = i / snapshotInterval
			copy(pegOf, s.snapshots[snapshot*len(s.start):][:len(s.start)])
		}
		applyTransfers(pegOf, s.transfers[snapshot*snapshotInterval:i])
	}
	t.fillPosition(pegOf, offset)
}

func (s *sequence) addSnapshots() {
	pegOf := []byte(s.start)
	for transfers := range slices.Chunk(s.transfers, snapshotInterval) {
		s.snapshots = append(s.snapshots, pegOf...)
		applyTransfers(pegOf, transfers)
	}
}

// applyTransfers updates pegOf with the effect of the transfers. The last transfer of a disk
// determines its peg, so iterating backward assigns each disk once, in linear time.
func applyTransfers(pegOf []byte, transfers []ClassicTransfer) {
	const assignedFlag = 0x80
	var assignedCount, highest int32 // disks 1 to assignedCount are final
	for _, s := range slices.Backward(transfers) {
		end := s.Base + s.Height
		for i := max(s.Base, assignedCount); i < end; i++ {
			if pegOf[i] < assignedFlag {
				pegOf[i] = s.To | assignedFlag
			}
		}
		highest = max(highest, end)
		if s.Base <= assignedCount {
			assignedCount = max(assignedCount, end)
		}
	}
	for i := range pegOf[:highest] {
		pegOf[i] &^= assignedFlag
	}
}

// Locate returns the only offset at which the path can be in position pegOf, or nil. The caller
// must compare the position at that offset.
func (p *Path) Locate(pegOf string) *big.Int {
	s := p.sequence
	if s == nil {
		return p.root.locate(pegOf)
	}
	pegOf = pegOf[:len(s.start)]
	if s.rule != nil { // a prefix of a shortest path is a shortest path
		return s.rule.Distance(s.start, pegOf)
	}
	current, expected := []byte(s.start), []byte(pegOf)
	offset := 0
	for ; offset < len(s.transfers) && !bytes.Equal(current, expected); offset++ {
		current[s.transfers[offset].Base] = s.transfers[offset].To
	}
	return big.NewInt(int64(offset))
}

// Transfers yields the moves after offset, in transfers of at most limit moves.
func (p *Path) Transfers(offset Offset, limit uint64) iter.Seq[Transfer] {
	first, i, offset := p.findTransfer(offset)
	var remainingParts []Transfer // the remaining parts of the first transfer, in reverse order
	classic, offset := first.seek(offset, func(parent Transfer, part int) {
		for i := parent.PartCount() - 1; i > part; i-- {
			remainingParts = append(remainingParts, parent.Part(i))
		}
	})
	firstOffset := new(big.Int).Set(offset.toBig())
	return func(yield func(Transfer) bool) {
		var zero big.Int
		isShortOrClassic := func(t Transfer) bool { return t.Node == nil || t.Len() <= limit }
		splitTransfer := func(t Transfer) bool {
			if t.Len() <= limit {
				return yield(t)
			}
			return t.splitFrom(&zero, limit, yield)
		}
		shouldContinue := classic.splitFrom(firstOffset, limit, yield)
		for j := len(remainingParts) - 1; j >= 0 && shouldContinue; j-- {
			shouldContinue = remainingParts[j].Split(isShortOrClassic, splitTransfer)
		}
		s := p.sequence
		if s != nil {
			for j := i + 1; j < len(s.transfers) && shouldContinue; j++ {
				shouldContinue = s.newTransfer(s.transfers[j]).Split(isShortOrClassic, splitTransfer)
			}
		}
	}
}
